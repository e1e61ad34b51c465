"""The words that Bob bars in ボブに説明, and what counts as using one."""

import pytest

from core.games.bob.lesson.barring import barred_in
from core.games.bob.lesson.obvious_words import obvious_words
from core.japanese.clues.loanwords import find_loanwords
from core.topics.built_in import built_in_topics


@pytest.mark.parametrize(
    ("barred", "clue"),
    [
        ("果物", "黄色い果物"),
        ("果物", "さるがすきなくだもの"),
        ("果物", "黄色いクダモノ"),
        ("果物", "黄色いｸﾀﾞﾓﾉ"),
        ("猿", "サルが好き"),
        ("卵", "玉子を焼く"),
        ("舟", "小さい船"),
        ("髪", "かみを洗う"),
        ("かわいい", "可愛い動物"),
        ("露店", "それはろてんだよ"),
        ("動物園", "動物えんにいる"),
        ("動物", "動物園にいる"),
        ("救命胴衣", "救命、胴衣"),
        ("お金", "金を払う"),
        ("走る", "はしって逃げる"),
        ("閉める", "しめる"),
        ("見る", "集まって見る"),
        ("泳ぐ", "泳ぎが得意"),
        ("甘い", "甘くない"),
        ("黄色", "黄色くて長い"),
        ("赤い", "赤と白"),
        ("猫", "猫動物"),
    ],
)
def test_another_spelling_or_form_is_the_same_word(barred, clue):
    assert barred_in(clue, ["宇宙", barred]) == [barred]


@pytest.mark.parametrize(
    ("barred", "clue"),
    [
        ("水", "水曜日に出す"),
        ("花", "夏の花火"),
        ("手", "運転手がいる"),
        ("焼く", "目玉焼きにかける"),
        ("髪", "紙を切る"),
        ("動物園", "大きい動物"),
        ("すいか", "やすいから買う"),
        ("戦い", "あたたかい服"),
        ("太鼓", "食べたいこと"),
        ("体", "10月からだそうです"),
        ("安い", "食べやすい"),
        ("見る", "食べてみる"),
        ("切る", "1日で食べきる"),
        ("切る", "100キロ"),
        ("果物", "木になる甘い実"),
    ],
)
def test_a_word_that_only_shares_its_letters_or_its_meaning_is_allowed(barred, clue):
    assert barred_in(clue, [barred]) == []


def test_a_native_name_is_barred_first_and_a_phrase_word_by_word():
    assert obvious_words("デパート", 3) == ("百貨店", "大きい", "店")
    assert "幼稚園" in obvious_words("オルガン", 10)


def test_the_card_lists_no_word_that_is_forbidden_anyway():
    for topic in built_in_topics()[::20]:
        words = obvious_words(topic.word, 20)
        assert len(obvious_words(topic.word, 5)) == 5 < len(words) <= 20
        for word in words:
            assert barred_in(word, words) == [word] and not find_loanwords(word)
