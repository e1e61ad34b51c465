"""The table overrules the dictionary: 認める plays an unknown word, 異議 takes a doubtful one back."""

from msgspec.structs import replace

from core.game import Context, Wait
from core.moves import MINUTE, Command, PlayerId, Said
from core.news import Step, refuse

from .commands import BasketCommand
from .dealing import move_field
from .deck import in_order
from .plays import card_for, throw_card
from .state import Basket, Hand, LatestPlay, Objected, Refusal, TakenBack

TIME_TO_OBJECT = MINUTE
OBJECTORS_NEEDED = 2


def open_to(game: Basket, player: PlayerId, now: int) -> list[Wait]:
    """While a word waits, a no is about that word and not the one before."""
    offers = [offer for offer in reversed(game.offers) if offer.throw.player != player]
    waits = [Wait(Command.APPROVE, offer.at + offer.delay, subject=offer.throw.word) for offer in offers]
    latest = game.latest
    if latest and now - latest.at <= TIME_TO_OBJECT and (throw := game.chain[-1]).player != player:
        since = None if latest.is_common else latest.at
        waits.append(Wait(BasketCommand.OBJECT, since, is_strict=bool(offers), subject=throw.word))
    return waits


def approve(game: Basket, said: Said, context: Context) -> Step[Basket]:
    offers = [o for o in game.offers if o.throw.player in context.seats and o.at <= said.typed_at]
    quoted = [offer for offer in offers if offer.throw.message_id == said.quoted_id]
    theirs = [offer for offer in quoted or offers if offer.throw.player != said.player]
    if not theirs:
        return refuse(game, Refusal.OWN_WORD if offers else Refusal.NOTHING_TO_APPROVE)
    offer = theirs[-1]
    throw = offer.throw
    # A penalty may have changed the hand while the word waited.
    if not isinstance(card_for(game, throw.player, throw.reading, throw.card), str):
        return refuse(game, Refusal.NOTHING_TO_APPROVE)
    return throw_card(game, throw, context, is_common=False, with_reach=offer.with_reach, approved=True)


def object_to_latest(game: Basket, said: Said, context: Context) -> Step[Basket]:
    latest = game.latest
    if latest is None or not game.field_since <= said.typed_at <= latest.at + TIME_TO_OBJECT:
        return refuse(game, Refusal.NOTHING_TO_OBJECT_TO)
    throw = game.chain[-1]
    if latest.is_common:
        return refuse(game, Refusal.COMMON_WORD, throw.word)
    if said.player == throw.player:
        return refuse(game, Refusal.OWN_WORD)
    if said.player in latest.objectors:
        return Step(game)
    objectors = (*latest.objectors, said.player)
    opponents = [player for player in context.seats if player != throw.player]
    if len(objectors) < min(OBJECTORS_NEEDED, len(opponents)):
        return Step(replace(game, latest=replace(latest, objectors=objectors)), (Objected(throw),))
    return Step(_take_back(game, latest, context.now), (TakenBack(throw),))


def _take_back(game: Basket, latest: LatestPlay, now: int) -> Basket:
    """Only the play is undone: a card drawn since stays drawn."""
    throw = game.chain[-1]
    played, before = game.hands[throw.player], latest.hand_before
    cards = in_order((*played.cards, throw.card))
    on_last_card = len(cards) == 1
    hand = Hand(
        cards,
        declared=on_last_card and before.declared,
        lapse_since=now if on_last_card and before.lapse_since is not None else None,
        last_word=before.last_word,
    )
    return replace(
        move_field(game, latest.field_before, "", now).with_hand(throw.player, hand),
        basket=game.basket[:-1],
        chain=game.chain[:-1],
        words_played=game.words_played - 1,
        barred=(*game.barred, played.last_word),
        winner=None,
    )
