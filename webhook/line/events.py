"""A webhook's body to plain events. One bad event never costs the others."""

import json
from typing import Annotated, Any

import msgspec
from linebot.v3.webhook import SignatureValidator
from msgspec import Meta, Struct

from webhook import metrics
from webhook.chat import Incoming, Kind, Place, key_of

_Id = Annotated[str, Meta(pattern=r"^[!-~]{1,256}\Z")]
_Token = Annotated[str, Meta(pattern=r"^[!-~]{0,2048}\Z")]
_Offset = Annotated[int, Meta(ge=0)]

_KINDS = {
    "message": Kind.MESSAGE,
    "messageEdited": Kind.EDIT,
    "unsend": Kind.UNSEND,
    "memberLeft": Kind.MEMBERS_LEFT,
    "join": Kind.ARRIVED,
    "follow": Kind.ARRIVED,
    "leave": Kind.DISMISSED,
    "unfollow": Kind.DISMISSED,
}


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


def read_events(body: bytes) -> list[Incoming]:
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


def _read(raw: Any) -> Incoming | None:
    try:
        event = msgspec.convert(raw, _Event)
    except (msgspec.ValidationError, UnicodeError):
        return None
    source = event.source
    place_id = {"group": source.group_id, "room": source.room_id, "user": source.user_id}.get(source.type)
    # On standby, another module holds the chat.
    if event.type not in _KINDS or event.mode != "active" or place_id is None:
        return None
    kind = _KINDS[event.type]
    head = (kind, event.webhook_event_id, event.timestamp, Place(source.type, place_id, key_of(place_id)))
    sender = source.user_id or ""
    is_redelivery = event.delivery_context is not None and event.delivery_context.is_redelivery
    match kind:
        case Kind.MESSAGE | Kind.EDIT if message := event.message:
            mentions = message.mention.mentionees if message.mention else []
            return Incoming(
                *head,
                sender,
                event.reply_token,
                message.id,
                _without(message.text, [*mentions, *message.emojis]) if message.type == "text" else "",
                has_picture=bool(message.emojis) or message.type in ("sticker", "image", "video"),
                mentions_bot=any(mention.is_self for mention in mentions),
                quoted_id=message.quoted_message_id,
                quote_token=message.quote_token,
                mentioned=next((each.user_id for each in mentions if not each.is_self), ""),
                is_redelivery=is_redelivery,
            )
        case Kind.UNSEND if event.unsend:
            return Incoming(*head, message_id=event.unsend.message_id)
        case Kind.MEMBERS_LEFT if event.left:
            return Incoming(*head, members=tuple(who.user_id for who in event.left.members if who.user_id))
        case Kind.ARRIVED | Kind.DISMISSED:
            return Incoming(*head, sender, event.reply_token, is_redelivery=is_redelivery)
    return None


def _without(text: str, spans: list[_Span]) -> str:
    """LINE counts in UTF-16 units. A lone surrogate, which cannot be stored, becomes U+FFFD."""
    units = text.encode("utf-16-le", "surrogatepass")
    for span in sorted(spans, key=lambda span: span.index, reverse=True):
        units = units[: span.index * 2] + b" \0" + units[(span.index + span.length) * 2 :]
    return units.decode("utf-16-le", "replace").strip()
