"""What every game shares: the lobby, house rules, coming and going, and ending early."""

from tests.slow.faults import phrases
from tests.slow.faults.boards import Basket, Jiten, Lesson, Quiz, Tie, Won
from tests.slow.faults.model import basket, jiten, lesson, quiz, taking_back
from tests.slow.faults.model.cards import UNKNOWN
from tests.slow.faults.model.state import EVENING, Lobby, State, Stopped, Turn

FEWEST = {
    phrases.BASKET: 2,
    phrases.JITEN: 3,
    phrases.DUO: 2,
    phrases.VERSUS: 1,
    phrases.QUIZ: 1,
    phrases.LESSON: 1,
}


def after(state, typed, topics):
    """Each state that a message may lead to, with what it did. `topics` is {player: those told to them}."""
    if typed.text == phrases.STATUS:
        return [(state._replace(active_at=max(state.active_at, typed.timestamp)), ())]
    if typed.text == phrases.TAPS_AN_OLD_BUTTON:
        return [(state, ("old button tapped",))]
    if typed.text.startswith(phrases.SETTING):
        return [_set(state, *typed.text.split()[1:])]
    if typed.text in (phrases.TAKE_BACK, phrases.AGREES, phrases.OBJECT):
        return [taking_back.hear(state, typed)]
    outcomes = _after_a_move(state, typed, topics)
    return [(taking_back.remembering(state, new, typed, deeds), deeds) for new, deeds in outcomes]


def _set(state, rule, value):
    if value == phrases.OFF:
        house = state.house - {rule} if isinstance(state.board, Lobby) else state.house
        return state._replace(settings=state.settings - {rule}, house=house), ()
    if rule == phrases.RELAXED and isinstance(state.board, Lobby) and rule not in state.settings:
        return state._replace(house=frozenset([rule])), ("house rule: のんびり for one game",)
    return state._replace(settings=state.settings | {rule}), ()


def _after_a_move(state, typed, topics):
    if isinstance(state.board, Lesson) and typed.text not in phrases.GAMES:
        return [(new, ("explained to Bob",)) for new in lesson.outcomes(state, typed)]
    if state.game == phrases.VERSUS and isinstance(state.board, Basket):
        # A 1:1 chat is never quiet.
        return _against_the_computer(state._replace(active_at=typed.timestamp), typed)
    new, deed = _hear(state, typed, topics)
    if new is state or deed == jiten.NOTED_QUIETLY:
        return [(new, (deed,))]
    is_woken = state.is_quiet(typed) and isinstance(state.board, Basket | Jiten)
    deeds = (deed, "quiet table: woken") if is_woken else (deed,)
    new = new._replace(active_at=max(state.active_at, typed.timestamp))
    if new.game == phrases.DUO and new.board == Lobby(new.board.names, has_started=True):
        scores = tuple((name, 0) for name in new.board.names)
        return [(new._replace(board=Jiten(name, jiten.DUO_TOPICS, scores)), deeds) for name, _ in scores]
    return [(new, deeds)]


def _against_the_computer(state, typed):
    if typed.text == phrases.PASS:
        return [(new, (deed,)) for new, deed in basket.computers_moves(state, typed, may_reset=True)]
    state, deed = _hear(state, typed, {})
    if deed not in ("word", "reset") or isinstance(state.board, Won):
        return [(state, (deed,))]
    return [(new, (deed, reply)) for new, reply in basket.computers_moves(state, typed)]


def _hear(state, typed, topics):
    board, text = state.board, typed.text
    if isinstance(board, Basket | Jiten | Quiz):
        return _in_a_game(state, typed, topics)
    if isinstance(board, Lobby):
        return _in_a_lobby(state, typed), ""
    if text not in phrases.GAMES or isinstance(board, Tie | Lesson):
        return state, ""
    last_winners = (isinstance(board, Won) and board.winners) or state.last_winners
    last_winners = last_winners if typed.timestamp - state.active_at < EVENING else ()
    state = State(Lobby((typed.sender,)), Turn(), text, state.settings, last_winners=last_winners)
    return _start(state, typed) if FEWEST[text] == 1 else state, ""


def _in_a_lobby(state, typed):
    lobby, name = state.board, typed.sender
    if lobby.has_started:
        return state
    if typed.text == phrases.END:
        return State(Stopped(), settings=state.settings)
    if typed.text == phrases.START and name in lobby.names and len(lobby.names) >= FEWEST[state.game]:
        return _start(state, typed)
    if typed.text == phrases.JOIN or typed.text in phrases.GAMES:
        game = state.game if typed.text == phrases.JOIN else typed.text
        return state._replace(board=Lobby(tuple(dict.fromkeys((*lobby.names, name)))), game=game)
    return state


def _start(state, typed):
    state, names = state._replace(house=state.settings | state.house), state.board.names
    if state.game == phrases.LESSON:
        return state._replace(finishers=names).showing(Lesson(UNKNOWN, 1), typed)
    if state.game in (phrases.JITEN, phrases.DUO):
        return state.showing(Lobby(names, has_started=True), typed)
    if state.game == phrases.QUIZ:
        return state.showing(Quiz(quiz.QUESTIONS - 1, ((names[0], 0),)), typed)
    names = (phrases.COMPUTER, *names) if state.game == phrases.VERSUS else names
    return state.showing(Basket(UNKNOWN, tuple(basket.dealt(state, name) for name in names)), typed)


def _in_a_game(state, typed, topics):
    board, name, text = state.board, typed.sender, typed.text
    rules = basket if isinstance(board, Basket) else jiten
    if name not in board.names:
        if rules is basket and basket.takes_up_their_hand(state, typed):
            played, deed = basket.hear(basket.join(state, name), typed)
            return played, deed if deed == "word" else "rejoined"
        if text != phrases.JOIN or state.game == phrases.DUO:
            return state, ""
        return rules.join(state, name), "rejoined" if name in dict(state.away) else "joined late"
    if text in (phrases.JOIN, phrases.START) or text in phrases.GAMES:
        return state, ""
    is_a_clue = text == phrases.LEAVE and isinstance(board, Jiten) and name == board.explainer
    if text in (phrases.LEAVE, phrases.SURELY_LEAVE, phrases.LEAVES_THE_GROUP) and not is_a_clue:
        if len(board.names) == FEWEST[state.game]:
            return state.showing(Stopped(), typed), "left too few to go on"
        deed = "left the group" if text == phrases.LEAVES_THE_GROUP else "left the game"
        return rules.leave(state, typed), deed
    if text == phrases.END:
        if state.wants_to_end in (None, name):
            return state._replace(wants_to_end=name), ""
        return state.showing(Stopped(), typed), "vote: game ended"
    if isinstance(board, Quiz):
        return quiz.hear(state, typed)
    return basket.hear(state, typed) if rules is basket else jiten.hear(state, typed, topics)
