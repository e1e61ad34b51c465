from types import SimpleNamespace

from pykakasi.kanji import Kanwa

from core.japanese import reading


def test_pykakasi_reads_from_the_packed_table():
    """It is private to pykakasi. If a release moves it, every process grows by 90 MB."""
    assert "うでどけい" in reading.guess_readings("腕時計")
    assert isinstance(vars(Kanwa())["_jisyo_table"], SimpleNamespace)
    assert [type(value) for value in vars(Kanwa()).values()].count(dict) == 0
