"""When Bob explains: three clues, each more telling than the last, and one answer to each."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from core.japanese.guesses import Guess, Verdict, spelling_key
from core.moves import Said
from core.news import Note
from core.notebook import fingerprint
from core.topics.built_in import read_rows

from . import data

CLUES = 3


@cache
def bobs_clues() -> Mapping[str, tuple[str, ...]]:
    """By topic word."""
    rows = read_rows(files(data) / "clues.tsv")
    return {row["word"]: (row["first"], row["second"], row["third"]) for row in rows}


class Ladder(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # Stored whole, so that a game outlives a change to Bob's list.
    clues: tuple[str, ...]
    clue_at: int
    shown: int = 1
    # Fingerprints of the wrong answers so far.
    tried: tuple[str, ...] = ()

    @property
    def is_at_last_clue(self) -> bool:
        return self.shown == CLUES

    def climbed(self, now: int) -> Self:
        return replace(self, shown=self.shown + 1, clue_at=now)

    def ignores(self, wrong: Guess, said: Said) -> bool:
        """Talk costs nothing, and neither does an answer typed before the latest clue was shown."""
        return wrong.verdict is Verdict.CHAT or said.typed_at < self.clue_at

    def having_tried(self, guess: Guess) -> Self | None:
        """None if that has been tried already."""
        mark = fingerprint(spelling_key(guess.word), size=3)
        return None if mark in self.tried else replace(self, tried=(*self.tried, mark))

    def so_far(self) -> Self:
        return replace(self, clues=self.clues[: self.shown])


class LadderNote(Note):
    NEARLY = "おしい！とても近いよ。もう一度どうぞ"
