"""Reads JMdict out of jamdict-data's database, in the referee's own terms."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from core.japanese.dictionary import Pos, Tag
from core.japanese.kana import normalize, to_hiragana

_KATAKANA = re.compile("[ァ-ヺー・]+")
# The first pattern that matches JMdict's description decides.
_POS = {
    r"noun \(common": Pos.NOUN,
    "aux. verb suru": Pos.SURU,
    "genitive": Pos.NO_ADJECTIVE,
    "keiyodoshi|'taru'|na-adjective": Pos.NA_ADJECTIVE,
    "^auxiliary|^particle|conjunction|copula|rentaishi|prenominally|unclassified": Pos.GRAMMAR,
    "^adverb": Pos.ADVERB,
    "adjective": Pos.ADJECTIVE,
    "transitive": Pos(0),  # also said of nouns that take する
    "verb": Pos.VERB,
    "pronoun": Pos.PRONOUN,
    "numeric": Pos.NUMBER,
    "prefix": Pos.PREFIX,
    "suffix|counter": Pos.SUFFIX,
    "interjection": Pos.INTERJECTION,
    "expressions": Pos.EXPRESSION,
}
_SENSE_TAGS = {
    "kana alone": Tag.USUALLY_KANA,
    "abbreviation": Tag.ABBREVIATION,
    "slang|colloquialism": Tag.SLANG,
    "-ben$": Tag.DIALECT,
    "archaism|obscure|obsolete|^rare|poetical": Tag.ARCHAIC,
    "mimetic": Tag.MIMETIC,
    "derogatory|vulgar|sensitive": Tag.OFFENSIVE,
}
_FORM_TAGS = {
    "ichi1|news1|spec|gai1": Tag.COMMON,
    r"\d": Tag.LISTED,
    "ichi1": Tag.BASIC,
    "gai": Tag.LOANWORD,
    "irregular|out-dated": Tag.IRREGULAR,
}
_FREQUENCY_TAGS = Tag.COMMON | Tag.LISTED | Tag.BASIC
_EVERYDAY_FIELDS = {"food, cooking", "sports", "music", "baseball", "trademark", "video game"}


class Form(NamedTuple):
    spelling: str  # empty for a reading on its own
    kana: str
    tags: Tag

    @property
    def written(self) -> str:
        return self.spelling or self.kana

    @property
    def reading(self) -> str:
        return to_hiragana(self.kana)


@dataclass(frozen=True)
class Article:
    id: int
    headword: str
    forms: list[Form]
    main_pos: Pos
    pos: Pos
    tags: Tag
    glosses: list[list[str]]  # in English, by sense
    see_also: list[str]  # from the first sense


def read_articles(source: sqlite3.Connection) -> Iterator[Article]:
    def grouped(*queries: str) -> dict[int, list[str]]:
        groups = defaultdict(list)
        for sql in queries:
            for key, value in source.execute(sql):
                groups[key].append(value)
        return groups

    def rows(sql: str) -> dict[int, list[tuple[int, str]]]:
        groups = defaultdict(list)
        for entry, key, text in source.execute(sql):
            groups[entry].append((key, normalize(text)))
        return groups

    spellings = rows("SELECT idseq, ID, text FROM Kanji ORDER BY ID")
    readings = rows("SELECT idseq, ID, text FROM Kana ORDER BY ID")
    senses = rows("SELECT idseq, ID, '' FROM Sense ORDER BY ID")
    spelling_notes = grouped("SELECT * FROM KJI", "SELECT * FROM KJP")
    reading_notes = grouped("SELECT * FROM KNI", "SELECT * FROM KNP")
    only_for = grouped("SELECT * FROM KNR", "SELECT ID, '' FROM Kana WHERE nokanji")
    parts = grouped("SELECT * FROM pos")
    notes = grouped("SELECT * FROM misc", "SELECT * FROM dialect")
    fields = grouped("SELECT * FROM field")
    sources = grouped("SELECT sid, lang FROM SenseSource")
    glosses = grouped("SELECT sid, text FROM SenseGloss")
    references = grouped("SELECT * FROM xref")

    for entry, kanas in readings.items():
        forms: list[Form] = []
        for reading_id, kana in kanas:
            reading_tags = _form_tags(tuple(reading_notes[reading_id]))
            forms.append(Form("", kana, reading_tags))
            for spelling_id, spelling in spellings[entry]:
                if not only_for[reading_id] or spelling in map(normalize, only_for[reading_id]):
                    pair = _pair_tags(_form_tags(tuple(spelling_notes[spelling_id])), reading_tags)
                    forms.append(Form(spelling, kana, pair))
        main = {form.spelling: form.reading for form in reversed(forms)}
        forms = [
            f._replace(tags=f.tags | Tag.MAIN_READING) if f.reading == main[f.spelling] else f for f in forms
        ]

        sense_ids = [sense for sense, _ in senses[entry]]
        first, main_kana = sense_ids[0], kanas[0][1]
        tags = _sense_tags(tuple(notes[first]))
        for sense in sense_ids:
            tags |= _sense_tags(tuple(notes[sense])) & (Tag.OFFENSIVE | Tag.MIMETIC)
        facts = {
            Tag.COMMON_ENTRY: any(Tag.COMMON in form.tags for form in forms),
            Tag.LOANWORD: sources[first] or Tag.LOANWORD in forms[0].tags,
            Tag.KATAKANA: _KATAKANA.fullmatch(main_kana),
            Tag.KANA_ONLY: not spellings[entry],
            Tag.PROPER: glosses[first][0][0].isupper(),
            Tag.TECHNICAL: set(fields[first]) - _EVERYDAY_FIELDS,
        }
        tags |= sum(tag for tag, holds in facts.items() if holds)
        in_kana = tags & (Tag.KANA_ONLY | Tag.USUALLY_KANA)
        yield Article(
            id=entry,
            headword=main_kana if in_kana else spellings[entry][0][1],
            forms=forms,
            main_pos=_pos(tuple(parts[first])),
            pos=_pos(tuple(part for sense in sense_ids for part in parts[sense])),
            tags=tags,
            glosses=[glosses[sense] for sense in sense_ids],
            see_also=[normalize(word).partition("・")[0] for word in references[first]],
        )


def _pair_tags(spelling: Tag, reading: Tag) -> Tag:
    """A spelling is common with a reading only if both are: 今日 is, but not as こんじつ."""
    return (spelling & reading) | ((spelling | reading) & ~_FREQUENCY_TAGS)


@cache
def _pos(descriptions: tuple[str, ...]) -> Pos:
    found = {next(pos for pattern, pos in _POS.items() if re.search(pattern, text)) for text in descriptions}
    return Pos(sum(found))


@cache
def _form_tags(notes: tuple[str, ...]) -> Tag:
    return _matching(_FORM_TAGS, notes)


@cache
def _sense_tags(notes: tuple[str, ...]) -> Tag:
    return _matching(_SENSE_TAGS, notes)


def _matching(table: dict[str, Tag], notes: Iterable[str]) -> Tag:
    return Tag(sum({tag for note in notes for pattern, tag in table.items() if re.search(pattern, note)}))
