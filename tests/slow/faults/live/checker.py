"""Checks a ライブ table: each turn's moves, applied once in some order, must lead to what Redis then held."""

import json
from collections import Counter
from itertools import permutations

from tests.slow.faults import phrases
from tests.slow.faults.checker import CARDS, LOST, TWICE, UNERASED, UNEXPLAINED, UNFINISHED
from tests.slow.faults.live import model
from tests.slow.faults.live.leaks import leaks
from tests.slow.faults.live.record import GONE, OVER, PLAYING, Move
from tests.slow.faults.live.screens import wrong_screens
from tests.slow.faults.model.cards import DECK
from tests.slow.faults.record import Problem

WRONG_PAGE, LINK_OUTLIVED = "page not the true table", "link outlived its seat"
POSTED, RESULT_UNTOLD = "page move posted", "result not told"
# How far back a diagnosis looks, in turns.
HINDSIGHT = 8


def check(records, verdict):
    for record in records:
        _Replay(record, verdict).run()
    return verdict


class _Replay:
    def __init__(self, record, verdict):
        self.record, self.verdict = record, verdict
        self.turn_of = {move: at for at, turn in enumerate(record.turns) for move in turn.moves if move.link}
        # A move that is played gets an empty ruling, and its copies do not.
        self.acknowledged = Counter(
            answer.move
            for turn in record.turns
            for answer in turn.answers
            if answer.move and answer.status == 200 and not json.loads(answer.body)["ruling"]
        )
        self.before_last_change = record.before(0)

    def run(self):
        record, last = self.record, len(self.record.turns) - 1
        for at, turn in enumerate(record.turns):
            self.replay(at, turn)
            self.check_pages(at, turn)
            if turn.stored.winner and not record.before(at).winner:
                self.check_result(at)
            for seen in (each for each in turn.seen if each.answers is None):
                self.report(POSTED, at, f"pushed to {seen.reader or 'the group'}: {seen.text}")
        for move in (move for move, times in self.acknowledged.items() if times > 1):
            answered = (at for at, turn in enumerate(record.turns) if move in (a.move for a in turn.answers))
            self.report(TWICE, max(answered), f"{_told([move])} was acknowledged twice", self.turn_of[move])
        was_erased = any(move.text in model.ERASURES for turn in record.turns for move in turn.moves)
        if not was_erased and record.before(last + 1).phase != OVER:
            self.report(UNFINISHED, last, "the chat's last game has not ended")
        for kept in record.left_over:
            self.report(UNERASED, last, kept)
        self.verdict.problems += leaks(record)

    def replay(self, at, turn):
        before, stored = self.record.before(at), turn.stored
        moves = [move for move in turn.moves if not (move.link and self.record.is_void(move.link, at - 1))]
        moves += _robots_moves(before, stored)
        if deeds := self.explanation(before, moves, stored):
            self.count(at, deeds)
        elif deeds is None:
            self.diagnose(at, moves)
        if stored.hands and Counter(sum(stored.hands.values(), stored.other_cards)) != DECK:
            self.report(CARDS, at, f"stored as {stored}")
        if (before.hands, before.seats) != (stored.hands, stored.seats):
            self.before_last_change = before

    def explanation(self, before, moves, stored, *, trusts_rulings=True):
        """What each move did, in an order that leads to the stored table. None if there is no such order."""
        for order in permutations(moves):
            paths = [(before, ())]
            for move in order:
                must_count = trusts_rulings and (move in self.acknowledged or move.sender == phrases.COMPUTER)
                paths = [each for path in paths for each in self.steps(*path, move, must_count=must_count)]
            for table, deeds in paths:
                if model.fits(table, stored):
                    return deeds
        return None

    def steps(self, table, deeds, move, *, must_count):
        step = model.after(table, move, self.before_last_change)
        if step:
            yield step[0], (*deeds, (move, step[1]))
        # Once the field has moved, a move that was made before then may be void.
        is_overtaken = any(deed in ("word", "reset") for _, deed in deeds)
        if not must_count and (not step or is_overtaken):
            yield table, deeds

    def diagnose(self, at, moves):
        before, stored = self.record.before(at), self.record.turns[at].stored
        detail = f"{_told(moves)} made {before[:6]} into {stored[:6]}"
        recent = [move for turn in self.record.turns[max(at - HINDSIGHT, 0) : at + 1] for move in turn.moves]

        def explains(changed):
            return self.explanation(before, changed, stored, trusts_rulings=False) is not None

        if any(explains([other for other in moves if other is not move]) for move in moves):
            self.report(LOST, at, detail, moves=1)
        elif any(explains([*moves, move]) for move in recent):
            self.report(TWICE, at, detail)
        elif lost := self.moves_since(stored, at):
            self.report(LOST, at, detail, moves=lost)
        else:
            self.report(UNEXPLAINED, at, detail)

    def moves_since(self, stored, at):
        """How many turns' moves have gone, if the table is back as it once was."""
        earlier = range(at, max(at - HINDSIGHT, 0) - 1, -1)
        first = next((each for each in earlier if self.record.before(each)[:6] == stored[:6]), at + 1)
        return sum(bool(turn.moves) for turn in self.record.turns[first : at + 1])

    def count(self, at, deeds):
        played, turn = self.verdict.played, self.record.turns[at]
        for move, deed in deeds:
            where = "by the robot" if move.sender == phrases.COMPUTER else _where(move)
            played.update([f"live: {deed} {where}"] * bool(deed))
            is_win_taken_back = deed == "taking back" and self.record.before(at).phase == OVER
            played.update(["live: a win taken back"] * is_win_taken_back)
            self.verdict.games[phrases.LIVE_GAME] += (deed == "win") - is_win_taken_back
        if len(turn.moves) > 1:
            played[f"live: race {' and '.join(sorted({_where(move) for move in turn.moves}))}"] += 1

    def check_pages(self, at, turn):
        self.verdict.pages += len(turn.screens)
        for link, (shown, right) in wrong_screens(self.record, at).items():
            kind, since = (
                LINK_OUTLIVED if right == GONE else WRONG_PAGE,
                link.turn if GONE in (shown, right) else None,
            )
            self.report(kind, at, f"{link.owner}'s page showed {shown}, not {right}", since)
        for answer in turn.answers:
            if answer.move and self.record.is_void(answer.link, at - 1):
                self.verdict.played["live: old link refused"] += answer.status == 410
                if answer.status == 200:
                    self.report(
                        LINK_OUTLIVED, at, f"{_told([answer.move])} got {answer.body}", answer.link.turn
                    )

    def check_result(self, won_in):
        """It answers the group's next message, or a later one if a fault met that."""
        turns = self.record.turns
        spoken = (at for at in range(won_in, len(turns)) if any(not move.link for move in turns[at].moves))
        first = next(spoken, None)
        what_next = next((turn.stored.phase for turn in turns[won_in:] if turn.stored.phase != OVER), OVER)
        # A win that is taken back is owed to nobody.
        if first is None or what_next == PLAYING:
            return
        # A name whose look-up failed is 名無し.
        results = tuple(f"優勝：{name}" for name in (turns[won_in].stored.winner, "名無し"))
        # What is typed in the winning turn may have come before the win, or after it.
        last = next(spoken, first) if first == won_in else first
        next_messages = {each.event_id for turn in turns[first : last + 1] for each in turn.typed}
        later = next((at for at in range(last + 1, len(turns)) if turns[at].stored.phase == PLAYING), None)
        told = {
            seen.answers
            for turn in turns[won_in:later]
            for seen in turn.seen
            if seen.reader is None and any(line.startswith(results) for line in seen.text.splitlines())
        }
        if next_messages & told or (told and next_messages & self.record.disturbed):
            self.verdict.played[
                f"live: result told {'at' if turns[first].stored.winner else 'after'} the end"
            ] += 1
        else:
            self.report(RESULT_UNTOLD, (later or len(turns)) - 1, f"won in turn {won_in}", won_in)

    def report(self, kind, at, detail, since=None, moves=0):
        rests_on = min(max(at - HINDSIGHT, 0), at if since is None else since), ()
        self.verdict.problems.append(Problem(kind, self.record.chat_id, at, detail, moves, rests_on=rests_on))


def _robots_moves(before, stored):
    """Nobody sends them, so they are read off the table."""
    robot = phrases.COMPUTER
    if robot not in before.hands or robot not in stored.hands:
        return []
    new = stored.chain[len(stored.chain) - max(stored.words_played - before.words_played, 0) :]
    words = [Move("", robot, each.reading, each.card) for each in new if each.player == robot]
    resets = len(stored.hands[robot]) - len(before.hands[robot]) + len(words)
    return [*words, *[Move("", robot, phrases.RESET)] * resets]


def _where(move):
    return "on a page" if move.link else "in the group"


def _told(moves):
    return [f"{move.sender} {_where(move)}: {move.text} {move.card}".strip() for move in moves]
