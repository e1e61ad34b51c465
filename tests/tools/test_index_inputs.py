import shutil
import sqlite3
from contextlib import closing

import pytest

from tools.indexing.inputs import NOTICE, ROOT, fingerprint, is_current


@pytest.fixture
def project(tmp_path):
    for folder in ("tools/indexing", "core"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("data", "__pycache__")
        )
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    with closing(sqlite3.connect(tmp_path / "index.sqlite")) as index, index:
        index.execute("CREATE TABLE build AS SELECT ? AS fingerprint", (fingerprint(tmp_path),))
    return tmp_path


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_the_installed_index_was_built_from_this_code():
    assert is_current(), "The index is out of date. Install the project again to rebuild it."
    assert "Electronic Dictionary Research and" in NOTICE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "old", "new", "still_current"),
    [
        ("tools/indexing/blocked.txt", "[words]", "[words]\nりんご", False),
        ("tools/indexing/names.py", "_KNOWN = ", "_KNOWN = 1 + ", False),
        ("core/japanese/dictionary.py", "NOUN = auto()", "NAME = auto()\n    NOUN = auto()", False),
        ("pyproject.toml", "wordfreq==", "wordfreq==1", False),
        ("pyproject.toml", "line-length", "# line-length", True),
        ("core/japanese/words/nouns.py", "FAMILIAR", "KNOWN", True),
    ],
)
def test_only_a_change_to_its_inputs_rebuilds_the_index(project, name, old, new, still_current):
    edit(project / name, old, new)
    assert is_current(project / "index.sqlite", project) is still_current


def test_a_missing_or_damaged_index_is_rebuilt(project):
    assert not is_current(project / "missing.sqlite", project)
    (project / "index.sqlite").write_bytes(b"cut short")
    assert not is_current(project / "index.sqlite", project)
