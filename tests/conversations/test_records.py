"""戦績: kept only for those who ask, and each result exactly once."""

from unittest.mock import patch

import pytest
from redis.exceptions import ConnectionError as RedisDown

from core.moves import DAY
from tests.conversations.test_daily import next_morning
from webhook.chat import key_of
from webhook.store.personal import Records


def win(group):
    group.deal("き", {"あおい": "う", "はると": "い"})
    return group.say("あおい", "きょうりゅう")


def test_it_is_offered_once_and_counts_from_when_it_is_started(group):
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
        bot> 遊んだ回数：1回
        bot> 勝ち：1回
        bot> 「きょうりゅう」6文字
        bot> 連続：0日
        bot/> はると
        みお> /戦績
        bot> 1位 あおい 1勝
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
    assert list(group.state.today.names.values()) == ["あおい"]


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
    group.say("あおい", "/戦績 はじめる")
    group.say("あおい", "/状況", gap=4 * 3600)
    assert group["はると"].id not in group.state.table.people
    assert "遊んだ回数：0回" in group.say("あおい", "/戦績", private=True)
