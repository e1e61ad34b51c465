from core.game import Game
from core.moves import PlayerId
from core.news import Happening, Note


class Suspects(Game, frozen=True, tag="odd_one_out.Suspects"):
    words: dict[PlayerId, str]
    votes: dict[PlayerId, PlayerId] = {}
    is_over: bool = False


class Dealt(Happening, frozen=True, tag="odd_one_out.Dealt"):
    shows_table = True


class Revealed(Happening, frozen=True, tag="odd_one_out.Revealed"):
    shows_table = True


class Voted(Happening, frozen=True, tag="odd_one_out.Voted"):
    voter: PlayerId


class Refusal(Note):
    WHO = "だれがあやしい？「みおがあやしい」のように送ってね"
