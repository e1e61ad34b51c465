"""The messages that LINE accepts from a bot: text, textV2 and Flex.

Where LINE would ignore a property that it does not know, this refuses it, to catch misspellings.
"""

import re
from collections.abc import Iterator
from typing import Any

from voluptuous import All, Invalid

from webhook.playground.standin.actions import HTTPS_URL, QUICK_REPLY_ACTION
from webhook.playground.standin.flex import CONTAINER
from webhook.playground.standin.schema import (
    COUNT,
    Problem,
    array,
    problems_with,
    record,
    satisfies,
    string,
    typed,
)
from webhook.playground.standin.world import Chat, Json

MAX_MENTIONS = 20
MAX_SUBSTITUTIONS = 100

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([0-9A-Za-z_]{1,20})\}")
_EMOJI = {"productId": string(), "emojiId": string()}
_MENTIONEE = typed({"user": record({"userId": string()}), "all": record({})})
_SUBSTITUTE = typed({"mention": record({"mentionee": _MENTIONEE}), "emoji": record(_EMOJI)})
_QUICK_REPLY = typed({"action": record({"action": QUICK_REPLY_ACTION}, {"imageUrl": HTTPS_URL})})
_SENDER_NAME = All(string(20), satisfies(lambda name: "LINE" not in name, "cannot contain LINE"))
_ON_ANY_MESSAGE = {
    "quickReply": record({"items": array(_QUICK_REPLY, 1, 13)}),
    "sender": record({}, {"name": _SENDER_NAME, "iconUrl": HTTPS_URL}),
}


def message_problems(messages: object, chat: Chat | None = None) -> list[str]:
    """Why LINE would refuse this list of messages, as "path: reason"; empty if it would not.

    Quotes and mentions are checked against `chat`, if one is given.
    """
    return [f"{problem.path}: {problem.message}" for problem in check_messages(messages, chat)]


def check_messages(messages: Any, chat: Chat | None) -> list[Problem]:
    problems = problems_with(messages, _MESSAGES)
    if not problems and chat is not None:
        problems = [
            problem.under(f"[{index}]")
            for index, message in enumerate(messages)
            for problem in _out_of_place(message, chat)
        ]
    return [problem.under("messages") for problem in problems]


def displayed_text(message: Json, chat: Chat) -> str:
    """What a valid message reads as in `chat`: its altText, or its text with mentions filled in."""
    if message["type"] != "textV2":
        return str(message["altText" if message["type"] == "flex" else "text"])

    def fill(placeholder: re.Match[str]) -> str:
        if placeholder[1] is None:
            return placeholder[0][0]
        mentionee = message["substitution"][placeholder[1]].get("mentionee")
        if mentionee is None:
            return "(emoji)"
        person = chat.member(mentionee.get("userId", ""))
        return f"@{person.name if person else 'All'}"

    return _PLACEHOLDER.sub(fill, message["text"])


def _out_of_place(message: Json, chat: Chat) -> Iterator[Problem]:
    if "quoteToken" in message and chat.quoted_by(message["quoteToken"]) is None:
        yield Problem(".quoteToken", "is not a quote token of this chat")
    for key, substitute in message.get("substitution", {}).items():
        if (mentionee := substitute.get("mentionee")) is None:
            continue
        if chat.kind == "user":
            yield Problem(f".substitution.{key}", "mentions work only in a group or room")
        elif "userId" in mentionee and chat.member(mentionee["userId"]) is None:
            yield Problem(f".substitution.{key}", "The mentioned user is not found in the group")


def _substitution(value: Any) -> Any:
    if not isinstance(value, dict) or len(value) > MAX_SUBSTITUTIONS:
        raise Invalid(f"must be an object of at most {MAX_SUBSTITUTIONS} entries")
    return record(dict.fromkeys(value, _SUBSTITUTE))(value)


def _placeholders(message: Json) -> Json:
    substitution = message.get("substitution", {})
    keys = [key for key in _PLACEHOLDER.findall(message["text"]) if key]
    if re.search("[{}]", _PLACEHOLDER.sub("", message["text"])):
        raise Invalid("literal braces must be doubled", ["text"])
    if unmatched := set(keys) ^ set(substitution):
        raise Invalid(f"does not match the text at {', '.join(sorted(unmatched))}", ["substitution"])
    if sum(substitution[key]["type"] == "mention" for key in keys) > MAX_MENTIONS:
        raise Invalid(f"has more than {MAX_MENTIONS} mentions", ["text"])
    return message


_TEXT = {"text": string(5000)}
_ON_TEXT = _ON_ANY_MESSAGE | {"quoteToken": string()}
_MESSAGE = typed(
    {
        "text": record(_TEXT, _ON_TEXT | {"emojis": array(record(_EMOJI | {"index": COUNT}), 1, 20)}),
        "textV2": All(record(_TEXT, _ON_TEXT | {"substitution": _substitution}), _placeholders),
        "flex": record({"altText": string(1500), "contents": CONTAINER}, _ON_ANY_MESSAGE),
    }
)
_MESSAGES = array(_MESSAGE, 1, 5)
