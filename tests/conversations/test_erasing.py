"""データ削除, which nothing but the exact answer may set off."""

from unittest.mock import patch

import pytest

from tests.conversations.harness import Group, buttons_of
from tests.conversations.test_pitfalls import HANDS
from tests.support.line import Fault


@pytest.fixture(autouse=True)
def playing(group):
    group.say("あおい", "/設定 ハンデ あり")
    group.explain("ビール")


def test_erasing_asks_first_and_is_reported_once(group):
    group.expect("""
        はると> データ削除
        はると> /データ削除
        bot> もとには戻せないよ
        はると> /データ削除 はい
        bot> ぜんぶ消したよ
        はると> /データ削除 はい
        みお> 状況
    """)
    assert group.stored(group.chat.id, *(person.id for person in group.people.values())).keys() == {"events"}


@pytest.mark.parametrize("declining", ["/データ削除はいやだ", "消さない", "/データ削除 いいえ"])
def test_a_no_cancels(group, declining):
    group.say("はると", "/データ削除")
    assert buttons_of(group.shown[-1]) == ["/データ削除 いいえ", "/データ削除 はい"]
    group.expect(f"""
        (10 s later)
        はると> {declining}
        bot> 消すのはやめたよ
        (10 s later)
        はると> /データ削除 はい
        bot> その確認はもう終わっている
    """)
    assert group.state.table.is_running


def test_an_old_button_erases_nothing_and_says_why(group):
    group.say("はると", "/データ削除")
    group.line.skip(3600)
    for name in ("はると", "はると", "みお"):
        assert "その確認はもう終わっている" in group.say(name, "/データ削除 はい", gap=10)
    assert group.state.table.is_running
    group.expect("""
        みお> /データ削除して
        bot> もとには戻せないよ
        はると> /データ削除 はい
        bot> と送った人だけ
        みお> ぜんぶ消す
        bot> ぜんぶ消したよ
        (10 s later)
        みお> /データ削除 いいえ
        bot> その確認はもう終わっている
        bot/> そのまま
    """)


def test_an_erasure_whose_reply_failed_is_reported_at_the_next_message(group):
    group.say("はると", "/データ削除")
    group.line.fault = lambda call: Fault.server_error()
    assert group.say("はると", "/データ削除 はい") == ""
    group.line.fault = None
    group.expect("""
        (10 s later)
        みお> 消えた？
        bot> ぜんぶ消したよ
        みお> よかった
    """)
    assert "あおい" not in "".join(group.stored().values())


@pytest.mark.parametrize("minutes", [0, 29])
def test_a_play_that_waits_behind_an_erasure_brings_nothing_back(own_stage, minutes):
    group = Group(own_stage(race_window_ms=1))
    group.line.skip(5 * 60)
    group.deal("き", HANDS)
    group.say("みお", "/データ削除", gap=minutes * 60 + 2)
    rivals = [group.typed("みお", "/データ削除 はい", gap=6)]
    play = group.typed("あおい", "きんこ")
    with patch.object(
        group.stage.bot.queue, "wait_out_window", lambda: rivals and group.deliver(rivals.pop())
    ):
        assert "ぜんぶ消したよ" in group.deliver(play)
    assert group.stored(group["あおい"].id) == {}
    assert "進行中のゲームはないよ" in group.say("あおい", "/状況")
