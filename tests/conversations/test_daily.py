"""今日のボブ: one riddle a day, alone, beside any game."""

import pytest

from core.bob_jiten.calendar import word_of_day
from core.bob_jiten.topics import bobs_clues, built_in_topics
from core.moves import COMPUTER, DAY, HOUR, day_of, end_of_day
from tests.conversations.harness import everything_in


def next_morning(group):
    """The day's word, and two wrong answers."""
    now = group.line.now()
    group.line.skip((end_of_day(now) - now + 7 * HOUR) / 1000)
    word = word_of_day(day_of(group.line.now()))
    return word, *[other for other in ("ピアノ", "キャベツ", "トンネル") if other != word][:2]


def test_the_calendar_is_one_fixed_round_of_over_three_years():
    days = [word_of_day(day) for day in range(1201)]
    assert len(set(days)) == 1201 and set(days) <= {topic.word for topic in built_in_topics()}
    assert word_of_day(1201) == days[0]
    assert not any(days[at] in days[at - 1] for at in range(1201))


def test_the_day_turns_at_midnight_in_japan():
    assert day_of(15 * HOUR - 1) == 0 and day_of(15 * HOUR) == 1 and end_of_day(15 * HOUR) == 15 * HOUR + DAY


def test_a_group_sees_the_first_clue_then_everyones_results_and_never_the_answer(group):
    word, wrong, another = next_morning(group)
    first, second, third = bobs_clues()[word]
    group.expect(f"""
        あおい> 今日のボブ
        bot> {first}
        bot> きのうの答えは「{word_of_day(day_of(group.line.now()) - 1)}」
        あおい> {wrong}
        あおい(1:1)> 今日のボブ
        bot> {first}
        あおい(1:1)> {wrong}
        bot> {second}
        あおい(1:1)> {wrong}？
        bot> もう聞いたよ
        あおい(1:1)> うーん
        bot> 答えは、カタカナ語
        あおい(1:1)> もしかして{word}？
        bot> お題：{word}
        はると> きょうのボブ！
        bot> あおい：2/3
        はると(1:1)> {another}
        bot> {second}
        はると(1:1)> わからない
        bot> {third}
        はると(1:1)> パス
        bot> お題：{word}
        はると(1:1)> 今日のボブ
        bot> ×/3
        そら(1:1)> 今日のボブ
        bot> {first}
        みお> 今日のボブ
        bot> はると：×/3
        bot> 考え中は みお
        bot/> そら
    """)
    assert group.shown[0].message["sender"] == {"name": "ボブ"}
    assert word not in everything_in(*group.chat.from_bot).replace(first, "")
    assert second not in everything_in(*group.chat.from_bot)
    assert group.line.calls_to("push") == []
    assert group.stage.redis.pttl(f"kotobako:{{{group.key}}}:today") < 17 * HOUR
    next_morning(group)
    reply = group.say("みお", "今日のボブ")
    assert f"きのうの答えは「{word}」" in reply and "あおい" not in reply


def test_it_leaves_a_groups_game_as_it_was(group):
    group.deal("き", {"あおい": "こ わ", "はると": "い ら"})
    group.line.skip(3600)
    before = group.state.table
    assert "ボブ「" in group.say("あおい", "今日のボブ")
    assert group.state.table == before


def test_it_shares_a_private_chat_with_a_game(alone):
    word, wrong, _ = next_morning(alone)
    alone.say("あおい", "ロボ対戦 よわい")
    alone.rig_cards("ぬ", {alone["あおい"].id: "ま み め", COMPUTER: "る へ"})
    alone.expect(f"""
        あおい> 今日のボブ
        bot> ボブ「
        あおい> {wrong}
        bot> ちがうよ
        あおい> ぬいぐるみ
        bot> あおい：ま め
        (5 s later)
        あおい> パス
        bot> ロボ
        あおい> {word}
        bot> 2/3
        あおい> 状況
        bot> あおい：ま め
    """)


@pytest.mark.parametrize("leaving", ["member", "erasure"])
def test_whoever_asked_is_dropped_with_their_membership_or_the_chat(group, leaving):
    next_morning(group)
    group.say("あおい", "今日のボブ")
    assert "あおい" in group.stored()["today"]
    if leaving == "member":
        group.deliver(group.line.member_left(group.chat, group["あおい"]))
    else:
        group.say("はると", "/データ削除")
        group.say("はると", "/データ削除 はい")
    assert "today" not in group.stored() and group.stored(group["あおい"].id) == {}
