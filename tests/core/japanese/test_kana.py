import pytest

from core.japanese.kana import (
    first_kana,
    fold,
    is_hiragana,
    is_kana,
    is_katakana,
    last_kana,
    normalize,
    to_katakana,
    voiced,
)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ﾊﾞﾀｰ", "バター"),
        ("ハ゛ター", "バター"),
        ("は\u309aん", "ぱん"),
        ("ＴＶ", "TV"),
        ("あ\0い\ud800", "あ い "),
    ],
)
def test_each_character_has_one_width_and_one_encoding(typed, expected):
    assert normalize(typed) == expected


def test_folding_ignores_kana_width_and_case():
    assert fold("Ｔシャツ") == fold("tしゃつ") == fold("Tｼｬﾂ") == "tしゃつ"
    assert to_katakana("ゔぁいおりん") == "ヴァイオリン"


@pytest.mark.parametrize(
    ("word", "first", "last"),
    [
        ("バター", "は", "あ"),
        ("スキー", "す", "い"),
        ("シチュー", "し", "う"),
        ("いんきょ", "い", "よ"),
        ("パーティ", "は", "い"),
        ("ソファー", "そ", "あ"),
        ("ｼｬﾜｰ", "し", "あ"),
        ("ヨーロッパ", "よ", "は"),
        ("はっぱ", "は", "は"),
        ("ばんど", "は", "と"),
        ("とんぼ", "と", "ほ"),
        ("ヴァイオリン", "う", "ん"),
        ("らーめんー", "ら", "ん"),
        ("ーーー", "ー", ""),
        ("", "", ""),
    ],
)
def test_the_cards_that_a_word_starts_and_ends_on(word, first, last):
    assert (first_kana(fold(word)), last_kana(fold(word))) == (first, last)


@pytest.mark.parametrize(
    ("word", "expected"), [("はこ", "ばこ"), ("かわ", "がわ"), ("うた", "うた"), ("ねこ", "ねこ"), ("", "")]
)
def test_voicing_at_the_end_of_a_compound(word, expected):
    assert voiced(word) == expected


@pytest.mark.parametrize(
    ("text", "kana", "hiragana", "katakana"),
    [
        ("らーめん", True, True, False),
        ("ラーメン", True, False, True),
        ("サボる", True, False, False),
        ("消しゴム", False, False, False),
        ("", False, False, False),
    ],
)
def test_scripts(text, kana, hiragana, katakana):
    assert (is_kana(text), is_hiragana(text), is_katakana(text)) == (kana, hiragana, katakana)
