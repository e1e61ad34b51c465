"""今のなし, and 異議, which is the same for a word. Each rule gives the next state, and what was done."""

from tests.slow.faults import phrases
from tests.slow.faults.boards import Basket, Jiten, Lesson, Quiz
from tests.slow.faults.model.state import MINUTE, Change, Turn

RUNNING = Basket | Jiten | Quiz | Lesson
APPROVED, TAKEN_BACK = "vote: word approved", "vote: word taken back"
OWN_AFFAIRS = ("joined late", "rejoined", "left the game", "left too few to go on")


def remembering(before, after, typed, deeds):
    """The state after a message, with the change that it made, if any. That voids what was being asked."""
    if not isinstance(before.board, RUNNING) or _standing(before) == _standing(after):
        return after
    deed = next(filter(None, deeds), "other")
    player = after.thrower[0] if deed == APPROVED else typed.sender
    change = Change(_kept(before), deed, player, typed.timestamp)
    return after._replace(last=change, request=None)


def hear(state, typed):
    last, name, is_objection = state.last, typed.sender, typed.text == phrases.OBJECT
    if last is None or typed.timestamp < last.at:
        return state, ()
    # Only an approved word is ever objected to. It may be the one that won.
    if is_objection and (last.deed != APPROVED or name == last.player):
        return state, ()
    seated = {*last.before.board.names, *(state.board.names if isinstance(state.board, RUNNING) else ())}
    others = seated - {name, phrases.COMPUTER, last.player if is_objection else name}
    is_seconded = state.request is not None and state.request.sender != name
    if typed.text == phrases.AGREES and not is_seconded:
        return state, ()
    if others and not is_seconded and not (last.deed in OWN_AFFAIRS and name == last.player):
        return state._replace(request=typed), ()
    undone = _undone(state, typed)
    when = "taken back: minutes later" if typed.timestamp - last.at > 2 * MINUTE else ""
    if (state.request if is_seconded else typed).text != phrases.OBJECT:
        return undone, (*_deeds(state, typed, is_seconded), when)
    return undone._replace(last=Change(_kept(state), "objection", name, typed.timestamp)), (TAKEN_BACK, when)


def _kept(state):
    return state._replace(last=None, request=None)


def _undone(state, typed):
    before = state.last.before
    if (state.turn.since, state.turn.told) == (before.turn.since, before.turn.told):
        # The same field or topic, and what has been said about it.
        turn = state.turn._replace(spent=before.turn.spent, tried=before.turn.tried)
    else:
        was = before.turn
        turn = Turn(typed.timestamp, has_passed=was.has_passed, told=was.told, heard=was.heard)
    return before._replace(turn=turn, settings=state.settings, wants_to_end=None, active_at=typed.timestamp)


def _deeds(state, typed, is_seconded):
    game, who = phrases.GAMES[state.game], "with a second" if is_seconded else "alone"
    how = "by its button" if typed.text == phrases.AGREES else who
    where = f"a move of {game}" if isinstance(state.board, RUNNING) else f"the end of {game}"
    return tuple(f"taken back: {each}" for each in (state.last.deed, where, how))


def _standing(state):
    """What a change changes. Clues, offers and calls only lead up to one."""
    return state.board, state.turn.since, state.turn.spent, state.turn.told, state.turn.tried
