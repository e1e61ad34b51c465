from core.game import Game
from core.moves import PlayerId
from core.news import Happening, Note


class Suspects(Game, frozen=True, tag="odd_one_out.Suspects"):
    words: dict[PlayerId, str]
    votes: dict[PlayerId, PlayerId] = {}
    is_over: bool = False


class Dealt(Happening, frozen=True, tag="odd_one_out.Dealt"):
    what = ""
    shows_table = True


class Revealed(Happening, frozen=True, tag="odd_one_out.Revealed"):
    what = "投票"
    shows_table = True


class Voted(Happening, frozen=True, tag="odd_one_out.Voted"):
    what = "投票"
    voter: PlayerId


class Refusal(Note):
    WHO = "だれがあやしい？「みおがあやしい」のように送ってね"
    REVEALED = "もう答えが出たから、戻せないよ"
