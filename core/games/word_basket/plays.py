"""Playing a word: which are legal, and what follows from one."""

from math import ceil

from msgspec.structs import replace

from core.game import Context
from core.house import House
from core.japanese.kana import last_kana
from core.japanese.words import WordKind
from core.japanese.words.phrases import could_name_a_thing
from core.moves import MINUTE, PlayerId, Said
from core.news import Notice, Step, refuse
from core.notebook import fingerprint

from .attempts import Attempt, after_a_remark, may_start_on, parse_card, read_attempts
from .dealing import draw, just_moved, move_field
from .deck import WILDS, Card, cards_for, flexibility, starts_on, without
from .state import (
    SHORTEST_WORD,
    Basket,
    BasketWon,
    EndedOnN,
    Hand,
    Offer,
    Offered,
    Played,
    Refusal,
    Throw,
)

CHAIN_KEPT = 50
CHILDRENS_SHORTEST_WORD = 2
# のんびり: how long a player waits to follow their own word.
TWICE_RUNNING_AFTER = 10 * MINUTE
OFFERS_KEPT = 8


def shortest_word(house: House) -> int:
    return CHILDRENS_SHORTEST_WORD if house.children else SHORTEST_WORD


def shortest_for(game: Basket, player: PlayerId) -> int:
    return CHILDRENS_SHORTEST_WORD if player in game.children else game.shortest


def flaw_in(reading: str, shortest: int) -> Notice | None:
    """What makes a word unplayable with any hand."""
    if len(reading) < shortest:
        return Notice(Refusal.TOO_SHORT, reading, str(shortest))
    return Notice(Refusal.ENDS_ON_N, reading) if last_kana(reading) == "ん" else None


def card_for(game: Basket, player: PlayerId, reading: str, named: Card | None = None) -> Card | Notice:
    """The least flexible card that a reading can spend, or why there is none."""
    hand, mark = game.hands[player], fingerprint(reading)
    shortest = shortest_for(game, player)
    flaw = flaw_in(reading, shortest)
    if len(hand.cards) == 1 and (len(reading) < shortest or (len(reading) == shortest and not flaw)):
        return Notice(Refusal.LAST_TOO_SHORT, reading, str(shortest + 1))
    if flaw:
        return flaw
    if mark in game.barred:
        return Notice(Refusal.BARRED, reading)
    if mark == hand.last_word:
        return Notice(Refusal.REPEATED, reading)
    if named is None:
        fitting = (card for card in cards_for(reading) if card in hand.cards)
        about = Refusal.NO_MATCHING_CARD if set(WILDS).isdisjoint(hand.cards) else Refusal.NO_MATCHING_NUMBER
        return next(fitting, None) or Notice(about, reading, last_kana(reading))
    if named not in hand.cards:
        return Notice(Refusal.CARD_NOT_HELD, reading, named)
    return named if named in cards_for(reading) else Notice(Refusal.CARD_DOES_NOT_FIT, reading, named)


def check(game: Basket, field: Card, said: Said, attempt: Attempt) -> Throw | Notice | None:
    """Try each everyday reading. None if the word does not start on the field at all."""
    word, named = attempt.word, attempt.named_card or parse_card(said.chosen_card)
    # One kana is a grunt (え, ね) far more often than a noun.
    readings = [reading for reading in word.readings if len(reading) > 1 and starts_on(reading, field)]
    results = [(reading, card_for(game, said.player, reading, named)) for reading in readings]
    if legal := [(reading, card) for reading, card in results if isinstance(card, str)]:
        reading, card = min(legal, key=lambda pair: flexibility(pair[1]))
        return Throw(said.player, word.text, reading, card, said.message_id)
    # No penalty while some reading does not end on ん.
    reasons = [reason for _, reason in results if isinstance(reason, Notice)]
    return min(reasons, key=lambda reason: reason.about is Refusal.ENDS_ON_N, default=None)


