"""Moving cards between the pile, the hands and the basket."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from core.game import Context
from core.games.word_basket.deck import DECK, WILDS, Card, in_order
from core.games.word_basket.state import Basket, Hand, PastField
from core.moves import SECOND, PlayerId

HAND_SIZE = 5
# About as long as it takes to type a word for a field that is already gone.
JUST_MOVED = 5 * SECOND


def deal(hand_sizes: Mapping[PlayerId, int], context: Context) -> Basket:
    game = Basket(_shuffled(DECK, context.rng), (), "", context.shown_at, {})
    for player, size in hand_sizes.items():
        game = draw(game.with_hand(player, Hand()), player, size, context.rng)
    game = turn_from_pile(game, context.rng)
    return replace(game, field=game.basket[-1])


def cards_to_draw(game: Basket) -> int:
    return len(game.pile) + len(game.basket[:-1])


def draw(game: Basket, player: PlayerId, count: int, rng: Random) -> Basket:
    """Draw what there is. A new card clears a declaration."""
    if len(game.pile) < count:
        game = replace(game, pile=game.pile + _shuffled(game.basket[:-1], rng), basket=game.basket[-1:])
    hand, drawn = game.hands[player], game.pile[:count]
    if not drawn:
        return game
    hand = Hand(in_order(hand.cards + drawn), last_word=hand.last_word)
    return replace(game, pile=game.pile[count:]).with_hand(player, hand)


def turn_from_pile(game: Basket, rng: Random) -> Basket:
    """Turn cards into the basket until one is not a number wild, if any such card is left."""
    pile, basket = game.pile, game.basket
    if all(card in WILDS for card in pile):
        pile, basket = pile + _shuffled(basket, rng), ()
    turned = next((at + 1 for at, card in enumerate(pile) if card not in WILDS), len(pile))
    return replace(game, pile=pile[turned:], basket=basket + pile[:turned])


def move_field(game: Basket, field: Card, player: PlayerId, now: int) -> Basket:
    """Whatever waited on the old field goes with it."""
    past = (*just_moved(game, now), PastField(game.field, player, now))
    return replace(game, field=field, field_since=now, past_fields=past[-8:], offers=(), latest=None)


def just_moved(game: Basket, typed_at: int) -> tuple[PastField, ...]:
    return tuple(past for past in game.past_fields if typed_at - past.until < JUST_MOVED)


def _shuffled(cards: tuple[Card, ...], rng: Random) -> tuple[Card, ...]:
    return tuple(rng.sample(cards, len(cards)))
