"""Cuts chat into listed fragments, whatever its kana and however it is drawn out."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from core.japanese.clue_lists import folded_words
from core.japanese.kana import last_kana, to_hiragana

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


def is_listed(text: str, *lists: str) -> bool:
    return squash(text) in _fragments(*lists)


def all_listed(text: str, *lists: str) -> bool:
    """Whether the text can be cut wholly into fragments from these lists."""
    return len(text) <= _LONGEST_TEXT and len(squash(text)) in joints(text, *lists)


@lru_cache(maxsize=1024)
def joints(text: str, *lists: str) -> frozenset[int]:
    """Each place in the squashed text that a row of fragments reaches from its start."""
    squashed, fragments = squash(text), _fragments(*lists)
    reached = {0}
    for start in range(len(squashed)):
        if start in reached:
            ends = range(start + 1, min(start + _LONGEST_FRAGMENT, len(squashed)) + 1)
            reached.update(end for end in ends if squashed[start:end] in fragments)
    return frozenset(reached)


def has_fragment_at(text: str, places: Iterable[int], name: str) -> bool:
    """Whether a fragment from this list starts at one of these places in the squashed text."""
    squashed, fragments = squash(text), _fragments(name)
    sizes = range(1, min(len(squashed), _LONGEST_FRAGMENT) + 1)
    return any(squashed[start : start + size] in fragments for start in places for size in sizes)


@cache
def _fragments(*lists: str) -> frozenset[str]:
    return frozenset(squash(item) for name in lists for item in folded_words(name)) - {""}
