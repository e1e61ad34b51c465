"""ボブに説明: a person explains in the 1:1 chat, and Bob guesses."""

import pytest
from msgspec.structs import replace

from core.games.bob.ladder import bobs_clues
from core.games.bob.state import Guest
from core.topics.built_in import Topic
from tests.conversations.test_daily import next_morning


@pytest.fixture
def teaching(alone):
    assert "お題：" in alone.say("あおい", "/ボブに説明")
    return alone


def give(group, word, guest=None):
    group.rig(attempt=replace(group.game.attempt, topic=Topic(word), guest=guest))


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
    give(teaching, "パンダ", Guest.TONY)
    assert "「の」は助詞" in teaching.say("あおい", "中国の動物")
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


def test_his_guesses_do_not_depend_on_the_topic_and_are_never_repeated(teaching):
    def guesses(topic):
        give(teaching, topic)
        replies = [teaching.say("あおい", f"黄色くて長い果物{end}") for end in ("", "です", "のこと")]
        return [reply.partition("「")[2].partition("」")[0] for reply in replies]

    first = guesses("ピアノ")
    assert first == guesses("トンネル") and len(set(first)) == 3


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
