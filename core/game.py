"""The little that a game must provide. What it may add is in capabilities.py."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import Any, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from core.cards.view import View
from core.moves import PlayerId, Said
from core.news import Deed, Notice, Step
from core.notebook import Notebook
from core.phrasing.wording import Wording


class Game(Struct, frozen=True, omit_defaults=True):
    """A game's state. Its literal `tag` and the names of its fields are the stored format."""

    @property
    def needs_full_table(self) -> bool:
        """Whether it stops if fewer than its `min_players` are left."""
        return True

    def as_kept(self) -> Self:
        """For 今のなし, without anything that may not outlast this moment."""
        return self

    @property
    def turn(self) -> str:
        """What its board's buttons are about, such as お題3. No two turns of a game are called the same."""
        return ""

    @property
    def cue(self) -> str:
        """What the next move must follow from, such as the field."""
        return ""


G = TypeVar("G", bound=Game)


class Change(Struct, frozen=True, omit_defaults=True):
    """Something that can be taken back, and the table as it was before it."""

    deed: Deed
    at: int
    # Among its table's changes and requests.
    serial: int
    seats: tuple[PlayerId, ...]
    # Of the message that made it.
    message_id: str = ""
    # None in a lobby.
    game: Game | None = None
    # Of those seats, the ones who have since gone for good. They leave again if it is taken back.
    gone: tuple[PlayerId, ...] = ()
    # Other changes have followed it. Anyone's joining or leaving among them stands.
    is_overtaken: bool = False


class Wait(Struct, frozen=True):
    """A command that would mean something from this speaker now, so that it needs no /."""

    command: StrEnum
    # When its subject came up. Looser wording is understood while that is fresh.
    since: int | None = None
    # The question took another's place, for which a command that lands just after was meant.
    replaces_another: bool = False
    # Only the command's own word will do.
    is_strict: bool = False
    # The word in question, which may stand where それ does.
    subject: str = ""
    # The message in question. Quoting it brings its subject up again.
    message_id: str = ""
    # The question is who, so a player's name answers it.
    asks_who: bool = False
    # The bot put the question to this speaker, so a fresh answer is certain in any words.
    is_asked: bool = False
    # The referee would uphold it, so it is certain in any words.
    is_upheld: bool = False
    # It is about this earlier `Game.turn`, whose button therefore still stands.
    turn: str = ""


class Context(Struct, frozen=True):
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
    # What could be taken back, the latest last.
    history: tuple[Change, ...] = ()
    # For a message in a chat that is behind the game's pages, the `Game.cue` that it last saw.
    cue_in_chat: str | None = None

    @property
    def shown_at(self) -> int:
        """When players see what the move brings. Nothing typed before then can be about that."""
        return self.now + self.delay

    def without(self, player: PlayerId) -> "Context":
        return replace(self, seats=tuple(other for other in self.seats if other != player))


class Undoing(NamedTuple):
    change: Change
    # At an 異議, which also bars the word.
    is_objection: bool = False


