"""A chat's finished games with their dates, its players' riddles, and which of these each record counts.

A race can leave a game's seats open, and midnight its date. So each figure has a least and a most.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import permutations

from tests.slow.faults.model.days import day_of, start_of
from tests.slow.faults.model.state import MINUTE

DAYS = 7
# A record that is asked for just after midnight still counts the game that offered it.
JUST_BEFORE = 20 * MINUTE


@dataclass
class Game:
    # As (player, "games" or "wins"). Both are empty unless it has ended.
    sure: Counter = field(default_factory=Counter)
    possible: Counter = field(default_factory=Counter)
    # It ended between these times.
    earliest: int = 0
    latest: int = 0
    # The turns in which it ended, or its end was taken back.
    turns: list[int] = field(default_factory=list)
    # Whoever leaves the group takes the day's wins with them.
    departed: set[str] = field(default_factory=set)
    is_elsewhere: bool = False

    def results_since(self, time, *, surely):
        if surely:
            return self.sure if self.earliest >= time else Counter()
        return self.possible if self.latest >= time else Counter()


class Season:
    def __init__(self):
        self.games = [Game()]
        # By player, as {day: (when it was over, in which turn, the riddle)}.
        self.riddles = defaultdict(dict)
        # For each who keeps a record, the earliest time that it counts.
        self.counts_from = {}
        self.stopped_at = {}

    def note_results(self, at, sure, possible, *, last_move_at, now):
        game = self.games[-1]
        if (sure, possible) != (game.sure, game.possible):
            game.earliest = game.earliest if game.possible else last_move_at
            game.sure, game.possible, game.latest = sure, possible, now
            game.turns.append(at)

    def add_from_elsewhere(self, at, game):
        self.games.insert(-1, replace(game, turns=[at], departed=set(), is_elsewhere=True))

    def leave_the_group(self, name):
        for game in self.games:
            if game.possible:
                game.departed.add(name)

    def start_record(self, name, time):
        earliest = min(start_of(day_of(time)), time - JUST_BEFORE)
        self.counts_from[name] = max(earliest, self.stopped_at.get(name, 0) + 1)

    def stop_record(self, name, time):
        self.counts_from.pop(name, None)
        self.stopped_at[name] = time

    def recorded(self, name, which, *, surely, since=0):
        since = max(since, self.counts_from[name])
        return sum(game.results_since(since, surely=surely)[name, which] for game in self.games)

    def recorded_riddles(self, name):
        riddles = self.riddles[name].items()
        return {day: riddle for day, (time, _, riddle) in riddles if time >= self.counts_from[name]}

    def turns_since(self, time):
        """Those that brought a result, or took one back."""
        turns = [at for game in self.games if game.latest >= time for at in game.turns]
        return turns + [at for each in self.riddles.values() for over, at, _ in each.values() if over >= time]

    def wins_today(self, day, *, surely):
        return Counter(
            (name,)
            for game in self.games
            for name, which in game.results_since(start_of(day), surely=surely)
            if which == "wins" and name not in game.departed and not game.is_elsewhere
        )

    def wins_of_the_week(self, day, *, surely):
        since = start_of_the_week(day)
        return Counter(
            {(name,): self.recorded(name, "wins", surely=surely, since=since) for name in self.counts_from}
        )

    def riddles_of_the_week(self, day):
        return Counter(
            (name,)
            for name in self.counts_from
            for solved_on, riddle in self.recorded_riddles(name).items()
            if riddle.is_solved and day - solved_on < DAYS
        )

    def wins_over(self, day, *, surely):
        """By (winner, loser), of the week's games that both records count."""
        wins = Counter()
        for winner, loser in permutations(self.counts_from, 2):
            since = max(start_of_the_week(day), self.counts_from[winner], self.counts_from[loser])
            for game in self.games:
                results = game.results_since(since, surely=surely)
                has_lost = (
                    results[loser, "games"] and not (game.possible if surely else game.sure)[loser, "wins"]
                )
                wins[winner, loser] += bool(results[winner, "wins"] and has_lost)
        return wins


def start_of_the_week(day):
    return start_of(day - DAYS + 1)
