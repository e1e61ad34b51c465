"""A webhook's body to plain events. One bad event never costs the others."""

import json
from typing import Annotated, Any

import msgspec
from linebot.v3.webhook import SignatureValidator
from msgspec import Meta, Struct

from core.moves import Arrived, Departed, Dismissed, Edited, Said, Unsent
from webhook import metrics
from webhook.chat import Event, Place, key_of

_Id = Annotated[str, Meta(pattern=r"^[!-~]{1,256}\Z")]
_Token = Annotated[str, Meta(pattern=r"^[!-~]{0,2048}\Z")]
_Offset = Annotated[int, Meta(ge=0)]


class NotAWebhookError(Exception):
    pass


class _Source(Struct, rename="camel"):
    type: str
    user_id: _Id | None = None
    group_id: _Id | None = None
    room_id: _Id | None = None


class _Span(Struct, rename="camel"):
    index: _Offset
    length: _Offset
    is_self: bool = False
    user_id: _Token = ""


class _Mention(Struct):
    mentionees: list[_Span] = []


class _Message(Struct, rename="camel"):
    type: str
    id: _Id
    text: str = ""
    quote_token: _Token = ""
    quoted_message_id: _Token = ""
    mention: _Mention | None = None
    emojis: list[_Span] = []


class _Unsend(Struct, rename="camel"):
    message_id: _Id


class _Members(Struct):
    members: list[_Source]


class _Delivery(Struct, rename="camel"):
    is_redelivery: bool = False


class _Event(Struct, rename="camel"):
    type: str
    webhook_event_id: _Id
    timestamp: Annotated[int, Meta(ge=0, lt=2**52)]
    source: _Source
    mode: str = "active"
    reply_token: _Token = ""
    message: _Message | None = None
    unsend: _Unsend | None = None
    left: _Members | None = None
    delivery_context: _Delivery | None = None


def is_signed(body: bytes, signature: str, secret: str) -> bool:
    # Bytes that are not UTF-8 are changed by decoding, and so fail the check.
    return bool(SignatureValidator(secret).validate(body.decode(errors="replace"), signature))


def read_events(body: bytes) -> list[Event]:
    """The events that concern the bot."""
    try:
        # The standard parser, since it lets a lone surrogate in someone's text through.
        events = json.loads(body)["events"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise NotAWebhookError from None
    if not isinstance(events, list):
        raise NotAWebhookError
    incoming = [event for event in map(_read, events) if event]
    if len(incoming) < len(events):
        metrics.EVENTS.labels("unsupported").inc(len(events) - len(incoming))
    return incoming


def _read(raw: Any) -> Event | None:
    try:
        event = msgspec.convert(raw, _Event)
    except (msgspec.ValidationError, UnicodeError):
        return None
    source = event.source
    place_id = {"group": source.group_id, "room": source.room_id, "user": source.user_id}.get(source.type)
    # On standby, another module holds the chat.
    if event.mode != "active" or place_id is None or (move := _move(event)) is None:
        return None
    return Event(
        event.webhook_event_id,
        Place(source.type, place_id, key_of(place_id)),
        move,
        source.user_id or "",
        event.reply_token,
        event.message.quote_token if event.message else "",
        event.delivery_context is not None and event.delivery_context.is_redelivery,
    )


def _move(event: _Event) -> Said | Edited | Unsent | Departed | Arrived | Dismissed | None:
    at = event.timestamp
    match event.type:
        case "message" if event.message:
            return _said(event, event.message)
        case "messageEdited" if event.message:
            return Edited(_said(event, event.message), at)
        case "unsend" if event.unsend:
            return Unsent(event.unsend.message_id, at)
        case "memberLeft" if event.left:
            return Departed(tuple(who.user_id for who in event.left.members if who.user_id), at)
        case "join" | "follow":
            return Arrived(at)
        case "leave" | "unfollow":
            return Dismissed(at)
    return None


def _said(event: _Event, message: _Message) -> Said:
    mentions = message.mention.mentionees if message.mention else []
    return Said(
        player=event.source.user_id or "",
        typed_at=event.timestamp,
        text=_without(message.text, [*mentions, *message.emojis]) if message.type == "text" else "",
        message_id=message.id,
        quoted_id=message.quoted_message_id,
        has_picture=bool(message.emojis) or message.type in ("sticker", "image", "video"),
        about=next((each.user_id for each in mentions if not each.is_self), ""),
        is_explicit=any(mention.is_self for mention in mentions),
    )


def _without(text: str, spans: list[_Span]) -> str:
    """LINE counts in UTF-16 units. A lone surrogate, which cannot be stored, becomes U+FFFD."""
    units = text.encode("utf-16-le", "surrogatepass")
    for span in sorted(spans, key=lambda span: span.index, reverse=True):
        units = units[: span.index * 2] + b" \0" + units[(span.index + span.length) * 2 :]
    return units.decode("utf-16-le", "replace").strip()
