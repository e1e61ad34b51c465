"""Reads the word lists behind Bob Jiten's rulings: words apart by spaces, and # for a comment line."""

from functools import cache
from importlib.resources import files

from core.japanese.kana import fold


def rows(name: str) -> list[list[str]]:
    lines = (
        (files("core.japanese") / "data" / "clues" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    )
    return [line.split() for line in lines if line.strip() and not line.startswith("#")]


@cache
def folded_words(name: str) -> frozenset[str]:
    return frozenset(fold(word) for row in rows(name) for word in row)