class Rules(ABC, Generic[G]):
    """One way to play. The table seats people, and the rules say what their moves do."""

    # Stored with each table, so it never changes.
    key: str
    # What people type to open a lobby; the first is the title.
    names: tuple[str, ...]
    # What someone who does not know its name might ask the bot for.
    nicknames: tuple[str, ...] = ()
    # Names that people also say of other things, so that without a / they count only where a game is chosen.
    everyday_names: tuple[str, ...] = ()
    view: View[G]
    min_players: int
    max_players = 8
    # Its own commands.
    wordings: tuple[Wording, ...] = ()
    # It has a large button on the menu.
    leads_menu = True
    # It is offered by name. Otherwise it is reached from another way's lobby.
    is_listed = True
    # Its board shows the player's secret, so it is for a 1:1 chat only.
    needs_privacy = False
    # Each person has one go a day, in their 1:1 chat, at a table of its own that is cleared at midnight.
    is_daily = False
    # The words on a daily game's buttons. With a /, they reach it even while another game has the floor.
    own_buttons: tuple[str, ...] = ()
    # In its lobby, 親友 asks to go first.
    has_best_friend = False
    # It deals a group's own topics, so its lobby offers to add some.
    deals_own_topics = False
    # They play without a seat.
    robots: tuple[PlayerId, ...] = ()

    @property
    def title(self) -> str:
        return self.names[0]

    def meant(self, text: str, lobby: "Rules[Any] | None", *, is_private: bool) -> str:
        """The key of the way that naming this one asks for, given whose lobby is open."""
        return self.key

    @abstractmethod
    def start(self, context: Context) -> Step[G]: ...

    def awaits(self, game: G, player: PlayerId, context: Context) -> Sequence[Wait]:
        """Likeliest first. Any other of its commands is heard only with a /."""
        return [Wait(wording.command) for wording in self.wordings] if player in context.seats else []

    def takes_as_move(self, game: G, said: Said, context: Context) -> bool:
        """Whether the text is a move, even if it reads as `said.command`.

        An onlooker's move seats them, so for them say yes only to one that `play` would accept.
        """
        return False

    @abstractmethod
    def play(self, game: G, said: Said, context: Context) -> Step[G]:
        """One of its commands, or with no `command`, any text, which is mostly talk. Onlookers' come too.

        A text that is not `is_certain` may succeed, but not draw a penalty.
        """

    def take_back(self, game: G, before: G, undoing: Undoing, context: Context) -> Step[G] | Notice:
        """Go back to `before`. It must be no way to peek: replace what has been revealed, or refuse."""
        return Step(before)

    def join(self, game: G, player: PlayerId, context: Context) -> G | Notice:
        """Someone sits down after the start, perhaps not for the first time."""
        return game

    def leave(self, game: G, player: PlayerId, context: Context) -> Step[G]:
        """`context.seats` still holds the player, so that the next seat can be found."""
        return Step(game)

    def forget(self, game: G, player: PlayerId) -> G:
        """Drop every trace of someone who has been away for a day."""
        return game

    def stop(self, game: G) -> Step[G]:
        """The game is ended early."""
        return Step(game)

    @abstractmethod
    def winners(self, game: G) -> tuple[PlayerId, ...]:
        """Empty until the game has been played to its end. A win is over another player, or the robot."""

    def is_finished(self, game: G) -> bool:
        """For a game that can end with no winner."""
        return bool(self.winners(game))


class Ruling(NamedTuple):
    """What `kotobako judge` prints: as JSON, in words, and on standard error."""

    facts: dict[str, object]
    sentence: str
    warning: str = ""


class Family(Struct, frozen=True):
    """What a game's folder provides. A lobby too small for one of its ways is offered the others."""

    ways: tuple[Rules[Any], ...]
    # By the KIND of `kotobako judge`.
    judges: Mapping[str, Callable[[str], Ruling]] = {}
    # Loads what its first player would otherwise wait for.
    warm_up: Callable[[], object] = lambda: None


class Games(dict[str, Rules[Any]]):
    """Every way to play, by key."""

    def __init__(self, families: Iterable[Family], categories: Iterable[str]) -> None:
        self.families = tuple(families)
        # What a house rule may narrow the topics to.
        self.categories = tuple(categories)
        for way in (way for family in self.families for way in family.ways):
            if self.setdefault(way.key, way) is not way:
                raise ValueError(f"Two games have the key {way.key!r}")

    @property
    def daily(self) -> Rules[Any]:
        """The one that can come by itself each morning."""
        return next(way for way in self.values() if way.is_daily)

    def akin_to(self, game: Rules[Any]) -> tuple[Rules[Any], ...]:
        return next(family.ways for family in self.families if game in family.ways)

    def instead_of(self, game: Rules[Any], players: int) -> list[Rules[Any]]:
        """The ways to play it that suit a group of this many, and that its lobby would turn into."""
        ways = (way for way in self.akin_to(game) if way.is_listed)
        meant = dict.fromkeys(self[way.meant("", game, is_private=False)] for way in ways)
        for_groups = (way for way in meant if not (way.needs_privacy or way.is_daily))
        return [way for way in for_groups if way.min_players <= players <= way.max_players]
