"""Keeping score, in the ways to play that give each seat its own."""

from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from core.capabilities import HasFeats, IsAudited
from core.cards.results import leaders
from core.game import Context
from core.moves import PlayerId
from core.record import Feat


class Scoreboard(Struct, frozen=True, kw_only=True, omit_defaults=True):
    scores: dict[PlayerId, int]
    winners: tuple[PlayerId, ...] = ()

    def scored_by(self, player: PlayerId, points: int = 1) -> Self:
        return replace(self, scores=self.scores | {player: self.scores[player] + points})

    def leaders(self, seats: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
        return tuple(leaders({player: self.scores[player] for player in seats}))

    def won_by_leaders(self, seats: tuple[PlayerId, ...]) -> Self:
        """They share the win, unless nobody has scored or there is nobody to win over."""
        ahead = self.leaders(seats) if len(seats) > 1 else ()
        return replace(self, winners=tuple(player for player in ahead if self.scores[player]))

    def without_score_of(self, player: PlayerId) -> Self:
        scores = {who: score for who, score in self.scores.items() if who != player}
        return replace(self, scores=scores, winners=all_but(player, self.winners))


S = TypeVar("S", bound=Scoreboard)


class KeepsScore(HasFeats[Any], IsAudited[Any], Generic[S]):
    """Inherit it ahead of `Rules`, whose defaults it replaces."""

    def join(self, game: S, player: PlayerId, context: Context) -> S:
        return replace(game, scores={player: 0} | game.scores)

    def winners(self, game: S) -> tuple[PlayerId, ...]:
        return game.winners

    def feat(self, game: S, player: PlayerId) -> Feat:
        return Feat(score=game.scores[player])

    def is_whole(self, game: S, seats: tuple[PlayerId, ...]) -> bool:
        return game.scores.keys() >= set(seats)


def all_but(player: PlayerId, players: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
    return tuple(who for who in players if who != player)
