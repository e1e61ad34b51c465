"""The little that every game shares: a frozen state goes in, a new state and its news come out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from core.moves import PlayerId, Said
from core.notebook import Notebook


class Game(Struct, frozen=True, tag=True, omit_defaults=True):
    """A game's state. The names of its class and fields are part of the stored format."""


class Happening(Struct, frozen=True, tag=True, omit_defaults=True):
    """A public change, stored until the group has been shown it."""

    # Told with the whole table, which makes any earlier news redundant.
    shows_table: ClassVar[bool] = False
    rings_phones: ClassVar[bool] = False


class GameNote(Enum):
    """Refusals that any game may give."""

    NOT_SEATED = auto()
    OTHER_GAME = auto()


class Notice(Struct, frozen=True):
    """An answer that changes nothing, such as why a move was refused. Never stored."""

    about: Enum
    word: str = ""
    detail: str = ""
    reading: str = ""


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


def refuse_if_asked(state: S, said: Said, about: Enum) -> Step[S]:
    """A tapped button deserves an answer; the same word in passing does not."""
    return refuse(state, about) if said.command and said.is_explicit else Step(state)


@dataclass(frozen=True, slots=True)
class Context:
    """All that a rule may know beside its own state."""

    now: int
    rng: Random
    seats: tuple[PlayerId, ...]
    names: Mapping[PlayerId, str]
    notebook: Notebook
    best_friend: PlayerId | None = None
    last_winners: tuple[PlayerId, ...] = ()

    def without(self, player: PlayerId) -> "Context":
        return replace(self, seats=tuple(other for other in self.seats if other != player))


class Secret(Struct, frozen=True):
    """Something for one player's eyes. `serial` tells it from the game's other secrets."""

    player: PlayerId
    serial: int
    word: str
    detail: str = ""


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
    # What a house rule may narrow its topics to.
    categories: tuple[str, ...] = ()

    @abstractmethod
    def start(self, context: Context) -> Step[G]: ...

    @abstractmethod
    def hear(self, game: G, said: Said, context: Context) -> Step[G]:
        """Any message that the table has no use for: an onlooker's too, and one just after the end."""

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

    def leave(self, game: G, player: PlayerId, context: Context) -> Step[G]:
        """`context.seats` still holds the player, so that the next seat can be found."""
        return Step(game)

    def players_needed(self, game: G) -> int:
        return self.min_players

    def stop(self, game: G) -> Step[G]:
        """The game is ended early."""
        return Step(game)

    def tick(self, game: G, context: Context) -> Step[G]:
        """Deadlines, checked at the chat's next message as the bot never speaks unprompted."""
        return Step(game)

    def takes_as_move(self, game: G, said: Said, context: Context) -> bool:
        """Whether a command typed without its / is really a move."""
        return False

    def remember(self, notebook: Notebook, step: Step[G]) -> Notebook:
        return notebook

    def told(self, game: G, now: int) -> G:
        """The group is only now being shown the table."""
        return game

    def secret(self, game: G) -> Secret | None:
        return None

    def public(self, game: G) -> G:
        """The game with its secrets removed, which is all that the group's views receive."""
        return game
