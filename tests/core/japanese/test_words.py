import csv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.japanese.kana import fold, is_hiragana
from core.japanese.word_lists import read_items, read_sections, spelling_and_readings
from core.japanese.words import WordKind, judge_word

RULES = Path(__file__).parents[2] / "cases" / "rules" / "words.tsv"
ROWS = list(csv.DictReader(RULES.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['kind']}-{row['text']}")
def test_each_kind_of_text_gets_its_ruling(row):
    word = judge_word(row["text"])
    assert word.kind is WordKind[row["ruling"].upper()]
    if row["readings"]:
        assert set(word.readings) == set(row["readings"].split()) - {"-"}


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("金庫", "きんこ"),
        ("市場", "いちば しじょう"),
        ("東京", "とうきょう"),
        ("猫", "ねこ"),
        ("氷柱", "つらら ひょうちゅう"),
        ("ｼｬﾜｰ", "しゃわー"),
        ("目玉焼き", "めだまやき"),
        ("えん筆", "えんぴつ"),
        ("清水寺", "きよみずでら"),
        ("苺ジャム", "いちごじゃむ"),
        ("市場（いちば）", "いちば"),
        ("しじょう(市場)", "しじょう"),
        ("東京（とうけい）", "とうきょう"),
        ("金庫（きりん）", "きんこ"),
        ("走る", "はしる"),
        ("猫電庫", "ねこでんこ"),
    ],
)
def test_only_everyday_readings_are_offered(text, readings):
    assert set(judge_word(text).readings) == set(readings.split())


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("ぎゅーにゅー", "ぎゅうにゅう"),
        ("ひこーき", "ひこうき"),
        ("せんせー", "せんせい"),
        ("たいよー", "たいよう"),
        ("こうひい", "こーひー"),
        ("けえき", "けーき"),
        ("みかずき", "みかづき"),
        ("バタ〜", "ばたー"),
        ("スキ-", "すきー"),
        ("ばたーーー", "ばたー"),
    ],
)
def test_a_sound_may_be_typed_either_way(typed, reading):
    word = judge_word(typed)
    assert (word.kind, word.readings[0]) == (WordKind.NOUN, reading)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "金庫",
            "きんこ！",
            "きんこ（金庫）",
            "金庫（きんこ）",
            "きんこ=金庫",
            "「金庫」",
            "【金庫】",
            " キンコ\n",
            "ｷﾝｺ",
        ),
        *(
            "きんこ🔒✨",
            "きんこｗｗ",
            "きんこ笑",
            "きんこ(笑)",
            "きんこ(love)",
            "きんこ(*´ω`*)",
            "きんこ(^^)v",
            "きんこ㊗️",
        ),
        *("きんこっ", "きんこ…？", "きんこ1️⃣"),
    ],
)
def test_dressing_makes_no_difference(typed):
    word = judge_word(typed)
    assert (word.kind, word.readings, word.common) == (WordKind.NOUN, ("きんこ",), True)
    assert fold(word.text) in ("金庫", "きんこ")


@pytest.mark.parametrize("typed", ["きんこー", "きんこ〜", "きんこぉ"])
def test_a_drawn_out_ending_may_be_played_either_way(typed):
    word = judge_word(typed)
    assert (word.text, set(word.readings)) == ("きんこ", {"きんこ", "きんこう"})


def test_a_chain_of_counts_does_not_multiply_its_readings():
    assert len(judge_word("7時" * 15).readings) <= 2


def test_a_gloss_says_which_word_was_meant():
    assert judge_word("たかい").kind is WordKind.INFLECTED
    assert judge_word("たかい（他界）").kind is WordKind.NOUN


@pytest.mark.parametrize("typed", ["織田 信長", "レオナルド・ダ・ヴィンチ", "いちご　ジャム"])
def test_a_word_may_have_spaces_in_it(typed):
    assert judge_word(typed).kind is WordKind.NOUN


@pytest.mark.parametrize("typed", ["ねこ いぬ", "あ、いす", "きんこ、たたみ", "", "きんこ" * 1700])
def test_several_words_are_talk(typed):
    assert judge_word(typed).kind is WordKind.TALK


@pytest.mark.parametrize(
    ("text", "common"),
    [("つくえ", True), ("竹馬", True), ("織田信長", False), ("いちごジャム", False), ("風媒花", False)],
)
def test_only_common_dictionary_words_are_beyond_objection(text, common):
    word = judge_word(text)
    assert (word.kind, word.common) == (WordKind.NOUN, common)


@pytest.mark.parametrize("name", ["nouns.txt", "famous_names.txt"])
def test_every_listed_noun_is_taken_in_each_of_its_forms(name):
    for spelling, kanas in map(spelling_and_readings, read_items(name)):
        for reading in map(fold, kanas):
            assert is_hiragana(reading), spelling
            for word in map(judge_word, (spelling, reading)):
                assert word.kind is WordKind.NOUN, spelling
                assert reading in word.readings, spelling


@pytest.mark.parametrize(("section", "kind"), [("talk", WordKind.TALK), ("arguable", WordKind.UNKNOWN)])
def test_no_listed_phrase_is_played(section, kind):
    others = {
        text for text in read_sections("chat_phrases.txt")[section] if judge_word(text).kind is not kind
    }
    # Two kana may be a child's word too, but only when they come bare.
    assert {
        text for text in others if len(text) != 2 or judge_word(text + "！").kind is not WordKind.TALK
    } == set()


ANY_CHARACTER = st.characters(exclude_categories=())
JAPANESE = st.sampled_from("あいうおごかきこしたなのるんっゃーアイタルンッ猫箱駅笑々𠮷03十万本w（）()=・ 〜")


@settings(derandomize=True, deadline=None, max_examples=600)
@given(
    st.text(ANY_CHARACTER, max_size=40)
    | st.text(JAPANESE | ANY_CHARACTER, max_size=8)
    | st.text(JAPANESE, max_size=14)
)
def test_any_text_gets_a_ruling_that_the_game_can_use(text):
    word = judge_word(text)
    assert all(map(is_hiragana, word.readings))
    assert word.readings or word.kind is not WordKind.NOUN
    assert word.kind is WordKind.NOUN or not word.common
    assert word.text.encode() or word.kind is WordKind.TALK


def test_32_threads_rule_as_one_does():
    texts = [row["text"] for row in ROWS]
    # More texts than the caches hold, so that the threads really share the analyser and the index.
    texts += [first + last for first in texts[::8] for last in texts[::7]]
    with ThreadPoolExecutor(32) as pool:
        together = list(pool.map(judge_word, texts))
    assert together == [judge_word(text) for text in texts]
