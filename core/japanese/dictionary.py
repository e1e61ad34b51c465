"""Look-ups in the read-only index of JMdict, which is generated when the project is installed."""

import sqlite3
import threading
from enum import IntFlag, auto
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from core.japanese.kana import fold, sound_key

LONGEST_WORD = 40
_lock = threading.Lock()


class Pos(IntFlag):
    """Parts of speech. The index stores these bits and those of `Tag`, so its builder shares them."""

    NOUN = auto()
    SURU = auto()  # 勉強(する)
    NO_ADJECTIVE = auto()  # 本当(の)
    NA_ADJECTIVE = auto()  # 静か(な)
    ADJECTIVE = auto()  # 高い
    VERB = auto()
    ADVERB = auto()
    PRONOUN = auto()
    NUMBER = auto()
    PREFIX = auto()
    SUFFIX = auto()  # counters too
    INTERJECTION = auto()
    EXPRESSION = auto()
    GRAMMAR = auto()  # particles, auxiliaries, conjunctions, この


class Tag(IntFlag):
    # Of one spelling with one reading
    COMMON = auto()  # on JMdict's main frequency lists
    LISTED = auto()  # on any of its frequency lists
    BASIC = auto()  # on its list of 10,000 basic words
    IRREGULAR = auto()  # outdated or mistaken
    # Of the whole entry
    COMMON_ENTRY = auto()  # some spelling is COMMON: 珈琲 is rare, but コーヒー is not
    LOANWORD = auto()  # has a source language or is a listed common loanword; most loanwords are neither
    KATAKANA = auto()  # its main reading is written in katakana alone: コーヒー, but also キラキラ
    KANA_ONLY = auto()  # has no other spelling
    MIMETIC = auto()
    # Of the entry's first sense
    USUALLY_KANA = auto()
    ABBREVIATION = auto()
    SLANG = auto()
    DIALECT = auto()
    ARCHAIC = auto()  # or obscure
    TECHNICAL = auto()
    PROPER = auto()  # glossed with a capital: ピカソ
    # Of any sense
    OFFENSIVE = auto()
    # Worked out by the builder
    MAIN_READING = auto()  # the first reading given for this spelling, or for the entry
    COMPOUND = auto()  # made of two common words, so people understand it however rare it is


class Entry(NamedTuple):
    """A dictionary entry, seen through one of its spellings with one of its readings."""

    id: int  # the same for every spelling of a word
    spelling: str  # the one that matched, as the dictionary writes it: 珈琲, or コーヒー for こーひー
    kana: str  # its reading, in the dictionary's script: コーヒー
    reading: str  # the same in hiragana: こーひー
    headword: str  # the entry's usual spelling
    main_pos: Pos  # of the first sense
    pos: Pos  # of any sense
    tags: Tag
    frequency: float  # of the word in any spelling; Zipf scale: 3 is once in a million words, 0 is unseen

    @property
    def common(self) -> bool:
        return Tag.COMMON in self.tags


def lookup(text: str) -> tuple[Entry, ...]:
    """The entries spelt or read as this text, in any kana, width or case, commonest first."""
    return _lookup(fold(text)) if len(text) <= LONGEST_WORD else ()


def completions(text: str, frequency: float = 0) -> list[tuple[str, str]]:
    """The folded spelling and the reading of each word this frequent that is the text, or it and kana."""
    rows = "SELECT key, kana FROM forms JOIN entries ON id = entry WHERE key BETWEEN ?1 AND ?1 || 'ヿ'"
    return query(f"{rows} AND frequency >= ?2 LIMIT 200", fold(text), int(10 * frequency))


def sounding_like(text: str) -> tuple[str, ...]:
    """Hiragana to look up for these kana, however their sounds were typed: ひこうき for ひこーき."""
    sound = sound_key(fold(text))
    return (sound, *(key for (key,) in query("SELECT key FROM sounds WHERE sound = ?", sound)))


def variants(entry_id: int) -> tuple[str, ...]:
    """Every spelling and reading of an entry, as the dictionary writes them."""
    rows = query("SELECT headword, variants FROM entries WHERE id = ?", entry_id)
    return tuple(word for row in rows for word in "\t".join(row).split("\t") if word)


def other_names(entry_id: int) -> tuple[str, ...]:
    """A loanword's short and long forms, and its English: 郵便ポスト and postbox for ポスト."""
    return tuple(name for (name,) in query("SELECT name FROM other_names WHERE entry = ?", entry_id))


def query(sql: str, *parameters: str | int) -> list[Any]:
    with _lock:
        return _connection().execute(sql, parameters).fetchall()


@lru_cache(maxsize=4096)
def _lookup(key: str) -> tuple[Entry, ...]:
    rows = query(
        "SELECT id, spelling, kana, headword, main_pos, pos, tags, frequency"
        " FROM forms JOIN entries ON id = entry WHERE key = ? ORDER BY rank",
        key,
    )
    return tuple(
        Entry(id_, spelling or kana, kana, fold(kana), head, Pos(main), Pos(pos), Tag(tags), frequency / 10)
        for id_, spelling, kana, head, main, pos, tags, frequency in rows
    )


@cache
def _connection() -> sqlite3.Connection:
    path = Path(str(files("core.japanese") / "data" / "index.sqlite"))
    if not path.is_file():
        raise FileNotFoundError(f"{path} is missing. Installing the project builds it: pip install -e .")
    return sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True, check_same_thread=False)
