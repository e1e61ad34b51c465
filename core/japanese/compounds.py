"""Compounds that people make up as they speak, and that no dictionary can list: いちごジャム, 京都タワー.

Two nouns side by side are not yet a word (机りんご). The last must be one that ends many of JMdict's
compounds, or one that data/compounds.txt pairs with words like the first.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from core.japanese.dictionary import Pos, Tag, lookup, query
from core.japanese.kana import fold, is_hiragana, is_kana, is_katakana, voiced
from core.japanese.nouns import FAMILIAR, Noun, familiarity, find_name, find_noun, is_listed, is_noun, unique
from core.japanese.phrases import is_chat_phrase
from core.japanese.tagger import tokenize
from core.japanese.word_lists import read_sections, spelling_and_readings

_LONGEST = 20
_HABIT = 10
_LEADS_AT_MOST = 4
_POLITE_OR_PLURAL = "様君氏殿達等共"
_NEVER_STARTS_A_WORD = "ーっゃゅょぁぃぅぇぉん"


class _Part(NamedTuple):
    reading: str
    leads: int  # how many of JMdict's compounds it begins
    ends: int
    voices: bool  # 箱 is ばこ at the end of a compound


def find_compound(text: str) -> Noun | None:
    if len(text) > _LONGEST:
        return None
    readings = unique(_readings(text))
    return Noun(readings[:4], familiarity=0) if readings else None


def _readings(text: str) -> Iterator[str]:
    yield from _with_suffix(text)
    for cut in range(1, len(text)):
        first, last = text[:cut], text[cut:]
        if fold(last[0]) not in _NEVER_STARTS_A_WORD:
            yield from _by_kind(first, last)
            yield from _by_habit(first, last)
            yield from _foreign_full_name(first, last)


def find_polite_form(text: str) -> Noun | None:
    """お箸, おはか, ご近所"""
    prefix, rest = text[:1], text[1:]
    if prefix not in ("お", "ご"):
        return None
    entries = [entry for entry in lookup(rest) if is_noun(entry) and Tag.KATAKANA not in entry.tags]
    if is_kana(rest):
        shortest = 2 if prefix == "お" else 4
        entries = [entry for entry in entries if Tag.BASIC in entry.tags and len(rest) >= shortest]
    readings = unique(prefix + entry.reading for entry in entries if entry.common)
    return Noun(readings, familiarity=0) if readings else None


def _with_suffix(text: str) -> Iterator[str]:
    """頭痛+薬, 入館+証; but 仕事中 and 天才的 are no nouns, and 兄さん達 is no word."""
    stem, suffix = text[:-1], text[-1]
    if len(stem) < 2 or is_kana(suffix) or suffix in _POLITE_OR_PLURAL or is_hiragana(stem):
        return
    last = tokenize(text)[-1]
    if (last.surface, last.pos2, last.pos3) == (suffix, "名詞的", "一般") and (noun := _lone_noun(stem, 3)):
        yield noun.readings[0] + last.reading


def _foreign_full_name(first: str, last: str) -> Iterator[str]:
    """トム・クルーズ"""
    if len(last) > 2 and is_katakana(first + last) and _is_indexed_name(first) and _is_indexed_name(last):
        tokens = tokenize(first) + tokenize(last)
        if any(t.pos3 == "人名" for t in tokens) and not any(t.pos4 in ("姓", "名") for t in tokens):
            yield fold(first + last)


def _is_indexed_name(text: str) -> bool:
    return bool(query("SELECT 1 FROM names WHERE key = ?", fold(text)))


def _by_kind(first: str, last: str) -> Iterator[str]:
    """Any food makes a ジャム, and any place has a 駅."""
    # A dish is often just two foods: チョコバナナ, 鶏そぼろ.
    dishes = [("food", food) for food in _kinds().get(("food", fold(last)), ()) if len(food) > 2]
    for kind, ending in _endings().get(fold(last), []) + dishes:
        if kind == "place":
            beginnings = _as_place(first)
        elif kind == "thing":
            # Two kana are always some noun or other, so a long ending must vouch for them: ごみ+ひろい.
            beginnings = _as_thing(first, fewest_kana=2 if len(ending) > 2 else 3)
        else:
            beginnings = _kinds().get((kind, fold(first)), ())
        yield from (beginning + ending for beginning in beginnings)


def _as_thing(text: str, fewest_kana: int) -> tuple[str, ...]:
    noun = _lone_noun(text, fewest_kana)
    return noun.readings[:1] if noun and noun.familiarity >= FAMILIAR and not _tells_the_time(text) else ()


def _as_place(text: str) -> tuple[str, ...]:
    if is_katakana(text) and [token.pos3 for token in tokenize(text)] == ["地名"]:
        return (fold(text),)
    noun = _lone_noun(text, fewest_kana=3)
    if noun is None:
        return ()
    spellings = [text, *(entry.headword for entry in lookup(text) if entry.common)]
    is_place = any(token.pos3 == "地名" for spelling in spellings for token in tokenize(spelling)[-1:])
    return noun.readings[:1] if is_place or (not is_katakana(text) and find_name(text)) else ()


def _lone_noun(text: str, fewest_kana: int) -> Noun | None:
    is_too_short = is_kana(text) and len(text) < fewest_kana
    return None if is_too_short or is_chat_phrase(text) else find_noun(text)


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
    if not heads or _tells_the_time(first):
        return
    needed = _HABIT * (3 if in_hiragana else 1) * (4 if 1 in (len(first), len(last)) else 1)
    for part, head in product(_parts(first), heads):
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
            # Many species end in ねずみ or うなぎ, native words written in kana, but nobody coins more.
            is_species = entry.tags & (Tag.USUALLY_KANA | Tag.KATAKANA | Tag.LOANWORD) == Tag.USUALLY_KANA
            voices = ends_voiced > 0 and not is_kana(text)
            parts.append(_Part(entry.reading, leads, 0 if is_species else ends, voices))
    return tuple(sorted(parts, key=lambda part: -part.leads - part.ends))


def _tells_the_time(text: str) -> bool:
    """明日仕事 and 今電車 are sentences."""
    return not is_listed(text) and any(e.common and Pos.ADVERB in e.main_pos for e in lookup(text))


@cache
def _kinds() -> dict[tuple[str, str], tuple[str, ...]]:
    kinds = {}
    for heading, items in read_sections("compounds.txt").items():
        if not heading.startswith("after "):
            for spelling, readings in map(spelling_and_readings, items):
                keys = tuple(map(fold, readings))
                kinds[heading, fold(spelling)] = keys
                kinds.update({(heading, key): (key,) for key in keys})
    return kinds


@cache
def _endings() -> dict[str, list[tuple[str, str]]]:
    endings: dict[str, list[tuple[str, str]]] = {}
    for heading, items in read_sections("compounds.txt").items():
        if heading.startswith("after "):
            kind = heading.removeprefix("after ")
            for spelling, readings in map(spelling_and_readings, items):
                for reading in map(fold, readings):
                    # One or two kana turn up at the end of anything: only their kanji show a compound.
                    distinct = len(reading) > (2 if kind == "thing" else 1)
                    for key in {fold(spelling), reading if distinct else fold(spelling)}:
                        endings.setdefault(key, []).append((kind, reading))
    return endings
