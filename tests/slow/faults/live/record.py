"""What a ライブ table's pages and chats saw, turn by turn, beside the table as Redis held it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from tests.slow.faults.record import Seen, Typed

CLOSED, LOBBY, PLAYING, OVER = "closed", "lobby", "playing", "over"
# What a page shows once its link is refused.
GONE = "gone"
TOKEN = re.compile(r"(?<![\w-])[\w-]{80}(?![\w-])", re.ASCII)


class Throw(NamedTuple):
    player: str
    word: str
    reading: str
    card: str


class Stored(NamedTuple):
    """No screen shows a whole table, so it is copied out of Redis after each turn."""

    phase: str = CLOSED
    seats: tuple[str, ...] = ()
    # The robot's too, and those of players who have left.
    hands: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    field: str = ""
    words_played: int = 0
    # Who has asked for 今のなし, and waits for a second.
    asker: str = ""
    chain: tuple[Throw, ...] = ()
    declared: frozenset[str] = frozenset()
    # The pile and the basket.
    other_cards: tuple[str, ...] = ()
    clock: int = 0

    @property
    def winner(self):
        return next((name for name, cards in self.hands.items() if not cards), None)


@dataclass(frozen=True, slots=True)
class Link:
    owner: str
    token: str
    # The turn in which it was given.
    turn: int


@dataclass(frozen=True, slots=True)
class Move:
    """Made on the page of `link`, or with none typed in the group."""

    id: str
    sender: str
    text: str
    card: str = ""
    link: Link | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """A response to a page: to one try of a move, or with none to a look at the table."""

    link: Link
    status: int
    body: str
    move: Move | None = None


@dataclass(slots=True)
class LiveTurn:
    """Moves that were in flight together, and what appeared until the pages had come to rest."""

    moves: list[Move]
    stored: Stored
    answers: list[Answer] = field(default_factory=list)
    # What each open page was left showing: the page, GONE, or None if it never had an answer.
    screens: dict[Link, dict | str | None] = field(default_factory=dict)
    typed: list[Typed] = field(default_factory=list)
    seen: list[Seen] = field(default_factory=list)
    ended: float = 0.0


@dataclass(slots=True)
class LiveRecord:
    chat_id: str
    turns: list[LiveTurn] = field(default_factory=list)
    # The events whose reply a fault may have kept from the group.
    disturbed: set[str] = field(default_factory=set)
    # What Redis still held of the chat after its erasure.
    left_over: list[str] = field(default_factory=list)

    def before(self, turn):
        return self.turns[turn - 1].stored if turn else Stored()

    def is_void(self, link, turn):
        """Whether its owner had lost their seat by the end of this turn, even if they have sat down again."""
        return any(link.owner not in each.stored.seats for each in self.turns[link.turn : turn + 1])
