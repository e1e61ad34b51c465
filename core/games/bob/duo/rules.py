"""Bob Jiten for two. The referee has the whistle, since nobody would call their own partner."""

from msgspec.structs import replace

from core.game import Context, Wait
from core.games.bob.commands import BobCommand
from core.games.bob.duo.cards import DuoView
from core.games.bob.jiten import turns
from core.games.bob.jiten.rules import BobJiten
from core.games.bob.jiten.state import Jiten
from core.moves import Command, PlayerId
from core.news import Step
from core.record import Feat

TOPICS = 10
_CALLS = (BobCommand.FOUL, Command.APPROVE)


class Duo(BobJiten):
    key = "duo"
    names = ("ふたりでボブジテン", "2人でボブジテン", "二人でボブジテン")
    min_players = max_players = 2
    view = DuoView()
    leads_menu = False
    is_cooperative = True
    wordings = tuple(wording for wording in BobJiten.wordings if wording.command not in _CALLS)

    def start(self, context: Context) -> Step[Jiten]:
        house = replace(context.notebook.house, rotation=True, whistle=True, short=False)
        game = replace(self.dealer.new_game(context, house), length=TOPICS)
        return turns.draw(game, self.first_explainer(context), self.dealer, context)

    def awaits(self, game: Jiten, player: PlayerId, context: Context) -> list[Wait]:
        return [wait for wait in super().awaits(game, player, context) if wait.command not in _CALLS]

    def is_finished(self, game: Jiten) -> bool:
        return len(game.entries) >= game.length

    def feat(self, game: Jiten, player: PlayerId) -> Feat:
        return Feat(score=game.shared_score)
