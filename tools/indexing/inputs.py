"""What the index is made from, so that an install can tell whether the one it finds is current."""

import hashlib
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INDEX = ROOT / "core/japanese/data/index.sqlite"
NOTICE = INDEX.with_name("index.LICENSE.txt")
_SOURCES = (
    "tools/indexing/*.py",
    "tools/indexing/*.txt",
    "core/japanese/kana.py",
    "core/japanese/dictionary.py",
    "core/japanese/word_lists.py",
)


def fingerprint(root: Path = ROOT) -> str:
    """Covers the builder's code and, through their pinned versions, the data packages."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    digest = hashlib.sha256(repr(project["build-system"]["requires"]).encode())
    for pattern in _SOURCES:
        for path in sorted(root.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def is_current(index: Path = INDEX, root: Path = ROOT) -> bool:
    try:
        with closing(sqlite3.connect(f"{index.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute("SELECT fingerprint FROM build").fetchall() == [(fingerprint(root),)]
    except sqlite3.DatabaseError:
        return False
