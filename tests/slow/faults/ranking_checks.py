"""順位 shows today's wins, and the week's figures of the record holders who have been here today."""

from collections import Counter
from dataclasses import dataclass
from functools import reduce
from itertools import permutations, product

from tests.slow.faults import phrases
from tests.slow.faults.model.days import DAY, day_of, start_of
from tests.slow.faults.model.presence import Presence
from tests.slow.faults.model.season import start_of_the_week
from tests.slow.faults.model.state import MINUTE, Lobby, Stopped
from tests.slow.faults.rankings import PAIRS, RIDDLES, TODAY, WEEK, read_rankings
from tests.slow.faults.record import Problem

WRONG = {line: f"順位 wrong: {line}" for line in (TODAY, WEEK, RIDDLES, PAIRS)}
# A question whose reply failed is answered again within this time.
QUESTION_KEPT = 31 * MINUTE


@dataclass(frozen=True)
class _Line:
    """What one line may show. Its counts are by (player,) or by (winner, loser)."""

    least: Counter
    most: Counter
    surely_listed: frozenset
    maybe_listed: frozenset

    def __or__(self, other):
        return _Line(
            self.least & other.least,
            self.most | other.most,
            self.surely_listed & other.surely_listed,
            self.maybe_listed | other.maybe_listed,
        )

    def allows(self, entries):
        due = {frozenset(names) for names in +self.least if self.surely_listed.issuperset(names)}
        for reading in product(*map(self._readings, entries)):
            if len(set(reading)) == len(reading) and due <= set(reading):
                totals = [sum(entry.counts) for entry in entries]
                return totals == sorted(totals, reverse=True)
        return False

    def _readings(self, entry):
        """Whom it could rightly be about. A name that could not be looked up is known only by its figure."""
        return {
            frozenset(names)
            for names in permutations(self.maybe_listed, len(entry.names))
            if all(
                shown == name or phrases.is_no_name(shown)
                for shown, name in zip(entry.names, names, strict=True)
            )
            and all(
                self.least[each] <= count <= self.most[each]
                for each, count in zip((names, names[::-1]), entry.counts, strict=False)
            )
        }


