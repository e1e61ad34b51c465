"""The words that the bot itself says, in hints and as an opponent: everyday, and fit for a family chat."""

from dataclasses import dataclass
from functools import cache, lru_cache

from core.japanese.dictionary import query
from core.japanese.kana import first_kana, fold, normalize
from core.japanese.word_lists import read_sections, spelling_and_readings


@dataclass(frozen=True, slots=True)
class EverydayWord:
    text: str  # in its usual spelling
    reading: str
    level: int  # 1: a child knows it; 2: everyday; 3: any adult knows it


@lru_cache(maxsize=64)
def everyday_words(first: str) -> tuple[EverydayWord, ...]:
    """The words that start on a card, easiest first. Each has three kana or more, and none ends in ん."""
    sql = "SELECT spelling, reading, level FROM everyday WHERE first = ? ORDER BY level, reading, spelling"
    from_index = [EverydayWord(*row) for row in query(sql, normalize(first))]
    by_reading: dict[str, EverydayWord] = {}
    for word in _listed().get(first, []) + from_index:
        by_reading.setdefault(word.reading, word)
    return tuple(sorted(by_reading.values(), key=lambda word: word.level))


@cache
def _listed() -> dict[str, list[EverydayWord]]:
    by_first: dict[str, list[EverydayWord]] = {}
    for heading, items in read_sections("vocabulary.txt").items():
        for spelling, [kana] in map(spelling_and_readings, items):
            word = EverydayWord(spelling, fold(kana), level=int(heading.removeprefix("level ")))
            by_first.setdefault(first_kana(word.reading), []).append(word)
    return by_first
