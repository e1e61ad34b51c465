"""リセット: swap the whole hand for a larger one."""

from msgspec.structs import replace

from core.game import Context
from core.games.word_basket.dealing import draw, move_field, turn_from_pile
from core.games.word_basket.deck import WILDS, Card, without
from core.games.word_basket.notes import Refusal
from core.games.word_basket.state import Basket, Hand, HandReset
from core.moves import PlayerId
from core.news import Step, refuse


def reset(game: Basket, player: PlayerId, top: Card | None, context: Context) -> Step[Basket]:
    hand = game.hands[player]
    if top is not None and top not in hand.cards:
        return refuse(game, Refusal.CARD_NOT_HELD, detail=top)
    if top in WILDS:
        return refuse(game, Refusal.WILD_ON_TOP)
    if top is None and (choices := [card for card in hand.cards if card not in WILDS]):
        top = context.rng.choice(choices)

    game = game.with_hand(player, Hand(last_word=hand.last_word))
    if top is None:
        game = turn_from_pile(replace(game, basket=game.basket + hand.cards), context.rng)
    else:
        game = replace(game, basket=(*game.basket, *without(hand.cards, top), top))
    # Only wilds are left to turn when every other card is in someone's hand.
    field = next((card for card in game.basket[-1:] if card not in WILDS), game.field)
    game = move_field(game, field, player, context.shown_at)
    return Step(draw(game, player, len(hand.cards) + 1, context.rng), (HandReset(player),))
