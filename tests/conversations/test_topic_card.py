"""What the explainer is told in the group, and how their phone is made to ring."""

from tests.conversations.harness import NAMES, everything_in, mentioned_in
from tests.support.line import Fault
from tests.support.redis_servers import eventually
from tests.support.steady import PATIENCE_SECONDS
from webhook.chat import LOOK_UP_SECONDS


def mentioned(group):
    return [person for shown in group.shown if (person := mentioned_in(shown.message))]


def test_the_card_claims_no_delivery_and_works_on_a_pc(group):
    group["あおい"].friendship = "non-friend"
    group.explain("ビール")
    card = everything_in(group.shown[-1])
    assert "送ったよ" not in card
    assert "PCでは、ことばこ（@123abcde）との1対1のトークで「お題」" in group.shown[-1].text
    assert '"altUri": {"desktop": "https://line.me/R/ti/p/%40123abcde"}' in card
    assert card.index("oaMessage") < card.rindex("そのまま送信")
    assert "そのまま送信" not in group.say("あおい", "パス", gap=10)


def test_each_new_topic_mentions_its_explainer_alone(group):
    group.explain("ビール")
    assert mentioned(group) == [group["あおい"].id]
    group.say("みお", "状況")
    assert mentioned(group) == []
    group.say("みお", "スキップ", gap=200)
    assert mentioned(group) == [group["はると"].id]


def test_an_explainer_who_has_left_unnoticed_is_not_mentioned(group):
    group.explain("ビール", players=NAMES)
    group.line.member_left(group.chat, group["はると"])
    assert "出題：はると" in group.say("みお", "スキップ", gap=200)
    assert mentioned(group) == []
    assert group.line.rejected == []


def test_the_card_comes_when_line_will_not_say_who_is_there(group):
    group.explain("ビール")
    group.line.fault = lambda call: Fault.server_error() if call.endpoint == "member_profile" else None
    assert "出題：はると" in group.say("みお", "スキップ", gap=200)


def test_the_card_does_not_wait_for_ever_to_know(group, real_deadlines):
    group.explain("ビール")
    real_deadlines("webhook", "look_up")
    with group.stage.holding("member_profile"):
        group.say("みお", "スキップ", gap=200)
        eventually(lambda: "出題：はると" in group.chat.from_bot[-1].text, PATIENCE_SECONDS / 2)


def test_an_ocean_away_from_line_players_keep_their_names_and_mentions(group, real_deadlines):
    # Three round trips of 200 ms bring the first answer on a new TLS connection.
    ocean = 0.6
    # Compared and not raced against, since a busy machine would add to the delay.
    assert 2 * ocean < LOOK_UP_SECONDS
    real_deadlines("webhook", "second_look_up")
    group.line.fault = lambda call: Fault.delay(ocean) if call.endpoint == "member_profile" else None
    group.explain("ビール")
    assert list(group.state.table.names.values()) == list(NAMES[:3])
    assert "出題：はると" in group.say("みお", "スキップ", gap=200)
    assert mentioned_in(group.chat.from_bot[-2].message) == group["はると"].id
    assert "名無し" not in everything_in(*group.chat.from_bot)


def test_a_refused_mention_costs_only_the_mention(group):
    group.explain("ビール")
    answer = group.typed("はると", "ビール")
    group.line.member_left(group.chat, group["はると"])
    assert "出題：はると" in group.deliver(answer)
    assert [shown.message["type"] for shown in group.shown] == ["text", "flex"]
    assert len(group.line.rejected) == 1
    group.line.calls.clear()
