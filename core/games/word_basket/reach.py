"""リーチ: declaring a last card, and catching someone who forgot."""

from msgspec.structs import replace

from core.game import Context
from core.moves import SECOND, PlayerId, Said
from core.news import Step, refuse

from .dealing import draw
from .state import Basket, Caught, Declared, Refusal

TIME_TO_DECLARE = 10 * SECOND


def may_declare(game: Basket, player: PlayerId) -> bool:
    """On one card, or on two while a word waits for the table's approval."""
    cards = len(game.hands[player].cards)
    return cards == 1 or (cards == 2 and any(offer.throw.player == player for offer in game.offers))


def declare(game: Basket, player: PlayerId) -> Step[Basket]:
    hand = game.hands[player]
    if not may_declare(game, player):
        return refuse(game, Refusal.NOT_ON_LAST_CARD)
    if len(hand.cards) == 1:
        after = game.with_hand(player, replace(hand, declared=True, lapse_since=None))
    else:
        offers = (replace(o, with_reach=True) if o.throw.player == player else o for o in game.offers)
        after = replace(game, offers=tuple(offers))
    return Step(game) if after == game else Step(after, (Declared(player),))


def lapses_seen_by(game: Basket, catcher: PlayerId) -> dict[PlayerId, int]:
    """Those who have left are among them, or leaving would be a way out."""
    hands = game.hands.items()
    return {who: hand.lapse_since for who, hand in hands if who != catcher and hand.lapse_since is not None}


def catch(game: Basket, said: Said, context: Context) -> Step[Basket]:
    """The player whom it names, or else everyone who has forgotten."""
    lapses = {who: at for who, at in lapses_seen_by(game, said.player).items() if said.about in ("", who)}
    if not lapses:
        return refuse(game, Refusal.HAS_NOT_FORGOTTEN if said.about else Refusal.NOBODY_TO_CATCH)
    news = []
    for player, since in lapses.items():
        if said.typed_at - since >= TIME_TO_DECLARE:
            game = game.with_hand(player, replace(game.hands[player], lapse_since=None))
            game = draw(game, player, 1, context.rng)
            news.append(Caught(player, len(game.hands[player].cards) - 1))
    return Step(game, tuple(news)) if news else refuse(game, Refusal.TOO_SOON_TO_CATCH)
