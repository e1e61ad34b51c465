"""A message in normal form that still knows how each part was typed."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from core.japanese.findings import Finding, Reason
from core.japanese.kana import normalize, to_hiragana
from core.japanese.tagger import Token, tokenize

KANJI = "一-鿿㐀-䶿々〆"
KATAKANA = "ァ-ヺ"
HIRAGANA = "ぁ-ゖ"
LETTER = f"{HIRAGANA}{KATAKANA}ー{KANJI}A-Za-z0-9"

_ALWAYS_IGNORED = ("ボブジテン", "ボブ", "トニー", "カタカナ", "クリス", "エミリー")
_MARKS = "\u0300-\u036f\u3099-\u309cﾞﾟ"
# A run that normalising leaves alone, or one character with its marks.
_CHUNK = re.compile(f"([{LETTER}、。]+(?![{_MARKS}]))|.[{_MARKS}]{{0,2}}", re.DOTALL)
_DASHES = re.compile(f"(?<=[{HIRAGANA}{KATAKANA}ー])[-~〜〰‐‑–—―−─━]+")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_MENTION = re.compile(r"(?<!\S)@\S+")


class TypedText:
    """`text` has one width, and ー for a dash after kana. `folded` is that in hiragana and lower case."""

    def __init__(self, typed: str, ignoring: Iterable[str] = ()) -> None:
        self._typed = typed
        self._ignoring = ignoring
        self._offsets: list[int] = []  # where each character of `text` was typed
        parts = []
        for chunk in _CHUNK.finditer(typed):
            parts.append(chunk[1] or normalize(_INVISIBLE.sub("", chunk[0])))
            self._offsets += range(*chunk.span()) if chunk[1] else [chunk.start()] * len(parts[-1])
        self._offsets.append(len(typed))
        text = "".join(parts)
        self.text = _DASHES.sub(lambda dashes: "ー" * len(dashes[0]), text)
        # The one letter whose lower case is longer would shift every offset after it.
        self.folded = to_hiragana(self.text).replace("İ", "I").lower()

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        return tokenize(self.text)

    @cached_property
    def edges(self) -> list[int]:
        """Where tokens start and end, in order."""
        return sorted(
            {0, len(self.text), *(edge for token in self.tokens for edge in (token.start, token.end))}
        )

    def token_at(self, place: int) -> Token:
        """The token that holds this letter."""
        return self.tokens[bisect_right(self.tokens, place, key=lambda token: token.start) - 1]

    def phrases(self, longest: int = 200) -> Iterator[tuple[int, str]]:
        """Each stretch between spaces and punctuation, with its offset."""
        return (
            (phrase.start(), phrase[0]) for phrase in re.finditer(f"[{LETTER}]{{1,{longest}}}", self.text)
        )

    def as_typed(self, start: int, end: int) -> str:
        first = self._offsets[start]
        return self._typed[first : max(self._offsets[end], self._offsets[end - 1] + 1)]

    def finding(self, start: int, end: int, reason: Reason, *, sure: bool, source: str = "") -> Finding:
        return Finding(self.as_typed(start, end), reason, sure, source)

    def ignores(self, start: int, end: int) -> bool:
        """Whether this stretch lies wholly within mentions and ignored words."""
        return all(self._ignored[start:end])

    @cached_property
    def _ignored(self) -> bytearray:
        marks = bytearray(len(self.text))
        spans = [mention.span() for mention in _MENTION.finditer(self.text)]
        for word in (*_ALWAYS_FOLDED, *(TypedText(word).folded.strip() for word in self._ignoring)):
            start = self.folded.find(word) if word else -1
            while start >= 0:
                spans.append((start, start + len(word)))
                start = self.folded.find(word, start + len(word))
        for start, end in spans:
            marks[start:end] = b"\1" * (end - start)
        return marks


_ALWAYS_FOLDED = tuple(map(to_hiragana, _ALWAYS_IGNORED))
