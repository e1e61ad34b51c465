"""Finds a whole text among the nouns: JMdict's, our own lists', and the names."""

import re
from functools import cache
from typing import NamedTuple

from core.japanese.dictionary import Entry, Pos, Tag, lookup, query, variants
from core.japanese.kana import fold, is_hiragana, is_kana, unvoiced, voiced
from core.japanese.reading import analyser_reading, guess_readings, unique
from core.japanese.tagger import tokenize
from core.japanese.word_lists import read_items, spelling_and_readings

# Familiarity is on the Zipf scale, where 3 is once in a million words.
FAMILIAR, _EVERYDAY_READING, _LISTED_BY_US = 3.0, 2.5, 4.0
_LONGEST_IN_PART_KANA = 9
# The shorter a string of kana, the likelier that it spells some rare word by chance.
_NEEDED_BY_LENGTH = {1: 3.0, 2: 2.6, 3: 1.8, 4: 0.5}
_NAME_NEEDED_BY_LENGTH = {1: 9.0, 2: 4.0, 3: 2.9, 4: 2.3}
_AFFIXES = Pos.PREFIX | Pos.SUFFIX | Pos.NO_ADJECTIVE | Pos.NUMBER  # nobody says one alone
_HEAD_START = 0.7  # for a common noun, over a word that sounds the same: たかい is still not 他界
_NAMES = re.compile("(?![何おご])(?=..).*[一-鿿]")  # not 何時間, ご愁傷様 or a lone kanji
_NEVER_NOMINAL = Pos.INTERJECTION | Pos.PRONOUN | Pos.VERB | Pos.ADJECTIVE


class Noun(NamedTuple):
    readings: tuple[str, ...]
    familiarity: float
    common: bool = False

    def also(self, other: "Noun | None") -> "Noun":
        return self._replace(readings=unique(self.readings + other.readings)) if other else self


def find_noun(text: str) -> Noun | None:
    found = _dictionary_noun(text)
    if listed := _our_nouns().get(fold(text)):
        return listed.also(found)._replace(common=listed.common or bool(found and found.common))
    name = None if found and found.familiarity >= FAMILIAR else find_name(text)
    if found and name:
        return Noun(found.also(name).readings, max(found.familiarity, name.familiarity))
    return found or name


def find_name(text: str) -> Noun | None:
    key = fold(text)
    rows = query("SELECT spelling, reading, frequency / 10.0, notable FROM names WHERE key = ?", key)
    needed = _NAME_NEEDED_BY_LENGTH.get(len(key), 0) if is_kana(key) else 0
    names = [
        (frequency, reading)
        for spelling, reading, frequency, notable in rows
        if (frequency >= needed or (spelling == text != key and len(key) > 2))
        and (notable or _is_famous_as(spelling, reading, only=len(rows) == 1))
    ]
    return Noun(unique(reading for _, reading in names), max(names)[0]) if names else None


def find_unlisted(text: str) -> Noun | None:
    """A noun that only UniDic has (艦内), or one with some kanji spelt out, as children write (えん筆)."""
    kanji = "".join(letter for letter in text if not is_kana(letter))
    if not kanji or len(text) > _LONGEST_IN_PART_KANA:
        return None
    # The analyser takes 紅いも for 紅い and も, so each reading of the kanji is tried as well.
    spelt_out = (fold(text.replace(kanji, s)) for e in lookup(kanji) for s in (e.reading, voiced(e.reading)))
    guesses = guess_readings(text, one_will_do=len(text) > 5) if kanji != text else ()  # the second is slow
    for reading in unique((*guesses, *spelt_out)) if kanji != text else ():
        for entry in filter(is_noun, lookup(reading)):
            if any(set(kanji) <= set(spelling) for spelling in variants(entry.id)):
                is_meant = entry.tags & (Tag.COMPOUND | Tag.BASIC) and len(text) > len(kanji) + 1  # not 家で
                return Noun((reading,), familiarity=1 if is_meant else 0)
    token, *rest = tokenize(text)
    is_known = not rest and token.pos2 == "普通名詞" and is_kana(token.reading)
    return Noun((token.reading,), familiarity=0) if is_known else None


def rival_of(text: str, noun: Noun | None) -> Entry | None:
    """The other word that an adult's text is likelier to be. Players hunt for nouns: かえる is a frog."""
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


