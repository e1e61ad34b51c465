"""戦績: kept only for those who ask, and each result exactly once."""

import re
from itertools import permutations
from unittest.mock import patch

import pytest
from redis.exceptions import ConnectionError as RedisDown

from core.moves import DAY
from tests.conversations.harness import NAMES
from tests.conversations.test_daily import next_morning
from webhook.chat import key_of
from webhook.store.records import Records


def win(group):
    group.deal("き", {"あおい": "う", "はると": "い"})
    return group.say("あおい", "きょうりゅう")


def test_it_is_offered_once_and_counts_the_game_that_offered_it(group):
    assert "/戦績 はじめる" in win(group)
    group.expect("""
        あおい> /戦績
        bot> まだつけていない
        あおい> /戦績 はじめる
        bot> 1年で消える
        はると(1:1)> 戦績 はじめる
        bot> 残すのは
    """)
    assert "戦績" not in win(group)
    group.expect("""
        あおい> /戦績 はじめる
        bot> 戦績をつけるね
        あおい(1:1)> 戦績
        bot> あおいさんの戦績
        bot> 遊んだ回数：2回
        bot> 勝ち：2回
        bot> 「きょうりゅう」6文字
        bot> 連続：0日
        bot/> はると
        みお> /戦績
        bot> 1位 あおい 2勝
        bot> 2位 はると 0勝
    """)
    kept = group.stored(group["あおい"].id)["record"]
    assert not any(text in kept for text in (group.key, group.chat.id, "あおい", group["はると"].id))
    assert (
        360 * DAY < group.stage.redis.pttl(f"kotobako:{{{key_of(group['あおい'].id)}}}:record") <= 365 * DAY
    )
    next_morning(group)
    assert "1位" not in group.say("みお", "/戦績")


@pytest.mark.parametrize("how", ["asking", "erasing", "blocking"])
def test_stopping_deletes_it(group, how):
    group.say("あおい", "/戦績 はじめる")
    assert "消すなら" in group.say("あおい", "/戦績 やめる？")
    if how == "asking":
        assert "消したよ" in group.say("あおい", "/戦績 やめる")
    elif how == "erasing":
        assert "戦績も" in group.say("あおい", "/データ削除", private=True)
        group.say("あおい", "/データ削除 はい", private=True)
    else:
        group.deliver(group.line.unfollow(group["あおい"]))
    win(group)
    assert "record" not in group.stored(group["あおい"].id, group["はると"].id)


def test_a_run_of_days_grows_and_breaks(group):
    group.say("あおい", "/戦績 はじめる", private=True)
    runs = []
    for solves in (True, True, True, False, None, True):
        word, *_ = next_morning(group)
        if solves is not None:
            group.say("あおい", "今日のボブ", private=True)
            group.say("あおい", word if solves else "パス", private=True)
        runs += [
            line
            for line in group.say("あおい", "/戦績", private=True).splitlines()
            if line.startswith("連続")
        ]
    assert runs == [f"連続：{days}日" for days in (1, 2, 3, 0, 0, 1)]


def test_a_win_that_is_taken_back_is_taken_out(group):
    group.say("あおい", "/戦績 はじめる")
    group.deal("き", {"あおい": "こ", "はると": "い"})
    group.say("あおい", "きぬへこ")
    group.say("はると", "認める")
    assert "勝ち：1回" in group.say("あおい", "/戦績", private=True)
    group.say("はると", "異議")
    reply = group.say("あおい", "/戦績", private=True)
    assert "勝ち：0回" in reply and "遊んだ回数：0回" in reply


@pytest.mark.parametrize("failing", ["add", "cross_off"])
def test_a_result_counts_once_whichever_step_fails_and_however_often_it_comes(group, failing):
    group.say("あおい", "/戦績 はじめる")
    with patch.object(Records if failing == "add" else group.stage.bot.chats, failing, side_effect=RedisDown):
        assert "優勝：あおい" in win(group)
        winning = group.last_event
        assert "集まれ" in group.say("はると", "もう一回")
    assert "勝ち：1回" in group.say("あおい", "/戦績", private=True)
    group.deliver(group.line.redelivery(winning))
    assert "勝ち：1回" in group.say("あおい", "/戦績")
    assert "revision" not in group.stored()["table"]


def test_someone_who_last_played_yesterday_is_not_kept_for_today(group):
    next_morning(group)
    group.deal("き", {"あおい": "う", "はると": "い"})
    assert "優勝：あおい" in group.say("あおい", "きょうりゅう", gap=20 * 3600)
    assert [person.name for person in group.state.people_today.values()] == ["あおい"]


def test_someone_who_has_left_the_group_is_not_ranked_there(group):
    next_morning(group)
    group.say("はると", "/戦績 はじめる")
    win(group)
    assert "1位 はると" in group.say("みお", "/戦績")
    group.deliver(group.line.member_left(group.chat, group["はると"]))
    assert "はると" not in group.say("みお", "/戦績")


def test_a_win_stands_when_the_loser_has_gone_and_its_word_is_unsent(group):
    group.say("あおい", "/戦績 はじめる")
    win(group)
    winning = group.last_event
    group.deliver(group.line.member_left(group.chat, group["はると"]))
    group.deliver(group.line.unsend(group.chat, winning))
    reply = group.say("あおい", "/戦績", private=True)
    assert "勝ち：1回" in reply and "きょうりゅう" not in reply


