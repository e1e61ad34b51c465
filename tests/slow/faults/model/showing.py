"""Between the model's states and the boards that the bot shows."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product

from tests.slow.faults import phrases
from tests.slow.faults.boards import Basket, Duo, Jiten, Lesson, Quiz, Tie, Won, as_seated
from tests.slow.faults.model import jiten, quiz
from tests.slow.faults.model.cards import UNKNOWN
from tests.slow.faults.model.state import Lobby, Stopped, Turn


def matches(state, shown):
    """Whether the state could look like this; None is an answer to 状況 that shows no game."""
    board = state.board
    if board is None or shown is None:
        return shown is None and (_is_waiting(board) or isinstance(board, Stopped | None))
    shown = as_seated(shown, board.names)
    match board, shown:
        case Lobby(names, True), Jiten(_, pile, scores):
            return pile == jiten.first_pile(state) and scores == tuple((name, 0) for name in names)
        case Basket(), Basket():
            is_same_table = board.field in (UNKNOWN, shown.field) and board.names == shown.names
            return is_same_table and all(map(_could_be, board.hands, shown.hands))
        case Jiten(explainer, left, ((_, right), _)), Duo():
            return (left, right, state.points) == (_topics_left(shown), shown.right, shown.points) and (
                shown.explainer == explainer or shown.explainer not in phrases.NAMES
            )
        case Lesson(), Lesson():
            is_same_topic = board.topic in (UNKNOWN, shown.topic) and shown.topic != board.last_topic
            return is_same_topic and (board.number, board.score) == (shown.number, shown.score)
        case Won(), Won() if state.game == phrases.DUO:
            # No board of theirs shows the order of their seats.
            return shown in (board, replace(board, scores=board.scores[::-1]))
        case Tie(), Won():
            return set(shown.winners) <= set(board.tied) and shown.scores == board.scores
    return board == shown


def revealed(state, boards):
    """The state with what was unknown filled in, if it has been shown."""
    shown = next((board for board in boards if board and matches(state, board)), None)
    if isinstance(shown, Lesson):
        return state._replace(board=replace(state.board, topic=shown.topic, barred=shown.barred))
    return (
        state if isinstance(shown, Duo | None) else state._replace(board=as_seated(shown, state.board.names))
    )


def states_showing(shown, recent, now):
    """Every state that could lie behind a board after a problem, given the states of the last few turns."""
    states = set()
    forgotten = {"turn": Turn(), "wants_to_end": None, "last": None, "request": None}
    for state in {each._replace(active_at=now, **forgotten) for each in recent}:
        seats = state.board.names if state.board else ()
        board = shown and as_seated(shown, seats if len(seats) == len(shown.names) else phrases.NAMES)
        if isinstance(shown, Basket | Jiten | Quiz | Duo | Lesson):
            game = _game_of(board)
            kept = (each for each in state.away if state.game == game and each[0] not in board.names)
            state = state._replace(game=game, away=frozenset(kept), points=getattr(shown, "points", 0))
        finishers = state.finishers or seats or phrases.NAMES[:1]
        states.update(state._replace(board=each, finishers=finishers) for each in _boards_behind(board))
    return {state._replace(turn=turn) for state in states for turn in _turns_behind(state)}


def _game_of(board):
    if isinstance(board, Basket):
        return phrases.VERSUS if phrases.COMPUTER in board.names else phrases.BASKET
    return {Jiten: phrases.JITEN, Duo: phrases.DUO, Quiz: phrases.QUIZ, Lesson: phrases.LESSON}[type(board)]


def _boards_behind(board):
    if isinstance(board, Duo):
        scores = tuple((name, board.right) for name in phrases.NAMES[:2])
        explainers = [name for name, _ in scores if name == board.explainer] or phrases.NAMES[:2]
        return [Jiten(name, _topics_left(board), scores) for name in explainers]
    return [board or Stopped()]


def _topics_left(duo):
    return jiten.DUO_TOPICS + 1 - duo.number


def _turns_behind(state):
    board = state.board
    if isinstance(board, Quiz | Lesson):
        return [Turn(told=told + 1) for told in range(quiz.CLUES)]
    if not isinstance(board, Jiten):
        return [Turn()]
    guessers = [name for name in board.names if name != board.explainer]
    spent = [frozenset(some) for size in range(len(guessers)) for some in combinations(guessers, size)]
    clues = [frozenset(), *(frozenset([clue]) for clue in jiten.CLUES)]
    answers = jiten.DUO_ANSWERS if state.game == phrases.DUO else 1
    tried = [frozenset(phrases.WRONG_ANSWERS[:misses]) for misses in range(answers)]
    return [
        Turn(first_clue_at=0 if clues else None, clues=clues, spent=spent, has_passed=has_passed, tried=tried)
        for clues, spent, has_passed, tried in product(clues, spent, (False, True), tried)
        if clues or not (spent or tried)
    ]


def _is_waiting(board):
    return isinstance(board, Lobby) and not board.has_started


def _could_be(hand, shown):
    if hand == shown:
        return True
    unseen = Counter(hand.cards) - Counter(shown.cards)
    is_same_size = len(hand.cards) == len(shown.cards)
    return is_same_size and set(unseen) <= {UNKNOWN} and hand.has_declared == shown.has_declared
