"""Word Basket, with or without the computer. Each rule gives the next state, and what was done."""

from tests.slow.faults import phrases
from tests.slow.faults.boards import Basket, Hand, Won
from tests.slow.faults.model.cards import DECK, ROWS, UNKNOWN, WILDS, accepts, card_for, ending, kana
from tests.slow.faults.model.state import MINUTE, RACE
from tests.slow.faults.model.taking_back import APPROVED

_CARDS = DECK.total()
_OFFERS = 8


def dealt(state, name):
    has_handicap = phrases.HANDICAP in state.house and name in state.last_winners
    return Hand(name, (UNKNOWN,) * (5 + has_handicap))


def join(state, name):
    hand = dict(state.away).get(name)
    if hand is None and len((hand := dealt(state, name)).cards) > _to_draw(state):
        return state
    board = Basket(state.board.field, (*state.board.hands, hand))
    return state._replace(board=board, away=state.away - {(name, hand)})


def takes_up_their_hand(state, typed):
    """Someone who has left sits down again by playing a word that needs no vote."""
    word = typed.text.partition(" ")[0]
    if typed.sender not in dict(state.away) or typed.timestamp < state.turn.since or phrases.MADE_UP in word:
        return False
    return accepts(state.board.field, kana(word[0])) and bool(
        _card(join(state, typed.sender), typed.sender, word)
    )


def leave(state, typed):
    hand = _hand(state, typed.sender)
    board = Basket(state.board.field, tuple(each for each in state.board.hands if each is not hand))
    return state._replace(board=board, away=state.away | {(hand.name, hand)})


def hear(state, typed):
    name, (word, _, rest) = typed.sender, typed.text.partition(" ")
    if word == phrases.APPROVE:
        return _approve(state, typed)
    hand = _hand(state, name)
    if word == phrases.RESET and state.turn.since - typed.timestamp > RACE:
        return state, ""
    if word == phrases.RESET:
        return (state, "") if rest and rest not in hand.cards else (_reset(state, hand, rest, typed), "reset")
    if typed.timestamp < state.turn.since or not accepts(state.board.field, kana(word[0])):
        return state, ""
    if ending(word) == "ん":
        if phrases.RELAXED in state.house:
            return state, "house rule: no penalty when relaxed"
        if state.is_quiet(typed):
            return state, "quiet table: no penalty"
        if phrases.CHILDREN in state.house:
            return state, "house rule: no penalty for children"
        drawn = Hand(name, (UNKNOWN,) * min(_to_draw(state), 1) + hand.cards)
        return state._replace(board=_holding(state, drawn, state.board.field)), "penalty for ん"
    if not _card(state, name, word):
        return _refused(state, typed), ""
    thrower, thrown_at = state.thrower
    if phrases.RELAXED in state.house and thrower == name and typed.timestamp - thrown_at < 10 * MINUTE:
        return _refused(state, typed), "house rule: not twice running"
    if phrases.MADE_UP not in word:
        return _play(state, name, typed.text, typed), "word"
    if state.is_quiet(typed):
        return state, ""
    offers = (*state.turn.offers, (name, typed.text, typed.timestamp))
    return state.noting(offers=offers[-_OFFERS:], refused=None), ""


def computers_moves(state, typed, *, may_reset=False):
    """It may think of nothing, or spend any one of its cards."""
    yield state, ""
    hand = _hand(state, phrases.COMPUTER)
    for card in set(hand.cards):
        field = UNKNOWN if card in ROWS or card in WILDS else card
        yield _spend(state, hand, card, field, typed, declares=True), "the computer's word"
    if may_reset:
        yield _reset(state, hand, "", typed), ""


def _refused(state, typed):
    offers = state.turn.offers
    is_later = offers and offers[-1][-1] < typed.timestamp
    return state.noting(refused=(typed.sender, typed.timestamp)) if is_later else state


def _approve(state, typed):
    """It is about another player's latest word, which may be one that waits for nothing."""
    refused = state.turn.refused
    if refused and refused[0] != typed.sender and refused[1] < typed.timestamp:
        return state, ""
    for name, text, _ in reversed(state.turn.offers):
        if name != typed.sender and name in state.board.names and _card(state, name, text.split()[0]):
            return _play(state, name, text, typed), APPROVED
    return state, ""


def _play(state, name, text, typed):
    word, _, rest = text.partition(" ")
    card = _card(state, name, word)
    return _spend(state, _hand(state, name), card, ending(word), typed, declares=rest == phrases.REACH)


def _spend(state, hand, card, field, typed, *, declares):
    cards = list(hand.cards)
    cards.remove(card)
    rest = Hand(hand.name, tuple(cards), declares and len(cards) == 1)
    board = _holding(state, rest, field) if cards else Won((hand.name,))
    finishers = () if cards else state.board.names
    return state._replace(thrower=(hand.name, typed.timestamp), finishers=finishers).showing(board, typed)


def _reset(state, hand, top, typed):
    drawn = Hand(hand.name, (UNKNOWN,) * (len(hand.cards) + min(_to_draw(state), 1)))
    return state.showing(_holding(state, drawn, top or UNKNOWN), typed)


def _card(state, name, word):
    return card_for(word, _hand(state, name).cards, for_children=phrases.CHILDREN in state.house)


def _hand(state, name):
    return next(hand for hand in state.board.hands if hand.name == name)


def _holding(state, hand, field):
    return Basket(field, tuple(hand if each.name == hand.name else each for each in state.board.hands))


def _to_draw(state):
    hands = (*state.board.hands, *(hand for _, hand in state.away))
    return _CARDS - 1 - sum(len(hand.cards) for hand in hands)
