"""A message as the rules receive it. What it means is decided in `core.table.hearing`."""

from functools import cache

from core.japanese.kana import normalize
from core.moves import Said
from core.table.lexicon import Intent, Lexicon
from webhook.chat import Incoming
from webhook.views.catalog import hosted_games


def read(event: Incoming) -> Said:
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


def parse(text: str, *, is_addressed: bool = False) -> Intent | None:
    """The command that a whole message names, at any table. `is_addressed`: as if it had its /."""
    text = normalize(text).strip()
    body = text.removeprefix("/")
    return _lexicon().intent(body, is_addressed=is_addressed or body != text, has_slash=body != text)


@cache
def _lexicon() -> Lexicon:
    return Lexicon((game.rules for game in hosted_games().values()), None)
