"""What a rule returns: the next state, and what there is to tell. Cards put that into words."""

from collections.abc import Iterable
from enum import Enum
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from core.moves import PlayerId

# Which of a chat's tables: this for the one that its games take turns at, or else the key of a daily game.
MAIN = ""


class News(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # Filled in by the chat, so a game need not know where it is played.
    slot: str = MAIN


class Deed(Struct, frozen=True, omit_defaults=True):
    """A change to a game, as 今のなし names it: あおいさんの「はずれ」, or あおいさんの「きんこ」."""

    what: str
    # Empty for whoever spoke.
    player: PlayerId = ""
    # Their own word, until its message is unsent.
    word: str = ""
    message_id: str = ""
    # It ends a turn, so no earlier word can be objected to any more.
    moves_on: bool = False
    is_disputable: bool = False
    # Its player may take it back alone.
    is_own_affair: bool = False


class Happening(News, frozen=True):
    """A public change, stored until it has been shown. Each kind has a literal `tag`, which never changes."""

    # Told with the whole table, which makes any earlier news redundant.
    shows_table: ClassVar[bool] = False
    rings_phones: ClassVar[bool] = False
    # It rules against someone, or asks for a vote, so at a quiet table it does not happen.
    # A game's ordinary move must not be one, or nothing would wake the table.
    is_setback: ClassVar[bool] = False
    # What 今のなし calls it. Empty if there is nothing to take back: a question, or what follows from a move.
    what: ClassVar[str] = "一手"

    def deed(self) -> Deed | None:
        return Deed(self.what) if self.what else None


class Replaced(Happening, frozen=True, tag="table.Replaced"):
    """What has been taken back had revealed something, so another is dealt in its place."""

    what = ""


class Objection(News, frozen=True):
    """The game allows an 異議 to its latest word. The table takes it from there."""


class Note(Enum):
    """A line to say, into which a notice's {word} and {detail} are put, and the game's {title}."""


class GameNote(Note):
    NOT_SEATED = "まず「参加」と送ってね"
    OTHER_GAME = "それはこの遊びでは使わないよ。使えるものは「ルール」で見てね"


class Notice(News, frozen=True):
    """Why a move was refused. Never stored, and a quiet table keeps it to itself."""

    # A `Note`, or a `Page` of the chat's. None for a kind of notice that has a card of its own.
    about: Enum | None = None
    word: str = ""
    detail: str = ""
    reading: str = ""


class Info(Notice, frozen=True):
    """What someone asked to be told, such as a hint or the menu."""


class Secret(Struct, frozen=True):
    """Something for one player's eyes. `serial` tells it from the game's other secrets."""

    player: PlayerId
    serial: int
    word: str
    detail: str = ""


S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)


class Step(Struct, Generic[S_co], frozen=True):
    """A move that changes nothing returns the very state that it was given."""

    state: S_co
    news: tuple[News, ...] = ()

    def after(self, *earlier: News) -> "Step[S_co]":
        return Step(self.state, (*earlier, *self.news))


def refuse(state: S, about: Enum, word: str = "", detail: str = "") -> Step[S]:
    return Step(state, (Notice(about, word, detail),))


def inform(state: S, about: Enum, word: str = "", detail: str = "") -> Step[S]:
    return Step(state, (Info(about, word, detail),))


def shows_table(news: Iterable[News], slot: str = MAIN) -> bool:
    return any(isinstance(each, Happening) and each.shows_table and each.slot == slot for each in news)
