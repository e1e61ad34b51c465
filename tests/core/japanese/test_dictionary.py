import sqlite3

import pytest

from core.japanese.dictionary import (
    Pos,
    Tag,
    completions,
    lookup,
    other_names,
    query,
    sounding_like,
    variants,
)


def test_ateji_lead_to_the_loanword():
    [coffee] = lookup("珈琲")
    assert (coffee.kana, coffee.reading, coffee.headword) == ("コーヒー", "こーひー", "コーヒー")
    assert Tag.KATAKANA in coffee.tags


@pytest.mark.parametrize("typed", ["カメラ", "かめら", "ｶﾒﾗ"])
def test_any_kana_finds_the_word(typed):
    assert lookup(typed)[0].spelling == "カメラ"


def test_a_spelling_is_common_only_with_its_usual_reading():
    assert [(entry.reading, entry.common) for entry in lookup("東京")] == [
        ("とうきょう", True),
        ("とうけい", False),
    ]


def test_a_rare_word_does_not_borrow_the_frequency_of_its_spelling():
    frequency = {entry.reading: entry.frequency for entry in lookup("台")}
    assert frequency["だい"] > 4
    assert frequency["うてな"] == 0


def test_spellings_of_one_word_share_an_entry():
    violin = lookup("バイオリン")[0].id
    assert lookup("ヴァイオリン")[0].id == violin
    assert variants(violin) == ("バイオリン", "ヴァイオリン")
    assert variants(-1) == ()


@pytest.mark.parametrize(
    ("word", "pos"),
    [
        ("机", Pos.NOUN),
        ("走る", Pos.VERB),
        ("高い", Pos.ADJECTIVE),
        ("ありがとう", Pos.INTERJECTION),
        ("吸引", Pos.NOUN | Pos.SURU),
    ],
)
def test_parts_of_speech(word, pos):
    assert lookup(word)[0].main_pos == pos


def test_sound_words_are_marked():
    assert Tag.MIMETIC in lookup("キラキラ")[0].tags


@pytest.mark.parametrize(
    ("typed", "key"),
    [("ひこーき", "ひこうき"), ("コウヒイ", "こーひー"), ("みかずき", "みかづき"), ("おーさか", "おおさか")],
)
def test_a_word_is_found_by_its_sound(typed, key):
    assert key in sounding_like(typed)


def test_a_long_vowel_is_not_a_short_one():
    assert "びる" not in sounding_like("ビール")


def test_the_start_of_a_word_is_completed():
    assert ("ちょこれーと", "チョコレート") in completions("ちょこれー", 4)
    assert ("考える", "かんがえる") in completions("考")
    assert completions("ちょこれぬ") == []


def test_a_loanword_has_other_names_but_no_synonyms():
    assert other_names(lookup("ポスト")[0].id) == ("postbox", "郵便ポスト")
    assert other_names(lookup("スカーフ")[0].id) == ("scarf",)


@pytest.mark.parametrize("text", ["", "\0", "\ud800", "' OR 1=1 --", "あ" * 5000])
def test_what_is_no_word_finds_nothing(text):
    assert lookup(text) == ()


def test_the_index_is_read_only():
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        query("DELETE FROM forms")
