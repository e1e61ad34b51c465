"""Things that people do in LINE, each giving the webhook event that LINE would send."""

import json
import secrets
from collections.abc import Iterable
from typing import Literal

from webhook.playground.standin.flex import utf16_length
from webhook.playground.standin.world import Chat, Json, Person, ReplyToken, Shown, World

REPLY_WINDOW_MS = 60_000
REDELIVERY_WINDOW_MS = 20 * 60_000

Mentionee = Person | Literal["bot", "all"]
Quotable = Shown | Json | str
"""A message, given as its log entry, the event that carried it, or its ID."""

_ULID_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


class Events(World):
    """Each method changes the world at once and returns the event as a plain dict, undelivered.

    `timestamp` (milliseconds) replaces the clock's. `anonymous` leaves `source.userId` out, as LINE
    does in groups for some accounts.
    """

    def text(
        self,
        chat: Chat,
        sender: Person,
        text: str,
        *,
        mentions: Iterable[Mentionee] = (),
        quote: Quotable | None = None,
        timestamp: int | None = None,
        anonymous: bool = False,
    ) -> Json:
        """Say something.

        `text` is the whole message, as on screen. It must hold `@name` for each of `mentions` (a
        person, "bot" for `@ことばこ`, or "all" for `@All`).
        """
        content: Json = {"type": "text", "text": text}
        if mentioned := [self._mentionee(who) for who in mentions]:
            content["mention"] = {"mentionees": _locate(text, mentioned)}
        if quote is not None:
            content["quotedMessageId"] = _message_id(quote)
        return self._message(chat, sender, content, timestamp, anonymous)

    def sticker(self, chat: Chat, sender: Person) -> Json:
        """Send a sticker."""
        content = {"type": "sticker", "packageId": "446", "stickerId": "1988"}
        return self._message(chat, sender, content | {"stickerResourceType": "STATIC"})

    def unsend(self, chat: Chat, message: Quotable) -> Json:
        """The sender of `message` takes it back. Its log entry stays, marked `unsent`."""
        shown = _said_by_a_person(chat, message)
        shown.unsent = True
        return self._event("unsend", chat, shown.sender) | {"unsend": {"messageId": shown.id}}

    def edit(self, chat: Chat, message: Quotable, text: str) -> Json:
        """The sender of `message` rewrites it: a `messageEdited` event with the same message ID."""
        if chat.kind != "group":
            raise ValueError("LINE reports edits in groups only")
        shown = _said_by_a_person(chat, message)
        content = {"type": "text", "id": shown.id, "quoteToken": chat.quote_token(shown.id), "text": text}
        shown.text, shown.encoded = text, json.dumps(content)
        return self._answerable("messageEdited", chat, shown.sender) | {"message": content}

    def follow(self, person: Person) -> Json:
        """Friend or unblock the bot."""
        detail = {"isUnblocked": person.friendship == "blocked"}
        person.friendship = "friend"
        return self._answerable("follow", person.chat, person) | {"follow": detail}

    def unfollow(self, person: Person, *, timestamp: int | None = None) -> Json:
        """Block the bot."""
        person.friendship = "blocked"
        return self._event("unfollow", person.chat, person, timestamp)

    def join(self, chat: Chat) -> Json:
        """The bot is invited into a group or room."""
        chat.has_bot = True
        return self._answerable("join", chat, None)

    def leave(self, chat: Chat, *, timestamp: int | None = None) -> Json:
        """The bot is removed from a group or room."""
        chat.has_bot = False
        return self._event("leave", chat, None, timestamp)

    def member_joined(self, chat: Chat, *people: Person) -> Json:
        """People enter a group or room."""
        with self.lock:
            chat.members = chat.members + [person for person in people if person not in chat.members]
        return self._answerable("memberJoined", chat, None) | {"joined": _members(people)}

    def member_left(self, chat: Chat, *people: Person, timestamp: int | None = None) -> Json:
        """People leave a group or room."""
        with self.lock:
            chat.members = [person for person in chat.members if person not in people]
        return self._event("memberLeft", chat, None, timestamp) | {"left": _members(people)}

    @staticmethod
    def redelivery(event: Json) -> Json:
        """The copy of `event` that LINE sends again after getting no 2xx."""
        return event | {"deliveryContext": {"isRedelivery": True}}

    def _message(
        self, chat: Chat, sender: Person, content: Json, at: int | None = None, anonymous: bool = False
    ) -> Json:
        if sender not in chat.members:
            raise ValueError(f"{sender.name} is not in this chat; see member_joined()")
        with self.lock:
            event = self._answerable("message", chat, None if anonymous else sender, at)
            message_id = self.new_message_id()
            content = content | {"id": message_id, "quoteToken": chat.quote_token(message_id)}
            text, quotes = content.get("text", ""), content.get("quotedMessageId")
            shown = Shown(message_id, sender, text, json.dumps(content), event["timestamp"], quotes=quotes)
            chat.log.append(shown)
            if chat.kind == "user":
                sender.wrote_at = shown.timestamp
        return event | {"message": content}

    def _event(self, kind: str, chat: Chat, sender: Person | None, timestamp: int | None = None) -> Json:
        source = {"type": chat.kind, f"{chat.kind}Id": chat.id}
        if sender is not None:
            source["userId"] = sender.id
        return {
            "type": kind,
            "mode": "active",
            "timestamp": self.now() if timestamp is None else timestamp,
            "source": source,
            "webhookEventId": _ulid(self.now()),
            "deliveryContext": {"isRedelivery": False},
        }

    def _answerable(self, kind: str, chat: Chat, sender: Person | None, timestamp: int | None = None) -> Json:
        event = self._event(kind, chat, sender, timestamp)
        token = secrets.token_hex(16)
        self.reply_tokens[token] = ReplyToken(chat, event["webhookEventId"], self.now() + REPLY_WINDOW_MS)
        return event | {"replyToken": token}

    def _renew_reply_token(self, event: object) -> None:
        # Tests also deliver malformed events, so nothing about the shape is assumed.
        match event:
            case {"replyToken": str(token), "timestamp": int(timestamp)}:
                unspent = self.reply_tokens.get(token)
                if unspent and self.now() - timestamp <= REDELIVERY_WINDOW_MS:
                    unspent.expires = self.now() + REPLY_WINDOW_MS

    def _mentionee(self, who: Mentionee) -> tuple[str, Json]:
        if isinstance(who, Person):
            return f"@{who.name}", {"type": "user", "userId": who.id, "isSelf": False}
        if who == "bot":
            return f"@{self.bot_name}", {"type": "user", "userId": self.bot_id, "isSelf": True}
        return "@All", {"type": "all"}


def _locate(text: str, parts: list[tuple[str, Json]]) -> list[Json]:
    """Add each part's place in the text, in UTF-16 units. A repeated part takes the next occurrence."""
    located = []
    searched: dict[str, int] = {}
    for written, details in parts:
        start = text.find(written, searched.get(written, 0))
        if start < 0:
            raise ValueError(f"The text must contain {written}")
        searched[written] = start + len(written)
        located.append(details | {"index": utf16_length(text[:start]), "length": utf16_length(written)})
    return sorted(located, key=lambda part: part["index"])


def _message_id(message: Quotable) -> str:
    if isinstance(message, Shown):
        return message.id
    return message if isinstance(message, str) else str(message["message"]["id"])


def _said_by_a_person(chat: Chat, message: Quotable) -> Shown:
    shown = chat.find(_message_id(message))
    if shown is None or shown.sender is None:
        raise ValueError("No person sent that message in this chat")
    return shown


def _members(people: Iterable[Person]) -> Json:
    return {"members": [{"type": "user", "userId": person.id} for person in people]}


def _ulid(milliseconds: int) -> str:
    number = milliseconds << 80 | secrets.randbits(80)
    return "".join(_ULID_DIGITS[number >> shift & 31] for shift in range(125, -1, -5))
