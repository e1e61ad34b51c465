"""Bob Jiten for two. The referee has the whistle, since nobody would call their own partner."""

from msgspec.structs import replace

from core.game import Context, Wait
from core.house import House
from core.moves import Command, PlayerId
from core.news import Step
from core.notebook import Notebook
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
    wordings = tuple(wording for wording in BobJiten.wordings if wording.command not in _CALLS)

    def new_game(self, context: Context) -> Jiten:
        house = replace(context.notebook.house, rotation=True, whistle=True, short=False)
        known = (
            (topics, context.notebook.bests.get(self._contest(house, topics)))
            for topics in range(1, TOPICS + 1)
        )
        return replace(
            pile.new_game(house, context), length=TOPICS, bests={each: best for each, best in known if best}
        )

    def full_length(self, house: House) -> int:
        return TOPICS

    def awaits(self, game: Jiten, player: PlayerId, context: Context) -> list[Wait]:
        return [wait for wait in super().awaits(game, player, context) if wait.command not in _CALLS]

    def is_finished(self, game: Jiten) -> bool:
        return len(game.entries) >= game.limit

    def remember(self, notebook: Notebook, step: Step[Jiten]) -> Notebook:
        """A last answer that is taken back takes its best with it."""
        game = step.state
        best = max(game.to_beat, game.shared_points if self.is_finished(game) else 0)
        return super().remember(notebook, step).with_best(self._contest(game.house, game.limit), best)

    def feat(self, game: Jiten, player: PlayerId) -> Feat:
        return Feat(score=game.shared_score)

    def _contest(self, house: House, topics: int) -> str:
        """Each length has a best of its own, and so has のんびり, whose wrong answers cost nothing."""
        return f"{self.key} {topics}" + " relaxed" * house.relaxed
