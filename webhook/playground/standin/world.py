"""What LINE knows: people, their chats, what each chat shows, and the time."""

import hashlib
import itertools
import json
import secrets
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

Json = dict[str, Any]
Friendship = Literal["friend", "non-friend", "blocked"]
ChatKind = Literal["user", "group", "room"]

NON_FRIEND_PUSH_WINDOW_MS = 7 * 24 * 60 * 60_000


@dataclass(eq=False)
class Person:
    """A LINE user. `name` and `friendship` may be changed at any time."""

    id: str
    name: str
    friendship: Friendship = "friend"
    wrote_at: int | None = None
    """When they last wrote in their 1:1 chat, by the stand-in's clock."""
    chat: "Chat" = field(init=False, repr=False)
    """Their 1:1 chat with the bot."""

    def __post_init__(self) -> None:
        self.chat = Chat(self.id, "user", self.name, [self])

    def receives_pushes(self, now: int) -> bool:
        wrote_lately = self.wrote_at is not None and now - self.wrote_at <= NON_FRIEND_PUSH_WINDOW_MS
        return self.friendship == "friend" or (self.friendship == "non-friend" and wrote_lately)


@dataclass(eq=False, slots=True)
class Shown:
    """One message on a chat's screen."""

    id: str
    sender: Person | None
    """None for the bot."""
    text: str
    """The text or altText; empty for a sticker or an image."""
    encoded: str = field(repr=False)
    """The message as JSON. Parsed, a long run's boards would take several times the memory."""
    timestamp: int
    """Milliseconds, by the stand-in's clock."""
    via: Literal["reply", "push"] | None = None
    notification_disabled: bool = False
    answers: str | None = None
    """For a reply, the webhookEventId of the event whose token it spent."""
    quotes: str | None = None
    """The ID of the message that this one quotes."""
    unsent: bool = False

    @property
    def message(self) -> Json:
        """The message object, as the bot sent it or as the webhook carried it."""
        message: Json = json.loads(self.encoded)
        return message


@dataclass(eq=False)
class Chat:
    """A group, a room, or one person's 1:1 chat with the bot."""

    id: str
    kind: ChatKind
    name: str
    members: list[Person]
    has_bot: bool = True
    log: list[Shown] = field(default_factory=list, repr=False)
    """Everything shown here, oldest first. A long run may clear it."""

    @property
    def from_bot(self) -> list[Shown]:
        """The bot's part of the log."""
        return [shown for shown in self.log if shown.sender is None]

    def member(self, user_id: str) -> Person | None:
        return next((person for person in self.members if person.id == user_id), None)

    def find(self, message_id: str) -> Shown | None:
        return next((shown for shown in reversed(self.log) if shown.id == message_id), None)

    def quote_token(self, message_id: str) -> str:
        """Tokens never expire and work in one chat only, so they are derived and not stored."""
        seal = hashlib.sha256(f"{self.id}/{message_id}".encode()).hexdigest()
        return f"{seal}_{message_id}"

    def quoted_by(self, token: str) -> str | None:
        """The ID of the message that `token` quotes, if it is one of this chat's."""
        message_id = token.partition("_")[2]
        return message_id if token == self.quote_token(message_id) else None


@dataclass(slots=True)
class ReplyToken:
    """An unspent right to answer one event."""

    chat: Chat
    event_id: str
    expires: int


@dataclass(slots=True)
class AcceptedPush:
    """What a second push with the same retry key is told."""

    request_id: str
    response: Json
    expires: int


@dataclass(eq=False, slots=True)
class RichMenu:
    """One made through the API."""

    id: str
    layout: Json
    """The rich menu object, as the bot sent it."""
    image: bytes = field(default=b"", repr=False)


class World:
    """The people and chats of one channel. Every ID is random, so no two runs share one.

    Any attribute may be changed while the stand-in runs.
    """

    def __init__(self, quota: int | None = None) -> None:
        self.bot_id = _new_id("U")
        self.bot_name = "ことばこ"
        self.basic_id = "@123abcde"
        self.quota = quota
        """Pushes a month, counted by recipient; None for no limit."""
        self.pushes_used = 0
        self.people: dict[str, Person] = {}
        self.chats: dict[str, Chat] = {}
        self.reply_tokens: dict[str, ReplyToken] = {}
        self.retry_keys: dict[str, AcceptedPush] = {}
        self.rich_menus: dict[str, RichMenu] = {}
        self.default_menu: RichMenu | None = None
        self.has_manager_menu = False
        """A default made in Official Account Manager: the API cannot read it, and shows its own over it."""
        self.menu_changes: dict[str, list[int]] = {}
        """When menus were lately created, and deleted."""
        self.lock = threading.RLock()
        self.host_ahead_seconds = 0.0
        """Makes this machine's clock look fast: timestamps and the Date header move the other way."""
        self._skipped_ms = 0
        self._message_ids = itertools.count(5 * 10**17 + secrets.randbelow(10**17))

    def person(self, name: str, friendship: Friendship = "friend") -> Person:
        """Add a person, with their 1:1 chat (`person.chat`)."""
        person = Person(_new_id("U"), name, friendship)
        self.people[person.id] = person
        self.chats[person.id] = person.chat
        return person

    def group(self, members: Iterable[Person] = (), name: str = "あそび部") -> Chat:
        """Add a group that the bot is already in."""
        return self._add(Chat(_new_id("C"), "group", name, list(members)))

    def room(self, members: Iterable[Person] = ()) -> Chat:
        """Add a room, the nameless multi-person chat of older LINE apps, that the bot is already in."""
        return self._add(Chat(_new_id("R"), "room", "", list(members)))

    def now(self) -> int:
        """The stand-in's clock, in milliseconds: the true time plus all the time skipped."""
        return int(self.true_time() * 1000) + self._skipped_ms

    def true_time(self) -> float:
        """In seconds, as the Date header gives it. Skipping leaves it alone, so no event ages by a skip."""
        return time.time() - self.host_ahead_seconds

    def skip(self, seconds: float) -> None:
        """Move the clock forward. Later events are stamped accordingly, and reply tokens age."""
        if seconds < 0:
            raise ValueError("The clock only goes forward; give an event a timestamp to backdate it")
        with self.lock:
            self._skipped_ms += round(seconds * 1000)

    def new_message_id(self) -> str:
        return str(next(self._message_ids))

    def _add(self, chat: Chat) -> Chat:
        self.chats[chat.id] = chat
        return chat


def _new_id(prefix: str) -> str:
    return prefix + secrets.token_hex(16)
