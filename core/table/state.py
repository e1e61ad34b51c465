"""A chat, its table, and what can happen at it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from core.game import Context, Game, Happening, Rules, Secret, Step
from core.house import House
from core.moves import DOUBLE_TAP, HOUR, LATEST_ARRIVAL, MINUTE, QUIET_AFTER, PlayerId, day_of
from core.notebook import Notebook
from core.records.record import Record

AFTER_GAME = 10 * MINUTE
# LINE's data policy bars keeping people or groups for 24 hours.
KEPT_FOR = 23 * HOUR
TIME_TO_WRITE_TOPICS = 30 * MINUTE
TIME_TO_CONFIRM = 2 * MINUTE
END_REQUEST_LAPSES_AFTER = MINUTE

Games = Mapping[str, Rules[Any]]


class Person(Struct, frozen=True, array_like=True):
    # Empty until it has been looked up.
    name: str
    played_at: int


class EndRequest(Struct, frozen=True):
    player: PlayerId
    at: int
    starts_over: bool = False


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
    # It lapses once the game has carried on regardless.
    end_request: EndRequest | None = None
    # When each player gave their commands of the last few seconds, by "player command".
    last_commands: dict[str, int] = {}
    # The evening's earlier games.
    wins: dict[PlayerId, int] = {}
    last_winners: tuple[PlayerId, ...] = ()
    # As they stood when the game began.
    house: House | None = None
    # The game that was named while this one ran, which 最初から opens.
    next_kind: str = ""
    # A fingerprint of each player's latest word that got no reply.
    unanswered: dict[PlayerId, str] = {}
    children: tuple[PlayerId, ...] = ()
    # How long an outage kept its latest move waiting.
    delay: int = 0

    @property
    def shown_at(self) -> int:
        return self.quiet_since + self.delay

    @property
    def is_running(self) -> bool:
        return self.game is not None and not self.is_over

    @property
    def names(self) -> dict[PlayerId, str]:
        return {player: person.name for player, person in self.people.items()}

    @property
    def quiet_from(self) -> int:
        """From then on the bot stops objecting, and speaks only when something succeeds."""
        if self.is_over:
            return self.shown_at + AFTER_GAME
        return max(self.shown_at, self.woken_at) + QUIET_AFTER

    @property
    def expires_at(self) -> int:
        return max(person.played_at for person in self.people.values()) + KEPT_FOR

    def secrets(self, games: Games) -> tuple[Secret, ...]:
        return games[self.kind].secrets(self.game) if self.is_running else ()

    def moved_by(self, player: PlayerId, moment: "Moment") -> "Table":
        """The table is no longer quiet, and lives longer, so it drops what names a mere onlooker."""
        people, now, request = self.people, moment.now, self.end_request
        if player in self.seats:
            known = people.get(player, Person("", 0))
            people = people | {player: Person(known.name, max(known.played_at, moment.typed_at))}
        return replace(
            self,
            people=people,
            quiet_since=now,
            delay=moment.delay,
            end_request=request if request and now - request.at <= END_REQUEST_LAPSES_AFTER else None,
            last_commands={tap: at for tap, at in self.last_commands.items() if now - at < DOUBLE_TAP},
        )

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
    # The group's name, kept while someone adds topics so that they can be told where these go.
    title: str = ""
    # See beside.py.
    today: Table | None = None
    # The menu is a question too, and ボブジテンやろう answers it.
    menu_shown_at: int | None = None
    # While someone adds topics: when each was last added or removed, by fingerprint.
    topics_edited: dict[str, int] = {}

    def at(self, now: int) -> "Chat":
        """With its clock moved on, and without what has lapsed."""
        now = max(self.clock, now)
        writers = self.topic_writers_at(now)
        title = self.title if writers else ""
        edited = self.topics_edited if writers else {}
        # An answer that was typed in time may still be on its way.
        eraser = self.eraser_at(now - LATEST_ARRIVAL)
        return replace(
            self, clock=now, topic_writers=writers, title=title, topics_edited=edited, eraser=eraser
        )

    def has(self, player: PlayerId) -> bool:
        """Whether they have a seat here, or an invitation to add topics."""
        seated = (table.seats for table in (self.table, self.today) if table)
        return player in self.topic_writers or any(player in seats for seats in seated)

    def eraser_at(self, now: int) -> Eraser | None:
        return self.eraser if now - self.erasure_asked_at <= TIME_TO_CONFIRM else None

    def table_at(self, now: int) -> Table | None:
        return self.table if self.table and now < self.table.expires_at else None

    def today_at(self, now: int) -> Table | None:
        return self.today if self.today and day_of(now) <= day_of(self.today.opened_at) else None

    def settings_at(self, now: int) -> Notebook:
        """The notebook as play goes by it: a change of house rules waits for the next game."""
        table = self.table_at(now)
        return _under(table.house, self.notebook) if table and table.is_running else self.notebook

    def topic_writers_at(self, now: int) -> dict[PlayerId, int]:
        return {player: at for player, at in self.topic_writers.items() if now - at < TIME_TO_WRITE_TOPICS}


@dataclass(frozen=True, slots=True)
class Moment:
    """One move's surroundings."""

    now: int
    # Earlier than now, if the move was overtaken.
    typed_at: int
    rng: Random
    games: Games
    notebook: Notebook
    is_private: bool
    # The groups where a person has been lately, by key. Only a 1:1 chat asks.
    groups_of: Callable[[PlayerId], Mapping[str, Chat]]
    own_chat_of: Callable[[PlayerId], Chat] = lambda _: Chat()
    record_of: Callable[[PlayerId], Record | None] = lambda _: None
    menu_shown_at: int | None = None
    delay: int = 0

    @property
    def shown_at(self) -> int:
        return self.now + self.delay

    def context(self, table: Table) -> Context:
        notebook = _under(table.house, self.notebook)
        return Context(
            self.now,
            self.rng,
            table.seats,
            table.names,
            notebook,
            table.best_friend,
            table.last_winners,
            table.children,
            self.delay,
        )

    def take(self, table: Table, step: Step[Game]) -> Step[Table]:
        """Put a game's step on the table."""
        if step.state is not table.game:
            table = replace(table, game=step.state, is_over=self.games[table.kind].is_finished(step.state))
        return Step(table, step.news)


