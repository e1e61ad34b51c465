"""Bob Jiten, boxed or for two. Each rule gives the next state, and what was done."""

from tests.slow.faults import phrases
from tests.slow.faults.boards import Jiten, Tie, Won

CARDS, SHORT_CARDS = 36, 16
# For two, the model's pile is the topics left, this one included.
DUO_TOPICS = 10
DUO_ANSWERS = 3
CLUES = (phrases.CLUE, phrases.DOUBTFUL_CLUE, phrases.FOUL_CLUE)
NOTED_QUIETLY = "quiet table: clue noted"


def first_pile(state):
    return (SHORT_CARDS if phrases.SHORT in state.house else CARDS) - 1


def join(state, name):
    seat, board = (name, dict(state.away).get(name, 0)), state.board
    board = Jiten(board.explainer, board.pile, (*board.scores, seat))
    return state._replace(board=board, away=state.away - {seat})


def leave(state, typed):
    board, name = state.board, typed.sender
    seat = (name, dict(board.scores)[name])
    rest = Jiten(board.explainer, board.pile, tuple(each for each in board.scores if each != seat))
    state = state._replace(board=rest, away=state.away | {seat})
    if name == board.explainer:
        return _next_topic(state, _next_seat(board), [], typed)
    return _closed_if_all_missed(state, typed)


def hear(state, typed, topics):
    board, turn, name, text = state.board, state.turn, typed.sender, typed.text
    if typed.timestamp < turn.since:
        return state, ""
    if text == phrases.APPROVE:
        if turn.caller in (None, name) or turn.caller not in board.names:
            return state, ""
        return _next_topic(state, turn.caller, [turn.caller], typed), "vote: call upheld"
    if name == board.explainer:
        return _hear_explainer(state, typed)
    if text in topics.get(board.explainer, ()) and name not in turn.spent:
        if state.game == phrases.DUO:
            state = state._replace(points=state.points + DUO_ANSWERS - len(turn.tried))
        deed = "right answer after a miss" if turn.tried else "right answer"
        return _next_topic(state, name, [name, board.explainer], typed), deed
    if turn.first_clue_at is None or typed.timestamp < turn.first_clue_at:
        return state, ""
    if text == phrases.CALL and phrases.FOUL_CLUE in turn.clues:
        return _next_topic(state, name, [name], typed), "foul called"
    if text == phrases.CALL and phrases.DOUBTFUL_CLUE in turn.clues:
        return state.noting(caller=turn.caller or name), ""
    if text != phrases.CALL and phrases.RELAXED in state.house:
        return state, "house rule: a wrong answer is free"
    if text != phrases.CALL and state.is_quiet(typed):
        return state, "quiet table: no wrong answer"
    if state.game == phrases.DUO:
        return _partner_misses(state, typed)
    return _closed_if_all_missed(state.noting(spent=turn.spent | {name}), typed), "wrong answer"


def _partner_misses(state, typed):
    if typed.text in state.turn.tried:
        return state, ""
    if len(tried := state.turn.tried | {typed.text}) < DUO_ANSWERS:
        return state.noting(tried=tried), "partner's miss"
    return _next_topic(state, state.board.explainer, [], typed), "partner's last miss"


def _hear_explainer(state, typed):
    board, turn = state.board, state.turn
    if typed.text == phrases.PASS:
        drawn = _next_topic(state, _next_seat(board) if turn.has_passed else board.explainer, [], typed)
        return drawn.noting(has_passed=not turn.has_passed), "pass"
    is_quiet, has_whistle = state.is_quiet(typed), phrases.WHISTLE in state.house or state.game == phrases.DUO
    if typed.text == phrases.FOUL_CLUE and has_whistle and not is_quiet:
        return _next_topic(state, _next_seat(board), [], typed), "house rule: whistled"
    if typed.text not in (*CLUES, phrases.LEAVE):
        return state, ""
    first_clue_at = typed.timestamp if turn.first_clue_at is None else turn.first_clue_at
    noted = state.noting(first_clue_at=first_clue_at, clues=turn.clues | {typed.text})
    return noted, NOTED_QUIETLY if is_quiet else "抜ける as a clue" if typed.text == phrases.LEAVE else ""


def _closed_if_all_missed(state, typed):
    board = state.board
    has_missed = state.turn.spent | {board.explainer} >= set(board.names)
    return _next_topic(state, board.explainer, [], typed) if has_missed else state


def _next_seat(board):
    return board.names[(board.names.index(board.explainer) + 1) % len(board.names)]


def _next_topic(state, explainer, scorers, typed):
    board = state.board
    scores = tuple((name, score + (name in scorers)) for name, score in board.scores)
    if state.game == phrases.DUO:
        result = Won((), scores, state.points)
        return state.showing(
            Jiten(_next_seat(board), board.pile - 1, scores) if board.pile > 1 else result, typed
        )
    if board.pile > 1:
        if phrases.ROTATION in state.house and board.explainer in board.names:
            explainer = _next_seat(board)
        # The second scorer takes a card from the pile, as does the draw.
        return state.showing(Jiten(explainer, board.pile - max(len(scorers), 1), scores), typed)
    best = max(score for _, score in scores)
    leaders = tuple(name for name, score in scores if score == best)
    return state.showing(Won(leaders, scores) if len(leaders) == 1 else Tie(leaders, scores), typed)
