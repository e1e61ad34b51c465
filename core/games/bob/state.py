"""What several of Bob's ways to play store."""

from enum import StrEnum, auto

from msgspec import Struct


class Guest(StrEnum):
    """A friend of Bob's, whose card adds a rule for the explainer."""

    TONY = auto()
    CHRIS = auto()
    EMILY = auto()


class Clue(Struct, frozen=True, array_like=True):
    text: str
    message_id: str


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A finished topic: the clue that got it, if one did, and the loanwords that nobody called."""

    word: str
    clue: Clue | None = None
    slips: tuple[Clue, ...] = ()
