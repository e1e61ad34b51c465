from core.game import Game
from core.moves import PlayerId
from core.news import Happening, Note


class Suspects(Game, frozen=True, tag="odd_one_out.Suspects"):
    words: dict[PlayerId, str]
    votes: dict[PlayerId, PlayerId] = {}
    is_over: bool = False


# Bob Jiten and the table have happenings of these names, which their tags keep apart.
class Tied(Happening, frozen=True, tag="odd_one_out.Tied"):
    shows_table = True


class Joined(Happening, frozen=True, tag="odd_one_out.Joined"):
    voter: PlayerId


class Refusal(Note):
    WHO = "だれがあやしい？「みおがあやしい」のように送ってね"
