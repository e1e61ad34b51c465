"""Readings for text that the dictionary lacks: guessed, or from our own lists."""

import marshal
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

import pykakasi
from pykakasi.kanji import Kanwa

from core.japanese.kana import fold, is_kana, normalize
from core.japanese.tagger import tokenize
from core.japanese.word_lists import read_sections, spelling_and_readings

# pykakasi repeats the previous word at an emoji: 猫🐱 comes out as ねこねこ.
_SYMBOLS = re.compile(r"[\W_]")
_KANJI = re.compile("[一-鿿々]")
_LONGEST = 40  # nothing longer is a word
# pykakasi takes up to a millisecond over each kanji, so it gets short words only.
_MOST_KANJI, _MOST_LETTERS = 4, 10


def guess_readings(text: str, one_will_do: bool = False) -> tuple[str, ...]:
    """The analyser's reading and pykakasi's, in hiragana. There is none if part of the text has none."""
    letters = _SYMBOLS.sub("", normalize(text))
    if is_kana(letters):
        return (fold(letters),)
    if not 0 < len(letters) <= _LONGEST:
        return ()
    first = analyser_reading(letters)
    guesses = (first,) if one_will_do and is_kana(first) else (first, _kakasi_reading(letters))
    return unique(filter(is_kana, guesses))


def analyser_reading(text: str) -> str:
    return "".join(fold(t.surface) if is_kana(t.surface) else t.reading or t.surface for t in tokenize(text))


def unique(readings: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(readings))


@cache
def listed_readings(file: str) -> dict[str, dict[str, tuple[str, ...]]]:
    """One of our lists, by section, and then by spelling or reading."""
    sections: dict[str, dict[str, tuple[str, ...]]] = {}
    for heading, items in read_sections(file).items():
        for spelling, kanas in map(spelling_and_readings, items):
            keys = tuple(map(fold, kanas))
            sections.setdefault(heading, {}).update({key: (key,) for key in keys} | {fold(spelling): keys})
    return sections


@lru_cache(maxsize=16)
def _kakasi_reading(text: str) -> str:
    if not 0 < len(_KANJI.findall(text)) <= _MOST_KANJI or len(text) > _MOST_LETTERS:
        return ""
    pieces = _kakasi().convert(text)
    # It drops kanji that it does not know (𩸽), and can read a kana twice (目玉焼き as めだまやきき).
    is_whole = "".join(piece["orig"] for piece in pieces) == text and all(piece["hira"] for piece in pieces)
    return "".join(piece["hira"] for piece in pieces) if is_whole else ""


@cache
def _kakasi() -> Any:
    """Its words are kept packed by their first kanji until asked for: 11 MB in place of 100."""
    shared = vars(Kanwa())  # type: ignore[no-untyped-call]
    # New keys, since the old ones are strewn through the memory that is to be given back.
    packed = {chr(code): marshal.dumps(words) for code, words in shared["_jisyo_table"].items()}
    unpack = lru_cache(64)(lambda code, _: marshal.loads(packed[chr(code)]) if chr(code) in packed else None)
    shared["_jisyo_table"] = SimpleNamespace(get=unpack)  # every Kanwa shares this table
    return pykakasi.kakasi()  # type: ignore[no-untyped-call]
