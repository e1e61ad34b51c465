"""順位: today's wins for everyone, and the week's for those who keep a record."""

from unittest.mock import patch

import pytest
from redis.exceptions import ConnectionError as RedisDown

from core.moves import ROBOT
from tests.conversations.harness import button, everything_in
from tests.conversations.test_daily import next_morning
from webhook.store.records import Records


def beat(group, winner, *losers):
    group.deal("き", {winner: "う"} | dict(zip(losers, "いらすね", strict=False)))
    return group.say(winner, "きょうりゅう")


def keep_records(group, *names):
    for name in names:
        group.say(name, "/戦績 はじめる", private=True)


def ranking(group, name="みお"):
    return group.say(name, "/順位").splitlines()


def test_todays_wins_need_no_record_outlast_a_closed_lobby_and_end_at_midnight(group):
    assert "きょうは、まだだれも勝っていないよ" in ranking(group)
    for winner, loser in (("はると", "あおい"), ("あおい", "はると"), ("あおい", "はると")):
        beat(group, winner, loser)
    group.say("はると", "もう一回")
    assert "やめたよ" in group.say("そら", button("やめる", *group.shown))
    assert ranking(group)[0] == "きょう：あおい 2勝、はると 1勝"
    assert "きょうの勝ち数は あおい 2勝、はると 1勝、みお 1勝" in beat(group, "みお", "そら")
    next_morning(group)
    assert "きょう：" not in "".join(ranking(group))


def test_the_week_is_seven_days_of_those_who_keep_a_record_and_have_been_here_today(group):
    keep_records(group, "あおい", "はると", "そら")
    beat(group, "あおい", "はると", "みお")
    beat(group, "そら", "はると")
    for _ in range(6):
        word, *_ = next_morning(group)
    group.say("はると", word, private=True)
    beat(group, "はると", "あおい")
    beat(group, "あおい", "はると")
    beat(group, "みお", "はると", "あおい")
    assert {
        "この7日：あおい 2勝、はると 1勝",
        "この7日の今日のボブは はると 1問",
        "対戦成績は あおい 2対1 はると",
    } <= set(ranking(group))
    assert "そら 1対0 はると" in group.say("そら", "/順位")

    next_morning(group)
    ranking(group, "はると")
    assert "この7日：はると 1勝、あおい 1勝" in ranking(group, "あおい")
    assert everything_in(*group.shown).count("1位") == 2


@pytest.mark.parametrize("leaving", [("はると", "/終了"), ("あおい", "/抜ける")])
def test_someone_who_only_sat_down_is_still_ranked_once_their_seat_has_gone(group, leaving):
    keep_records(group, "あおい")
    beat(group, "あおい", "はると")
    next_morning(group)
    group.say("あおい", "ワーバス")
    group.say("はると", "参加")
    group.say(*leaving)
    assert "この7日：あおい 1勝" in ranking(group)


@pytest.mark.parametrize(
    "text",
    ["順位", "順位は？", "ランキング見せて", "今週誰が一番勝ってる？", "私いま何位？", "今日の勝ち数教えて"],
)
def test_it_can_be_asked_for_in_ones_own_words(group, text):
    beat(group, "あおい", "はると")
    assert "きょう：あおい 1勝" in group.say("はると", text)
    assert "きょう：あおい 1勝" in group.say("はると", f"ことばこ、{text}", gap=3600)
    assert group.say("はると", text, gap=3600) == ""


def test_a_result_says_when_the_lead_changes_and_only_then(group):
    results = [beat(group, *pair) for pair in (*[("あおい", "はると")] * 2, *[("はると", "あおい")] * 4)]
    assert [[line for line in each.splitlines() if "👑" in line] for each in results] == [
        *[[]] * 3,
        ["👑 はるとさんが、きょうのトップに並んだ！"],
        ["👑 はるとさんが、きょうの単独トップに！"],
        [],
    ]
    keep_records(group, "あおい", "はると")
    next_morning(group)
    assert "👑" not in beat(group, "あおい", "はると")
    assert "👑 あおいさんが、この7日のトップに並んだ！" in beat(group, "あおい", "はると")


def test_a_win_that_is_taken_back_leaves_every_figure_and_a_copy_of_it_adds_none(group):
    keep_records(group, "あおい", "はると")
    beat(group, "あおい", "はると")
    winning = group.last_event
    group.deliver(group.line.redelivery(winning))
    assert {"きょう：あおい 1勝", "この7日：あおい 1勝"} <= set(ranking(group))
    group.say("はると", "今のなし")
    group.say("あおい", "今のなし")
    group.deliver(group.line.redelivery(winning))
    assert "勝" not in "".join(ranking(group)).replace("勝っていない", "").replace("勝ちは、まだない", "")
    group.say("はると", "きょうだい")
    assert {"きょう：はると 1勝", "この7日：はると 1勝", "対戦成績は はると 1対0 あおい"} <= set(
        ranking(group)
    )


def test_yesterdays_win_taken_back_takes_nothing_from_today(group):
    next_morning(group)
    group.line.skip(17 * 3600 - 60)
    beat(group, "あおい", "はると")
    group.say("はると", "今のなし", gap=120)
    assert "場：き" in group.say("あおい", "今のなし")
    group.say("あおい", "きょうりゅう")
    assert "きょう：あおい 1勝" in ranking(group)


