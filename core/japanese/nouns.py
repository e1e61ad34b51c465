"""Finds a whole text among the nouns: JMdict's, our own lists', and the names."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from core.japanese.dictionary import Entry, Pos, Tag, lookup, query, variants
from core.japanese.kana import fold, is_kana, last_kana
from core.japanese.reading import analyser_reading
from core.japanese.tagger import tokenize
from core.japanese.word_lists import read_items, spelling_and_readings

# Familiarity is on the Zipf scale, where 3 is once in a million words.
FAMILIAR = 3.0
_LISTED_BY_US = 4.0
# The shorter a string of kana, the likelier that it spells some rare word by chance.
_NEEDED_BY_LENGTH = {1: 3.0, 2: 2.6, 3: 2.2, 4: 1.2}
_NAME_NEEDED_BY_LENGTH = {1: 9.0, 2: 4.0, 3: 3.2, 4: 2.5}
_NOMINAL = Pos.NOUN | Pos.SURU | Pos.NO_ADJECTIVE | Pos.PREFIX | Pos.SUFFIX | Pos.NUMBER


class Noun(NamedTuple):
    readings: tuple[str, ...]
    familiarity: float
    common: bool = False


def find_noun(text: str) -> Noun | None:
    key = fold(text)
    listed = _listed().get(key, ())
    found = _dictionary_noun(text, key)
    if listed:
        readings = unique([*listed, *(found.readings if found else ())])
        return Noun(readings, _LISTED_BY_US, common=found is not None and found.common)
    if found and found.familiarity >= FAMILIAR:
        return found
    name = find_name(text)
    if found and name:
        return Noun(unique(found.readings + name.readings), max(found.familiarity, name.familiarity))
    return found or name


def is_listed(text: str) -> bool:
    return fold(text) in _listed()


def find_name(text: str) -> Noun | None:
    key = fold(text)
    rows = query("SELECT spelling, reading, frequency / 10.0, notable FROM names WHERE key = ?", key)
    needed = _NAME_NEEDED_BY_LENGTH.get(len(key), 0) if is_kana(key) else 0
    names = [
        (frequency, reading)
        for spelling, reading, frequency, notable in rows
        if frequency >= needed and (notable or _is_famous_as(spelling, reading, only=len(rows) == 1))
    ]
    if not names:
        return None
    # A name counts for less than a word: nobody can tell which bearer of it was counted.
    return Noun(unique(reading for _, reading in names), min(max(names)[0], FAMILIAR - 0.1))


def find_partly_in_kana(text: str, readings: Iterable[str]) -> Noun | None:
    """A word with some of its kanji spelt out, as children write: えん筆, 目ざまし時計."""
    kanji = [letter for letter in text if not is_kana(letter)]
    for reading in readings:
        for entry in filter(is_noun, lookup(reading)):
            if any(all(letter in spelling for letter in kanji) for spelling in variants(entry.id)):
                return Noun((reading,), familiarity(entry))
    return None


def familiarity(entry: Entry) -> float:
    """How well known the word is in this spelling and reading."""
    tags = entry.tags
    if Tag.BASIC in tags:
        return max(entry.frequency, 4.0)
    if Tag.COMMON in tags:
        return max(entry.frequency, 3.3)
    if Tag.ARCHAIC in tags:
        return 0
    if Tag.MAIN_READING not in tags:
        return 0 if Tag.IRREGULAR in tags else min(entry.frequency, 2.2)
    floor = 3.0 if Tag.COMMON_ENTRY in tags else 2.2 if Tag.LISTED in tags else 0
    return max(entry.frequency + 0.4 * (Tag.COMPOUND in tags), floor, 1.2 * (Tag.COMPOUND in tags))


def is_noun(entry: Entry) -> bool:
    main = entry.main_pos
    if Pos.NOUN not in entry.pos or main & (Pos.INTERJECTION | Pos.PRONOUN | Pos.VERB | Pos.ADJECTIVE):
        return False
    if main in _NOMINAL:
        return True
    if Pos.NOUN not in main and (Tag.MIMETIC in entry.tags or Pos.NA_ADJECTIVE not in main):
        return False
    # JMdict calls both 元気 and 簡単 noun and adjective, and both 今日 and 多分 noun and adverb.
    tokens = tokenize(entry.headword)
    if len(tokens) == 1 and tokens[0].pos1 in ("形状詞", "副詞", "感動詞", "接続詞"):
        return False
    return Pos.NOUN in main or tokens[-1].pos1 == "名詞"


def unique(readings: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(readings))


def _dictionary_noun(text: str, key: str) -> Noun | None:
    entries = [entry for entry in lookup(key) if is_noun(entry)]
    if not entries:
        return None
    best = max(map(familiarity, entries))
    common = any(entry.common for entry in entries)
    if not is_kana(key):
        return Noun(_everyday_readings(text, entries), best, common)
    # Someone who types a rare katakana word in katakana has not hit on it by chance.
    as_written = text != key and len(key) > 3 and any(entry.kana == text for entry in entries)
    return Noun((key,), best, common) if as_written or best >= _NEEDED_BY_LENGTH.get(len(key), 0) else None


def _everyday_readings(text: str, entries: list[Entry]) -> tuple[str, ...]:
    """市場 has two, but 東京 is never とうけい, nor 猫 ねこま."""
    if len(entries) == 1:
        return (entries[0].reading.replace("・", ""),)
    usual = analyser_reading(text)
    regular = [e for e in entries if not e.tags & (Tag.IRREGULAR | Tag.ARCHAIC)] or entries
    known = [e for e in regular if e.tags & (Tag.COMMON | Tag.LISTED)]
    main = known or [e for e in regular if Tag.MAIN_READING in e.tags] or regular
    # A second reading that changes nothing in the game is harmless: けんきゅうしょ, けんきゅうじょ.
    shapes = {(e.id, e.reading[0], last_kana(e.reading), len(e.reading)) for e in main}
    everyday = [
        e
        for e in regular
        if e in main
        or e.reading == usual
        or (e.id, e.reading[0], last_kana(e.reading), len(e.reading)) in shapes
    ]
    everyday.sort(key=lambda e: (e not in main, e.reading != usual))
    return unique(e.reading.replace("・", "") for e in everyday)


def _is_famous_as(spelling: str, reading: str, only: bool) -> bool:
    """田中 is a place too, but is frequent as a surname; some hamlet reads 日光 as ひかり."""
    tokens = tokenize(spelling)
    if len(tokens) == 1 and tokens[0].pos4 in ("姓", "名"):
        return False
    if is_kana(spelling):
        return True
    return tokens[0].pos2 == "固有名詞" and (only or analyser_reading(spelling) == reading)


@cache
def _listed() -> dict[str, tuple[str, ...]]:
    listed: dict[str, tuple[str, ...]] = {}
    for item in read_items("nouns.txt") + read_items("famous_names.txt"):
        spelling, readings = spelling_and_readings(item)
        keys = tuple(map(fold, readings))
        listed[fold(spelling)] = unique(listed.get(fold(spelling), ()) + keys)
        listed.update({key: (key,) for key in keys})
    return listed
