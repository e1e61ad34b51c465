"""Cuts chat into listed fragments, whatever its kana and however it is drawn out."""

import re
from functools import cache, lru_cache

from core.japanese.kana import last_kana, to_hiragana
from core.japanese.word_lists import listed

_LONGEST_FRAGMENT, _LONGEST_TEXT = 14, 100
_NOISE = re.compile("(?<=ん)ん+|[ーっぁぃぅぇぉ]|w++(?![a-z])")


@lru_cache(maxsize=2048)
def squash(text: str) -> str:
    """Without laughter and drawn-out sounds: かなぁ〜w, かなあ and かな are the same."""
    kept = [""]
    for letter in _NOISE.sub("", to_hiragana(text).lower()):
        vowel = last_kana(kept[-1] + "ー") if letter in "あうえお" else ""
        if not (letter == vowel or (letter, vowel) == ("う", "お")):
            kept.append(letter)
    return "".join(kept)


class Fragments:
    """Some sections of a word list, whose items combine freely."""

    def __init__(self, file: str, *sections: str) -> None:
        self._items = cache(lambda: frozenset(map(squash, listed(file, *sections))) - {""})

    def __contains__(self, text: str) -> bool:
        return squash(text) in self._items()

    def make_up(self, text: str) -> bool:
        """Whether the text can be cut wholly into these fragments."""
        return len(text) <= _LONGEST_TEXT and not all(self.remainders(text))

    def remainders(self, text: str) -> list[str]:
        """What is left of the squashed text after each row of fragments at its start, even an empty row."""
        squashed, items, reached = squash(text), self._items(), {0}
        for start in range(len(squashed)):
            if start in reached:
                ends = range(start + 1, min(start + _LONGEST_FRAGMENT, len(squashed)) + 1)
                reached.update(end for end in ends if squashed[start:end] in items)
        return [squashed[start:] for start in reached]

    def start(self, squashed: str) -> bool:
        return any(squashed[:size] in self._items() for size in range(1, _LONGEST_FRAGMENT + 1))
