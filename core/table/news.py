"""What can happen at a table or in its chat, whatever the game."""

from enum import Enum, auto

from core.moves import PlayerId
from core.news import Happening, Note


class Opened(Happening, frozen=True, tag="table.Opened"):
    shows_table = True
    rings_phones = True


class Joined(Happening, frozen=True, tag="table.Joined"):
    player: PlayerId


class AgeChosen(Happening, frozen=True, tag="table.AgeChosen"):
    player: PlayerId
    is_child: bool


class Befriended(Happening, frozen=True, tag="table.Befriended"):
    player: PlayerId


class Left(Happening, frozen=True, tag="table.Left"):
    player: PlayerId


class Forgot(Happening, frozen=True, tag="table.Forgot"):
    """Someone has been away for a day, and has no name any more."""


class Closed(Happening, frozen=True, tag="table.Closed"):
    pass


class EndAsked(Happening, frozen=True, tag="table.EndAsked"):
    player: PlayerId
    starts_over: bool = False


class Stopped(Happening, frozen=True, tag="table.Stopped"):
    shows_table = True
    rings_phones = True
    too_few: bool = False


class Recapped(Happening, frozen=True, tag="table.Recapped"):
    shows_table = True


class Erased(Happening, frozen=True, tag="table.Erased"):
    pass


class Page(Enum):
    """Answers that are drawn from the chat's state. One that is about a game has its key as the `detail`."""

    MENU = auto()
    GREETING = auto()
    HELP = auto()
    RULES = auto()
    NEEDS_PRIVACY = auto()
    WORDS = auto()
    SETTINGS = auto()
    SETTINGS_CHANGED = auto()
    OWN_TOPICS = auto()
    CONFIRM_ERASURE = auto()
    RECORD_STARTED = auto()
    REMINDER = auto()


class TableNote(Note):
    UNKNOWN_COMMAND = "ごめん、わからない言葉だよ。「/ヘルプ」を見てね"
    NO_GAME = "いま進行中のゲームはないよ。「ことばこ」と送ると始められるよ"
    NOT_STARTED = "まだ始まっていないよ。そろったら「開始」と送ってね"
    REMATCH_FIRST = "この回は終わったよ。続けるなら「もう一回」、ほかの遊びは「ことばこ」"
    ALREADY_SEATED = "もう参加しているよ"
    FULL = "ごめんね、{max_players}人で満員だよ"
    TOO_FEW = "「{title}」は{min_players}人から。いまの人数なら{detail}ができるよ"
    RESUME_OR_START_OVER = "いま「{title}」の途中だよ。「続きから」？{detail}「最初から」？"
    GAME_RUNNING = "いま「{title}」の途中。入るなら「参加」、終えるなら参加者が「終了」"
    NEEDS_SECOND = "もう1人の「終了」を待っているよ。2分だれも動かなければ、1人でも終われるよ"
    CARRY_ON = "{detail}いまの様子は「状況」、遊び方は「ルール」で見てね"
