"""The sections of our own word lists, as the rulings on clues and answers need them."""

from functools import cache

from core.japanese.kana import fold
from core.japanese.word_lists import read_sections

_sections = cache(read_sections)


@cache
def listed(file: str, *sections: str) -> frozenset[str]:
    """The words of these sections, folded."""
    return frozenset(fold(word) for section in sections for word in _sections(f"{file}.txt")[section])


@cache
def rows(file: str, section: str) -> list[list[str]]:
    """A section whose items are words joined by slashes."""
    return [item.split("/") for item in _sections(f"{file}.txt")[section]]
