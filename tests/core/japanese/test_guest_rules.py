"""The cards of Bob's friends: Tony's particles, Chris's three words and Emily's colours."""

import pytest

from core.japanese.clues.colours import find_colours
from core.japanese.clues.particles import find_particles
from core.japanese.clues.word_count import find_extra_words
from core.japanese.findings import Finding, Reason


def sure(findings):
    return [finding.word for finding in findings if finding.sure]


def test_a_long_sentence_in_hiragana_is_a_foul():
    text = "さむいときにふゆのやまからくるおおきいくろいどうぶつのなかま"
    assert set(sure(find_particles(text))) == {"に", "の", "から"}


@pytest.mark.parametrize(
    ("text", "word", "reason"), [("有名です", "です", Reason.SENTENCE), ("は、みがく", "は", Reason.PARTICLE)]
)
def test_tony_leaves_the_unclear_to_the_table(text, word, reason):
    assert find_particles(text) == (Finding(word, reason, sure=False),)


def test_a_name_holds_no_particle():
    assert sure(find_particles("海の男、好物")) == ["の"]
    assert find_particles("海の男、好物", ignoring=["海の男"]) == ()


def test_chris_leaves_a_long_compound_to_the_table():
    assert [finding.sure for finding in find_extra_words("草原の大型捕食動物")] == [False]


def test_chris_does_not_count_names():
    assert find_extra_words("あおい、赤い、丸い、果物", ignoring=["あおい"]) == ()


@pytest.mark.parametrize("word", ["オレンジ", "赤信号"])
def test_emily_leaves_a_thing_of_some_colour_to_the_table(word):
    assert find_colours(word) == (Finding(word, Reason.COLOUR, sure=False),)


def test_a_name_is_no_colour():
    assert sure(find_colours("みどりの好物")) == ["みどり"]
    assert find_colours("みどりの好物", ignoring=["ミドリ"]) == ()
