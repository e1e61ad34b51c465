"""The messages that LINE accepts from a bot: text, textV2 and Flex, without LINE's own emoji."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from webhook.playground.standin.flex import (
    Action,
    Container,
    Strict,
    Words,
    require,
    utf16_length,
    visible_length,
)
from webhook.playground.standin.world import Chat, Json

MAX_MENTIONS = 20
MAX_KILOBYTES = {"bubble": 30, "carousel": 50}

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([0-9A-Za-z_]{1,20})\}")


class _Offer(Strict):
    type: Literal["action"]
    action: Action

    def __post_init__(self) -> None:
        label = self.action.label
        require(label and visible_length(label) <= 20, "A quick reply needs a `label` of at most 20")


class _QuickReply(Strict):
    items: Annotated[list[_Offer], Meta(min_length=1, max_length=13)]


class _Sender(Strict):
    name: Words = ""

    def __post_init__(self) -> None:
        require(utf16_length(self.name) <= 20, "`name` is longer than 20")
        require("LINE" not in self.name, "`name` cannot contain LINE")


class _Message(Strict, kw_only=True):
    quick_reply: _QuickReply | UnsetType = UNSET
    sender: _Sender | UnsetType = UNSET


class _Flex(_Message, tag="flex"):
    alt_text: Words
    contents: Container

    def __post_init__(self) -> None:
        require(utf16_length(self.alt_text) <= 1500, "`altText` is longer than 1500")


class _Text(_Message, tag="text"):
    text: Words
    quote_token: Words = ""

    def __post_init__(self) -> None:
        require(utf16_length(self.text) <= 5000, "`text` is longer than 5000")


class _Mentionee(Strict):
    type: Literal["user"]
    user_id: Words


class _Mention(Strict):
    type: Literal["mention"]
    mentionee: _Mentionee


class _TextV2(_Text, tag="textV2"):
    substitution: dict[str, _Mention] = msgspec.field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        keys = [key for key in _PLACEHOLDER.findall(self.text) if key]
        require(not re.search("[{}]", _PLACEHOLDER.sub("", self.text)), "Literal braces must be doubled")
        require(set(keys) == set(self.substitution), "`substitution` does not match the text")
        require(len(keys) <= MAX_MENTIONS, f"More than {MAX_MENTIONS} mentions")


_Messages = Annotated[list[_Text | _TextV2 | _Flex], Meta(min_length=1, max_length=5)]


def message_problems(messages: Any, chat: Chat | None = None) -> list[str]:
    """Why LINE would refuse this list of messages, as "path: reason"; empty if it would not.

    Quotes and mentions are checked against `chat`, if one is given.
    """
    try:
        msgspec.convert(messages, _Messages)
    except msgspec.ValidationError as error:
        reason, _, path = str(error).partition(" - at `$")
        return [f"messages{path.removesuffix('`')}: {reason}"]
    return [
        f"messages[{index}].{problem}"
        for index, message in enumerate(messages)
        for problem in (*_too_large(message), *(_out_of_place(message, chat) if chat else ()))
    ]


def displayed_text(message: Json, chat: Chat) -> str:
    """What a valid message reads as in `chat`: its altText, or its text with mentions filled in."""
    if message["type"] != "textV2":
        return str(message["altText" if message["type"] == "flex" else "text"])

    def fill(placeholder: re.Match[str]) -> str:
        if placeholder[1] is None:
            return placeholder[0][0]
        # They may have left since the message was checked.
        person = chat.member(message["substitution"][placeholder[1]]["mentionee"]["userId"])
        return f"@{person.name if person else ''}"

    return _PLACEHOLDER.sub(fill, message["text"])


def _too_large(message: Json) -> Iterator[str]:
    if container := message.get("contents"):
        for each in (container, *container.get("contents", ())):
            # LINE does not say whether it measures before or after decoding, so take the larger: the
            # bytes that the SDK sends, six for each Japanese character.
            if len(json.dumps(each)) > (limit := MAX_KILOBYTES[each["type"]]) * 1000:
                yield f"contents: Too large flex message. The maximum size of a {each['type']} is {limit} KB"


def _out_of_place(message: Json, chat: Chat) -> Iterator[str]:
    if "quoteToken" in message and chat.quoted_by(message["quoteToken"]) is None:
        yield "quoteToken: is not a quote token of this chat"
    for key, mention in message.get("substitution", {}).items():
        if chat.kind == "user":
            yield f"substitution.{key}: mentions work only in a group or room"
        elif chat.member(mention["mentionee"]["userId"]) is None:
            yield f"substitution.{key}: The mentioned user is not found in the group"
