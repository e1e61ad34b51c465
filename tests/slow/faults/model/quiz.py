"""Bob explains to one person, whose every answer is either a known wrong one or his topic."""

from tests.slow.faults import phrases
from tests.slow.faults.boards import Quiz, Won

QUESTIONS, CLUES = 10, 3


def hear(state, typed):
    turn = state.turn
    if typed.text not in (phrases.HINT, phrases.PASS, *phrases.WRONG_ANSWERS):
        return _next_question(state, CLUES + 1 - turn.told, typed), "Bob's topic guessed"
    if typed.text in turn.tried:
        return state, ""
    if turn.told == CLUES:
        return _next_question(state, 0, typed), "Bob's topic missed"
    tried = turn.tried | {typed.text} & set(phrases.WRONG_ANSWERS)
    return state.noting(told=turn.told + 1, tried=tried), ""


def _next_question(state, points, typed):
    ((name, score),) = state.board.scores
    scores = ((name, score + points),)
    if state.board.left:
        return state.showing(Quiz(state.board.left - 1, scores), typed)
    return state.showing(Won((), scores), typed)
