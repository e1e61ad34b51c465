"""LINE redelivers for 20 minutes. A late event counts, once, if what it was about still stands."""

import pytest

from core.moves import MINUTE
from tests.conversations.harness import NAMES, Group
from tests.conversations.test_pitfalls import HANDS


@pytest.fixture
def earlier(own_stage):
    """A group whose events all reach the bot this many minutes after they were typed."""

    def earlier(minutes):
        group = Group(own_stage())
        # LINE's clock, which stamps its answers, is left where it is.
        group.line._skipped_ms -= minutes * MINUTE
        return group

    return earlier


def test_a_word_played_during_a_restart_counts_once(earlier):
    group = earlier(19)
    group.deal("き", HANDS)
    word = group.typed("あおい", "きんこ")
    assert "場：こ" in group.deliver(group.line.redelivery(word))
    penalty = group.typed("はると", "こばん")
    for _ in "12":
        group.deliver(group.line.redelivery(penalty))
        assert len(group.hand("はると")) == len(HANDS["はると"].split()) + 1
    assert group.stage.redis.pttl(f"kotobako:{{{group.key}}}:events") > 20 * MINUTE


def test_a_late_invitation_is_greeted_once(earlier):
    group = earlier(10)
    invitation = group.line.join(group.chat)
    assert "こんにちは" in group.deliver(group.line.redelivery(invitation))
    assert group.deliver(group.line.redelivery(invitation)) == ""


def test_no_greeting_breaks_into_a_game_begun_since(group):
    invitation = group.line.join(group.chat)
    group.deal("き", HANDS)
    assert group.deliver(invitation) == ""


def test_a_message_older_than_line_ever_sends_changes_nothing_but_leaving_has_no_limit(earlier):
    group = earlier(21)
    assert group.say("あおい", "ワーバス") == ""
    assert group.stored() == {}
    removal = group.line.leave(group.chat, timestamp=group.line.now() + 30_000)
    group.stage.redis.set(f"kotobako:{{{group.key}}}:notebook", '{"version":1,"notebook":{"seen":"x"}}')
    group.deliver(removal)
    assert group.stored().keys() == {"events"}


def test_a_late_event_does_not_lengthen_what_is_kept(earlier):
    group = earlier(15)
    group.say("あおい", "ワーバス")
    assert group.stage.redis.pttl(f"kotobako:{{{group.key}}}:table") < (23 * 60 - 14) * MINUTE


def test_a_topic_drawn_by_a_late_event_has_its_three_minutes_from_when_it_is_shown(earlier):
    group = earlier(10)
    group.start("ボブジテン", NAMES[:3])
    assert "秒で飛ばせるよ" in group.say("あおい", "/スキップ", gap=10 * 60)


def arriving_after(group, name, text, meanwhile):
    """Whether the message changes anything when it arrives after all that."""
    late = group.typed(name, text, gap=6)
    for other, said in meanwhile:
        assert group.say(other, said, gap=90) or said == "大人の麦のドリンク"
    before = group.state
    reply = group.deliver(group.line.redelivery(late))
    has_changed = (group.state.table, group.state.notebook) != (before.table, before.notebook)
    return reply if has_changed else None


@pytest.mark.parametrize(
    ("name", "text", "meanwhile", "counts"),
    [
        ("あおい", "きんこ", [("そら", "参加")], True),
        ("あおい", "きんこ", [("はると", "/リセット")], False),
        ("あおい", "リセット", [("そら", "参加")], True),
        ("あおい", "リセット", [("あおい", "リセット")], False),
        ("はると", "リセット", [("あおい", "きんこ")], False),
        ("そら", "参加", [("あおい", "きんこ")], True),
        ("そら", "参加", [("そら", "参加"), ("そら", "抜ける")], False),
        ("はると", "抜ける", [("あおい", "きんこ")], True),
        ("あおい", "抜ける", [("あおい", "きんこ")], False),
        ("はると", "終了", [], True),
        ("はると", "終了", [("あおい", "きんこ")], False),
        ("はると", "ボブジテン", [("あおい", "終了"), ("はると", "終了")], False),
        ("はると", "/設定 ハンデ あり", [("あおい", "/設定 短め あり")], True),
        (
            "はると",
            "/設定 ハンデ あり",
            [("はると", "/設定 ハンデ あり"), ("はると", "/設定 ハンデ なし")],
            False,
        ),
    ],
)
def test_in_word_basket(group, name, text, meanwhile, counts):
    group.deal("き", HANDS)
    assert bool(arriving_after(group, name, text, meanwhile)) == counts


@pytest.mark.parametrize(
    ("name", "text", "meanwhile", "reply"),
    [
        ("はると", "ビール", [("みお", "ワイン")], "⭕"),
        ("はると", "パス", [("みお", "ワイン")], "降参"),
        ("はると", "カタカナ", [("あおい", "大人の麦のドリンク")], "反則は見つからない"),
        ("はると", "/スキップ", [("みお", "ワイン"), ("そら", "ワイン")], None),
        ("あおい", "/正解 はると", [("あおい", "/パス")], None),
        ("あおい", "正解", [("みお", "ワイン")], None),
        ("あおい", "パス", [("あおい", "/パス")], None),
    ],
)
def test_in_bob_jiten(group, name, text, meanwhile, reply):
    group.explain("ビール", players=NAMES)
    group.say("あおい", "大人の麦の飲み物")
    shown = arriving_after(group, name, text, meanwhile)
    assert shown is None if reply is None else reply in shown


@pytest.mark.parametrize(
    ("text", "counts"),
    [("ワーバス", True), ("ボブジテン", False), ("/参加", False), ("/終了", False), ("/もう一回", False)],
)
def test_at_a_lobby_that_has_opened_since(group, text, counts):
    assert bool(arriving_after(group, "はると", text, [("あおい", "ワーバス")])) == counts
