import pytest

from core.japanese.dictionary import Pos, Tag
from tools.indexing.jmdict import Article
from tools.thesaurus import Targets


def article(number, *senses):
    return Article(number, "", [], Pos.NOUN, Pos.NOUN, Tag(0), [sense.split(", ") for sense in senses], [])


WORDS = [("マニュアル", article(1, "manual")), ("ポスト", article(2, "mailbox", "post, position"))]


def nearest(*senses, narrower=0.5):
    return Targets(WORDS, narrower=narrower).nearest(article(9, *senses), count=3)


@pytest.mark.parametrize("gloss", ["manual", "Manual (of a machine)", "a manual"])
def test_the_same_gloss_is_the_same_word(gloss):
    assert nearest(gloss) == {"マニュアル": 1}


def test_a_later_sense_or_gloss_counts_for_less():
    assert nearest("mailbox")["ポスト"] > nearest("post")["ポスト"] > nearest("position")["ポスト"]
    assert nearest("mailbox")["ポスト"] > nearest("hole", "mailbox")["ポスト"]


def test_a_narrower_noun_is_a_weaker_link():
    assert 0 < nearest("instruction manual")["マニュアル"] < 1
    assert nearest("instruction manual", narrower=0) == {}
    assert nearest("to take a position") == nearest("change of position") == {}
