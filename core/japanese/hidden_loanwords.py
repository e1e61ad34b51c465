"""Loanwords typed in hiragana, where they hide among native words: あると is rarely アルト.

Each stretch that spells a loanword is read twice, as native Japanese and as a noun in that place.
It is a finding when the second reading is much the likelier.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Pos, Tag
from core.japanese.kana import last_kana, to_katakana
from core.japanese.katakana_origins import Origin, origin_of
from core.japanese.pieces import Reading, Role, look_up_all, read, surprise
from core.japanese.typed_text import HIRAGANA, KATAKANA, TypedText

_SURE, _DOUBTFUL = 2.5, 1.5  # how much likelier, in powers of ten
_CONTEXT = 6
_LONGEST = 14
_STAND_IN = "ペン"
_RUN = re.compile(f"[{HIRAGANA}][{HIRAGANA}ー]+")
_NEVER_FIRST = "ーっゃゅょぁぃぅぇぉんを"
_HAS_KATAKANA = re.compile(f"[{KATAKANA}]{{2}}")
_NOUN, _COMMON_ENTRY = int(Pos.NOUN | Pos.NA_ADJECTIVE | Pos.NO_ADJECTIVE), int(Tag.COMMON_ENTRY)
_KATAKANA_ENTRY, _LOANWORD = int(Tag.KATAKANA), int(Tag.LOANWORD)
_UNLIKELY = int(Tag.MIMETIC | Tag.ARCHAIC)


class Hidden(NamedTuple):
    start: int
    end: int
    source: str
    sure: bool


def find_hidden(clue: TypedText) -> list[Hidden]:
    """In order, without overlaps."""
    edges = sorted({0, len(clue.text), *(token.start for token in clue.tokens)})
    weighed = []
    for start, end, source, cost in _candidates(clue.text):
        left = edges[max(bisect_right(edges, start - _CONTEXT) - 1, 0)]
        right = edges[min(bisect_left(edges, end + _CONTEXT), len(edges) - 1)]
        before, after = clue.text[max(left, start - 12) : start], clue.text[end : min(right, end + 12)]
        if (margin := _margin(before, clue.text[start:end], after) - cost) > _DOUBTFUL:
            weighed.append((margin, Hidden(start, end, source, margin > _SURE)))

    taken = bytearray(len(clue.text))
    found = []
    for _, hidden in sorted(weighed, reverse=True):
        if not any(taken[hidden.start : hidden.end]):
            taken[hidden.start : hidden.end] = b"\1" * (hidden.end - hidden.start)
            found.append(hidden)
    return sorted(found)


def _candidates(text: str) -> Iterator[tuple[int, int, str, float]]:
    spans = [
        (start, end)
        for run in _RUN.finditer(text)
        for start in range(run.start(), run.end() - 1)
        if text[start] not in _NEVER_FIRST
        for end in range(start + 2, min(start + _LONGEST, run.end()) + 1)
        if text[end : end + 1] not in ("ゃ", "ゅ", "ょ")
    ]
    words = _loanwords_among({text[start:end] for start, end in spans})
    for start, end in spans:
        if word := words.get(text[start:end]):
            yield start, end, *word


def _loanwords_among(keys: set[str]) -> dict[str, tuple[str, float]]:
    """Each key that spells a loanword worth suspecting, with its usual spelling and its cost."""
    words = {key: (to_katakana(key), 5.0) for key in keys & folded_words("everyday_loanwords")}
    for key, kana, pos, tags, frequency in look_up_all(keys) if keys else ():
        if key in words or tags & _UNLIKELY or not pos & _NOUN:
            continue
        # The shorter the word, the more often native text spells it by chance.
        known = frequency + (0.5 if tags & _COMMON_ENTRY else 0)
        if len(key) < 3 or (
            len(key) < 5 and known < (3.5 if len(key) == 3 else 2.5) and not tags & _COMMON_ENTRY
        ):
            continue
        part = _HAS_KATAKANA.search(kana) and max(re.findall(f"[{KATAKANA}ー]+", kana), key=len)
        mixed = part != kana
        if (
            part
            and (mixed or tags & (_KATAKANA_ENTRY | _LOANWORD))
            and origin_of(part) in (Origin.LOAN, Origin.NAME)
        ):
            words[key] = part, surprise(frequency, tags)
    return words


@lru_cache(maxsize=1024)
def _margin(before: str, word: str, after: str) -> float:
    """How much likelier the text is with some noun in the word's place, that noun's own cost aside."""
    as_noun = min(
        _cost_around(read(left + _STAND_IN + right), len(left)) + extra + more
        for left, extra in _spoken(before, final=False)[:2]
        for right, more in _spoken(after)[:2]
    )
    return _native_cost(before + word + after) - as_noun


@lru_cache(maxsize=256)
def _native_cost(text: str) -> float:
    return min(read(spoken).cost + extra for spoken, extra in _spoken(text))


def _spoken(text: str, *, final: bool = True) -> list[tuple[str, float]]:
    """The ways to take ー in native words, with their costs: as typed, as stress (ながーい), as a vowel (おーきい)."""
    marks = list(re.finditer(f"(?<=[{HIRAGANA}])ー+", text))
    if not marks:
        return [(text, 0.0)]
    inner = sum(bool(re.match(f"[{HIRAGANA}]", text[mark.end() :])) or not final for mark in marks)
    extra = 1.0 * len(marks) + 1.5 * inner
    dropped = re.sub(f"(?<=[{HIRAGANA}])ー+", "", text)
    vowels = re.sub(f"([{HIRAGANA}])ー+", lambda mark: mark[1] + last_kana(mark[0]), text)
    long_vowels = re.sub(f"([{HIRAGANA}])ー+", lambda mark: mark[1] + _LONG.get(last_kana(mark[0]), ""), text)
    return [(text, 0.0), *((way, extra) for way in dict.fromkeys((dropped, vowels, long_vowels)))]


_LONG = {"お": "う", "え": "い", "う": "う", "い": "い"}


def _cost_around(reading: Reading, start: int) -> float:
    """A reading's cost without the stand-in's, plus a charge for neighbours that do not suit a noun."""
    cost = reading.cost
    for piece in reading.pieces:
        token = piece.token
        in_hiragana = not token or bool(_RUN.match(token.surface + "ー"))
        if piece.start <= start < piece.end:
            cost -= piece.cost
        elif piece.end == start and in_hiragana:
            attributive = piece.role not in (Role.PREDICATE, Role.AUXILIARY) or not token
            if token and token.conjugation.startswith(("連体", "終止")):
                attributive = True
            cost += 1.5 if piece.role in (Role.NOUN, Role.SUFFIX) else 0.0 if attributive else 2.5
        elif piece.start == start + len(_STAND_IN) and in_hiragana:
            cost += 0.0 if piece.role in (Role.PARTICLE, Role.AUXILIARY, Role.MARK) else 1.5
    return cost
