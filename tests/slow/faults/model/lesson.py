"""One person explains to Bob. Whether he understands is his own affair, but not what follows from it."""

from tests.slow.faults import phrases
from tests.slow.faults.boards import Lesson, Won
from tests.slow.faults.model.cards import UNKNOWN

TOPICS, MESSAGES = 5, 3


def outcomes(state, typed):
    refused = [state] if _may_be_barred(state.board, typed.text) else []
    return [*refused, *_heard(state, typed)]


def _may_be_barred(board, text):
    """Our own phrases are in their plain spelling, but his clues may have a barred word in any form."""
    if text == phrases.PASS or not board.score:
        return False
    is_plain = text in (phrases.CLUE, phrases.FOUL_CLUE)
    return board.topic == UNKNOWN or not is_plain or any(word in text for word in board.barred)


def _heard(state, typed):
    """A clue that is sent twice running counts once, and may do so even if its topic ended in between."""
    if typed.text != state.turn.heard:
        heard = state.turn.heard if typed.text == phrases.PASS else typed.text
        return [new.noting(heard=heard) for new in _counted(state, typed)]
    is_new_topic = state.turn.told == 1
    return [state, *(_heard(state.noting(heard=""), typed) if is_new_topic else ())]


def _counted(state, typed):
    told = state.turn.told
    guessed, lost = _next_topic(state, MESSAGES + 1 - told, typed), _next_topic(state, 0, typed)
    if typed.text in (phrases.PASS, phrases.FOUL_CLUE):
        return [lost]
    missed = lost if told == MESSAGES else state.noting(told=told + 1)
    return [guessed, missed]


def _next_topic(state, points, typed):
    board, names = state.board, state.finishers
    score = board.score + points
    if board.number < TOPICS:
        return state.showing(Lesson(UNKNOWN, board.number + 1, score, board.topic), typed)
    return state.showing(Won((), ((names[0], score),)), typed)
