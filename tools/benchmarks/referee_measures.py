"""What the referee is scored on: the labelled rows behind each measure, and its target."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

CASES = Path(__file__).resolve().parents[2] / "tests" / "cases"
FILES = ("clues.tsv", "tony.tsv", "words.tsv", "guesses.tsv")
SETS = sorted(path.parent for path in CASES.glob(f"*/{FILES[0]}"))
KANJI = re.compile("[々一-鿿]")
SHORTEST_NONSENSE = 4  # Many strings of three kana are real, if rare, words.

Row = dict[str, str]


@dataclass(frozen=True)
class Method:
    """A way of ruling. A question that it has no means to answer is None."""

    name: str
    has_loanword: Callable[[str], bool] | None = None
    has_particle: Callable[[str], bool] | None = None
    takes_word: Callable[[str], bool] | None = None
    readings: Callable[[str], Sequence[str]] | None = None
    is_right: Callable[[str, str], bool] | None = None  # (text, topic)
    is_answer: Callable[[str, str], bool] | None = None  # (text, topic)


@dataclass(frozen=True)
class Measure:
    name: str
    target: float  # per cent
    counts_misses: bool = False  # then the target is a ceiling

    @property
    def goal(self) -> str:
        if self.target == 0:
            return "never"
        return f"{'≤' if self.counts_misses else '≥'} {self.target}%"

    def allows(self, score: "Score") -> bool:
        share = self.target if self.counts_misses else 100 - self.target
        return 100 * len(score.misses) <= share * score.total


PRECISION = Measure("Loanword in a clue: precision", 98.5)
RECALL = Measure("Loanword in a clue: recall", 98.5)
PARTICLES = Measure("Particle on Tony's card: right", 98.5)
NOUNS = Measure("Nouns and famous names taken", 98.5)
READINGS = Measure("Right reading offered (words with kanji)", 98.5)
NON_NOUNS = Measure("Verbs, adjectives, chat, nonsense taken", 1.5, counts_misses=True)
RIGHT_ANSWERS = Measure("Right answers recognised", 98.5)
WRONG_ANSWERS = Measure("Wrong answers accepted", 0, counts_misses=True)
SMALL_TALK = Measure("Small talk that costs an answer", 1.5, counts_misses=True)
MEASURES = (
    PRECISION,
    RECALL,
    PARTICLES,
    NOUNS,
    READINGS,
    NON_NOUNS,
    RIGHT_ANSWERS,
    WRONG_ANSWERS,
    SMALL_TALK,
)


@dataclass(frozen=True)
class Score:
    total: int
    misses: tuple[Row, ...]


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def score(method: Method, folder: Path) -> dict[Measure, Score]:
    """Score one set on every measure that the method can rule on."""
    clues, tony, words, guesses = (read_rows(folder / name) for name in FILES)
    nouns = _labelled(words, "noun", "proper")
    scores = {}
    if has_loanword := method.has_loanword:
        flagged = [row for row in clues if has_loanword(row["text"])]
        scores[PRECISION] = _check(flagged, lambda row: row["label"] == "foul")
        scores[RECALL] = _check(_labelled(clues, "foul"), lambda row: has_loanword(row["text"]))
    if has_particle := method.has_particle:
        scores[PARTICLES] = _check(tony, lambda row: has_particle(row["text"]) == (row["label"] == "foul"))
    if takes_word := method.takes_word:
        nonsense = [row for row in _labelled(words, "nonsense") if len(row["reading"]) >= SHORTEST_NONSENSE]
        others = _labelled(words, "not-noun") + nonsense
        scores[NOUNS] = _check(nouns, lambda row: takes_word(row["text"]))
        scores[NON_NOUNS] = _check(others, lambda row: not takes_word(row["text"]))
    if readings := method.readings:
        # A word in kana is its own reading, and would only flatter the score.
        with_kanji = [row for row in nouns if KANJI.search(row["text"])]
        scores[READINGS] = _check(with_kanji, lambda row: row["reading"] in readings(row["text"]))
    if is_right := method.is_right:
        right, wrong = _labelled(guesses, "correct"), _labelled(guesses, "wrong")
        scores[RIGHT_ANSWERS] = _check(right, lambda row: is_right(row["text"], row["topic"]))
        scores[WRONG_ANSWERS] = _check(wrong, lambda row: not is_right(row["text"], row["topic"]))
    if is_answer := method.is_answer:
        talk = _labelled(guesses, "chat")
        scores[SMALL_TALK] = _check(talk, lambda row: not is_answer(row["text"], row["topic"]))
    return scores


def _labelled(rows: Iterable[Row], *labels: str) -> list[Row]:
    return [row for row in rows if row["label"] in labels]


def _check(rows: Sequence[Row], ruled_well: Callable[[Row], bool]) -> Score:
    return Score(len(rows), tuple(row for row in rows if not ruled_well(row)))
