import csv
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.games.bob.guesser import CHARACTERS_HEARD, best_guesses
from core.japanese.kana import is_katakana
from core.topics.built_in import built_in_topics
from tools import study
from tools.benchmarks.guesser import in_hiragana, read_cases, share_guessed, share_won

CHATTY = Path(__file__).parents[2] / "cases" / "bob" / "chatty.tsv"
TOPICS = [topic.word for topic in built_in_topics()]


def first(*clues):
    return best_guesses(clues)[0]


@pytest.mark.parametrize(
    ("clue", "topic"),
    [
        ("大人の麦の飲み物", "ビール"),
        ("昇降機", "エレベーター"),
        ("濡れた髪を乾かしたいときのやつ", "ドライヤー"),
        ("ふゆにくびにまくやつ", "マフラー"),
        ("ねむるときにつかうめかくし", "アイマスク"),
        ("ｲﾇのｴｻ", "ドッグフード"),
        ("わんこのえさ", "ドッグフード"),
        ("１２月２５日", "クリスマス"),
        ("飛べない鳥", "ペンギン"),
    ],
)
def test_he_understands_any_form_script_or_synonym(clue, topic):
    assert first(clue) == topic


def test_messages_add_up():
    assert first("黄色い果物") != first("黄色い果物", "とても酸っぱい") == "レモン"


def test_what_is_ruled_out_counts_against_a_topic():
    assert first("甘い黒い飲み物") == "コーラ"
    assert first("甘くない黒い飲み物") == "コーヒー"
    assert "トマト" in best_guesses(["赤くて丸い野菜"])
    assert first("赤くて丸い。野菜じゃないよ") not in {"トマト", "ミニトマト"}


def test_a_question_that_seeks_agreement_denies_nothing():
    assert best_guesses(["赤くて丸い野菜じゃない？"]) == best_guesses(["赤くて丸い野菜"])


def test_a_word_can_be_taken_back():
    assert first("赤くて丸い野菜", "ごめん、野菜じゃない") not in {"トマト", "ミニトマト"}


def test_a_wrong_guess_gives_way_to_the_next():
    best, *others = best_guesses(["冬に首に巻く"], count=4)
    assert best_guesses(["冬に首に巻く"], wrong={best}) == others


@pytest.mark.parametrize(
    "chat",
    [
        "",
        "😀",
        "asdf",
        "えーっとね",
        "うーん、難しいなあ",
        "ちょっと待って",
        "なんていうか、あれだよ",
        "ちがうちがう",
        "どうしよう",
    ],
)
def test_chat_gives_him_nothing_to_go_on(chat):
    assert best_guesses([chat]) == []
    assert best_guesses([chat, "冬に首に巻く"]) == best_guesses(["冬に首に巻く"])


def test_he_hears_only_the_start_of_a_long_message():
    assert first("昇降機" + "。" * 5000) == "エレベーター"
    assert best_guesses(["。" * CHARACTERS_HEARD + "昇降機"]) == []


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.text() | st.text("赤い丸くて野菜じゃないのみもの、？0９٣²\0\ud800ｶﾞ+!"), max_size=7),
    st.sets(st.sampled_from(["トマト", "ミニトマト", "ジュース"])),
    st.integers(0, 60),
)
def test_any_text_gets_distinct_topics_that_were_not_wrong(clues, wrong, count):
    guesses = best_guesses(clues, wrong, count)
    assert len(set(guesses)) == len(guesses) <= count
    assert set(guesses) <= set(TOPICS) - wrong
    assert best_guesses(clues, wrong, count) == guesses


def test_he_knows_every_topic_in_native_words():
    with (study.DATA / "knowledge.tsv").open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    assert sorted(row["word"] for row in rows) == sorted(TOPICS)
    assert [row["word"] for row in rows if len(f"{row['names']} {row['words']}".split()) < 9] == []
    assert [
        row["word"]
        for row in rows
        if any(map(is_katakana, f"{row['names']}{row['words']}".replace("ー", "")))
    ] == []


def test_the_generated_tables_are_current():
    stale = [
        name for name, text in study.tables().items() if (study.GENERATED / name).read_text("utf-8") != text
    ]
    assert not stale, "Run: python -m tools.study"


def test_chatty_clues_keep_their_floor():
    cases = read_cases(CHATTY)
    assert share_won(cases, turns=1) >= 0.54
    assert share_won(cases, turns=3) >= 0.94
    assert share_guessed([*map(in_hiragana, cases)], count=3) >= 0.96