class RankingChecks:
    def __init__(self, record, verdict, season):
        self.record, self.verdict, self.season = record, verdict, season
        self.here = Presence(0)
        # By turn: what each line may show at its end.
        self.lines = []
        self.turn_of = {}
        # The turns in which 順位 was asked, a record was started or stopped, and someone left the group.
        self.questions, self.wishes, self.departures = [], [], []
        self.is_in_a_lobby = self.has_closed_a_lobby = False
        self._rested_on = None

    def follow(self, at, turn, states, dethroned):
        """After the season has taken the turn in. `dethroned` are those whose win stands taken back."""
        if (day := day_of(turn.clock)) != self.here.day:
            self.here, self.departures = Presence(day), []
        self.here.follow(at, turn, states, self.season.wins_today(day, surely=False))
        for typed in turn.typed:
            self._hear(at, typed)
        is_stopped = all(isinstance(state.board, Stopped) for state in states)
        self.has_closed_a_lobby = is_stopped and (self.is_in_a_lobby or self.has_closed_a_lobby)
        self.is_in_a_lobby = all(isinstance(state.board, Lobby) for state in states)
        self.lines.append(self._lines_now())
        for seen in turn.seen:
            for shown in read_rankings(seen.text):
                since = self._first_turn_of(seen)
                self._check(at, since, shown)
                self.verdict.played.update(self._deeds(shown, dethroned, is_late=since < at))

    def _hear(self, at, typed):
        self.turn_of[typed.event_id] = at
        if typed.text == phrases.RANKING:
            self.questions.append(at)
        elif typed.text in (phrases.START_RECORD, phrases.STOP_RECORD, phrases.BLOCKS):
            self.wishes.append(at)
        elif typed.text == phrases.LEAVES_THE_GROUP:
            self.departures.append(at)

    def _lines_now(self):
        season, here, day = self.season, self.here, self.here.day
        holders = season.counts_from.keys()
        listed = frozenset(here.surely & holders), frozenset(here.maybe & holders)
        # Most turns change none of this.
        facts = (day, listed, len(season.turns_since(0)), len(self.wishes), len(self.departures))
        if facts == self._rested_on:
            return self.lines[-1]
        self._rested_on = facts
        everyone, riddles = (
            frozenset((*self.record.players, phrases.COMPUTER)),
            season.riddles_of_the_week(day),
        )

        def bounds(figures):
            return figures(day, surely=True), figures(day, surely=False)

        return {
            TODAY: _Line(*bounds(season.wins_today), everyone, everyone),
            WEEK: _Line(*bounds(season.wins_of_the_week), *listed),
            RIDDLES: _Line(riddles, riddles, *listed),
            PAIRS: _Line(*bounds(season.wins_over), *listed),
        }

    def _first_turn_of(self, seen):
        """An answer that is slow, or given again, is about some time since its question."""
        turns, at = self.record.turns, self.turn_of.get(seen.answers, len(self.lines) - 1)
        if seen.text.startswith(phrases.AGAIN):
            # As plain text it does not say which.
            recent = (each for each in self.questions if turns[at].clock - turns[each].clock < QUESTION_KEPT)
            at = min([at, *recent])
        # A move that was held back may have come on either side of it.
        return at - any(typed.text not in phrases.NO_MOVES for typed in turns[at].typed)

    def _check(self, at, since, shown):
        for line, entries in shown.items():
            allowed = reduce(_Line.__or__, (lines[line] for lines in self.lines[since:]))
            if not allowed.allows(entries):
                day, players = self.here.day, self.record.players
                if line == TODAY:
                    turns, players = self.season.turns_since(start_of(day)) + self.departures, ()
                else:
                    turns = self.season.turns_since(start_of_the_week(day)) + self.wishes + self.here.turns
                detail = f"showed {entries}, not {allowed}"
                facts = {"rests_on": (since, players), "stored_in": tuple(turns)}
                self.verdict.problems.append(Problem(WRONG[line], self.record.chat_id, at, detail, **facts))

    def _deeds(self, shown, dethroned, *, is_late):
        if is_late:
            return ["順位", "順位: answered later"]
        season, day, week = self.season, self.here.day, self.lines[-1][WEEK]

        def wins_since(time):
            return sum(season.recorded(name, "wins", surely=True, since=time) for name in week.surely_listed)

        oldest, fallen_out = start_of_the_week(day), start_of_the_week(day) - DAY
        todays = [game for game in season.games if game.earliest >= start_of(day) and not game.is_elsewhere]
        deeds = {
            **shown,
            "after a win was taken back": dethroned,
            "after a lobby was closed": self.has_closed_a_lobby and shown[TODAY],
            "after a winner left the group": any(
                game.sure[name, "wins"] for game in todays for name in game.departed
            ),
            "with a win from another group": any(
                game.is_elsewhere
                and game.results_since(max(oldest, season.counts_from[name]), surely=True)[name, "wins"]
                for game in season.games
                for name in week.surely_listed
            ),
            "with a win of an earlier day": wins_since(oldest) > wins_since(start_of(day)),
            "with a win on its last day": wins_since(oldest) > wins_since(oldest + DAY),
            "with a win just out of the week": wins_since(fallen_out) > wins_since(oldest),
            "with a riddle out of the week": any(
                riddle.is_solved and start_of(solved_on) < oldest
                for name in week.surely_listed
                for solved_on, riddle in season.recorded_riddles(name).items()
            ),
            "without a winner who is not here": any(name not in week.maybe_listed for (name,) in +week.least),
        }
        return ["順位", *(f"順位: {deed}" for deed, was_done in deeds.items() if was_done)]
