"""A message as the rules receive it. What it means is decided in `core.table.hearing`."""

import re
from functools import cache

from msgspec.structs import replace

from core.japanese.kana import normalize
from core.moves import Said
from core.phrasing.spelling import is_question
from core.table.lexicon import Intent, Lexicon
from webhook.chat import Incoming
from webhook.views.catalog import hosted_games

_SLASH_COMMAND = re.compile(r"/\s*[^\W\d_]")


def as_typed(event: Incoming) -> Said:
    return Said(
        player=event.sender,
        typed_at=event.timestamp,
        text=event.text,
        message_id=event.message_id,
        quoted_id=event.quoted_id,
        has_picture=event.has_picture,
        about=event.mentioned,
        is_explicit=event.mentions_bot,
    )


def read(event: Incoming) -> Said:
    """With the command that it names at any table, for a program that has no table to hear it."""
    has_slash = _SLASH_COMMAND.match(normalize(event.text[:8]).lstrip()) is not None
    said = as_typed(event)
    if has_slash:
        said = replace(said, text="/" + event.text.lstrip()[1:], is_explicit=True)
    intent = parse(event.text, is_addressed=event.mentions_bot or event.place.is_private)
    if intent is None:
        return said
    return replace(
        said,
        command=intent.command,
        argument=intent.argument,
        is_alias=intent.is_alias,
        is_question=is_question(event.text),
    )


def parse(text: str, *, is_addressed: bool = False) -> Intent | None:
    """The command that a whole message names, at any table. `is_addressed`: as if it had its /."""
    text = normalize(text).strip()
    body = text.removeprefix("/")
    return _lexicon().intent(body, is_addressed=is_addressed or body != text, has_slash=body != text)


@cache
def _lexicon() -> Lexicon:
    return Lexicon((game.rules for game in hosted_games().values()), None)
