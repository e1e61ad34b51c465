"""What one player's page shows, as plain data. It names people, and holds no ID."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from core.cards.parts import Button


class Seat(Struct, frozen=True):
    name: str
    # None in a lobby.
    cards: int | None = None
    badge: str = ""
    is_mine: bool = False
    is_thinking: bool = False


class Word(Struct, frozen=True):
    # Counted from the start of its game.
    number: int
    text: str
    by: str
    card: str
    is_mine: bool
    # It made the field that stands.
    is_current: bool


class Question(Struct, frozen=True):
    text: str
    answers: Sequence[Button] = ()


class PlayerPage(Struct, frozen=True):
    # Away is while its table plays a game that has no pages.
    phase: Literal["lobby", "playing", "over", "away"] = "playing"
    # Tells one game from the next.
    game: str = ""
    # All of the state as text, for a screen reader.
    lines: Sequence[str] = ()
    seats: Sequence[Seat] = ()
    field: str = ""
    # What to type next.
    prompt: str = ""
    hand: Sequence[str] = ()
    # The latest last.
    words: Sequence[Word] = ()
    # In place of the field, when there is none.
    headline: str = ""
    # Beside either.
    notes: Sequence[str] = ()
    # What last happened, unless it was a word.
    news: str = ""
    questions: Sequence[Question] = ()
    buttons: Sequence[Button] = ()
    # Objects to the latest word.
    objection: Button | None = None
