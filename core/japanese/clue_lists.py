"""The word lists behind Bob Jiten's rulings, in data/clues/."""

from functools import cache

from core.japanese.kana import fold
from core.japanese.word_lists import read_items


def rows(name: str) -> list[list[str]]:
    """A list whose items are words joined by slashes."""
    return [item.split("/") for item in read_items(f"clues/{name}.txt")]


@cache
def folded_words(name: str) -> frozenset[str]:
    return frozenset(map(fold, read_items(f"clues/{name}.txt")))
