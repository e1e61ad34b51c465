"""Loanwords typed partly in each kana: てれビ, ゲーむ."""

import re
from collections.abc import Iterator

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.kana import to_hiragana, to_katakana
from core.japanese.katakana_origins import Origin, origin_of
from core.japanese.lexicon import listed
from core.japanese.typed_text import HIRAGANA, KATAKANA, TypedText

_KATAKANA_RUN = re.compile(f"[{KATAKANA}][{KATAKANA}ー]*")
_HIRAGANA_RUN = re.compile(f"[{HIRAGANA}ー]*")
_GRAMMAR = re.compile("[のをがにはでともへやかだなねよたてしいるっー]*")
_REACH = 5  # hiragana on each side, and the longest katakana that could be only a part
_FAMILIAR = 3.5


def find_half_converted(clue: TypedText) -> Iterator[tuple[int, int]]:
    """A change of script nearly always ends a word, so the katakana must be no word itself: not パンだ."""
    for run in _KATAKANA_RUN.finditer(clue.text):
        if len(run[0]) > _REACH or _stands_alone(run[0]):
            continue
        start, end = run.span()
        before = _hiragana_at_start(clue.text[max(start - _REACH, 0) : start][::-1])
        after = _hiragana_at_start(clue.text[end : end + _REACH])
        spans = [
            (first, last)
            for first in range(start - before, start + 1)
            for last in range(end + after, end - 1, -1)
            if not _GRAMMAR.fullmatch(clue.text[first:start] + clue.text[end:last]) or last - first > 3
            if not clue.text.startswith(("ゃ", "ゅ", "ょ"), last)
        ]
        known = listed({clue.folded[first:last] for first, last in spans if (first, last) != (start, end)})
        words = [span for span in spans if clue.folded[slice(*span)] in known]
        yield from [span for span in words if _is_a_common_loanword(clue.text[slice(*span)])][:1]


def _hiragana_at_start(text: str) -> int:
    run = _HIRAGANA_RUN.match(text)
    return run.end() if run else 0


def _stands_alone(katakana: str) -> bool:
    """One kana is no word. Nor is ゲー, for all that the dictionary lists it."""
    word = katakana.rstrip("ー")
    return len(word) > 1 and any(
        entry.tags & (Tag.COMMON_ENTRY | Tag.MIMETIC) or entry.frequency >= _FAMILIAR
        for entry in (*lookup(katakana), *lookup(word))
    )


def _is_a_common_loanword(typed: str) -> bool:
    entries = lookup(typed)
    if any(
        entry.common and Tag.KATAKANA not in entry.tags and Pos.VERB not in entry.pos for entry in entries
    ):
        return False
    common = any(entry.common and Tag.KATAKANA in entry.tags for entry in entries)
    everyday = to_hiragana(typed) in folded_words("everyday_loanwords")
    return (common or everyday) and origin_of(to_katakana(typed)) in (Origin.LOAN, Origin.NAME)
