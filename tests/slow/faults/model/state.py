"""A board, and what the bot must remember beside it."""

from typing import NamedTuple

from tests.slow.faults.record import Typed

MINUTE = 60_000
# A message typed this soon before a change only raced it.
RACE = 3000
QUIET_AFTER = 30 * MINUTE
EVENING = 360 * MINUTE


class Lobby(NamedTuple):
    names: tuple[str, ...]
    # Its first board is not known until it is shown.
    has_started: bool = False


class Stopped(NamedTuple):
    """A game that ended early."""

    # Or those who explained to Bob to the end, and scored nothing.
    names: tuple[str, ...] = ()


class Turn(NamedTuple):
    """What is forgotten when the field or the topic changes."""

    since: int = 0
    # Word Basket: each waiting word as (player, text, when), and the last refused since: who, when.
    offers: tuple = ()
    refused: tuple | None = None
    # Bob Jiten.
    first_clue_at: int | None = None
    clues: frozenset[str] = frozenset()
    spent: frozenset[str] = frozenset()
    caller: str | None = None
    has_passed: bool = False
    # With Bob: the number of the clue.
    told: int = 1
    # With him or a partner: the wrong answers so far.
    tried: frozenset[str] = frozenset()
    # The latest clue that he was given, for this topic or an earlier one.
    heard: str = ""


class Change(NamedTuple):
    before: "State"
    deed: str
    # Whose word or seat it was.
    player: str
    at: int


class State(NamedTuple):
    """Its board names the players as they are really called, whatever the bot's look-ups gave."""

    board: object = None
    turn: Turn = Turn()
    game: str = ""
    # The chat's house rules, and those of this game: in its lobby, the ones chosen for it alone.
    settings: frozenset[str] = frozenset()
    house: frozenset[str] = frozenset()
    last_winners: tuple[str, ...] = ()
    # The hand or the score of each player who has left, as (player, it).
    away: frozenset[tuple] = frozenset()
    # In a game for two.
    points: int = 0
    # Who played the latest word, and when.
    thrower: tuple = ("", 0)
    # Whom the result is for, where no board says.
    finishers: tuple[str, ...] = ()
    wants_to_end: str | None = None
    # What 今のなし would take back, and the message that has asked for that.
    last: Change | None = None
    request: Typed | None = None
    active_at: int = 0

    def showing(self, board, typed, **turn):
        """With a new field or topic."""
        return self._replace(board=board, turn=Turn(typed.timestamp, **turn))

    def noting(self, **changes):
        return self._replace(turn=self.turn._replace(**changes))

    def is_quiet(self, typed):
        return typed.timestamp - self.active_at >= QUIET_AFTER
