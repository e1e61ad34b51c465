"""Finds a whole text among the nouns: JMdict's, our own lists', and the names."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from core.japanese.dictionary import Entry, lookup, query, variants
from core.japanese.kana import fold, is_hiragana, is_kana, plain
from core.japanese.reading import analyser_reading, guess_readings
from core.japanese.tagger import tokenize
from core.japanese.tags import Pos, Tag
from core.japanese.word_lists import read_items, spelling_and_readings

# Familiarity is on the Zipf scale, where 3 is once in a million words.
FAMILIAR = 3.0
_EVERYDAY_READING = 2.5
_LONGEST_IN_PART_KANA = 9
_LISTED_BY_US = 4.0
# The shorter a string of kana, the likelier that it spells some rare word by chance.
_NEEDED_BY_LENGTH = {1: 3.0, 2: 2.6, 3: 1.8, 4: 0.5}
_NAME_NEEDED_BY_LENGTH = {1: 9.0, 2: 4.0, 3: 2.9, 4: 2.3}
_AFFIXES = Pos.PREFIX | Pos.SUFFIX | Pos.NO_ADJECTIVE | Pos.NUMBER  # nobody says one alone
_HEAD_START = 0.7  # for a common noun, over a word that sounds the same: たかい is still not 他界
_NEVER_NOMINAL = Pos.INTERJECTION | Pos.PRONOUN | Pos.VERB | Pos.ADJECTIVE
_NEARLY_NOMINAL = Pos.NO_ADJECTIVE | Pos.NA_ADJECTIVE
_NOMINAL = Pos.NOUN | Pos.SURU | _AFFIXES


class Noun(NamedTuple):
    readings: tuple[str, ...]
    familiarity: float
    common: bool = False


def find_noun(text: str) -> Noun | None:
    key = fold(text)
    found = _dictionary_noun(text, key)
    if listed := _our_nouns().get(key):
        readings = unique([*listed.readings, *(found.readings if found else ())])
        return Noun(readings, _LISTED_BY_US, common=listed.common or (found is not None and found.common))
    if found and found.familiarity >= FAMILIAR:
        return found
    name = find_name(text)
    if found and name:
        return Noun(unique(found.readings + name.readings), max(found.familiarity, name.familiarity))
    return found or name


def find_name(text: str) -> Noun | None:
    key = fold(text)
    rows = query("SELECT spelling, reading, frequency / 10.0, notable FROM names WHERE key = ?", key)
    needed = _NAME_NEEDED_BY_LENGTH.get(len(key), 0) if is_kana(key) else 0
    as_written = text != key and len(key) > 2
    names = [
        (frequency, reading)
        for spelling, reading, frequency, notable in rows
        if (frequency >= needed or (as_written and spelling == text))
        and (notable or _is_famous_as(spelling, reading, only=len(rows) == 1))
    ]
    if not names:
        return None
    return Noun(unique(reading for _, reading in names), max(names)[0])


def find_unlisted(text: str) -> Noun | None:
    """A noun that only UniDic has (艦内), or one with some kanji spelt out, as children write (えん筆)."""
    kanji = {letter for letter in text if not is_kana(letter)}
    if not kanji or len(text) > _LONGEST_IN_PART_KANA:
        return None
    for reading in guess_readings(text) if len(kanji) < len(text) else ():
        for entry in filter(is_noun, lookup(reading)):
            if any(kanji <= set(spelling) for spelling in variants(entry.id)):
                return Noun((reading,), familiarity=0)
    match tokenize(text):
        case [token] if token.pos2 == "普通名詞" and is_kana(token.reading):
            return Noun((token.reading,), familiarity=0)
    return None


def rival_of(text: str, noun: Noun | None) -> Entry | None:
    """The other word that the text is likelier to be. Players hunt for nouns, so かえる is a frog."""
    others = [entry for entry in lookup(text) if not is_noun(entry) and entry.main_pos not in _AFFIXES]
    if not others or fold(text) in _our_nouns():
        return None
    rival = max(others, key=familiarity)
    if not noun:
        return rival
    if not noun.common:
        return rival if familiarity(rival) > min(noun.familiarity, FAMILIAR) else None
    basic = [entry.frequency for entry in lookup(text) if is_noun(entry) and Tag.BASIC in entry.tags]
    # Only a word a hundred times as frequent beats a basic noun: かんたん is not 感嘆.
    needed = max(FAMILIAR, *basic) + 2 if basic else noun.familiarity + _HEAD_START
    return rival if is_hiragana(text) and familiarity(rival) > needed else None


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
    if Tag.COMMON_ENTRY in tags:
        return max(entry.frequency, FAMILIAR)
    # The counts miss every word that their tokeniser splits (筋トレ, 三毛猫), so none is no proof of rarity.
    floor = (
        2.2 if Tag.LISTED in tags else 1.8 if Tag.COMPOUND in tags else 0 if Tag.TECHNICAL in tags else 0.5
    )
    return max(entry.frequency, floor)


def is_noun(entry: Entry) -> bool:
    main = entry.main_pos
    if main in _NOMINAL and Pos.NOUN in entry.pos:
        return True
    if not entry.pos & (Pos.NOUN | Pos.NO_ADJECTIVE) or main & _NEVER_NOMINAL:
        return False
    if Pos.NOUN not in main and (Pos.ADVERB in main or not main & _NEARLY_NOMINAL):
        return False
    # JMdict calls both 元気 and 簡単 noun and adjective, and both 今日 and 多分 noun and adverb.
    parts = [token.pos1 for token in tokenize(entry.headword)]
    if len(parts) == 1 and parts[0] in ("形状詞", "副詞", "感動詞", "接続詞"):
        return False
    if Pos.ADVERB in main and (is_kana(entry.headword) or {"代名詞", "連体詞", "助詞"} & set(parts)):
        return False
    is_a_noun_phrase = set(parts[:-1]) <= {"名詞", "動詞", "接頭辞"} and parts[-1] == "名詞"  # 飲み放題
    return Pos.NOUN in main or is_a_noun_phrase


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
    as_written = text != key and len(key) > 2 and any(entry.kana == text for entry in entries)
    return Noun((key,), best, common) if as_written or best >= _NEEDED_BY_LENGTH.get(len(key), 0) else None


def _everyday_readings(text: str, entries: list[Entry]) -> tuple[str, ...]:
    """市場 has two, but 東京 is never とうけい, nor 猫 ねこま."""
    if len(entries) > 1:
        guessed = guess_readings(text)
        current = [e for e in entries if Tag.ARCHAIC not in e.tags] or entries
        main = [e for e in current if Tag.LISTED in e.tags]
        main = main or [e for e in current if Tag.MAIN_READING in e.tags] or current
        # Voicing changes nothing in the game: けんきゅうしょ, けんきゅうじょ.
        alike = {_unvoiced(e.reading) for e in main}
        others = [
            e
            for e in current
            if e.reading in guessed
            or (Tag.IRREGULAR not in e.tags and _unvoiced(e.reading) in alike)
            or (Tag.MAIN_READING in e.tags and familiarity(e) >= _EVERYDAY_READING)
        ]
        entries = sorted(main, key=lambda e: e.reading not in guessed[:1]) + others
    return unique(entry.reading.replace("・", "") for entry in entries)


def _unvoiced(reading: str) -> str:
    return "".join(map(plain, reading))


def _is_famous_as(spelling: str, reading: str, only: bool) -> bool:
    """田中 is a place too, but is frequent as a surname; some hamlet reads 日光 as ひかり."""
    tokens = tokenize(spelling)
    if len(tokens) == 1 and tokens[0].pos4 in ("姓", "名"):
        return False
    if is_kana(spelling):
        return True
    return only or _unvoiced(analyser_reading(spelling)) == _unvoiced(reading)


@cache
def _our_nouns() -> dict[str, Noun]:
    listed: dict[str, Noun] = {}
    for name, common in (("famous_names.txt", False), ("nouns.txt", False), ("vocabulary.txt", True)):
        for spelling, kanas in map(spelling_and_readings, read_items(name)):
            readings = tuple(map(fold, kanas))
            earlier = listed[fold(spelling)].readings if fold(spelling) in listed else ()
            listed[fold(spelling)] = Noun(unique(earlier + readings), _LISTED_BY_US, common)
            listed.update({reading: Noun((reading,), _LISTED_BY_US, common) for reading in readings})
    return listed
