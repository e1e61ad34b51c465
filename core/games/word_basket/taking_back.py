"""Going back to an earlier game of Word Basket."""

from msgspec.structs import replace

from core.game import Context, Undoing
from core.news import Step

from .dealing import move_field, shuffled
from .deck import in_order
from .state import Basket, Hand, Played, Unplayed


def take_back(game: Basket, before: Basket, undoing: Undoing, context: Context) -> Step[Basket]:
    """What has only been said since, such as a リーチ, stands. Cards that have been seen are shuffled in."""
    hands = {who: _as_it_was(hand, game.hands.get(who, hand), context) for who, hand in before.hands.items()}
    pile = before.pile if game.pile == before.pile else shuffled(before.pile, context.rng)
    back = replace(game, pile=pile, basket=before.basket, hands=hands, children=context.children, tried=None)
    if not undoing.change.deed.moves_on:
        return Step(back)

    back = replace(
        move_field(back, before.field, "", context.shown_at),
        words_played=before.words_played,
        played_at=before.played_at,
        field_is_played=before.field_is_played,
        winner=before.winner,
        barred=before.barred,
    )
    if not (undone := game.words_played - before.words_played):
        return Step(back)
    if undone < 0:
        # An objection is taken back, which is to approve its word.
        throw = before.chain[undone]
        news = (Played(throw, approved=True),) if throw.word else ()
        return Step(replace(back, chain=(*game.chain, *before.chain[undone:])), news)
    throw = game.chain[-undone]
    barred = (*before.barred, game.hands[throw.player].last_word) if undoing.is_objection else before.barred
    return Step(
        replace(back, chain=game.chain[:-undone], barred=barred), (Unplayed(throw, undoing.is_objection),)
    )


def _as_it_was(hand: Hand, now: Hand, context: Context) -> Hand:
    if (hand.cards, hand.last_word) == (now.cards, now.last_word):
        return now
    lapse_since = None if hand.lapse_since is None else context.shown_at
    return replace(hand, cards=in_order(hand.cards), lapse_since=lapse_since)
