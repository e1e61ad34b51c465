"""A second reading of the rules, for the messages that the simulated players send.

It shares no code with the bot. A card that has been drawn but not yet shown is UNKNOWN.
"""

import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product

from tests.faults import phrases
from tests.faults.boards import Basket, Hand, Jiten, Tie, Won, shown_names

UNKNOWN = "?"
_ROWS = "あいうえお かきくけこ さしすせそ たちつてと なにぬねの はひふへほ まみむめも やゆよ らりるれろ"
ROWS = {f"{row[0]}行": row for row in _ROWS.split()}
WILDS = ("5", "6", "7+")
DECK = Counter([*"".join(ROWS.values()), "わ", "わ", *ROWS, *WILDS, *WILDS])
JITEN_CARDS = 36
_LARGE = str.maketrans("ぁぃぅぇぉっゃゅょゎ", "あいうえおつやゆよわ")


@dataclass(frozen=True)
class Lobby:
    game: str
    seated: frozenset[str]
    has_started: bool = False


@dataclass(frozen=True)
class State:
    """A board, and what the bot must remember beside it."""

    board: Lobby | Basket | Jiten | Tie | Won | None = None
    # When the field or the topic last changed.
    since: int = 0
    first_clue_at: int | None = None
    has_foul: bool = False
    spent: frozenset[str] = frozenset()
    has_passed: bool = False


@cache
def kana(character):
    return unicodedata.normalize("NFD", character)[0].translate(_LARGE)


@cache
def ending(word):
    last = kana(word.rstrip("ー")[-1])
    # HIRAGANA LETTER TA ends in its vowel.
    return "あいうえお"["AIUEO".index(unicodedata.name(last)[-1])] if word.endswith("ー") else last


def accepts(card, one_kana):
    return one_kana in ROWS.get(card, card)


def card_for(word, cards):
    """The least flexible card that the word can spend, if any."""
    if len(word) < (4 if len(cards) == 1 else 3) or ending(word) == "ん":
        return None
    wild = "7+" if len(word) >= 7 else str(len(word))
    fitting = [card for card in cards if card == wild or accepts(card, ending(word))]
    return min(fitting, key=lambda card: (card in WILDS, card in ROWS), default=None)


def after(state, typed, players, topics):
    """The state once a message is applied. `topics` is {player: the topics that they have been told}."""
    board = state.board
    if isinstance(board, Basket | Jiten):
        names = shown_names(players, board.names)
        if typed.sender not in names:
            return state
        if isinstance(board, Basket):
            return _basket(state, names[typed.sender], typed)
        explainer = next(player for player, name in names.items() if name == board.explainer)
        return _jiten(state, names[typed.sender], typed, topics.get(explainer, ()))
    if isinstance(board, Lobby):
        if typed.text == phrases.START and typed.sender in board.seated:
            can_start = len(board.seated) >= (2 if board.game == phrases.BASKET else 3)
            return State(replace(board, has_started=can_start), typed.timestamp)
        if typed.text in (phrases.JOIN, board.game):
            return State(replace(board, seated=board.seated | {typed.sender}))
    elif typed.text in (phrases.BASKET, phrases.JITEN) and not isinstance(board, Tie):
        return State(Lobby(typed.text, frozenset([typed.sender])))
    return state


def matches(state, shown):
    """Whether the state could look like this; None is an answer to 状況 that shows no game."""
    board = state.board
    match board, shown:
        case Lobby(has_started=False), None:
            return True
        case Lobby(phrases.BASKET, seated, True), Basket(_, hands):
            return [len(hand.cards) for hand in hands] == [5] * len(seated)
        case Lobby(phrases.JITEN, seated, True), Jiten(_, pile, scores):
            return pile == JITEN_CARDS - 1 and [score for _, score in scores] == [0] * len(seated)
        case Basket(), Basket():
            is_same_table = board.names == shown.names and board.field in (UNKNOWN, shown.field)
            return is_same_table and all(map(_could_be, board.hands, shown.hands))
        case Tie(), Won():
            return set(shown.winners) <= set(board.tied) and shown.scores == board.scores
    return board == shown


def states_showing(board):
    """Every state that could lie behind a board, to carry on from after a problem."""
    if not isinstance(board, Jiten):
        return {State(board)}
    guessers = [name for name in board.names if name != board.explainer]
    spent = [frozenset(some) for size in range(len(guessers)) for some in combinations(guessers, size)]
    return {State(board, 0, *rest) for rest in product((None, 0), (False, True), spent, (False, True))}


def _could_be(hand, shown):
    unseen = Counter(hand.cards) - Counter(shown.cards)
    is_same_size = len(hand.cards) == len(shown.cards)
    return is_same_size and set(unseen) <= {UNKNOWN} and hand.has_declared == shown.has_declared


def _basket(state, name, typed):
    board = state.board
    hand = board.hands[board.names.index(name)]
    word, _, rest = typed.text.partition(" ")
    to_draw = DECK.total() - 1 - sum(len(each.cards) for each in board.hands)

    def holding(cards, field, has_declared=False):
        new = Hand(name, tuple(sorted(cards)), has_declared)
        return Basket(field, tuple(new if each is hand else each for each in board.hands))

    if word == phrases.RESET:
        if rest and rest not in hand.cards:
            return state
        drawn = [UNKNOWN] * (len(hand.cards) + min(to_draw, 1))
        return State(holding(drawn, rest or UNKNOWN), typed.timestamp)
    if typed.timestamp < state.since or not accepts(board.field, kana(word[0])):
        return state
    if ending(word) == "ん":
        return replace(state, board=holding([*hand.cards, UNKNOWN], board.field)) if to_draw else state
    if (card := card_for(word, hand.cards)) is None:
        return state
    cards = list(hand.cards)
    cards.remove(card)
    if not cards:
        return State(Won((name,)))
    return State(holding(cards, ending(word), len(cards) == 1 and rest == phrases.REACH), typed.timestamp)


def _jiten(state, name, typed, topics):
    board, text = state.board, typed.text
    if typed.timestamp < state.since:
        return state
    if name == board.explainer:
        if text == phrases.PASS:
            next_seat = board.names[(board.names.index(name) + 1) % len(board.names)]
            drawn = _next_topic(board, next_seat if state.has_passed else name, [], typed)
            return replace(drawn, has_passed=isinstance(drawn.board, Jiten) and not state.has_passed)
        return replace(
            state,
            first_clue_at=typed.timestamp if state.first_clue_at is None else state.first_clue_at,
            has_foul=state.has_foul or text == phrases.FOUL_CLUE,
        )
    if state.first_clue_at is None or typed.timestamp < state.first_clue_at:
        return state
    if text == phrases.CALL and state.has_foul:
        return _next_topic(board, name, [name], typed)
    if name in state.spent:
        return state
    if text in topics:
        return _next_topic(board, name, [name, board.explainer], typed)
    if len(state.spent) + 2 == len(board.names):
        return _next_topic(board, board.explainer, [], typed)
    return replace(state, spent=state.spent | {name})


def _next_topic(board, explainer, scorers, typed):
    scores = tuple((name, score + (name in scorers)) for name, score in board.scores)
    if board.pile > 1:
        # The second scorer takes a card from the pile, as does the draw.
        return State(Jiten(explainer, board.pile - max(len(scorers), 1), scores), typed.timestamp)
    best = max(score for _, score in scores)
    leaders = tuple(name for name, score in scores if score == best)
    return State(Won(leaders, scores) if len(leaders) == 1 else Tie(leaders, scores))
