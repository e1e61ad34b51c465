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
from core.japanese.pieces import JUNK, STAND_IN, Piece, Reading, Role, look_up_all, read, surprise
from core.japanese.typed_text import HIRAGANA, KANJI, KATAKANA, LETTER, TypedText

_SURE, _DOUBTFUL = 2.2, 1.2  # how much likelier, in powers of ten
_BESIDE_KANJI = 0.8
_EVERYDAY_COST, _SHORT_WORD_COST = 3.7, 0.8
_RAREST = {3: 3.2, 4: 2.5}
_PER_KANA = 2.0  # of two words that overlap, ぺんぎん is named before ぺん
_CONTEXT = 6
_LONGEST = 14
_RUN = re.compile(f"[{HIRAGANA}][{HIRAGANA}ー]+")
_MID_WORD = re.compile("[ゃゅょ]|ん(?![ちと])|っ[^てぽす]")
_STRESS = re.compile(f"(?<=[{HIRAGANA}])ー+")
_LETTER = re.compile(f"[{LETTER}]")
_NEVER_FIRST = "ーっゃゅょぁぃぅぇぉんを"
_HAS_KATAKANA = re.compile(f"[{KATAKANA}][{KATAKANA}ー]")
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
    # Whoever writes kanji is less likely to have left a native word in hiragana.
    head_start = _BESIDE_KANJI if re.search(f"[{KANJI}]", clue.text) else 0.0
    weighed = []
    for start, end, source, cost in _candidates(clue.text):
        left = edges[max(bisect_right(edges, start - _CONTEXT) - 1, 0)]
        right = edges[min(bisect_left(edges, end + _CONTEXT), len(edges) - 1)]
        before, after = clue.text[max(left, start - 12) : start], clue.text[end : min(right, end + 12)]
        if (margin := noun_margin(before, clue.text[start:end], after) - cost + head_start) > _DOUBTFUL:
            weighed.append((margin + _PER_KANA * (end - start), Hidden(start, end, source, margin > _SURE)))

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
        if text[start] not in _NEVER_FIRST and text[start - 1 : start] != "っ"
        for end in range(start + 2, min(start + _LONGEST, run.end()) + 1)
        if not _MID_WORD.match(text, end)
    ]
    words = _loanwords_among({text[start:end] for start, end in spans})
    for start, end in spans:
        if word := words.get(text[start:end]):
            yield start, end, *word


def _loanwords_among(keys: set[str]) -> dict[str, tuple[str, float]]:
    """Each key that spells a loanword worth suspecting, with its usual spelling and its cost."""
    words = {
        key: (to_katakana(key), _EVERYDAY_COST + _SHORT_WORD_COST * (len(key) < 3))
        for key in keys & folded_words("everyday_loanwords")
    }
    for key, kana, pos, tags, frequency in look_up_all(keys) if keys else ():
        if key in words or tags & _UNLIKELY or not pos & _NOUN:
            continue
        # The shorter the word, the more often native text spells it by chance.
        if len(key) < 3 or (frequency < _RAREST.get(len(key), 0) and not tags & _COMMON_ENTRY):
            continue
        part = _HAS_KATAKANA.search(kana) and max(re.findall(f"[{KATAKANA}ー]+", kana), key=len)
        mixed = part != kana
        if (
            part
            and (mixed or tags & (_KATAKANA_ENTRY | _LOANWORD))
            and origin_of(part) in (Origin.LOAN, Origin.NAME)
        ):
            words[key] = part, surprise(frequency, tags) + _SHORT_WORD_COST * (len(key) < 5)
    return words


@lru_cache(maxsize=1024)
def noun_margin(before: str, word: str, after: str) -> float:
    """How much likelier the text is with some noun in the word's place, that noun's own cost aside."""
    native = _native_reading(before + word + after)
    start, end = len(before), len(before + word)
    if any(_swallows(piece, start, end) for piece in native.pieces):
        return -JUNK
    margin = native.cost - _cost_around(_native_reading(before + STAND_IN + after), start)
    # In 顔がほてる the verb fits as well as the hotel, however rare it is. Only grammar can settle it.
    verb = any(p[:3] == (start, end, Role.PREDICATE) and p.cost < JUNK - 1.8 for p in native.pieces)
    if verb and not before.endswith("の") and not after.startswith(tuple("をにはもがでへ")):
        return min(margin, _EVERYDAY_COST + _SURE - _BESIDE_KANJI)
    return margin


def _swallows(piece: Piece, start: int, end: int) -> bool:
    """Whether a longer native noun holds the stretch: たいや is only part of たいやき."""
    longer = piece.start <= start and end <= piece.end and piece.end - piece.start > end - start
    return longer and piece.role in (Role.NOUN, Role.MODIFIER) and piece.cost < JUNK - 1


@lru_cache(maxsize=256)
def _native_reading(text: str) -> Reading:
    """Allows for ー in native words, as stress (ながーい) or for a vowel (おーきい, せんせー)."""
    typed = read(text, native=True)
    marks = list(_STRESS.finditer(text))
    if not marks:
        return typed
    bare = read(_STRESS.sub("", text), native=True)
    cost, dropped = bare.cost, 0
    for mark in marks:
        place = mark.start() - dropped
        dropped += len(mark[0])
        role = next(piece.role for piece in bare.pieces if piece.start < place <= piece.end)
        # People draw out adjectives, adverbs and the end of a sentence, but hardly nouns.
        cost += 1.0 + 2.0 * bool(_LETTER.match(text, mark.end())) + 2.5 * (role in (Role.NOUN, Role.SUFFIX))
    costs = [typed.cost, cost]
    for vowels in (str.maketrans("", ""), str.maketrans("おえ", "うい")):
        spelt = _STRESS.sub(
            lambda m, table=vowels: last_kana(text[m.start() - 1] + "ー").translate(table), text
        )
        costs.append(read(spelt, native=True).cost + 3.0 * len(marks))
    return Reading(typed.pieces, min(costs))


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
            cost += 1.0 if piece.role in (Role.NOUN, Role.SUFFIX) else 0.0 if attributive else 2.5
        elif piece.start == start + len(STAND_IN) and in_hiragana:
            cost += 0.0 if piece.role in (Role.PARTICLE, Role.AUXILIARY, Role.MARK) else 0.5
    return cost
