"""Reads the word lists in data/: items are separated by spaces, and # starts a comment."""

from functools import cache
from importlib.resources import files

from core.japanese.kana import fold, normalize


@cache
def read_sections(name: str) -> dict[str, list[str]]:
    return parse_sections((files("core.japanese") / "data" / name).read_text(encoding="utf-8"))


def parse_sections(text: str) -> dict[str, list[str]]:
    """The items under each [heading]. Those before the first heading are under ""."""
    sections: dict[str, list[str]] = {}
    heading = ""
    for line in text.splitlines():
        content = normalize(line).partition("#")[0].strip()
        if content.startswith("["):
            heading = content.strip("[]")
        elif content:
            sections.setdefault(heading, []).extend(content.split())
    return sections


def read_items(name: str) -> list[str]:
    return [item for items in read_sections(name).values() for item in items]


def spelling_and_readings(item: str) -> tuple[str, list[str]]:
    """An item is `spelling/reading/reading`, or a spelling in kana alone."""
    spelling, *readings = item.split("/")
    return spelling, readings or [spelling]


@cache
def listed(file: str, *sections: str) -> frozenset[str]:
    """The words of these sections, folded."""
    return frozenset(fold(word) for section in sections for word in read_sections(f"{file}.txt")[section])


@cache
def rows(file: str, section: str) -> list[list[str]]:
    """A section whose items are words joined by slashes."""
    return [item.split("/") for item in read_sections(f"{file}.txt")[section]]