def test_the_robot_is_a_rival_but_a_game_alone_has_no_winner(alone):
    alone.say("あおい", "ロボ対戦 よわい")
    alone.rig_cards("き", {alone["あおい"].id: "う", ROBOT: "る へ"})
    assert "優勝：あおい" in alone.say("あおい", "きょうりゅう")
    alone.say("あおい", "/ボブの出題", gap=10)
    for _ in range(10):
        reply = alone.say("あおい", alone.game.question.topic.word)
    assert "称号は「歩く辞典」" in reply and "優勝" not in reply
    keep_records(alone, "あおい")
    assert {"遊んだ回数：2回", "勝ち：1回"} <= set(alone.say("あおい", "/戦績").splitlines())
    assert {"きょう：あおい 1勝", "この7日：あおい 1勝"} <= set(ranking(alone, "あおい"))


def test_a_record_is_offered_with_one_tap_and_starts_with_the_solve_that_offered_it(alone):
    word, *_ = next_morning(alone)
    alone.say("あおい", word)
    alone.say("あおい", button("戦績 はじめる", *alone.shown))
    assert {"今日のボブ：1回正解", "連続：1日"} <= set(alone.say("あおい", "/戦績").splitlines())


def test_a_record_starts_with_todays_games_in_every_chat_and_none_of_yesterdays(group):
    beat(group, "あおい", "はると")
    next_morning(group)
    beat(group, "はると", "あおい")
    beat(group.another(["あおい", "そら"]), "あおい", "そら")
    keep_records(group, "あおい")
    assert {"遊んだ回数：2回", "勝ち：1回"} <= set(group.say("あおい", "/戦績").splitlines())


def test_a_game_that_ends_just_before_midnight_is_still_the_first_of_the_record_that_it_offers(group):
    next_morning(group)
    group.line.skip(17 * 3600 - 60)
    beat(group, "あおい", "はると")
    group.say("あおい", button("戦績 はじめる", *group.shown), gap=120)
    assert "遊んだ回数：1回" in group.say("あおい", "/戦績")


@pytest.mark.parametrize(("keepers", "offer"), [(["あおい", "はると"], ""), (["あおい"], "まだの人も、")])
def test_it_is_never_offered_to_someone_who_has_one(group, keepers, offer):
    for name in keepers:
        group.say(name, "/戦績 はじめる")
    reply = beat(group, "あおい", "はると")
    assert ("戦績 はじめる" in everything_in(*group.shown)) == bool(offer) and offer in reply
    word, *_ = next_morning(group)
    assert "戦績" not in group.say("あおい", word, private=True)


def test_a_result_is_shown_though_no_record_can_be_read(group):
    with patch.object(Records, "_read", side_effect=RedisDown):
        assert "優勝：あおい" in beat(group, "あおい", "はると")
    keep_records(group, "あおい")
    assert "この7日：あおい 1勝" in ranking(group)


@pytest.mark.parametrize("how", ["erasing", "unsending", "blocking"])
def test_what_is_kept_for_the_day_goes_as_a_record_would(group, how):
    beat(group, "あおい", "はると")
    assert "きょうりゅう" in group.stored(group["あおい"].id)["games"]
    line = group.line
    events = {
        "erasing": lambda: line.leave(group.chat),
        "unsending": lambda: line.unsend(group.chat, group.last_event),
        "blocking": lambda: line.unfollow(group["あおい"]),
    }
    group.deliver(events[how]())
    assert "きょうりゅう" not in "".join(group.stored(group["あおい"].id).values())


def test_whoever_leaves_the_group_takes_their_wins_and_their_name(group):
    beat(group, "はると", "あおい")
    beat(group, "あおい", "みお")
    group.deliver(group.line.member_left(group.chat, group["はると"]))
    assert ranking(group)[0] == "きょう：あおい 1勝"
    assert group["はると"].id not in group.stored()["today"]


def test_the_records_card_says_whose_it_is_shares_a_rank_and_shortens_no_label(group):
    keep_records(group, "あおい", "はると", "みお")
    beat(group, "あおい", "みお")
    beat(group, "はると", "みお")
    lines = group.say("みお", "/戦績").splitlines()
    assert lines[0] == "みおさんの戦績"
    assert [line[:5] for line in lines if "位" in line] == ["1位 あお", "1位 はる", "3位 みお"]
    group.start("ボブの出題", ["みお"])
    for _ in range(10):
        group.say("みお", group.game.question.topic.word)
    group.say("みお", "/戦績")
    assert '"text": "ボブの出題の最高"' in everything_in(*group.shown) and "…" not in everything_in(
        *group.shown
    )


def test_a_crowd_that_only_asks_does_not_keep_a_winner_out_of_the_tally(group):
    for number in range(41):
        group.say(f"客{number}", "/戦績")
    beat(group, "あおい", "はると")
    assert ranking(group)[0] == "きょう：あおい 1勝"


def test_wins_from_before_a_record_was_stopped_stay_out_of_the_next_ones_week(group):
    beat(group, "あおい", "はると")
    group.say("あおい", "/戦績 やめる")
    keep_records(group, "あおい")
    assert ranking(group)[:2] == ["きょう：あおい 1勝", "この7日の勝ちは、まだないよ"]
