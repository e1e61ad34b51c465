"""A chat, its table, and what can happen at it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from core.game import Context, Game, Happening, Rules, Step
from core.moves import HOUR, MINUTE, PlayerId
from core.notebook import Notebook

SLEEPS_AFTER = 30 * MINUTE
AFTER_GAME = 10 * MINUTE
# LINE's data policy bars keeping people or groups for 24 hours.
KEPT_FOR = 23 * HOUR
TIME_TO_WRITE_TOPICS = 30 * MINUTE

Games = Mapping[str, Rules[Any]]


class Person(Struct, frozen=True, array_like=True):
    # Empty until it has been looked up.
    name: str
    played_at: int


class EndRequest(Struct, frozen=True):
    player: PlayerId
    at: int


class Table(Struct, frozen=True, omit_defaults=True):
    kind: str
    opened_at: int
    seats: tuple[PlayerId, ...]
    # Everyone who has sat here, so that a player who left still has a name.
    people: dict[PlayerId, Person]
    quiet_since: int
    woken_at: int = 0
    game: Game | None = None
    is_over: bool = False
    best_friend: PlayerId | None = None
    end_request: EndRequest | None = None
    # When each player last gave a command that must not count twice, by "player command".
    last_commands: dict[str, int] = {}
    # The evening's earlier games.
    wins: dict[PlayerId, int] = {}
    last_winners: tuple[PlayerId, ...] = ()

    @property
    def is_running(self) -> bool:
        return self.game is not None and not self.is_over

    @property
    def names(self) -> dict[PlayerId, str]:
        return {player: person.name for player, person in self.people.items()}

    @property
    def listens_until(self) -> int:
        """After this, only a command can concern the table."""
        if self.is_over:
            return self.quiet_since + AFTER_GAME
        return max(self.quiet_since, self.woken_at) + SLEEPS_AFTER

    @property
    def expires_at(self) -> int:
        return min(person.played_at for person in self.people.values()) + KEPT_FOR

    def moved_by(self, player: PlayerId, now: int) -> "Table":
        """The table is no longer quiet."""
        people = self.people
        if player in self.seats:
            people = people | {player: Person(people[player].name if player in people else "", now)}
        return replace(self, people=people, quiet_since=now)

    def tally(self, winners: tuple[PlayerId, ...]) -> dict[PlayerId, int]:
        return self.wins | {player: self.wins.get(player, 0) + 1 for player in winners}

    def named(self, player: PlayerId, name: str) -> "Table":
        return replace(self, people=self.people | {player: replace(self.people[player], name=name)})


class Eraser(Struct, frozen=True):
    """Whoever has been asked whether to erase everything."""

    player: PlayerId
    may_answer_at: int


class Chat(Struct, frozen=True, omit_defaults=True):
    clock: int = 0
    table: Table | None = None
    notebook: Notebook = field(default_factory=Notebook)
    erasure_asked_at: int = 0
    # When each person asked here to add topics from their 1:1 chat.
    topic_writers: dict[PlayerId, int] = {}
    eraser: Eraser | None = None

    def at(self, now: int) -> "Chat":
        """Every write moves the clock on, since what is left of the table's day is counted from it."""
        now = max(self.clock, now)
        return replace(self, clock=now, topic_writers=self.topic_writers_at(now))

    def topic_writers_at(self, now: int) -> dict[PlayerId, int]:
        return {player: at for player, at in self.topic_writers.items() if now - at < TIME_TO_WRITE_TOPICS}


@dataclass(slots=True)
class Moment:
    """One move's surroundings. `chat` gathers what the move changes apart from the table."""

    now: int
    rng: Random
    games: Games
    chat: Chat
    is_private: bool = False

    @property
    def notebook(self) -> Notebook:
        return self.chat.notebook

    def write(self, notebook: Notebook) -> None:
        if notebook is not self.notebook:
            self.chat = replace(self.chat, notebook=notebook)

    def context(self, table: Table) -> Context:
        return Context(
            self.now, self.rng, table.seats, table.names, self.notebook, table.best_friend, table.last_winners
        )

    def take(self, table: Table, step: Step[Game]) -> Step[Table]:
        """Put a game's step on the table."""
        if step.state is not table.game:
            rules = self.games[table.kind]
            self.write(rules.remember(self.notebook, step))
            table = replace(table, game=step.state, is_over=bool(rules.winners(step.state)))
        return Step(table, step.news)


class Opened(Happening, frozen=True):
    shows_table = True
    rings_phones = True


class Joined(Happening, frozen=True):
    player: PlayerId


class Befriended(Happening, frozen=True):
    player: PlayerId


class Left(Happening, frozen=True):
    player: PlayerId


class Closed(Happening, frozen=True):
    pass


class EndAsked(Happening, frozen=True):
    player: PlayerId


class Stopped(Happening, frozen=True):
    shows_table = True
    rings_phones = True
    too_few: bool = False


class Recapped(Happening, frozen=True):
    shows_table = True


class Erased(Happening, frozen=True):
    pass


class TableNote(Enum):
    MENU = auto()
    HELP = auto()
    RULES = auto()
    UNKNOWN_COMMAND = auto()
    NO_GAME = auto()
    NOT_STARTED = auto()
    REMATCH_FIRST = auto()
    ALREADY_SEATED = auto()
    FULL = auto()
    TOO_FEW = auto()
    LOBBY_OPEN = auto()
    GAME_RUNNING = auto()
    NEEDS_SECOND = auto()
    NEEDS_GROUP = auto()
    CARRY_ON = auto()
    TOPIC_IS_PRIVATE = auto()
    RULING = auto()
    JUDGE_WHAT = auto()
    JUDGE_LATER = auto()
    WORDS = auto()
    WORD_FORGOTTEN = auto()
    WORD_NOT_TAUGHT = auto()
    SETTINGS = auto()
    SETTINGS_CHANGED = auto()
    NO_SUCH_SETTING = auto()
    OWN_TOPICS = auto()
    CONFIRM_ERASURE = auto()
    ERASURE_CANCELLED = auto()
