"""The end of the game: the most points wins, and a tie goes to whoever lives closer to America."""

from msgspec.structs import replace

from core.game import Context
from core.moves import PlayerId, Said
from core.news import Step

from ..scores import all_but
from .prefectures import km_to_america
from .state import HomeNamed, Jiten, JitenWon, Tie, Tied


def finish(game: Jiten, context: Context) -> Step[Jiten]:
    if game.length:
        return Step(game, (JitenWon(),))
    leaders = game.leaders(context.seats)
    if len(leaders) == 1:
        return Step(replace(game, winners=leaders), (JitenWon(),))
    return Step(replace(game, tie=Tie(leaders, context.shown_at, since=context.shown_at)), (Tied(),))


def name_home(game: Jiten, tie: Tie, said: Said) -> Step[Jiten]:
    player = said.player
    may_answer = player in tie.players and player not in tie.answered and said.typed_at >= tie.since
    if not may_answer or (km := km_to_america(said.text)) is None:
        return Step(game)
    tie = replace(tie, answered=(*tie.answered, player))
    if tie.nearest_km is None or km < tie.nearest_km:
        tie = replace(tie, nearest=(player,), nearest_km=km)
    elif km == tie.nearest_km:
        tie = replace(tie, nearest=(*tie.nearest, player))
    if set(tie.players) <= set(tie.answered):
        return settle(game, tie).after(HomeNamed(player))
    return Step(replace(game, tie=tie), (HomeNamed(player),))


def withdraw(game: Jiten, tie: Tie, player: PlayerId) -> Step[Jiten]:
    tie = replace(tie, players=all_but(player, tie.players))
    if len(tie.players) == 1 or set(tie.players) <= set(tie.answered):
        return settle(game, tie)
    return Step(replace(game, tie=tie))


def settle(game: Jiten, tie: Tie) -> Step[Jiten]:
    """Whoever answered beats whoever did not; with no answer at all, the win is shared."""
    nearest = tuple(player for player in tie.players if player in tie.nearest)
    answered = tuple(player for player in tie.players if player in tie.answered)
    won = replace(game, tie=None, winners=nearest or answered or tie.players)
    return Step(won, (JitenWon(by_distance=bool(nearest)),))
