"""The words that the bot itself says, in hints and as an opponent: everyday, and fit for a family chat."""

from dataclasses import dataclass
from functools import cache

from core.japanese.kana import first_kana, fold
from core.japanese.word_lists import read_sections, spelling_and_readings


@dataclass(frozen=True)
class EverydayWord:
    text: str  # in its usual spelling
    reading: str
    level: int  # 1: a child knows it; 2: everyday; 3: any adult knows it


def everyday_words(first: str) -> tuple[EverydayWord, ...]:
    """The words that start on a card, easiest first. Each has three kana or more, and none ends in ん."""
    return _by_first_kana().get(first, ())


@cache
def _by_first_kana() -> dict[str, tuple[EverydayWord, ...]]:
    groups: dict[str, list[EverydayWord]] = {}
    for heading, items in read_sections("vocabulary.txt").items():
        for spelling, [kana] in map(spelling_and_readings, items):
            word = EverydayWord(spelling, fold(kana), level=int(heading.removeprefix("level ")))
            groups.setdefault(first_kana(word.reading), []).append(word)
    return {first: tuple(words) for first, words in groups.items()}
