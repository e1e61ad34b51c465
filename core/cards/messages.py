"""The kinds of message. Each has `lines`, which tell all of it to notifications and screen readers."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from core.cards.parts import Button, Link, Part, in_rows, paragraph
from core.moves import PlayerId


class _Message(Struct, frozen=True, kw_only=True):
    # A character's name to send it under, in place of the bot's.
    speaker: str = ""


class Plain(_Message, frozen=True):
    lines: Sequence[str]
    # The message that it quotes, as `Screen.quote` gives it.
    quote: str = ""


class Mention(_Message, frozen=True):
    """News, then a call that rings for them even in a muted group."""

    lines: Sequence[str]
    person: PlayerId
    call: str
    quote: str = ""

    def without_the_call(self) -> "list[Message]":
        return plain(self.lines, self.quote)


class Title(NamedTuple):
    text: str
    color: str
    aside: str = ""


class Card(_Message, frozen=True):
    lines: Sequence[str]
    body: Sequence[Part]
    title: Title | None = None
    is_small: bool = False


class Pages(_Message, frozen=True):
    """Cards side by side."""

    lines: Sequence[str]
    cards: Sequence[Card]


Message = Plain | Mention | Card | Pages


class Reply(Struct, frozen=True):
    """For everyone in the chat that the event came from."""

    messages: Sequence[Message]
    rings_phones: bool = False


def plain(lines: Sequence[str], quote: str = "") -> list[Message]:
    """Nothing, if there is nothing to say."""
    return [Plain(lines, quote)] if lines else []


def question(lines: Sequence[str], answers: Sequence[Button | Link]) -> Card:
    """A line with its buttons. Quick replies would vanish at the next message, and are not on a PC."""
    labels = (each.label or each.command if isinstance(each, Button) else each.label for each in answers)
    per_row = 2 if all(len(label) <= 7 for label in labels) else 1
    return Card(lines, [paragraph("\n".join(lines)), *in_rows(answers, per_row)], is_small=True)
