"""Compounds that people make up as they speak, and that no dictionary can list: いちごジャム, 京都タワー.

Two nouns side by side are not yet a word (机りんご). The last must be one that ends many of JMdict's
compounds, or the two must be of kinds that data/compounds.txt pairs.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from core.japanese.dictionary import lookup, query
from core.japanese.kana import fold, is_hiragana, is_kana, is_katakana, voiced
from core.japanese.tagger import tokenize
from core.japanese.tags import Pos, Tag
from core.japanese.word_lists import read_sections, spelling_and_readings
from core.japanese.words.nouns import FAMILIAR, Noun, familiarity, find_name, find_noun, is_noun, unique
from core.japanese.words.phrases import is_chat_phrase

_LONGEST = 20
_HABIT = 10
_LEADS_AT_MOST = 4
_NEVER_STARTS_A_WORD = "ーっゃゅょぁぃぅぇぉん"
_PAIRS = (
    *((kind, f"after {kind}") for kind in ("food", "animal", "place", "thing")),
    *((f"before {kind}", kind) for kind in ("place", "thing")),
    ("food", "food"),  # チョコバナナ
    ("foreign name", "foreign name"),  # トム・クルーズ
)


class _Part(NamedTuple):
    reading: str
    leads: int  # how many of JMdict's compounds it begins
    ends: int
    voices: bool  # 箱 is ばこ at the end of a compound


def find_compound(text: str) -> Noun | None:
    readings = unique(_readings(text)) if len(text) <= _LONGEST else ()
    return Noun(readings[:4], familiarity=0) if readings else None


def _readings(text: str) -> Iterator[str]:
    yield from _polite(text[0], text[1:])
    yield from _with_suffix(text[:-1], text[-1])
    for cut in range(1, len(text)):
        first, last = text[:cut], text[cut:]
        if fold(last[0]) not in _NEVER_STARTS_A_WORD and not first.isnumeric():
            yield from _by_kind(first, last)
            yield from _by_habit(first, last)


def _polite(prefix: str, rest: str) -> Iterator[str]:
    """お賽銭, おはか, ご近所. The fewer the kana, the more familiar the noun must be."""
    needed = 0.5 if not is_kana(rest) else 2.5 if len(rest) > 3 else 4 if prefix == "お" and rest[1:] else 9
    for entry in lookup(rest) if prefix in "おご" else ():
        is_native_noun = is_noun(entry) and Tag.KATAKANA not in entry.tags
        if is_native_noun and familiarity(entry) >= needed and (entry.common or rest[1:]):
            yield prefix + entry.reading


def _with_suffix(stem: str, suffix: str) -> Iterator[str]:
    """頭痛+薬, 入館+証; but 仕事中 and 天才的 are no nouns, and 兄さん達 is no word."""
    is_weak = len(stem) < (3 if is_kana(stem) else 2) or is_hiragana(stem) or stem.isnumeric()
    if is_weak or is_kana(suffix) or suffix in "様君氏殿達等共":
        return
    last = tokenize(stem + suffix)[-1]
    if (last.surface, last.pos2, last.pos3) == (suffix, "名詞的", "一般") and (noun := _lone_noun(stem)):
        yield noun.readings[0] + last.reading


def _by_kind(first: str, last: str) -> Iterator[str]:
    """Any food makes a ジャム, and any place has a 駅."""
    for first_kind, last_kind in _PAIRS:
        # A list is quicker to ask than the dictionary, so the side that has one goes first.
        if last_kind not in _kinds() and not _as(first_kind, first):
            continue
        # Two kana are always some noun or other, so a long ending must vouch for them: ごみ+ひろい.
        for ending in _as(last_kind, last, 3 if "thing" in last_kind or last_kind == first_kind else 2):
            fewest_kana = 3 if first_kind in ("place", "thing", "before thing") and len(ending) < 3 else 2
            yield from (beginning + ending for beginning in _as(first_kind, first, fewest_kana))


def _as(kind: str, text: str, fewest_kana: int = 2) -> tuple[str, ...]:
    """The readings of the text as a word of this kind."""
    if is_kana(text) and len(text) < fewest_kana:
        return ()
    if kind in _kinds():
        return _kinds()[kind].get(fold(text), ())
    if kind == "foreign name":
        is_name = is_katakana(text) and query("SELECT 1 FROM names WHERE key = ?", fold(text))
        parts = [(token.pos3, token.pos4) for token in tokenize(text)] if is_name else []
        return (fold(text),) if parts == [("人名", "一般")] else ()
    noun = _lone_noun(text)
    if kind == "thing":
        return noun.readings[:1] if noun and noun.familiarity >= FAMILIAR else ()
    if noun and not is_katakana(text) and find_name(text):
        return noun.readings[:1]
    tokens = () if is_hiragana(text) else tokenize(text)
    return tuple(token.reading for token in tokens if len(tokens) == 1 and token.pos3 == "地名")


def _lone_noun(text: str) -> Noun | None:
    return None if _starts_a_remark(text) else find_noun(text)


def _by_habit(first: str, last: str) -> Iterator[str]:
    """体育館+シューズ: the more compounds the two words are in already, the likelier one more."""
    # Hiragana splits into short words by chance, and any two kanji sit side by side.
    in_hiragana = is_hiragana(first + last)
    shortest = 3 if in_hiragana else 2
    if len(first) == len(last) == 1 or (is_kana(last) and len(last) < shortest):
        return
    if is_kana(first) and len(first) < (2 if len(last) > 3 else shortest):
        return
    heads = [part for part in _parts(last) if part.ends]
    needed = _HABIT * (3 if in_hiragana else 1) * (4 if 1 in (len(first), len(last)) else 1)
    for part, head in product(_parts(first) if heads and not _starts_a_remark(first) else (), heads):
        if (min(part.leads, _LEADS_AT_MOST) + 1) * head.ends >= needed:
            if head.voices:
                yield part.reading + voiced(head.reading)
            yield part.reading + head.reading


@lru_cache(maxsize=2048)
def _parts(text: str) -> tuple[_Part, ...]:
    # A long word in its own spelling is no accident, even if it is rare: 熱中症.
    needed = FAMILIAR if len(text) < 3 or is_hiragana(text) else 0.5
    parts = []
    for entry in () if is_chat_phrase(text) else lookup(text):
        if familiarity(entry) >= needed and is_noun(entry) and Tag.SLANG not in entry.tags:
            sql = "SELECT leads, ends, ends_voiced FROM parts WHERE entry = ? AND reading = ?"
            [(leads, ends, ends_voiced)] = query(sql, entry.id, entry.reading) or [(0, 0, 0)]
            voices = ends_voiced > 0 and not is_kana(text)
            parts.append(_Part(entry.reading, leads, ends, voices))
    return tuple(sorted(parts, key=lambda part: -part.leads - part.ends))


def _starts_a_remark(text: str) -> bool:
    """明日仕事 and 今電車 are sentences."""
    return is_chat_phrase(text) or any(e.common and Pos.ADVERB in e.main_pos for e in lookup(text)[:1])


@cache
def _kinds() -> dict[str, dict[str, tuple[str, ...]]]:
    kinds: dict[str, dict[str, tuple[str, ...]]] = {}
    for kind, items in read_sections("compounds.txt").items():
        for spelling, readings in map(spelling_and_readings, items):
            keys = tuple(map(fold, readings))
            kinds.setdefault(kind, {}).update({key: (key,) for key in keys} | {fold(spelling): keys})
    return kinds
