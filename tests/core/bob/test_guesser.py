from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.games.bob.guesser import CHARACTERS_HEARD, best_guesses
from core.games.bob.guesser.memory import memory
from core.japanese.kana import is_katakana
from core.topics.built_in import built_in_topics, read_rows
from tools import study, thesaurus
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


@pytest.mark.parametrize(
    ("name", "topic"),
    [
        ("守衛", "ガードマン"),
        ("取説", "マニュアル"),  # known only through JMdict, as is the next
        ("昼餐", "ランチ"),
        ("とりせつ", "マニュアル"),
        ("えり巻", "マフラー"),
        ("設計士", "デザイナー"),  # he knows 設計者
        ("地位", "ポスト"),  # not the topic's first sense
        ("台所のことを英語で言うと？", "キッチン"),
    ],
)
def test_he_knows_the_plain_japanese_word(name, topic):
    assert first(name) == topic


def test_every_native_name_that_he_was_taught_finds_its_topic():
    rows = [row for name in study.NAMED_IN for row in read_rows(study.DATA / name)]
    found = [row["word"] in best_guesses([name]) for row in rows for name in row["names"].split()]
    assert sum(found) / len(found) >= 0.98


def test_a_name_inside_a_description_does_not_outweigh_it():
    assert first("建物") == "ビル"
    assert first("旅行のときに泊まる建物") == "ホテル"


def test_a_name_that_is_ruled_out_names_nothing():
    assert best_guesses(["守衛じゃない"]) == []


def test_a_name_in_an_earlier_message_is_only_a_first_step():
    assert best_guesses(["便所", "紙"])[0] == "トイレットペーパー"
    assert "テニス" not in best_guesses(["庭球", "庭球じゃない"])


def test_a_word_that_he_was_never_taught_stands_for_those_like_it():
    assert not memory().terms.get("洗滌")
    assert first("毛髪を洗滌する") == "シャンプー"


def test_messages_add_up():
    assert first("黄色い果物", "とても酸っぱい") == "レモン"
    assert first("黄色い果物", "猿が好き") == "バナナ"
    assert first("黒い動物", "猿が好き") != "バナナ"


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


@pytest.mark.parametrize("table", ["knowledge.tsv", "definitions.tsv"])
def test_he_knows_every_topic_in_native_words(table):
    rows = read_rows(study.DATA / table)
    assert sorted(row["word"] for row in rows) == sorted(TOPICS)
    texts = {row.pop("word"): "".join(row.values()).replace("ー", "") for row in rows}
    assert [topic for topic, text in texts.items() if any(map(is_katakana, text))] == []


def test_every_topic_has_enough_words_and_a_definition():
    knowledge, definitions = (read_rows(study.DATA / name) for name in ("knowledge.tsv", "definitions.tsv"))
    assert [row["word"] for row in knowledge if len(f"{row['names']} {row['words']}".split()) < 9] == []
    assert [row["word"] for row in definitions if not row["senses"]] == []


def test_the_generated_tables_are_current():
    stale = [
        name for name, text in study.tables().items() if (study.GENERATED / name).read_text("utf-8") != text
    ]
    assert not stale, "Run: python -m tools.study"


def test_the_thesaurus_was_made_for_these_topics():
    text = (study.GENERATED / "thesaurus.tsv").read_text("utf-8")
    assert text.startswith(thesaurus.header()), "Run: python -m tools.thesaurus"


def test_chatty_clues_keep_their_floor():
    cases = read_cases(CHATTY)
    assert share_won(cases, turns=1) >= 0.54
    assert share_won(cases, turns=3) >= 0.94
    assert share_guessed([*map(in_hiragana, cases)], count=3) >= 0.96