def is_play(game: Basket, said: Said, context: Context) -> bool:
    """Legal now, or on the field that someone has just moved from under it."""
    attempts = _attempts(game, said, context)
    return _is_legal_on([game.field, *_lost_fields(game, said)], game, said, attempts)


def is_legal(game: Basket, said: Said, context: Context) -> bool:
    return said.typed_at >= game.field_since and _is_legal_on(
        [game.field], game, said, _attempts(game, said, context)
    )


def is_tried_noun(game: Basket, said: Said, context: Context) -> bool:
    attempts = (each for each in _attempts(game, said, context) if each.word.kind is not WordKind.TALK)
    return any(check(game, game.field, said, attempt) for attempt in attempts)


def is_attempt(game: Basket, said: Said, context: Context) -> bool:
    """It starts on the field, legal or not."""
    attempts = read_attempts(said.text, context.notebook, reach_is_due=False)
    return any(check(game, game.field, said, attempt) for attempt in attempts)


def play_word(game: Basket, said: Said, context: Context) -> Step[Basket]:
    if said.typed_at < game.field_since:
        return Step(game)
    attempts = _attempts(game, said, context)
    checked = [(attempt, check(game, game.field, said, attempt)) for attempt in attempts]
    for attempt, result in checked:
        if isinstance(result, Throw):
            step = _play_or_offer(game, said, attempt, result, context)
            return _noting_the_try(step, game, said) if step.news else step
    if _is_legal_on(_lost_fields(game, said), game, said, attempts):
        return Step(game)
    for attempt, result in checked:
        word = attempt.word
        is_meant = word.kind is WordKind.NOUN or attempt.is_built_as_a_noun
        if isinstance(result, Notice) and (is_meant or result.about is Refusal.BARRED):
            return _noting_the_try(_fail(game, said, attempt, result, context), game, said)
        if result and (word.kind is not WordKind.TALK or could_name_a_thing(word.text)):
            return _noting_the_try(Step(game), game, said)
    return Step(game)


def _noting_the_try(step: Step[Basket], before: Basket, said: Said) -> Step[Basket]:
    """A yes or a no that follows may be about this word, whether or not the bot answers it."""
    has_gone_through = step.state.words_played > before.words_played or step.state.offers != before.offers
    if has_gone_through or not said.is_certain:
        return step
    return Step(replace(step.state, tried=(said.player, said.typed_at)), step.news)


def throw_card(
    game: Basket, throw: Throw, context: Context, *, is_common: bool, with_reach: bool, approved: bool = False
) -> Step[Basket]:
    """The word's last kana is the new field, whichever card it was.

    The chat has seen the word, and may play on from it, however long an outage kept it from the bot.
    The time to declare runs from its board.
    """
    before = game.hands[throw.player]
    cards = without(before.cards, throw.card)
    on_last_card = len(cards) == 1
    hand = Hand(
        cards,
        declared=on_last_card and with_reach,
        lapse_since=context.shown_at if on_last_card and not with_reach else None,
        last_word=fingerprint(throw.reading),
    )
    after = replace(
        move_field(game, last_kana(throw.reading), throw.player, context.now).with_hand(throw.player, hand),
        basket=(*game.basket, throw.card),
        chain=_extended(game.chain, throw),
        words_played=game.words_played + 1,
        field_is_played=True,
        winner=None if cards else throw.player,
        played_at=context.now,
    )
    played = Played(throw, approved, is_common)
    return Step(after, (played,) if cards else (played, BasketWon()))


def longest(chain: tuple[Throw, ...]) -> Throw:
    return max(chain, key=lambda throw: len(throw.reading))


