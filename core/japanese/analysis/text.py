"""A message in normal form that still knows how each part was typed."""

import re
from collections.abc import Iterable
from functools import lru_cache

from core.japanese.analysis.furigana import without_readings
from core.japanese.kana import HIRAGANA, KATAKANA, LETTER, normalize, to_hiragana

_GAME_NAMES = ("ぼぶじてん", "ぼぶ", "とにー", "かたかな", "くりす", "えみりー")
_MARKS = "\u0300-\u036f\u3099-\u309cﾞﾟ"
# A run that normalising leaves alone, or one character with its marks.
_CHUNK = re.compile(f"([{LETTER}、。]+(?![{_MARKS}]))|.[{_MARKS}]{{0,2}}", re.DOTALL)
_DASHES = re.compile(f"(?<=[{HIRAGANA}{KATAKANA}ー])[-~〜〰‐‑–—―−─━]+")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")

# Android sends its own emoji by name, with nothing to tell them from text: 果物(love).
_EMOJI_NAME = re.compile(r"\((?!w+\))[a-z][a-z ]{1,30}\)")
NAMED_EMOJI = "\ufffc"
_normal = lru_cache(maxsize=1024)(lambda letter: normalize(_INVISIBLE.sub("", letter)))


class TypedText:
    """`text` has one width, no furigana, and ー for a dash. `folded` is that in hiragana and lower case."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._offsets: list[int] = []  # where each character of `text` was typed
        parts = []
        shown = _EMOJI_NAME.sub(lambda name: NAMED_EMOJI * len(name[0]), without_readings(typed))
        for chunk in _CHUNK.finditer(shown):
            parts.append(chunk[1] or _normal(chunk[0]))
            self._offsets += range(*chunk.span()) if chunk[1] else [chunk.start()] * len(parts[-1])
        self._offsets.append(len(typed))
        text = "".join(parts)
        self.text = _DASHES.sub(lambda dashes: "ー" * len(dashes[0]), text)
        # The one letter whose lower case is longer would shift every offset after it.
        self.folded = to_hiragana(self.text).replace("İ", "I").lower()

    def as_typed(self, start: int, end: int) -> str:
        first = self._offsets[start]
        return self._typed[first : max(self._offsets[end], self._offsets[end - 1] + 1)]

    def covered_by(self, words: Iterable[str]) -> bytearray:
        """For each letter, whether it lies in one of these words or in a name that the game itself uses."""
        marks = bytearray(len(self.text))
        for word in (*_GAME_NAMES, *(TypedText(word).folded.strip() for word in words)):
            start = self.folded.find(word) if word else -1
            while start >= 0:
                marks[start : start + len(word)] = b"\1" * len(word)
                start = self.folded.find(word, start + len(word))
        return marks
