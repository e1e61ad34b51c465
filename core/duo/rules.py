"""Bob Jiten for two. The referee has the whistle, since nobody would call their own partner."""

from msgspec.structs import replace

from core.bob_jiten import turns
from core.bob_jiten.rules import BobJiten
from core.bob_jiten.state import Jiten
from core.game import Context, Feat, Step, Wait
from core.moves import Command, PlayerId

TOPICS = 10
_CALLS = (Command.FOUL, Command.APPROVE)


def shared_score(game: Jiten) -> int:
    """Each right answer scores for both, and nothing else scores."""
    return max(game.scores.values(), default=0)


class Duo(BobJiten):
    key = "duo"
    names = ("ふたりでボブジテン", "2人でボブジテン", "二人でボブジテン")
    min_players = max_players = 2
    is_boxed = False
    wordings = tuple(wording for wording in BobJiten.wordings if wording.command not in _CALLS)

    def start(self, context: Context) -> Step[Jiten]:
        house = replace(context.notebook.house, rotation=True, whistle=True, short=False)
        game = replace(self.dealer.new_game(context, house), length=TOPICS)
        return turns.draw(game, self.first_explainer(context), self.dealer, context)

    def awaits(self, game: Jiten, player: PlayerId, context: Context) -> list[Wait]:
        return [wait for wait in super().awaits(game, player, context) if wait.command not in _CALLS]

    def is_finished(self, game: Jiten) -> bool:
        return len(game.entries) >= game.length

    def has_rivals(self, seats: tuple[PlayerId, ...]) -> bool:
        return False

    def feat(self, game: Jiten, player: PlayerId) -> Feat:
        return Feat(score=shared_score(game))
