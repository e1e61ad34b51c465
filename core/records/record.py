"""A record belongs to one person, and names no group and nobody else."""

from functools import reduce

from msgspec import Struct, field
from msgspec.structs import replace

from core.game import Feat
from core.moves import PlayerId

# Far more games than can end while one result is still on its way.
RESULTS_KEPT_APART = 20


class Result(Struct, frozen=True, omit_defaults=True):
    """One person's part in one game. A later revision replaces it, as when a win is taken back."""

    id: str
    revision: int
    kind: str
    counts_as_game: bool = False
    won: bool = False
    feat: Feat = field(default_factory=Feat)


class Owed(Struct, frozen=True):
    """A result, kept with its chat until the player's record is known to have it."""

    player: PlayerId
    at: int
    result: Result


class Totals(Struct, frozen=True, omit_defaults=True):
    games: int = 0
    wins: int = 0
    # The word and its length in kana.
    longest: tuple[str, int] = ("", 0)
    bests: dict[str, int] = {}

    def plus(self, result: Result) -> "Totals":
        feat, bests = result.feat, self.bests
        if feat.score is not None and feat.score > bests.get(result.kind, -1):
            bests = bests | {result.kind: feat.score}
        longest = max(self.longest, (feat.word, feat.word_length), key=lambda each: each[1])
        return Totals(self.games + result.counts_as_game, self.wins + result.won, longest, bests)


class Record(Struct, frozen=True, omit_defaults=True):
    since: int
    earlier: Totals = field(default_factory=Totals)
    # Kept apart, so that a result which arrives again is recognised.
    recent: tuple[Result, ...] = ()
    last_day: int = 0
    run: int = 0
    best_run: int = 0
    days_solved: int = 0

    @property
    def totals(self) -> Totals:
        return reduce(Totals.plus, self.recent, self.earlier)

    def run_on(self, day: int) -> int:
        """Today's riddle may yet be solved, so a run that reached yesterday still stands."""
        return self.run if day - self.last_day <= 1 else 0

    def having(self, owed: Owed) -> "Record":
        """The same however often it is given the same result."""
        result = owed.result
        if (day := result.feat.day) is not None:
            return self._having_played(day, is_solved=result.feat.is_solved)
        if owed.at < self.since or any(
            each.id == result.id and each.revision > result.revision for each in self.recent
        ):
            return self
        results = tuple({each.id: each for each in (*self.recent, result)}.values())
        old, recent = results[:-RESULTS_KEPT_APART], results[-RESULTS_KEPT_APART:]
        return replace(self, earlier=reduce(Totals.plus, old, self.earlier), recent=recent)

    def _having_played(self, day: int, *, is_solved: bool) -> "Record":
        if day <= self.last_day:
            return self
        run = self.run_on(day) + 1 if is_solved else 0
        return replace(
            self,
            last_day=day,
            run=run,
            best_run=max(run, self.best_run),
            days_solved=self.days_solved + is_solved,
        )