def _under(house: House | None, notebook: Notebook) -> Notebook:
    return notebook if house is None or house == notebook.house else replace(notebook, house=house)


class Opened(Happening, frozen=True):
    shows_table = True
    rings_phones = True


class Joined(Happening, frozen=True):
    player: PlayerId


class AgeChosen(Happening, frozen=True):
    player: PlayerId
    is_child: bool


class TodayShown(Happening, frozen=True):
    """Told with the whole of today's table."""


class Befriended(Happening, frozen=True):
    player: PlayerId


class Left(Happening, frozen=True):
    player: PlayerId


class Forgot(Happening, frozen=True):
    """Someone has been away for a day, and has no name any more."""


class Closed(Happening, frozen=True):
    pass


class EndAsked(Happening, frozen=True):
    player: PlayerId
    starts_over: bool = False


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
    GREETING = auto()
    HELP = auto()
    RULES = auto()
    UNKNOWN_COMMAND = auto()
    NO_GAME = auto()
    NOT_STARTED = auto()
    REMATCH_FIRST = auto()
    ALREADY_SEATED = auto()
    FULL = auto()
    TOO_FEW = auto()
    GAME_RUNNING = auto()
    RESUME_OR_START_OVER = auto()
    NEEDS_SECOND = auto()
    NEEDS_GROUP = auto()
    NEEDS_PRIVACY = auto()
    STANDINGS = auto()
    RIDDLE_IS_OPEN = auto()
    RECORD = auto()
    RECORD_OFFERED = auto()
    RECORD_STARTED = auto()
    RECORD_STOPPED = auto()
    RECORD_WHAT = auto()
    CARRY_ON = auto()
    TOPIC_IS_PRIVATE = auto()
    RULING = auto()
    JUDGE_WHAT = auto()
    JUDGE_LATER = auto()
    WORDS = auto()
    SECRETS = auto()
    CLUE_IN_GROUP = auto()
    WHICH_GROUP = auto()
    FOR_A_GROUP = auto()
    WORD_FORGOTTEN = auto()
    WORD_NOT_TAUGHT = auto()
    SETTINGS = auto()
    SETTINGS_CHANGED = auto()
    NO_SUCH_SETTING = auto()
    OWN_TOPICS = auto()
    CONFIRM_ERASURE = auto()
    ERASURE_CANCELLED = auto()
    OVERTAKEN = auto()
