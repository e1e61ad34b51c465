"""The table overrules the dictionary: 認める plays an unknown word, and 異議 doubts a known one."""

from msgspec.structs import replace

from core.cards.names import one_line
from core.game import Change, Context, Wait
from core.japanese.kana import fold
from core.moves import Command, PlayerId, Said
from core.news import Objection, Step, refuse

from .plays import card_for, throw_card
from .state import Basket, Offer, Refusal


def open_to(game: Basket, player: PlayerId, context: Context) -> list[Wait]:
    """Once someone else has sent another word, a loose yes or no is about that one, and so is only talk."""
    waits = [
        Wait(
            Command.APPROVE,
            offer.at + offer.delay if _is_the_question(offer, game, player, context) else None,
            subject=offer.throw.word,
            message_id=offer.throw.message_id,
            is_asked=True,
        )
        for offer in _latest_first(game.offers)
        if offer.throw.player != player
    ]
    throw, change = game.last_throw, _disputable(context)
    if change and change.deed.player != player:
        is_passed = _is_passed(game, player)
        return [*waits, Wait(Command.OBJECT, change.at, is_strict=is_passed, subject=change.deed.word)]
    return [
        *waits,
        Wait(Command.OBJECT, is_strict=_is_passed(game, player), subject=throw.word if throw else ""),
    ]


def approve(game: Basket, said: Said, context: Context) -> Step[Basket]:
    """The word that it names or quotes, or else the latest."""
    seen = [
        o for o in _latest_first(game.offers) if o.throw.player in context.seats and o.at <= said.typed_at
    ]
    meant = seen
    if said.argument:
        meant = [offer for offer in seen if fold(one_line(offer.throw.word)) == fold(said.argument)]
    elif said.quoted_id:
        meant = [offer for offer in seen if offer.throw.message_id == said.quoted_id]
    theirs = [offer for offer in meant if offer.throw.player != said.player]
    if not theirs:
        about = Refusal.OWN_WORD if meant else Refusal.NOT_WAITING if seen else Refusal.NOTHING_TO_APPROVE
        return refuse(game, about)
    offer, throw = theirs[0], theirs[0].throw
    if meant is seen and offer.at < _latest_try(game, said.player) < said.typed_at:
        # Once named, it is the latest again.
        return refuse(replace(game, tried=None), Refusal.WHICH_TO_APPROVE, throw.word)
    # A penalty may have changed the hand while the word waited.
    if not isinstance(card_for(game, throw.player, throw.reading, throw.card), str):
        return refuse(game, Refusal.NOTHING_TO_APPROVE)
    return throw_card(game, throw, context, is_common=False, with_reach=offer.with_reach, approved=True)


def object_to_latest(game: Basket, said: Said, context: Context) -> Step[Basket]:
    throw, change = game.last_throw, _disputable(context)
    word = change.deed.word if change else throw.word if throw else ""
    is_pointed_at = said.subject or said.quoted_id or said.argument
    if said.typed_at < game.field_since or not (change or throw):
        return refuse(game, Refusal.NOTHING_TO_OBJECT_TO)
    if _is_passed(game, said.player) and not is_pointed_at:
        return refuse(game, Refusal.WHICH_TO_OBJECT_TO, word)
    if change is None and throw:
        if said.quoted_id not in ("", throw.message_id):
            return refuse(game, Refusal.WHICH_TO_OBJECT_TO, word)
        is_last_change = any(each.deed.word for each in context.history)
        return refuse(game, Refusal.COMMON_WORD if is_last_change else Refusal.NOTHING_TO_OBJECT_TO, word)
    if change and said.player == change.deed.player:
        return refuse(game, Refusal.OWN_WORD)
    return Step(game, (Objection(),))


def _is_the_question(offer: Offer, game: Basket, speaker: PlayerId, context: Context) -> bool:
    is_shown = not offer.is_silent and context.cue_in_chat is None
    return is_shown and _latest_try(game, speaker) <= offer.at


def _latest_first(offers: tuple[Offer, ...]) -> list[Offer]:
    """Those that the table was asked about come before one that looked like talk."""
    return sorted(offers, key=lambda offer: not offer.is_silent)[::-1]


def _disputable(context: Context) -> Change | None:
    return next((change for change in context.history if change.deed.is_disputable), None)


def _latest_try(game: Basket, speaker: PlayerId) -> int:
    return game.tried[1] if game.tried and game.tried[0] != speaker else 0


def _is_passed(game: Basket, speaker: PlayerId) -> bool:
    """Whether the word on the field is no longer the latest that this speaker could be judging."""
    waiting = (offer for offer in game.offers if offer.throw.player != speaker and not offer.is_silent)
    return _latest_try(game, speaker) > 0 or any(waiting)
