"""Readings for text that the dictionary lacks."""

import marshal
import re
from functools import cache, lru_cache
from typing import Any

import pykakasi
from pykakasi.kanji import Kanwa

from core.japanese.kana import fold, is_kana, normalize
from core.japanese.tagger import tokenize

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
    if not letters or len(letters) > _LONGEST:
        return ()
    first = analyser_reading(letters)
    guesses = (first,) if one_will_do and is_kana(first) else (first, _kakasi_reading(letters))
    return tuple(dict.fromkeys(guess for guess in guesses if is_kana(guess)))


def analyser_reading(text: str) -> str:
    return "".join(fold(t.surface) if is_kana(t.surface) else t.reading or t.surface for t in tokenize(text))


@lru_cache(maxsize=16)
def _kakasi_reading(text: str) -> str:
    if not 0 < len(_KANJI.findall(text)) <= _MOST_KANJI or len(text) > _MOST_LETTERS:
        return ""
    pieces = _kakasi().convert(text)
    # It drops kanji that it does not know (𩸽), and can read a kana twice (目玉焼き as めだまやきき).
    if "".join(piece["orig"] for piece in pieces) != text or not all(piece["hira"] for piece in pieces):
        return ""
    return "".join(piece["hira"] for piece in pieces)


class _PackedWords:
    """pykakasi's words by their first kanji, unpacked when asked for: 11 MB in place of 100."""

    def __init__(self, words: dict[int, Any]) -> None:
        # New keys, since the old ones are strewn through the memory that is to be given back.
        self._packed = {chr(code): marshal.dumps(each) for code, each in words.items()}
        self._unpack = lru_cache(maxsize=64)(marshal.loads)

    def get(self, code: int, default: Any) -> Any:
        packed = self._packed.get(chr(code))
        return self._unpack(packed) if packed else default


@cache
def _kakasi() -> Any:
    shared = vars(Kanwa())  # type: ignore[no-untyped-call]
    shared["_jisyo_table"] = _PackedWords(shared["_jisyo_table"])  # every Kanwa shares this table
    return pykakasi.kakasi()  # type: ignore[no-untyped-call]
