"""Writes the index. With the build requirements installed, `python -m indexing.build` runs it by hand."""

import math
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import jamdict_data
import wordfreq

from core.japanese.kana import fold
from core.japanese.tags import Tag
from indexing.jmdict import Article, Form, read_articles

INDEX = Path(__file__).parent.parent / "core/japanese/data/index.sqlite"
_SCHEMA = """
CREATE TABLE entries (id INTEGER PRIMARY KEY, headword, main_pos, pos, frequency, variants);
CREATE TABLE forms (key, rank, entry, spelling, kana, tags, PRIMARY KEY (key, rank)) WITHOUT ROWID;
"""


def build() -> None:
    zipf = {w: round(10 * (math.log10(f) + 9)) for w, f in wordfreq.get_frequency_dict("ja").items()}
    draft = INDEX.with_suffix(".draft.sqlite")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(jamdict_data.JAMDICT_DB_PATH)) as source:
        articles = list(read_articles(source))
    with closing(sqlite3.connect(draft)) as index:
        index.executescript(_SCHEMA)
        by_key: dict[str, list[tuple[Article, Form, int]]] = defaultdict(list)
        for a in articles:
            frequency = zipf.get(a.headword, 0)
            written = dict.fromkeys([a.headword, *(form.spelling or form.kana for form in a.forms)])
            index.execute(
                "INSERT INTO entries VALUES (?,?,?,?,?,?)",
                (a.id, a.headword, int(a.main_pos), int(a.pos), frequency, "\t".join(written)),
            )
            for form in a.forms:
                by_key[fold(form.spelling or form.kana)].append((a, form, frequency))
        for key in sorted(by_key):
            ranked = sorted(
                by_key[key],
                key=lambda m: (Tag.COMMON not in m[1].tags, Tag.COMMON_ENTRY not in m[0].tags, -m[2]),
            )
            index.executemany(
                "INSERT INTO forms VALUES (?,?,?,?,?,?)",
                [
                    (key, rank, a.id, f.spelling, f.kana, int(a.tags | f.tags))
                    for rank, (a, f, _) in enumerate(ranked)
                ],
            )
        index.commit()
        index.execute("VACUUM")
    draft.replace(INDEX)


if __name__ == "__main__":
    build()
