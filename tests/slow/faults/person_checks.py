"""What is kept for a person, and not at a table: their go at the day's riddle, and their record."""

from collections import Counter, defaultdict
from functools import reduce
from operator import and_, or_

from tests.slow.faults import phrases
from tests.slow.faults.boards import Won, answers_record, read_marks, read_record, read_topics
from tests.slow.faults.model.days import Riddle, day_of, run_of_days
from tests.slow.faults.model.season import Game
from tests.slow.faults.ranking_checks import RankingChecks
from tests.slow.faults.record import Problem
from tests.slow.faults.topic_checks import LEAKED, gives_away

RIDDLE, RUN = "riddle misreported", "run of days wrong"
UNRECORDED, RECORDED_TWICE = "result not recorded", "result recorded twice"
UNDROPPED, UNANSWERED = "dropped record kept", "question never answered"


class PersonChecks:
    """Each of these messages has a turn to itself, so there is only one order to follow."""

    def __init__(self, record, verdict, season):
        self.record, self.verdict, self.season = record, verdict, season
        self.rankings = RankingChecks(record, verdict, season)
        self.last_move_at = 0
        self.riddles = defaultdict(dict)
        # By day: its first turn, and who has asked in the group.
        self.dawn, self.askers = {}, defaultdict(set)
        # Games and wins, as (player, which): in the games before this one, and in this one.
        self.totals, self.latest = Counter(), Counter()
        # What may come on top. A result does not show the seats, which a race may have left open.
        self.open_totals, self.open_latest = Counter(), Counter()
        # For each who keeps a record, the turn in which it was last known.
        self.known_in = {}
        # The turn in which each last dropped one.
        self.stopped_in = {}
        # Each 戦績 that has had no answer yet, by its event: its turn, and who asked.
        self.waiting = {}
        # Those whose win has been taken back, in a game that has not ended again.
        self.dethroned = set()

    def run(self, states_after, visits):
        """`visits` has the games that were played in another group, by the turn that followed."""
        for at, (turn, states) in enumerate(zip(self.record.turns, states_after, strict=True)):
            for game in visits.get(at, ()):
                self.season.add_from_elsewhere(at, game)
                self.totals.update(game.sure)
                self.open_totals.update(game.possible - game.sure)
            for typed in turn.typed:
                self.hear(at, typed, [seen for seen in turn.seen if seen.answers == typed.event_id])
            for seen in turn.seen:
                if seen.answers in self.waiting and answers_record(seen.text):
                    asked_in, name = self.waiting.pop(seen.answers)
                    self.verdict.played.update(["record read: answered later"] * (asked_in < at))
                    self.check_record(at, name, day_of(turn.clock), read_record(seen.text))
            if states:
                self.note_results(at, turn, states)
            self.rankings.follow(at, turn, states, self.dethroned)
        for asked_in, name in self.waiting.values():
            self.report(UNANSWERED, asked_in + 1, f"{name}'s 戦績", asked_in, [name])

    def note_results(self, at, turn, states):
        results = [_results(state) for state in states]
        sure, possible = reduce(and_, results), reduce(or_, results)
        lost = {name for name, which in self.latest - sure if which == "wins"}
        self.latest, self.open_latest = sure, possible - sure
        self.dethroned = set() if sure else self.dethroned | lost
        # The end of a tie-break is known only once it is shown.
        moves = (each for each in turn.typed if each.text not in (*phrases.NO_MOVES, phrases.STATUS))
        self.last_move_at = min((each.timestamp for each in moves), default=self.last_move_at)
        self.season.note_results(at, sure, possible, last_move_at=self.last_move_at, now=turn.clock)

    def hear(self, at, typed, reply):
        name, day = typed.sender, day_of(typed.timestamp)
        self.dawn.setdefault(day, at)
        if typed.text in phrases.GAMES:
            self.totals.update(self.latest)
            self.open_totals, self.open_latest = self.open_totals + self.open_latest, Counter()
            self.latest, self.dethroned = Counter(), set()
            self.season.games.append(Game())
        elif typed.text == phrases.LEAVES_THE_GROUP:
            self.askers[day].discard(name)
            self.season.leave_the_group(name)
        elif typed.text == phrases.START_RECORD:
            self.start_record(at, name, typed.timestamp)
        elif typed.text in (phrases.STOP_RECORD, phrases.BLOCKS):
            self.drop_record(at, name, typed.timestamp)
            self.verdict.played[f"record dropped: {typed.text}"] += 1
        elif typed.text == phrases.RECORD:
            self.waiting[typed.event_id] = at, name
        elif typed.text == phrases.TODAY and not typed.is_private:
            self.askers[day].add(name)
            if reply:
                self.check_standings(at, day, reply)
        elif typed.is_private and typed.text not in (phrases.TOPIC, phrases.NUDGE):
            riddle = self.riddles[name].setdefault(day, Riddle(self.record.riddles[day]))
            riddle.hear(typed.text)
            if riddle.mark:
                self.season.riddles[name][day] = typed.timestamp, at, riddle
                self.verdict.played["riddle missed" if "×" in riddle.mark else "riddle solved"] += 1
            if reply and (riddle.word in read_topics(_text(reply))) != bool(riddle.mark):
                self.report(RIDDLE, at, f"{name}'s {riddle} got {_text(reply)}", self.dawn[day], [name])

    def start_record(self, at, name, time):
        season = self.season
        if name in self.known_in:
            return
        season.start_record(name, time)
        self.known_in[name] = min([at, *season.turns_since(season.counts_from[name])])
        for which in ("games", "wins"):
            least, most = (season.recorded(name, which, surely=surely) for surely in (True, False))
            self.totals[name, which] = least - self.latest[name, which]
            self.open_totals[name, which] = max(most - least - self.open_latest[name, which], 0)
        played = [game for game in season.games if game.sure[name, "games"]]
        left_out = {day_of(game.latest) for game in played if game.latest < season.counts_from[name]}
        deeds = {
            "after a game": season.recorded(name, "games", surely=True),
            "after a win": season.recorded(name, "wins", surely=True),
            "after a riddle": season.recorded_riddles(name),
            "after a game and a stop": day_of(time) in left_out,
            "days after a game": left_out - {day_of(time)} and name not in self.stopped_in,
        }
        self.verdict.played.update(f"record started: {deed}" for deed, was_done in deeds.items() if was_done)

    def drop_record(self, at, name, time):
        """As of when it was typed, however late it arrives."""
        self.known_in.pop(name, None)
        self.stopped_in[name] = at
        self.season.stop_record(name, time)

    def check_standings(self, at, day, reply):
        if any(gives_away(seen, self.record.riddles[day]) for seen in reply):
            self.report(LEAKED, at, "today's answer was shown in the group", at, [])
        riddles = ((name, self.riddles[name].get(day)) for name in self.askers[day])
        right = {name: riddle.mark for name, riddle in riddles if riddle and riddle.mark}
        shown = read_marks(_text(reply))
        # A name that could not be looked up is known only by its mark.
        named = {(name, mark) for name, mark in shown if name in self.record.players}
        if not named <= right.items() or sorted(mark for _, mark in shown) != sorted(right.values()):
            self.report(RIDDLE, at, f"showed {shown}, not {right}", self.dawn[day], self.askers[day])
        self.verdict.played["standings read"] += bool(right)

    def check_record(self, at, name, day, shown):
        """A mismatch is reported once: the count goes on from what was shown."""
        since = self.known_in.pop(name, None)
        if shown is None or since is None:
            if shown or since is not None:
                kind, rests_on = (UNDROPPED, self.stopped_in.get(name)) if shown else (UNRECORDED, since)
                self.report(kind, at, f"{name} began in turn {since}, and has {shown}", rests_on, [name])
            return
        self.known_in[name] = at
        for which, count in (("games", shown.games), ("wins", shown.wins)):
            right = self.totals[name, which] + self.latest[name, which]
            self.totals[name, which] += count - right
            most = right + self.open_totals.pop((name, which), 0) + self.open_latest[name, which]
            if count < right:
                self.report(UNRECORDED, at, f"{name} has {count} {which}, not {right}", since, [name])
            elif count > most:
                # A failover of their own shard can only do this by losing their wish to stop.
                people = [name] if self.stopped_in.get(name, -9) >= since - 2 else []
                self.report(RECORDED_TWICE, at, f"{name} has {count} {which}, not {right}", since, people)
        if shown.run != (right := run_of_days(self.season.recorded_riddles(name), day)):
            self.report(RUN, at, f"{name} has {shown.run} days, not {right}", 0, [name])
        deeds = {
            "record read": True,
            "record read: with wins": shown.wins,
            "record read: with a run": shown.run > 1,
            "record read: with a win taken back": name in self.dethroned,
        }
        self.verdict.played.update(deed for deed, was_done in deeds.items() if was_done)

    def report(self, kind, at, detail, since, people):
        problem = Problem(kind, self.record.chat_id, at, detail, rests_on=(since or 0, tuple(people)))
        self.verdict.problems.append(problem)


def _results(state):
    """A game counts if it was played to its end, and a win if it was over someone."""
    board = state.board
    if not isinstance(board, Won):
        return Counter()
    games = Counter((name, "games") for name in (board.names if board.scores else state.finishers))
    return games + Counter((name, "wins") for name in board.winners)


def _text(reply):
    return "\n".join(seen.text for seen in reply)
