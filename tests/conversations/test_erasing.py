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


@pytest.mark.parametrize("declining", ["/データ削除はいやだ", "/データ削除 はい？", "/データ削除 いいえ"])
def test_anything_else_cancels(group, declining):
    group.say("はると", "/データ削除")
    assert buttons_of(group.shown[-1]) == ["/データ削除 いいえ", "/データ削除 はい"]
    group.expect(f"""
        (10 s later)
        はると> {declining}
        bot> 消すのはやめたよ
        (10 s later)
        はると> /データ削除 はい
        bot> もとには戻せないよ
    """)
    assert group.state.table.is_running


def test_taps_on_an_old_button_only_ask_again(group):
    group.say("はると", "/データ削除")
    group.line.skip(3600)
    for name in ("はると", "はると", "はると", "みお", "みお"):
        assert "もとには戻せないよ" in group.say(name, "/データ削除 はい")
    assert group.state.table.is_running
    assert "ぜんぶ消したよ" in group.say("みお", "/データ削除 はい", gap=10)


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
