"""Moving cards between the pile, the hands and the basket."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from core.game import Context
from core.moves import DOUBLE_TAP, PlayerId
from core.news import Step, refuse

from .deck import DECK, WILDS, Card, in_order, without
from .state import Basket, Hand, HandReset, PastField, Refusal

HAND_SIZE = 5


def deal(hand_sizes: Mapping[PlayerId, int], context: Context) -> Basket:
    game = Basket(shuffled(DECK, context.rng), (), "", context.shown_at, {})
    for player, size in hand_sizes.items():
        game = draw(game.with_hand(player, Hand()), player, size, context.rng)
    game = _turn_from_pile(game, context.rng)
    return replace(game, field=game.basket[-1])


def cards_to_draw(game: Basket) -> int:
    return len(game.pile) + len(game.basket[:-1])


def draw(game: Basket, player: PlayerId, count: int, rng: Random) -> Basket:
    """Draw what there is. A new card clears a declaration."""
    if len(game.pile) < count:
        game = replace(game, pile=game.pile + shuffled(game.basket[:-1], rng), basket=game.basket[-1:])
    hand, drawn = game.hands[player], game.pile[:count]
    if not drawn:
        return game
    hand = Hand(in_order(hand.cards + drawn), last_word=hand.last_word)
    return replace(game, pile=game.pile[count:]).with_hand(player, hand)


def _turn_from_pile(game: Basket, rng: Random) -> Basket:
    """Turn cards into the basket until one is not a number wild, if any such card is left."""
    pile, basket = game.pile, game.basket
    if all(card in WILDS for card in pile):
        pile, basket = pile + shuffled(basket, rng), ()
    turned = next((at + 1 for at, card in enumerate(pile) if card not in WILDS), len(pile))
    return replace(game, pile=pile[turned:], basket=basket + pile[:turned])


def reset(game: Basket, player: PlayerId, top: Card | None, context: Context) -> Step[Basket]:
    """リセット: swap the whole hand for a larger one, leaving `top` as the field."""
    hand = game.hands[player]
    if top is not None and top not in hand.cards:
        return refuse(game, Refusal.CARD_NOT_HELD, detail=top)
    if top in WILDS:
        return refuse(game, Refusal.WILD_ON_TOP)
    if top is None and (choices := [card for card in hand.cards if card not in WILDS]):
        top = context.rng.choice(choices)

    game = game.with_hand(player, Hand(last_word=hand.last_word))
    if top is None:
        game = _turn_from_pile(replace(game, basket=game.basket + hand.cards), context.rng)
    else:
        game = replace(game, basket=(*game.basket, *without(hand.cards, top), top))
    # Only wilds are left to turn when every other card is in someone's hand.
    field = next((card for card in game.basket[-1:] if card not in WILDS), game.field)
    game = move_field(game, field, player, context.shown_at)
    return Step(draw(game, player, len(hand.cards) + 1, context.rng), (HandReset(player),))


def move_field(game: Basket, field: Card, player: PlayerId, now: int) -> Basket:
    """Whatever waited on the old field goes with it."""
    # A page's player may look up from typing two fields later, and is still told who took theirs.
    past = (*(just_moved(game, now) or game.past_fields[-1:]), PastField(game.field, player, now))
    return replace(
        game,
        field=field,
        field_since=now,
        past_fields=past[-8:],
        offers=(),
        tried=None,
        field_is_played=False,
    )


def just_moved(game: Basket, typed_at: int) -> tuple[PastField, ...]:
    """The fields that a word may have been typed for, and lost the race."""
    return tuple(past for past in game.past_fields if typed_at - past.until < DOUBLE_TAP)


def shuffled(cards: tuple[Card, ...], rng: Random) -> tuple[Card, ...]:
    return tuple(rng.sample(cards, len(cards)))
