"""リーチ: declaring a last card, and catching someone who forgot."""

from msgspec.structs import replace

from core.game import Context, Step, refuse, refuse_if_asked
from core.moves import SECOND, Said
from core.word_basket.dealing import draw
from core.word_basket.state import Basket, Caught, Declared, Refusal

TIME_TO_DECLARE = 10 * SECOND


def declare(game: Basket, said: Said) -> Step[Basket]:
    hand = game.hands[said.player]
    if len(hand.cards) != 1:
        return refuse_if_asked(game, said, Refusal.NOT_ON_LAST_CARD)
    if hand.declared:
        return Step(game)
    declared = replace(hand, declared=True, lapse_since=None)
    return Step(game.with_hand(said.player, declared), (Declared(said.player),))


def catch(game: Basket, said: Said, context: Context) -> Step[Basket]:
    lapses = {
        player: since
        for player in context.seats
        if player != said.player and (since := game.hands[player].lapse_since) is not None
    }
    if not lapses:
        return refuse_if_asked(game, said, Refusal.NOBODY_TO_CATCH)
    news = []
    for player, since in lapses.items():
        if said.typed_at - since >= TIME_TO_DECLARE:
            game = game.with_hand(player, replace(game.hands[player], lapse_since=None))
            game = draw(game, player, 1, context.rng)
            news.append(Caught(player, len(game.hands[player].cards) - 1))
    return Step(game, tuple(news)) if news else refuse(game, Refusal.TOO_SOON_TO_CATCH)
