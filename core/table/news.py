"""What can happen at a table or in its chat, whatever the game."""

from enum import Enum, auto

from core.moves import PlayerId
from core.news import Deed, Happening, Note
from core.phrasing.counts import asking_for


class Opened(Happening, frozen=True, tag="table.Opened"):
    what = ""
    shows_table = True
    rings_phones = True


class Joined(Happening, frozen=True, tag="table.Joined"):
    player: PlayerId

    def deed(self) -> Deed:
        return Deed("参加", self.player, is_own_affair=True)


class AgeChosen(Happening, frozen=True, tag="table.AgeChosen"):
    what = ""
    player: PlayerId
    is_child: bool


class Befriended(Happening, frozen=True, tag="table.Befriended"):
    what = ""
    player: PlayerId


class LengthChosen(Happening, frozen=True, tag="table.LengthChosen"):
    what = ""


class Shortened(Happening, frozen=True, tag="table.Shortened"):
    left: int

    def deed(self) -> Deed:
        return Deed(f"「{asking_for(self.left)}」")


class Left(Happening, frozen=True, tag="table.Left"):
    player: PlayerId

    def deed(self) -> Deed:
        return Deed("退席", self.player, is_own_affair=True)


class Forgot(Happening, frozen=True, tag="table.Forgot"):
    """Someone has been away for a day, and has no name any more."""

    what = ""


class Closed(Happening, frozen=True, tag="table.Closed"):
    what = ""


class Requested(Happening, frozen=True, tag="table.Requested"):
    """The table's request is put, if it is still this one."""

    what = ""
    serial: int


class Declined(Happening, frozen=True, tag="table.Declined"):
    what = ""


class TookBack(Happening, frozen=True, tag="table.TookBack"):
    what = ""
    shows_table = True
    undone: Deed
    is_objection: bool = False


class Stopped(Happening, frozen=True, tag="table.Stopped"):
    shows_table = True
    rings_phones = True
    too_few: bool = False

    def deed(self) -> Deed:
        return Deed("終了", moves_on=True)


class Recapped(Happening, frozen=True, tag="table.Recapped"):
    what = ""
    shows_table = True


class Ended(Happening, frozen=True, tag="table.Ended"):
    """On the pages, and the chat is only now being told."""

    what = ""
    shows_table = True
    rings_phones = True


class WonEarlier(Happening, frozen=True, tag="table.WonEarlier"):
    """Likewise, and its table has gone. So this has the winners' names."""

    what = ""
    names: tuple[str, ...]


class Erased(Happening, frozen=True, tag="table.Erased"):
    what = ""


class Page(Enum):
    """Answers that are drawn from the chat's state. One that is about a game has its key as the `detail`."""

    MENU = auto()
    GREETING = auto()
    HELP = auto()
    RULES = auto()
    NEEDS_PRIVACY = auto()
    SETTINGS = auto()
    SETTINGS_CHANGED = auto()
    OWN_TOPICS = auto()
    CONFIRM_ERASURE = auto()
    RECORD_STARTED = auto()
    REMINDER = auto()
    LAPSED = auto()
    NO_ADDRESS = auto()
    NO_HAND = auto()
    HAND_IS_PRIVATE = auto()


class TableNote(Note):
    UNKNOWN_COMMAND = "ごめん、わからない言葉だよ。「/ヘルプ」を見てね"
    NO_GAME = "いま進行中のゲームはないよ。「ことばこ」と送ると始められるよ"
    NOT_STARTED = "まだ始まっていないよ。そろったら「開始」と送ってね"
    REMATCH_FIRST = "この回は終わったよ。続けるなら「もう一回」、ほかの遊びは「ことばこ」"
    ALREADY_SEATED = "もう参加しているよ"
    FULL = "ごめんね、{max_players}人で満員だよ"
    TOO_FEW = "「{title}」は{min_players}人から。いまの人数なら{detail}ができるよ"
    GAME_RUNNING = "いま「{title}」の途中。入るなら「参加」、終えるなら参加者が「終了」"
    NEEDS_SECOND = "もう1人の返事を待っているよ"
    NEEDS_SECOND_TO_END = "もう1人の「終了」を待っているよ。2分だれも動かなければ、1人でも終われるよ"
    SHORT_ALREADY = "このままでも、あと{detail}問くらいで終わるよ"
    NONE_LEFT = "お題はもう残っていないよ"
    NOTHING_ASKED = "いま返事を待っていることはないよ"
    NOTHING_TO_TAKE_BACK = "戻せるものはないよ。戻せるのは最後の1手だけ"
    NOT_THE_LAST = "戻せるのは最後の1手だけ。いまは{detail}だよ"
    SEEN_IS_SEEN = "「{title}」はみんな同じ問題だから、見た説明や答えは戻せないんだ。ごめんね"
    STALE = "それは前の場面のものだから、何も変えていないよ"
    CARRY_ON = "ごめん、わからなかったよ。{detail}いまの様子は「状況」、遊び方は「ルール」"
