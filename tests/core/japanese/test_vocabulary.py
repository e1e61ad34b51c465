import pytest

from core.japanese.kana import ROWS, first_kana, last_kana
from core.japanese.vocabulary import everyday_words
from core.japanese.words import WordKind, judge_word

CARDS = "".join(ROWS.values()) + "わ"


@pytest.fixture(scope="module")
def vocabulary():
    return [word for card in CARDS for word in everyday_words(card)]


@pytest.mark.parametrize("card", CARDS)
def test_the_bot_only_says_what_the_referee_takes_from_anyone(card):
    for word in everyday_words(card):
        assert first_kana(word.reading) == card
        assert len(word.reading) >= 3, word
        assert last_kana(word.reading) in CARDS, word
        for ruling in map(judge_word, (word.text, word.reading)):
            assert (ruling.kind, ruling.common) == (WordKind.NOUN, True), word
            assert word.reading in ruling.readings, word


@pytest.mark.parametrize("card", CARDS)
def test_every_card_has_words_for_a_child_and_they_come_first(card):
    levels = [word.level for word in everyday_words(card)]
    assert levels == sorted(levels)
    assert {1, 2} <= set(levels) <= {1, 2, 3}


def test_most_pairs_of_cards_have_a_word(vocabulary):
    pairs = {(first_kana(word.reading), last_kana(word.reading)) for word in vocabulary}
    assert len(pairs) > 0.75 * len(CARDS) ** 2


def test_no_reading_is_offered_twice(vocabulary):
    assert len({word.reading for word in vocabulary}) == len(vocabulary)


def test_nothing_is_unfit_for_a_family_chat(vocabulary):
    unfit = "セックス ポルノ 自殺 殺人 死体 戦争 爆弾 ピストル がん 病気"
    unfit += " 麻薬 大麻 差別 選挙 政府 ナチス ビール 下着 奴隷 アダルト"
    assert {word.text for word in vocabulary} & set(unfit.split()) == set()


@pytest.mark.parametrize(
    ("text", "level"), [("竹馬", 1), ("うさぎ", 1), ("アルバイト", 2), ("需要", 3), ("取り締まり", 3)]
)
def test_levels(vocabulary, text, level):
    assert [word.level for word in vocabulary if word.text == text] == [level]


@pytest.mark.parametrize("first", ["ん", "", "猫", "\ud800"])
def test_what_is_no_card_has_no_words(first):
    assert everyday_words(first) == ()
