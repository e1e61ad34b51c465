"""今日のボブ: one riddle a day, alone, beside any game."""

from unittest.mock import patch

import pytest
from redis import ConnectionError as RedisDown

from core.games.bob.calendar import word_of_day
from core.games.bob.ladder import bobs_clues
from core.moves import DAY, HOUR, ROBOT, day_of, end_of_day
from core.topics.built_in import built_in_topics
from tests.conversations.harness import button, everything_in
from webhook.chat import key_of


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
        bot> 数えなかったよ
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
    alone.rig_cards("ぬ", {alone["あおい"].id: "ま み め", ROBOT: "る へ"})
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
    her = group["あおい"]
    assert not any(her.name in text or her.id in text for text in group.stored().values())
    assert group.stored(her.id) == {}


@pytest.fixture
def both(alone):
    """ボブに説明 is running, and then the riddle is opened."""
    alone.word, *_ = next_morning(alone)
    alone.say("あおい", "/ボブに説明")
    alone.its_pass = button("パス", *alone.shown)
    alone.say("あおい", "今日のボブ", gap=10)
    return alone


def test_each_button_is_for_its_own_card_whichever_came_last(both):
    next_clue, give_up = (button(label, *both.shown) for label in ("次の説明", "あきらめる"))
    assert "第2問" in both.say("あおい", both.its_pass, gap=10)
    lesson = both.game
    assert bobs_clues()[both.word][1] in both.say("あおい", next_clue, gap=10)
    both.say("あおい", "状況", gap=10)
    for tap in (give_up, give_up, next_clue):
        assert "×/3" in both.say("あおい", tap, gap=10)
    assert both.game == lesson


@pytest.mark.parametrize("solves", [True, False])
def test_what_ends_the_riddle_costs_the_game_nothing_when_sent_twice(both, solves):
    lesson = both.game
    for gap in (10, 1):
        assert f"お題：{both.word}" in both.say("あおい", both.word if solves else "パス", gap=gap)
    assert both.game == lesson


def test_an_answer_after_midnight_is_spent_on_neither_riddle(alone):
    word, *_ = next_morning(alone)
    alone.line.skip(17 * 3600 - 60)
    alone.say("あおい", "今日のボブ")
    assert "お題：" not in alone.say("あおい", word, gap=120)
    assert bobs_clues()[word_of_day(day_of(alone.line.now()))][0] in alone.say("あおい", "今日のボブ")
    assert alone.state.tables["daily"].game.tried == ()


def test_someone_who_comes_from_the_group_is_told_about_the_riddle_and_not_the_menu(group):
    next_morning(group)
    group.expect("""
        あおい> 今日のボブ
        bot> ボブ「
        あおい(1:1)> りんご
        bot> 数えなかったよ
        あおい(1:1)> ヒント
        bot> ボブ「
        あおい(1:1)> ルール
        bot> 【今日のボブ】
    """)


def test_an_answer_brought_from_the_group_is_no_foul_in_a_game_left_earlier(group):
    word, *_ = next_morning(group)
    group.say("あおい", "/ボブに説明", private=True)
    group.say("あおい", "今日のボブ", gap=3600)
    assert "1/3" in group.say("あおい", word, private=True)
    assert "第1問" in group.say("あおい", "続き", private=True)


def last_topic(group):
    """あおい leads by far, so whoever answers ピアノ ends the game."""
    group.explain("ピアノ", cards_left=0)
    group.rig(scores=group.game.scores | {group["あおい"].id: 5}, discarded=30)


def test_an_onlooker_whose_answer_ends_the_game_has_a_name_for_the_rest_of_the_day(group):
    group.say("そら", "/戦績 はじめる", private=True)
    last_topic(group)
    assert "優勝" in group.say("そら", "ピアノ")
    group.say("あおい", "/ワーバス", gap=20)
    assert "1位 そら" in group.say("あおい", "/戦績")
    group.say("はると", "今日のボブ")
    assert "考え中は はると、そら" in group.say("そら", "今日のボブ")


def test_finishing_a_game_in_the_group_does_not_give_the_riddle_the_floor(group):
    group.say("あおい", "今日のボブ")
    group.say("あおい", "/ボブに説明", private=True)
    group.line.skip(3600)
    last_topic(group)
    assert "優勝" in group.say("はると", "ピアノ")
    group.say("あおい", "ワイン", private=True)
    assert group.stage.bot.chat_at(key_of(group["あおい"].id)).side_tables == {}


def test_a_game_played_alone_carries_on_while_its_players_group_cannot_be_read(group):
    group.say("あおい", "ワーバス")
    group.say("あおい", "/ボブの出題", private=True)
    with patch.object(group.stage.bot, "groups_of", side_effect=RedisDown):
        assert "当てたら2点" in group.say("あおい", "/ヒント", private=True, gap=5)
        assert group.stage.post([group.typed("あおい", "お題", private=True)]) == 503
