"""A record belongs to one person, and names no group and nobody else."""

from collections.abc import Callable, Iterable
from functools import reduce

from msgspec import Struct, field
from msgspec.structs import replace

from core.moves import DAY, LATEST_ARRIVAL, PlayerId, day_of, start_of
from core.notebook import fingerprint

# In days, counting today. Far longer than a table can owe a result, or take one back.
WEEK = 7
MAX_KEPT_APART = 500
ASKS_KEPT = 5
# What follows /戦績.
START_RECORD, STOP_RECORD = "はじめる", "やめる"


def game_id(opened_at: int) -> str:
    """Its players' results share it, and it names no chat."""
    return fingerprint(str(opened_at))


class Feat(Struct, frozen=True, omit_defaults=True):
    """What a player's record keeps of a finished game."""

    # From 0 up. The highest is kept, and shown with the view's `score_unit`.
    score: int | None = None
    word: str = ""
    word_length: int = 0
    # Of a daily game.
    day: int | None = None
    is_solved: bool = False
    clues_heard: int = 0
    # A fingerprint of the word's message, which may yet be unsent.
    said_in: str = ""


class Result(Struct, frozen=True, omit_defaults=True):
    """One person's part in one game. Only taking the game back revises it."""

    id: str
    revision: int
    kind: str
    counts_as_game: bool = False
    won: bool = False
    feat: Feat = field(default_factory=Feat)
    # Filled in by the record that receives it.
    at: int = 0
    # Empty in a result from before they were dated, whose `at` is only when that was noticed.
    game: str = ""

    def supersedes(self, known: "Result") -> bool:
        """A copy does not, so it cannot bring back a word that has been unsent since."""
        is_copy = (self.revision, self.counts_as_game) == (known.revision, known.counts_as_game)
        return self.revision >= known.revision and not is_copy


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
    longest_said_in: str = ""

    def plus(self, result: Result) -> "Totals":
        feat = result.feat
        totals = replace(self, games=self.games + result.counts_as_game, wins=self.wins + result.won)
        if feat.score is not None and feat.score > self.bests.get(result.kind, -1):
            totals = replace(totals, bests=self.bests | {result.kind: feat.score})
        if feat.word_length > self.longest[1]:
            totals = replace(totals, longest=(feat.word, feat.word_length), longest_said_in=feat.said_in)
        return totals


class Record(Struct, frozen=True, omit_defaults=True):
    # When it was asked for.
    since: int
    earlier: Totals = field(default_factory=Totals)
    # Kept apart, for the week's standings and so that a result which arrives again is recognised.
    recent: tuple[Result, ...] = ()
    last_day: int = 0
    run: int = 0
    best_run: int = 0
    days_solved: int = 0
    # The latest times at which its owner asked for a record while having this one.
    asked_again: tuple[int, ...] = ()
    # The time of the earliest result that it takes, if that is not `since`.
    counts_from: int = 0

    @classmethod
    def begun(cls, at: int, stopped_at: int) -> "Record":
        """It counts the whole day, and a game that ended just before that began."""
        return cls(at, counts_from=max(min(start_of(day_of(at)), at - LATEST_ARRIVAL), stopped_at + 1))

    @property
    def totals(self) -> Totals:
        return reduce(Totals.plus, self.recent, self.earlier)

    def run_on(self, day: int) -> int:
        """Today's riddle may yet be solved, so a run that reached yesterday still stands."""
        return self.run if day - self.last_day <= 1 else 0

    def games_of_the_week(self, day: int) -> dict[str, bool]:
        """Whether each was won."""
        return {
            each.game or each.id: each.won
            for each in self.recent
            if each.counts_as_game and day - day_of(each.at if each.game else self.since) < WEEK
        }

    def riddles_of_the_week(self, day: int) -> int:
        # A record from before they were kept apart knows only its run.
        solved = {*range(self.last_day - self.run + 1, self.last_day + 1)}
        solved |= {each.feat.day or 0 for each in self.recent if each.feat.is_solved}
        return sum(day - each < WEEK for each in solved)

    def riddle_on(self, day: int) -> Feat | None:
        return next((each.feat for each in self.recent if each.feat.day == day), None)

    def having_all(self, results: Iterable[Result]) -> "Record":
        return reduce(lambda record, each: record.having(each, each.at), results, self)

    def keeping(self, is_kept: Callable[[Result], bool]) -> "Record":
        """As if it had been given only these of its recent results."""
        recent = tuple(filter(is_kept, self.recent))
        bare = Record(self.since, recent=recent, asked_again=self.asked_again, counts_from=self.counts_from)
        return reduce(Record._having_played, (each.feat for each in recent), bare)

    def having(self, result: Result, at: int) -> "Record":
        """The same however often it is given the same result."""
        known = next((each for each in self.recent if each.id == result.id), None)
        if at < (self.counts_from or self.since) or (known and not result.supersedes(known)):
            return self
        dated = (replace(each, at=each.at or at) for each in (*self.recent, result))
        results = list({each.id: each for each in dated}.values())
        recent = {each.id: each for each in results[-MAX_KEPT_APART:] if at - each.at <= WEEK * DAY}
        earlier = reduce(Totals.plus, (each for each in results if each.id not in recent), self.earlier)
        return replace(self, earlier=earlier, recent=tuple(recent.values()))._having_played(result.feat)

    def without_word(self, said_in: str) -> "Record":
        """Its message was unsent. The game stands."""
        recent = tuple(
            replace(each, feat=replace(each.feat, word="", word_length=0, said_in=""))
            if each.feat.said_in == said_in
            else each
            for each in self.recent
        )
        earlier = self.earlier
        if earlier.longest_said_in == said_in:
            earlier = replace(earlier, longest=("", 0), longest_said_in="")
        return replace(self, earlier=earlier, recent=recent)

    def asked_for(self, at: int) -> "Record":
        times = tuple(sorted({*self.asked_again, at}))[-ASKS_KEPT:]
        return replace(self, asked_again=times) if at > self.since else self

    def stopped(self, at: int) -> "Record | None":
        """What would be here had the wish to stop not been overtaken by a later one to start."""
        if at < (self.counts_from or self.since):
            return self
        if not (later := [time for time in (self.since, *self.asked_again) if time > at]):
            return None
        return replace(Record.begun(later[0], at), asked_again=tuple(later[1:])).having_all(self.recent)

    def _having_played(self, feat: Feat) -> "Record":
        if feat.day is None or feat.day <= self.last_day:
            return self
        run = self.run_on(feat.day) + 1 if feat.is_solved else 0
        return replace(
            self,
            last_day=feat.day,
            run=run,
            best_run=max(run, self.best_run),
            days_solved=self.days_solved + feat.is_solved,
        )
