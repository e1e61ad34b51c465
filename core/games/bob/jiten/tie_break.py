"""The end of the game: the most points wins, and a tie goes to whoever lives closer to America."""

from msgspec.structs import replace

from core.game import Context
from core.games.bob.jiten.prefectures import km_to_america
from core.games.bob.jiten.state import HomeNamed, Jiten, JitenWon, Tie, Tied
from core.moves import MINUTE, PlayerId, Said
from core.news import Step

TIME_TO_ANSWER = 2 * MINUTE


def finish(game: Jiten, context: Context) -> Step[Jiten]:
    best = max(game.scores[player] for player in context.seats)
    leaders = tuple(player for player in context.seats if game.scores[player] == best)
    if game.length:
        return Step(replace(game, winners=leaders if best else ()), (JitenWon(),))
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
        return settle(game, tie)
    return Step(replace(game, tie=tie), (HomeNamed(player),))


def withdraw(game: Jiten, tie: Tie, player: PlayerId) -> Step[Jiten]:
    tie = replace(tie, players=tuple(other for other in tie.players if other != player))
    if len(tie.players) == 1 or set(tie.players) <= set(tie.answered):
        return settle(game, tie)
    return Step(replace(game, tie=tie))


def settle(game: Jiten, tie: Tie) -> Step[Jiten]:
    """Whoever answered beats whoever did not; with no answer at all, the win is shared."""
    nearest = tuple(player for player in tie.players if player in tie.nearest)
    answered = tuple(player for player in tie.players if player in tie.answered)
    won = replace(game, tie=None, winners=nearest or answered or tie.players)
    return Step(won, (JitenWon(by_distance=bool(nearest)),))
