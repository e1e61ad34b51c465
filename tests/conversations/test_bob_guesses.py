"""ボブに説明: a person explains in the 1:1 chat, and Bob guesses."""

import re

import pytest
from msgspec.structs import replace

from core.games.bob.ladder import bobs_clues
from core.games.bob.lesson import rules
from core.topics.built_in import Topic
from tests.conversations.harness import everything_in
from tests.conversations.test_daily import next_morning


@pytest.fixture
def teaching(alone):
    assert "お題：" in alone.say("あおい", "/ボブに説明")
    return alone


def give(group, word, barred=()):
    group.rig(attempt=replace(group.game.attempt, topic=Topic(word), barred=barred))


def succeed(group):
    give(group, "マフラー")
    return group.say("あおい", f"冬に首に巻く毛糸、{len(group.game.entries) + 1}本", gap=10)


def barred_on(card):
    return re.findall("[^、]+", "".join(re.findall("^禁止：(.*)$", card, re.MULTILINE)))


@pytest.fixture
def only_anime(monkeypatch):
    """A topic for which he knows enough words to bar."""
    monkeypatch.setattr(rules, "topic_for_bob", lambda *_: Topic("アニメ"))


def test_in_a_group_it_points_to_the_private_chat(group):
    assert "1対1のトークで" in group.say("あおい", "/ボブに説明")
    assert group.state.table is None


def test_five_topics_each_ending_in_its_own_way(teaching):
    give(teaching, "マフラー")
    teaching.expect("""
        あおい> 冬に首に巻くやつ！毛糸でできてる
        bot> 「マフラー」
        bot> （3点）
        bot> 第2問
    """)
    assert teaching.shown[0].message["sender"] == {"name": "ボブ"}
    give(teaching, "ビール")
    teaching.expect("""
        あおい> 麦のドリンク
        bot> 「ドリンク」はカタカナ語
        bot> 第3問
    """)
    give(teaching, "パンダ")
    assert "お題そのもの" in teaching.say("あおい", "中国のぱんだ")
    give(teaching, "ピアノ")
    teaching.expect("""
        あおい> 黄色くて長い果物
        bot> あと2回
        あおい> ちがうよ
        bot> 「ピアノ」がどんなものか
        あおい> 猿が好きな果物
        bot> あと1回
        あおい> 皮をむいて食べる
        bot> 「ピアノ」だったのか
        (5 s later)
        あおい> パス
        bot> あおい：3点
        bot> 【マフラー】冬に首に巻く
    """)
    assert teaching.line.calls_to("push") == []


@pytest.mark.parametrize(
    ("setting", "counts"),
    [("ぜんぶ", [5, 10, 15, 20]), ("かんたん", [2, 4, 6, 8]), ("こども", [2, 4, 6, 8])],
)
def test_each_success_bars_more_words(alone, only_anime, setting, counts):
    alone.say("あおい", "/設定 こども あり" if setting == "こども" else f"/設定 難しさ {setting}")
    assert barred_on(alone.say("あおい", "/ボブに説明")) == []
    assert [len(barred_on(succeed(alone))) for _ in counts] == counts


def test_a_lost_topic_or_a_success_taken_back_bars_no_more(only_anime, teaching):
    barred = barred_on(succeed(teaching))
    assert barred_on(teaching.say("あおい", "/パス", gap=10)) == barred != []
    assert barred_on(teaching.say("あおい", "甘いデザート")) == barred
    succeed(teaching)
    teaching.say("あおい", "今のなし")
    assert barred_on(teaching.say("あおい", "/パス", gap=10)) == barred


def test_an_unsent_success_still_counts(only_anime, teaching):
    succeed(teaching)
    teaching.deliver(teaching.line.unsend(teaching.chat, teaching.last_event))
    assert len(barred_on(succeed(teaching))) == 10


def test_the_barred_words_are_shown_wherever_the_topic_is(teaching):
    give(teaching, "バナナ", ("黄色", "果物"))
    assert barred_on(teaching.say("あおい", "状況")) == ["黄色", "果物"]
    assert everything_in(*teaching.shown).count("禁止：黄色、果物") == 2
    assert barred_on(teaching.say("あおい", "お題")) == ["黄色", "果物"]


def test_a_barred_word_costs_nothing_and_bob_does_not_hear_it(teaching):
    give(teaching, "バナナ", ("黄色", "果物"))
    before = teaching.game
    teaching.expect("""
        あおい> きいろくて長いくだもの
        bot> 「黄色」「果物」は禁止
        (40 min later)
        あおい> 長い果物
        bot> 「果物」は禁止
    """)
    assert teaching.game == before
    assert "（3点）" in teaching.say("あおい", "猿が皮をむいて食べる")


def test_his_guesses_do_not_depend_on_the_topic_or_its_barred_words_and_are_never_repeated(teaching):
    def guesses(topic, barred=()):
        give(teaching, topic, barred)
        replies = [teaching.say("あおい", f"黄色くて長い果物{end}") for end in ("", "です", "のこと")]
        return [reply.partition("「")[2].partition("」")[0] for reply in replies]

    first = guesses("ピアノ")
    assert first == guesses("トンネル", ("猿", "皮", "穴")) and len(set(first)) == 3


def test_he_lets_his_own_guess_be_named_and_an_unsent_clue_goes(teaching):
    give(teaching, "レモン")
    assert "バナナ" in teaching.say("あおい", "猿が好きな黄色くて長い果物")
    teaching.deliver(teaching.line.unsend(teaching.chat, teaching.last_event))
    assert "猿" not in "".join(teaching.stored().values())
    assert "（2点）" in teaching.say("あおい", "バナナじゃなくて、唐揚げにかける酸っぱい黄色い果物")


def test_he_does_not_solve_the_days_riddle_for_whoever_pastes_its_clues(alone):
    for _ in range(10):
        word, *_ = next_morning(alone)
        alone.say("あおい", "/ボブに説明")
        for clue in bobs_clues()[word]:
            reply = alone.say("あおい", clue)
            assert reply and f"「{word}」" not in reply
        alone.say("あおい", "/終了")
