import pytest
from pykakasi.kanji import Kanwa

from core.japanese.reading import guess_readings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("猫電庫", "ねこでんこ"),
        ("ﾊﾞﾀｰ", "ばたー"),
        ("猫🐱", "ねこ"),
        ("目玉焼き", "めだまやき"),
        ("赤い車", "あかいくるま"),
    ],
)
def test_the_likeliest_reading_comes_first(text, expected):
    assert guess_readings(text)[0] == expected


def test_pykakasi_supplies_the_voicing_that_the_analyser_loses():
    assert guess_readings("腕時計") == ("うでとけい", "うでどけい")


def test_pykakasi_reads_from_the_packed_table():
    """Its own takes 100 MB. This fails if a release keeps the table elsewhere."""
    guess_readings("掛時計")
    assert not any(isinstance(value, dict) and len(value) > 1000 for value in vars(Kanwa()).values())
    assert "時計" in Kanwa().load("時")


@pytest.mark.parametrize("text", ["", "🐱", "xyzzy", "𠮟𠀀猫", "猫" * 5000])
def test_no_reading_is_better_than_part_of_one(text):
    assert guess_readings(text) == ()
