"""Readings for text that the dictionary lacks."""

import re
from functools import cache
from typing import Any

import pykakasi

from core.japanese.kana import fold, is_kana, normalize
from core.japanese.tagger import tokenize

# pykakasi repeats the previous word at an emoji: 猫🐱 comes out as ねこねこ.
_SYMBOLS = re.compile(r"[\W_]")
_KANJI = re.compile("[一-鿿々]")
# pykakasi is slow on long text, and nothing this long is a word.
_LONGEST = 40


def guess_readings(text: str, one_will_do: bool = False) -> tuple[str, ...]:
    """The analyser's reading and pykakasi's, in hiragana. There is none if part of the text has none."""
    letters = _SYMBOLS.sub("", normalize(text))
    if is_kana(letters):
        return (fold(letters),)
    if not letters or len(letters) > _LONGEST:
        return ()
    first = analyser_reading(letters)
    guesses = (first,) if one_will_do and is_kana(first) else (first, _kakasi_reading(letters))
    return tuple(dict.fromkeys(guess for guess in guesses if is_kana(guess)))


def analyser_reading(text: str) -> str:
    return "".join(fold(t.surface) if is_kana(t.surface) else t.reading or t.surface for t in tokenize(text))


def _kakasi_reading(text: str) -> str:
    if not _KANJI.search(text):
        return ""
    pieces = _kakasi().convert(text)
    # It drops kanji that it does not know (𩸽), and can read a kana twice (目玉焼き as めだまやきき).
    if "".join(piece["orig"] for piece in pieces) != text or not all(piece["hira"] for piece in pieces):
        return ""
    return "".join(piece["hira"] for piece in pieces)


@cache
def _kakasi() -> Any:
    return pykakasi.kakasi()  # type: ignore[no-untyped-call]