def _play_or_offer(
    game: Basket, said: Said, attempt: Attempt, throw: Throw, context: Context
) -> Step[Basket]:
    """A word that fits the cards may still be no noun, come too soon, or need the table's approval."""
    word = attempt.word
    is_inflected = word.kind is WordKind.INFLECTED
    is_talk = is_inflected or (word.kind is WordKind.TALK and not (attempt.may_be_a_name or said.is_on_page))
    # The table can overrule this too: 釣り忘れ.
    passed_over = (Notice(Refusal.NOT_A_NOUN, throw.word),) if is_inflected else ()
    if (wait := _wait_to_follow_oneself(game, throw.player, context)) > 0:
        return (
            Step(game, passed_over)
            if is_talk
            else refuse(game, Refusal.TWICE_RUNNING, detail=str(ceil(wait / MINUTE)))
        )
    if word.kind is WordKind.NOUN:
        return throw_card(game, throw, context, is_common=word.common, with_reach=attempt.with_reach)
    same = [
        each
        for each in game.offers
        if (each.throw.player, each.throw.reading) == (throw.player, throw.reading)
    ]
    # Sent again, it is meant. Of what only looked like talk, just the latest is kept.
    is_talk = is_talk and not same
    if is_talk and not said.is_certain and not is_inflected:
        return Step(game)
    others = [each for each in game.offers if not each.is_silent and each not in same][-OFFERS_KEPT + 1 :]
    with_reach = attempt.with_reach or any(each.with_reach for each in same)
    offer = Offer(throw, with_reach, context.now, context.delay, is_silent=is_talk)
    return Step(replace(game, offers=(*others, offer)), passed_over if is_talk else (Offered(throw),))


def _wait_to_follow_oneself(game: Basket, player: PlayerId, context: Context) -> int:
    is_relaxed = context.notebook.house.relaxed and len(context.seats) > 1
    played_last = bool(game.chain) and game.chain[-1].player == player
    return game.played_at + TWICE_RUNNING_AFTER - context.now if is_relaxed and played_last else 0


def _fail(game: Basket, said: Said, attempt: Attempt, reason: Notice, context: Context) -> Step[Basket]:
    house = context.notebook.house
    is_spared = said.player in game.children or house.children or house.relaxed or not said.is_certain
    if reason.about is not Refusal.ENDS_ON_N or is_spared or attempt.word.kind is not WordKind.NOUN:
        return Step(game, (replace(reason, word=attempt.word.text, reading=reason.word),))
    after = draw(game, said.player, 1, context.rng)
    drew = len(after.hands[said.player].cards) - len(game.hands[said.player].cards)
    return Step(after, (EndedOnN(said.player, attempt.word.text, drew),))


def _attempts(game: Basket, said: Said, context: Context) -> list[Attempt]:
    """The message as a lone word. Failing that, a word that follows a remark, but only if it is legal."""
    fields, reach_is_due = [game.field, *_lost_fields(game, said)], len(game.hands[said.player].cards) == 2

    def read(text: str) -> list[Attempt]:
        attempts = (
            read_attempts(text, context.notebook, reach_is_due=reach_is_due)
            if may_start_on(text, fields)
            else []
        )
        meant = (each.needing(shortest_for(game, said.player)) for each in attempts)
        return [each for each in meant if each.word.kind is not WordKind.TALK or each.is_lone]

    if (whole := read(said.text)) or not (last := after_a_remark(said.text)):
        return whole
    return [each for each in read(last) if _is_legal_on([game.field], game, said, [each])]


def _lost_fields(game: Basket, said: Said) -> list[Card]:
    return [past.field for past in just_moved(game, said.typed_at) if past.moved_by != said.player]


def _is_legal_on(fields: list[Card], game: Basket, said: Said, attempts: list[Attempt]) -> bool:
    nouns = [attempt for attempt in attempts if attempt.word.kind is WordKind.NOUN]
    return any(isinstance(check(game, field, said, noun), Throw) for field in fields for noun in nouns)


def _extended(chain: tuple[Throw, ...], throw: Throw) -> tuple[Throw, ...]:
    """A very long game keeps its latest words and its longest."""
    if len(chain) >= CHAIN_KEPT:
        dropped = 1 if chain[0] is longest(chain) else 0
        chain = chain[:dropped] + chain[dropped + 1 :]
    return (*chain, throw)