def test_a_finished_game_is_not_counted_again_when_a_player_is_forgotten(group):
    group.deal("き", {"あおい": "う", "はると": "い"})
    group.say("あおい", "きょうりゅう", gap=20 * 3600)
    group.say("あおい", "/戦績 やめる")
    group.say("あおい", "/戦績 はじめる")
    group.say("あおい", "/状況", gap=4 * 3600)
    assert group["はると"].id not in group.state.table.people
    assert "遊んだ回数：0回" in group.say("あおい", "/戦績", private=True)


def totals(group, name):
    """Games and wins."""
    reply = group.say(name, "/戦績", private=True)
    return tuple(int(count) for count in re.findall(r"^(?:遊んだ回数|勝ち)：(\d+)回", reply, re.MULTILINE))


def test_forgetting_the_winner_takes_nothing_from_the_others(group):
    for name in NAMES[:3]:
        group.say(name, "/戦績 はじめる")
    group.explain("ビール", cards_left=3)
    group.say("あおい", "大人の麦の飲み物")
    group.say("はると", "ビール")
    group.rig(scores=group.game.scores | {group["あおい"].id: 2}, discarded=group.game.discarded - 1)
    assert "優勝：あおい" in group.say("はると", "/パス", gap=600)
    before = [group.say(name, "/戦績", private=True) for name in NAMES[:3]]
    group.say("そら", "今日のボブ", gap=23 * 3600 - 300)
    assert group["あおい"].id not in group.state.table.people
    assert [group.say(name, "/戦績", private=True) for name in NAMES[:3]] == before
    assert all("遊んだ回数：1回" in reply and "ボブジテンの最高" in reply for reply in before)


def win_elsewhere(group, times):
    elsewhere = group.another(["あおい"])
    for _ in range(times):
        elsewhere.deal("き", {"あおい": "う", "はると": "い"})
        elsewhere.say("あおい", "きょうとう")


@pytest.mark.parametrize("days_later", [0, 3])
def test_unsending_a_word_many_games_later_drops_the_word_and_counts_nothing_again(group, days_later):
    group.say("あおい", "/戦績 はじめる")
    win(group)
    winning = group.last_event
    group.line.skip(days_later * 24 * 3600)
    win_elsewhere(group, 21)
    group.deliver(group.line.unsend(group.chat, winning))
    assert totals(group, "あおい") == (22, 22)
    assert "きょうりゅう" not in group.stored(group["あおい"].id)["record"]


def test_an_unsend_that_names_no_sender_reaches_the_record_too(group):
    group.say("あおい", "/戦績 はじめる")
    win(group)
    unsend = group.line.unsend(group.chat, group.last_event)
    del unsend["source"]["userId"]
    group.deliver(unsend)
    assert "きょうりゅう" not in group.stored(group["あおい"].id)["record"]


def test_a_result_that_was_not_crossed_off_counts_once_many_games_later(group):
    group.say("あおい", "/戦績 はじめる")
    with patch.object(group.stage.bot.chats, "cross_off", side_effect=RedisDown):
        win(group)
    win_elsewhere(group, 21)
    assert totals(group, "あおい") == (22, 22)


def test_a_win_that_is_taken_back_leaves_the_record_of_a_winner_who_has_left(group):
    for name in NAMES[:3]:
        group.say(name, "/戦績 はじめる")
    group.deal("き", {"あおい": "こ", "はると": "う", "みお": "い"})
    group.say("あおい", "きぬへこ")
    assert "優勝：あおい" in group.say("はると", "認める")
    group.say("あおい", "抜ける", gap=6)
    group.say("はると", "異議")
    group.say("みお", "異議")
    assert "優勝：はると" in group.say("はると", "きょうりゅう")
    assert [totals(group, name) for name in NAMES[:3]] == [(0, 0), (1, 1), (1, 0)]


@pytest.mark.parametrize("how", ["blocking", "asking"])
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_stopping_takes_the_games_before_it_and_none_after_in_any_order(group, how, order):
    group.say("あおい", "/戦績 はじめる")
    win(group)
    group.line.skip(2)
    her = group["あおい"]
    stop = group.line.unfollow(her) if how == "blocking" else group.typed("あおい", "/戦績 やめる")
    her.friendship = "friend"
    events = [
        stop,
        group.typed("あおい", "/戦績 はじめる"),
        group.typed("あおい", "/戦績 はじめる", private=True),
    ]
    for at in order[:2]:
        group.deliver(events[at])
    win(group)
    group.say("あおい", "/戦績 はじめる")
    group.deliver(events[order[2]])
    assert totals(group, "あおい") == (1, 1)
    # A copy whose ID has been forgotten.
    group.deliver(stop | {"webhookEventId": "another"})
    assert totals(group, "あおい") == (1, 1)


def test_a_wish_to_start_that_a_block_has_overtaken_starts_nothing(group):
    late = group.typed("あおい", "/戦績 はじめる")
    group.line.skip(2)
    group.deliver(group.line.unfollow(group["あおい"]))
    group.deliver(late)
    assert "record" not in group.stored(group["あおい"].id)


def test_a_wish_to_stop_holds_though_the_bots_removal_has_overtaken_it(group):
    group.say("あおい", "/戦績 はじめる")
    late = group.typed("あおい", "/戦績 やめる")
    group.line.skip(2)
    group.deliver(group.line.leave(group.chat))
    group.deliver(late)
    assert "record" not in group.stored(group["あおい"].id)
