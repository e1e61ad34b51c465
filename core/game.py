"""The little that every game shares: a frozen state goes in, a new state and its news come out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from random import Random
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from core.moves import PlayerId, Said
from core.notebook import Notebook
from core.phrasing.wording import Wording


class Game(Struct, frozen=True, tag=True, omit_defaults=True):
    """A game's state. The names of its folder, class and fields are part of the stored format."""


class Happening(Struct, frozen=True, tag=True, omit_defaults=True):
    """A public change, stored until the group has been shown it."""

    # Told with the whole table, which makes any earlier news redundant.
    shows_table: ClassVar[bool] = False
    rings_phones: ClassVar[bool] = False
    # A penalty, a vote or a wrong answer: at a quiet table it does not happen.
    is_objection: ClassVar[bool] = False


class GameNote(Enum):
    """Refusals that any game may give."""

    NOT_SEATED = auto()
    OTHER_GAME = auto()


class Notice(Struct, frozen=True):
    """Why a move was refused. Never stored, and a quiet table keeps it to itself."""

    about: Enum
    word: str = ""
    detail: str = ""
    reading: str = ""


class Info(Notice, frozen=True):
    """What someone asked to be told, such as a hint or the menu."""


News = Happening | Notice
S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)
G = TypeVar("G", bound=Game)


@dataclass(frozen=True, slots=True)
class Step(Generic[S_co]):
    state: S_co
    news: tuple[News, ...] = ()

    def after(self, *earlier: News) -> "Step[S_co]":
        return Step(self.state, (*earlier, *self.news))


def refuse(state: S, about: Enum, word: str = "", detail: str = "") -> Step[S]:
    return Step(state, (Notice(about, word, detail),))


def inform(state: S, about: Enum, word: str = "", detail: str = "") -> Step[S]:
    return Step(state, (Info(about, word, detail),))


def refuse_if_asked(state: S, said: Said, about: Enum) -> Step[S]:
    """For a game that declares no `wordings`, and so is handed every command that is said in passing."""
    return refuse(state, about) if said.command and said.is_explicit else Step(state)


@dataclass(frozen=True, slots=True)
class Wait:
    """A command that would mean something from this speaker now, so that it needs no /."""

    command: StrEnum
    # When the question was put, if there is one. Looser wording counts while it is fresh.
    since: int | None = None
    # The question took another's place, for which a command that lands just after was meant.
    replaces_another: bool = False
    # Only the command's own word will do.
    is_strict: bool = False
    # The word in question, which may stand where それ does.
    subject: str = ""
    # The question is who, so a player's name answers it.
    asks_who: bool = False


@dataclass(frozen=True, slots=True)
class Context:
    """All that a rule may know beside its own state. The house rules are those of the game's start."""

    now: int
    rng: Random
    seats: tuple[PlayerId, ...]
    names: Mapping[PlayerId, str]
    notebook: Notebook
    best_friend: PlayerId | None = None
    last_winners: tuple[PlayerId, ...] = ()
    # Those who play by the children's rules, whatever the others do.
    children: tuple[PlayerId, ...] = ()
    # How long the move was kept waiting by an outage.
    delay: int = 0

    @property
    def shown_at(self) -> int:
        """When players see what the move brings. Nothing typed before then can be about that."""
        return self.now + self.delay

    def without(self, player: PlayerId) -> "Context":
        return replace(self, seats=tuple(other for other in self.seats if other != player))


class Secret(Struct, frozen=True):
    """Something for one player's eyes. `serial` tells it from the game's other secrets."""

    player: PlayerId
    serial: int
    word: str
    detail: str = ""


class Feat(Struct, frozen=True, omit_defaults=True):
    """What a player's record keeps of a finished game."""

    score: int | None = None
    word: str = ""
    word_length: int = 0
    # Of a daily game.
    day: int | None = None
    is_solved: bool = False
    # A fingerprint of the word's message, which may yet be unsent.
    said_in: str = ""