def is_childs_word(text: str) -> bool:
    """Two kana that name a thing, whatever else they say: うま, なし, たら. But はい is hardly ash."""
    entries = lookup(text) if len(text) == 2 and is_kana(text) else ()
    rivals = [e.frequency for e in entries if e.common and not is_noun(e) and Pos.GRAMMAR not in e.main_pos]
    nouns = [e for e in entries if is_noun(e) and Tag.KATAKANA not in e.tags and is_native(e)]
    return any(familiarity(noun) >= max([FAMILIAR, *rivals]) for noun in nouns)


def familiarity(entry: Entry) -> float:
    """How well known the word is in this spelling and reading."""
    tags = entry.tags
    if entry.common:
        return max(entry.frequency, 4.0 if Tag.BASIC in tags else 3.3)
    if Tag.ARCHAIC in tags or Tag.MAIN_READING not in tags:
        return 0 if tags & (Tag.ARCHAIC | Tag.IRREGULAR) else min(entry.frequency, 2.2)
    # The counts miss every word that their tokeniser splits (筋トレ, 三毛猫), so none is no proof of rarity.
    floors = ((Tag.COMMON_ENTRY, FAMILIAR), (Tag.LISTED, 2.2), (Tag.COMPOUND, 1.8), (Tag.TECHNICAL, 0))
    return max(entry.frequency, next((floor for tag, floor in floors if tag in tags), 0.5))


def is_noun(entry: Entry) -> bool:
    main, can_be = entry.main_pos, Pos.NOUN in entry.pos
    if can_be and main in Pos.NOUN | Pos.SURU | _AFFIXES:
        return True
    if main & _NEVER_NOMINAL:
        return False
    # JMdict calls both 元気 and 簡単 noun and adjective, and both 今日 and 多分 noun and adverb.
    *rest, last = tokens = tokenize(entry.headword)
    if Pos.NOUN in main:
        is_an_aside = is_kana(entry.headword) or any(t.pos1 in ("代名詞", "連体詞", "助詞") for t in tokens)
        is_no_noun = not rest and last.pos1 in ("形状詞", "副詞", "感動詞", "接続詞")
        return not (is_no_noun or (Pos.ADVERB in main and is_an_aside))
    is_a_compound = all(token.pos1 in ("名詞", "動詞", "接頭辞") or token.lemma == "の" for token in rest)
    if main & (Pos.NO_ADJECTIVE | Pos.NA_ADJECTIVE) and Pos.ADVERB not in main:  # 飲み放題
        return is_a_compound and last.pos1 == "名詞" and (can_be or Pos.NO_ADJECTIVE in entry.pos)
    # It files 手元 with the adverbs (but 是非 is one), 一人遊び with the phrases and 二つ with the numbers.
    is_a_thing = is_a_compound and last.pos2 in ("普通名詞", "名詞的") and last.pos3 != "副詞可能"
    fits = can_be and is_native(entry) if Pos.ADVERB in main else not main & (Pos.PREFIX | Pos.SUFFIX)
    return is_a_thing and fits and Tag.SLANG not in entry.tags and bool(_NAMES.match(entry.headword))


def is_native(entry: Entry) -> bool:
    """People write such a word in kana, however short it is."""
    is_read_so = unvoiced(analyser_reading(entry.headword)) == unvoiced(entry.reading)
    return is_read_so and all(t.goshu == "和" and not t.classical for t in tokenize(entry.headword))


def _dictionary_noun(text: str) -> Noun | None:
    if not (entries := [entry for entry in lookup(text) if is_noun(entry)]):
        return None
    best, common = max(map(familiarity, entries)), any(entry.common for entry in entries)
    if not is_kana(key := fold(text)):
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
        alike = {unvoiced(e.reading) for e in main}
        others = [
            e
            for e in current
            if e.reading in guessed
            or (Tag.IRREGULAR not in e.tags and unvoiced(e.reading) in alike)
            or (Tag.MAIN_READING in e.tags and familiarity(e) >= _EVERYDAY_READING)
        ]
        entries = sorted(main, key=lambda e: e.reading not in guessed[:1]) + others
    return unique(entry.reading.replace("・", "") for entry in entries)


def _is_famous_as(spelling: str, reading: str, only: bool) -> bool:
    """田中 is a place too, but is frequent as a surname; some hamlet reads 日光 as ひかり."""
    tokens = tokenize(spelling)
    if len(tokens) == 1 and tokens[0].pos4 in ("姓", "名"):
        return False
    return only or is_kana(spelling) or unvoiced(analyser_reading(spelling)) == unvoiced(reading)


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
