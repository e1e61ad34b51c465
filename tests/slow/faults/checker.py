"""Replays a chat against the model: every board must follow from the messages, each applied once.

The messages of one turn may have been applied in any order, so the checker keeps every state that
still explains what has been shown. When none does, it works out what went wrong and carries on.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import islice, permutations
from typing import NamedTuple

from tests.slow.faults import phrases
from tests.slow.faults.boards import Basket, Jiten, Won, read_board, read_topics, replies
from tests.slow.faults.model import jiten, taking_back
from tests.slow.faults.model.cards import DECK
from tests.slow.faults.model.season import Season
from tests.slow.faults.model.showing import matches, revealed, states_showing
from tests.slow.faults.model.state import MINUTE, Lobby, State, Stopped
from tests.slow.faults.model.table import after
from tests.slow.faults.morning_checks import MorningChecks
from tests.slow.faults.person_checks import PersonChecks
from tests.slow.faults.record import Problem
from tests.slow.faults.topic_checks import topic_problems

LOST, TWICE, TWO_WINNERS = "move lost", "move applied twice", "two winners"
UNEXPLAINED, CARDS, UNFINISHED = "board unexplained", "cards unaccounted for", "game unfinished"
UNERASED = "erased data kept"
# How far back a diagnosis looks, in turns.
HINDSIGHT = 12


class _Path(NamedTuple):
    """One way that a turn may have gone: its messages in order, the states around them, and what was done."""

    order: tuple
    states: tuple
    deeds: tuple = ()


@dataclass
class Verdict:
    problems: list[Problem] = field(default_factory=list)
    boards: int = 0
    # Times that a ライブ page at rest was compared with its table.
    pages: int = 0
    games: Counter = field(default_factory=Counter)
    # The turns in which each thing was done, in every order that explains what was shown.
    played: Counter = field(default_factory=Counter)
    # For each turn whose order decided what was shown: the turn, and whether it was the timestamps' order.
    races: list = field(default_factory=list)


def check(records):
    verdict, seasons = Verdict(), defaultdict(Season)
    # A visited group first, since its games count in its visitors' records.
    for record in sorted(records, key=lambda record: bool(record.visits)):
        _Replay(record, verdict).run(seasons)
    return verdict


def moves_of(turn):
    moves = (typed for typed in turn.typed if not typed.is_private and typed.text not in phrases.NO_MOVES)
    return tuple(sorted(moves, key=lambda typed: typed.timestamp))


def looking_back(record, at):
    """The turn from which HINDSIGHT turns with a move lead up to this one."""
    with_moves = (each for each in range(at - 1, 0, -1) if moves_of(record.turns[each]))
    return next(islice(with_moves, HINDSIGHT - 1, None), 0)


class _Replay:
    def __init__(self, record, verdict):
        self.record, self.verdict = record, verdict
        self.topics = {}
        # By turn: the states possible before it, and every state passed through during it.
        self.before = [{State()}]
        self.during = []
        self.turn_of = {typed.event_id: at for at, turn in enumerate(record.turns) for typed in turn.typed}

    def run(self, seasons):
        for at, turn in enumerate(self.record.turns):
            self.replay(at, turn)
        if not _has_ended(self.before[-1]):
            self.report(UNFINISHED, len(self.record.turns) - 1, "the chat's last game has not ended")
        for game in self.record.stored_games:
            if not _is_complete(game):
                self.report(CARDS, len(self.record.turns) - 1, f"stored as {game}")
        if self.record.erased_by:
            self.verdict.played[f"erased: {self.record.erased_by}"] += 1
        for kept in self.record.left_over:
            self.report(UNERASED, len(self.record.turns) - 1, kept)
        self.verdict.problems += topic_problems(self.record, self.before[1:])
        season = seasons[self.record.chat_id]
        visits = {at: seasons[chat_id].games for at, chat_id in self.record.visits.items()}
        PersonChecks(self.record, self.verdict, season).run(self.before[1:], visits)
        MorningChecks(self.record, self.verdict, season).run()

    def replay(self, at, turn):
        for seen in turn.seen:
            if seen.reader:
                self.topics.setdefault(seen.reader, set()).update(read_topics(seen.text))
        asked = {typed.event_id for typed in turn.typed if typed.text == phrases.STATUS}
        shown = {event: read_board(text) for event, text in replies(turn.seen).items()}
        shown = {event: board for event, board in shown.items() if board or event in asked}
        prompt = {event: board for event, board in shown.items() if self.turn_of.get(event) == at}
        self.verdict.boards += len(shown)

        moves = moves_of(turn)
        paths = list(self.paths(self.before[at], moves))
        fitting = [path for path in paths if _fits(path, prompt)]
        self.during.append({state for path in fitting or paths for state in path.states})
        if fitting:
            ends = {revealed(path.states[-1], prompt.values()) for path in fitting}
            self.count(turn, paths, fitting, ends, is_shown=bool(prompt))
        else:
            self.diagnose(at, paths, prompt)
            recent = set().union(*self.during[looking_back(self.record, at) :])
            now = max((typed.timestamp for typed in turn.typed), default=0)
            ends = set().union(*(states_showing(board, recent, now) for board in prompt.values()))
        if turn.stored_rules:
            settings, house = turn.stored_rules
            ends = {state._replace(settings=settings, house=house) for state in ends}
        self.during[at] |= ends
        self.before.append(ends)

        for event, board in shown.items():
            if not _is_possible(board):
                self.report(CARDS, at, f"{board}")
            # A slow reply, or one to a late copy, shows the table as it was at some time since its message.
            since = (state for states in self.during[self.turn_of.get(event, at) :] for state in states)
            if event not in prompt and not any(matches(state, board) for state in since):
                self.report(UNEXPLAINED, at, f"a late reply showed {board}")

    def count(self, turn, paths, fitting, ends, *, is_shown):
        verdict, first, end = self.verdict, fitting[0], next(iter(ends))
        start = first.states[0]
        verdict.played.update(set(first.deeds).intersection(*(path.deeds for path in fitting)) - {""})
        if first.order and turn.clock - first.order[0].timestamp >= MINUTE:
            verdict.played[f"late move: {'counted' if end.board != start.board else 'no change'}"] += 1
        if isinstance(start.board, Lobby) and not isinstance(end.board, Lobby):
            rules = end.house.intersection(phrases.HOUSE_RULES.get(end.game, ()))
            verdict.played.update(f"house rule: {rule}" for rule in rules)
        if isinstance(end.board, Won) and not isinstance(start.board, Won):
            verdict.games[phrases.GAMES.get(end.game, "unknown")] += 1
        elif isinstance(start.board, Won) and isinstance(end.board, taking_back.RUNNING):
            is_new_game = any(typed.text in phrases.GAMES for typed in first.order)
            verdict.games[phrases.GAMES[end.game]] -= not is_new_game
        if is_shown and len(first.order) > 1:
            outcomes = {path.states[-1].board for path in paths if path.states[0] == start}
            if len(outcomes) > 1:
                verdict.races.append((turn, any(path.order == moves_of(turn) for path in fitting)))

    def paths(self, starts, moves):
        for order in permutations(moves):
            paths = [_Path(order, (start,)) for start in starts]
            for typed in order:
                paths = [
                    _Path(order, (*path.states, state), path.deeds + deeds)
                    for path in paths
                    for state, deeds in after(path.states[-1], typed, self.topics)
                ]
            yield from paths

    def explains(self, starts, turns_of_moves, prompt):
        *earlier, last = turns_of_moves
        for moves in earlier:
            starts = {path.states[-1] for path in self.paths(starts, moves)}
        return any(_fits(path, prompt) for path in self.paths(starts, last))

    def diagnose(self, at, paths, prompt):
        recent = [typed for turn in self.record.turns[max(at - 6, 0) : at] for typed in turn.typed]
        detail = (
            f"{[(typed.sender, typed.text) for typed in self.record.turns[at].typed]} "
            f"showed {list(prompt.values())}, not { ({path.states[-1].board for path in paths}) }. "
            f"Just before: {[(typed.sender, typed.text) for typed in recent]}"
        )
        oldest = max(at - HINDSIGHT, 0)
        moves = {each: moves_of(self.record.turns[each]) for each in range(oldest, at + 1)}

        def as_if(first, changed):
            turns = [changed.get(each, moves[each]) for each in range(first, at + 1)]
            return self.explains(self.before[first], turns, prompt)

        each_fits = all(any(_fits(path, dict([one])) for path in paths) for one in prompt.items())
        if len(moves[at]) > 1 and each_fits:
            return self.report(TWO_WINNERS, at, detail)
        for first in range(at, oldest - 1, -1):
            for typed in moves[first]:
                if as_if(first, {first: tuple(other for other in moves[first] if other != typed)}):
                    return self.report(LOST, at, detail, moves=1)
            for last in range(first, at + 1):
                if moves[first] and as_if(first, dict.fromkeys(range(first, last + 1), ())):
                    lost = sum(bool(moves[each]) for each in range(first, last + 1))
                    return self.report(LOST, at, detail, moves=lost)
            for typed in (typed for each in range(oldest, first + 1) for typed in moves[each]):
                if as_if(first, {first: (*moves[first], typed)}):
                    return self.report(TWICE, at, detail)
        return self.report(UNEXPLAINED, at, detail)

    def report(self, kind, at, detail, moves=0):
        self.verdict.problems.append(Problem(kind, self.record.chat_id, at, detail, moves))


def _fits(path, shown):
    """A reply to a move shows the table after that move, or after a later one."""
    # A new lobby comes with the last game's result, if the chat may have missed that.
    games = (phrases.BASKET, phrases.JITEN, phrases.DUO)
    place = {typed.event_id: at + (typed.text not in games) for at, typed in enumerate(path.order)}
    return all(
        any(matches(state, board) for state in path.states[place.get(event, 0) :])
        for event, board in shown.items()
    )


def _has_ended(states):
    return all(isinstance(state.board, Won | Stopped) for state in states)


def _is_possible(board):
    if isinstance(board, Basket):
        return Counter(card for hand in board.hands for card in hand.cards) <= DECK
    if isinstance(board, Jiten):
        return board.pile + sum(score for _, score in board.scores) < jiten.CARDS
    return True


def _is_complete(game):
    if "pile" not in game:
        return True
    if "basket" in game:
        held = [card for hand in game["hands"].values() for card in hand.get("cards", ())]
        return Counter([*game["pile"], *game["basket"], *held]) == DECK
    scored = sum(game["scores"].values()) - game.get("points_without_card", 0)
    return len(game["pile"]) + bool(game.get("round")) + game.get("discarded", 0) + scored == jiten.CARDS
