"""Nothing that ties a person to a group is stored for a day after they were last there."""

from random import Random
from unittest.mock import patch

import pytest
from redis.exceptions import ConnectionError as RedisDown

from core.moves import DAY
from tests.conversations.harness import NAMES
from tests.support.line import Fault
from webhook.store.records import Records


def kept_until(group, name):
    """When the last of the group's keys that holds their ID or name expires, as of its latest write."""
    redis, person, lives = group.stage.redis, group[name], []
    for key in redis.keys(f"*{group.key}*"):
        read = {b"hash": redis.hvals, b"string": lambda each: [redis.get(each)]}.get(redis.type(key))
        text = b"".join(filter(None, read(key))).decode() if read else ""
        # Today's keys are written only when they change, so test_a_week_of_keys.py checks those.
        if (person.id in text or person.name in text) and b":today" not in key:
            lives.append(redis.pttl(key))
    return group.state.clock + max(lives) if lives else 0


def twenty_hours_without_her(group):
    """Returns when みお last played."""
    group.deal("き", {"あおい": "こ う", "はると": "い ら", "みお": "す ね"})
    last_played = group.state.table.people[group["みお"].id].played_at
    group.say("はると", "きゅうり", gap=20 * 3600)
    group.say("あおい", "きんこ")
    return last_played


def test_unshown_news_of_someones_leaving_does_not_keep_them(group):
    last_played = twenty_hours_without_her(group)
    group.deliver(group.line.member_left(group.chat, group["みお"]))
    assert 0 < kept_until(group, "みお") - last_played < DAY
    group.line.fault = lambda call: Fault.bad_request("Invalid reply token")
    group.say("あおい", "/リーチ")
    group.line.fault = None
    assert kept_until(group, "みお") - last_played < DAY
    assert "みおさんが抜けたよ" in group.say("はると", "あれ")


def test_a_result_that_is_still_owed_does_not_keep_them(group):
    group.say("みお", "/戦績 はじめる")
    last_played = twenty_hours_without_her(group)
    with patch.object(Records, "add", side_effect=RedisDown):
        assert "優勝" in group.say("あおい", "こうこう")
        group.say("あおい", "/設定 短め あり")
        assert 0 < kept_until(group, "みお") - last_played < DAY
    assert "遊んだ回数：1回" in group.say("みお", "/戦績", private=True)


# tests/slow/test_more_seeds.py has the rest.
@pytest.mark.parametrize("seed", range(2))
def test_over_days_of_random_play_with_replies_failing(group, seed):
    rng, last_here = Random(seed), {}
    game = ("ワーバス", "ボブジテン")[seed % 2]
    texts = [
        game,
        "参加",
        "参加",
        "開始",
        "/終了",
        "/戦績",
        "/お題追加",
        "今日のボブ",
        "/データ削除",
        "抜ける",
    ]
    texts += (
        ["/リセット", "/リーチ"] * 4 if game == "ワーバス" else ["/パス", "/スキップ", "丸い", "ワイン"] * 2
    )
    group.line.fault = lambda call: Fault.server_error() if call.endpoint == "reply" and is_failing else None
    is_failing = False
    group.start(game, NAMES)
    last_here = dict.fromkeys(NAMES, group.line.now())
    for _ in range(150):
        name = rng.choices((*NAMES, "れん"), (10, 10, 6, 1, 1))[0]
        is_failing = rng.random() < 0.4
        group.line.skip(rng.choice((2, 2, 60, 1700, 3 * 3600)))
        if rng.random() < 0.04:
            group.deliver(group.line.member_left(group.chat, group[name]))
            group.line.member_joined(group.chat, group[name])
        else:
            group.say(name, rng.choice(texts))
            last_here[name] = group.line.now()
        assert [who for who, at in last_here.items() if kept_until(group, who) - at >= DAY] == []