class Rules(ABC, Generic[G]):
    """One way to play. The table seats people; the rules hear what they say."""

    key: str
    # What people type to open a lobby; the first is the title.
    names: tuple[str, ...]
    min_players: int
    max_players = 8
    has_best_friend = False
    # The names of the other ways to play need a /, to keep the bot quiet.
    is_boxed = True
    # It is played alone, once a day, at a table beside the chat's own.
    runs_beside = False
    # Its board shows the player's secret, so it is for a 1:1 chat only.
    needs_privacy = False
    # What a house rule may narrow its topics to.
    categories: tuple[str, ...] = ()
    # Its own commands.
    wordings: tuple[Wording, ...] = ()

    @abstractmethod
    def start(self, context: Context) -> Step[G]: ...

    @abstractmethod
    def hear(self, game: G, said: Said, context: Context) -> Step[G]:
        """One of its commands, or with no `command`, text that may be a move. Onlookers' come too."""

    def awaits(self, game: G, player: PlayerId, context: Context) -> Sequence[Wait]:
        """Likeliest first. Any other of its commands is heard only with a /."""
        return [Wait(wording.command) for wording in self.wordings] if player in context.seats else []

    @abstractmethod
    def join(self, game: G, player: PlayerId, context: Context) -> G | Notice: ...

    @abstractmethod
    def winners(self, game: G) -> tuple[PlayerId, ...]:
        """Empty until the game has been played to its end."""

    @abstractmethod
    def is_whole(self, game: G, seats: tuple[PlayerId, ...]) -> bool:
        """Every card and player is accounted for. A stored game that is not is set aside."""

    @abstractmethod
    def unsend(self, game: G, message_id: str) -> Step[G]:
        """Drop the stored text of a message, whose effect stands."""

    def edit(self, game: G, said: Said, context: Context) -> Step[G]:
        """A message has been rewritten. That is never a move or an answer, but others can read it."""
        return Step(game)

    def leave(self, game: G, player: PlayerId, context: Context) -> Step[G]:
        """`context.seats` still holds the player, so that the next seat can be found."""
        return Step(game)

    def forget(self, game: G, player: PlayerId) -> G:
        """Drop every trace of someone who has left."""
        return game

    def is_finished(self, game: G) -> bool:
        return bool(self.winners(game))

    def has_rivals(self, seats: tuple[PlayerId, ...]) -> bool:
        """Whether a win is over anyone, and so counts in a record."""
        return max(len(seats), self.min_players) > 1

    def feat(self, game: G, player: PlayerId) -> Feat:
        return Feat()

    def players_needed(self, game: G) -> int:
        return self.min_players

    def stop(self, game: G) -> Step[G]:
        """The game is ended early."""
        return Step(game)

    def tick(self, game: G, context: Context) -> Step[G]:
        """Deadlines, checked at the chat's next message as the bot never speaks unprompted."""
        return Step(game)

    def takes_as_move(self, game: G, said: Said, context: Context) -> bool:
        """Whether the text is a move, even if it reads as `said.command`. An onlooker's move seats them."""
        return False

    def why_not(self, game: G, said: Said, context: Context) -> Notice | None:
        """Why a word was met with silence, for someone who sends it again. Its `reading` identifies it."""
        return None

    def edit_topics(
        self, notebook: Notebook, said: Said, is_command: Callable[[str], bool]
    ) -> Step[Notebook] | None:
        """お題追加 and お題削除, if the game plays a chat's own topics."""
        return None

    def remember(self, notebook: Notebook, step: Step[G]) -> Notebook:
        return notebook

    def told(self, game: G, now: int) -> G:
        """The group is only now being shown the table."""
        return game

    def secret(self, game: G) -> Secret | None:
        return None

    def secrets(self, game: G) -> tuple[Secret, ...]:
        """Each is pushed to its player when it first appears. `secret` is enough for a game with one."""
        return (secret,) if (secret := self.secret(game)) else ()

    def public(self, game: G) -> G:
        """The game with its secrets removed, which is all that the group's views receive."""
        return game
