"""Bob Jiten for two. The referee has the whistle, since nobody would call their own partner."""

from msgspec.structs import replace

from core.game import Context, Wait
from core.moves import Command, PlayerId
from core.record import Feat

from ..commands import BobCommand
from ..jiten import pile
from ..jiten.rules import BobJiten
from ..jiten.state import Jiten
from .cards import DuoView

TOPICS = 10
_CALLS = (BobCommand.FOUL, Command.APPROVE)


class Duo(BobJiten):
    key = "duo"
    names = ("ふたりでボブジテン", "2人でボブジテン", "二人でボブジテン")
    nicknames = ("ふたりのやつ",)
    min_players = max_players = 2
    view = DuoView()
    leads_menu = False
    is_cooperative = True
    wordings = tuple(wording for wording in BobJiten.wordings if wording.command not in _CALLS)

    def new_game(self, context: Context) -> Jiten:
        house = replace(context.notebook.house, rotation=True, whistle=True, short=False)
        return replace(pile.new_game(house, context), length=TOPICS)

    def awaits(self, game: Jiten, player: PlayerId, context: Context) -> list[Wait]:
        return [wait for wait in super().awaits(game, player, context) if wait.command not in _CALLS]

    def is_finished(self, game: Jiten) -> bool:
        return len(game.entries) >= game.length

    def feat(self, game: Jiten, player: PlayerId) -> Feat:
        return Feat(score=game.shared_score)
