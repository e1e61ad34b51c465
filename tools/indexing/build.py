"""Writes the index. With the build requirements installed, `python -m tools.indexing.build` runs it."""

import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import jamdict_data

from core.japanese.dictionary import Pos, Tag
from core.japanese.kana import fold, is_kana, sound_key
from tools.indexing.everyday import everyday_rows
from tools.indexing.frequency import entry_frequencies
from tools.indexing.inputs import INDEX, NOTICE, fingerprint
from tools.indexing.jmdict import Article, Form, read_articles
from tools.indexing.names import Name, read_names, read_surnames
from tools.indexing.other_names import other_name_rows
from tools.indexing.parts import study_compounds

# Frequencies are stored in tenths, as small integers take one byte.
_SCHEMA = """
CREATE TABLE entries (id INTEGER PRIMARY KEY, headword, main_pos, pos, frequency, variants);
CREATE TABLE other_names (entry, name, PRIMARY KEY (entry, name)) WITHOUT ROWID;
CREATE TABLE forms (key, rank, entry, spelling, kana, tags, PRIMARY KEY (key, rank)) WITHOUT ROWID;
CREATE TABLE parts (entry, reading, leads, ends, ends_voiced, PRIMARY KEY (entry, reading)) WITHOUT ROWID;
CREATE TABLE names (key, spelling, reading, frequency, notable, PRIMARY KEY (key, spelling, reading))
    WITHOUT ROWID;
CREATE TABLE surnames (name PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE sounds (sound, key, PRIMARY KEY (sound, key)) WITHOUT ROWID;
CREATE TABLE everyday (first, level, reading, spelling);
CREATE INDEX everyday_by_first ON everyday (first);
CREATE TABLE build (fingerprint);
"""
_CREDIT = """\
index.sqlite is derived from JMdict and JMnedict, the property of the Electronic Dictionary Research and
Development Group (https://www.edrdg.org/), and from the word frequencies of wordfreq by Robyn Speer
(https://github.com/rspeer/wordfreq, CC BY-SA 4.0). It selects and rearranges their data, and is shared under
CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). The Group's licence statement follows.

"""
Row = tuple[str | int, ...]


def build() -> None:
    database = Path(jamdict_data.JAMDICT_DB_PATH)
    with closing(sqlite3.connect(database)) as source:
        articles = list(read_articles(source))
        not_names = {fold(form.written) for a in articles if a.main_pos != Pos.NOUN for form in a.forms}
        common = {sound_key(a.forms[0].reading) for a in articles if Tag.BASIC in a.forms[0].tags}
        names = list(read_names(source, not_names, common))
        surnames = read_surnames(source)
    frequencies = entry_frequencies(articles)
    compounding = study_compounds(articles)
    tables: dict[str, Iterable[Row]] = {
        "entries": _entries(articles, frequencies),
        "other_names": other_name_rows(articles),
        "forms": _forms(articles, frequencies, compounding.transparent),
        "parts": compounding.rows(),
        "names": _names(names),
        "surnames": [(name,) for name in surnames],
        "sounds": _sounds(articles, names),
        "everyday": everyday_rows(articles),
        "build": [(fingerprint(),)],
    }
    licence = database.with_name("LICENSE.md").read_text(encoding="utf-8")
    NOTICE.write_text(_CREDIT + licence, encoding="utf-8")
    _write(tables)


def _write(tables: dict[str, Iterable[Row]]) -> None:
    """The old index is replaced in one step: a server may be reading it, and a build may be cut short."""
    with tempfile.TemporaryDirectory(dir=INDEX.parent) as folder:
        draft = Path(folder, INDEX.name)
        with closing(sqlite3.connect(draft)) as index:
            index.executescript(_SCHEMA)
            for table, rows in tables.items():
                ordered = sorted(rows)
                index.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(ordered[0]))})", ordered)
            index.commit()
            index.execute("VACUUM")
        draft.replace(INDEX)


def _entries(articles: Sequence[Article], frequencies: dict[int, float]) -> Iterator[Row]:
    for a in articles:
        variants = "\t".join(dict.fromkeys(form.written for form in a.forms if form.written != a.headword))
        yield a.id, a.headword, int(a.main_pos), int(a.pos), round(10 * frequencies[a.id]), variants


def _forms(articles: Sequence[Article], frequencies: dict[int, float], compounds: set[int]) -> Iterator[Row]:
    def rarity(match: tuple[Article, Form]) -> tuple[bool, bool, float]:
        article, form = match
        return Tag.COMMON not in form.tags, Tag.COMMON_ENTRY not in article.tags, -frequencies[article.id]

    by_key = defaultdict(list)
    for article in articles:
        for form in article.forms:
            by_key[fold(form.written)].append((article, form))
    for key, matches in by_key.items():
        for rank, (article, form) in enumerate(sorted(matches, key=rarity)):
            tags = article.tags | form.tags | (Tag.COMPOUND if article.id in compounds else 0)
            yield key, rank, article.id, form.spelling, form.kana, int(tags)


def _names(names: Iterable[Name]) -> Iterator[Row]:
    # A name that is listed twice keeps its notable listing, which sorts last.
    for name in {(name.spelling, name.reading): name for name in sorted(names)}.values():
        for key in {fold(name.spelling), name.reading}:
            yield key, name.spelling, name.reading, round(10 * name.frequency), name.notable


def _sounds(articles: Sequence[Article], names: Iterable[Name]) -> Iterator[Row]:
    """Only for the readings that are not their own sound key."""
    readings = {form.reading for a in articles for form in a.forms} | {name.reading for name in names}
    for reading in filter(is_kana, readings):
        if (sound := sound_key(reading)) != reading:
            yield sound, reading


if __name__ == "__main__":
    build()
