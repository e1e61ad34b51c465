"""Faults that players of other chat games have met. Those about words are in test_word_basket."""

import pytest

from core.games.word_basket.deck import DECK
from tests.conversations.harness import NAMES, Group, buttons_of
from tests.support.line import Fault

HANDS = {"あおい": "こ わ 6", "はると": "ね ら さ行", "みお": "す ぬ も"}


def failing(endpoint, fault):
    return lambda call: fault if call.endpoint == endpoint else None


def test_the_game_goes_on_when_the_explainer_leaves_the_group(group):
    group.explain("ビール", players=NAMES)
    group.deliver(group.line.member_left(group.chat, group["あおい"]))
    assert "お題：" in group["はると"].chat.from_bot[-1].text
    group.expect("""
        (5 min later)
        みお> スキップ
        bot> あおいさんが抜けたよ
        bot> 出題：はると
        bot> あと180秒
    """)


def test_the_game_goes_on_when_the_explainer_who_started_it_says_nothing(group):
    group.explain("ビール")
    group.expect("""
        (4 min later)
        みお> スキップ
        bot> 出題：はると
    """)


@pytest.mark.parametrize("friendship", ["non-friend", "blocked"])
def test_an_explainer_whom_pushes_never_reach_asks_for_the_topic(group, friendship):
    group["あおい"].friendship = friendship
    group.explain("ビール")
    assert group["あおい"].chat.from_bot == []
    assert "お題：ビール" in group.say("あおい", "お題", private=True)


def test_a_player_whose_name_cannot_be_looked_up_gets_a_stand_in(group):
    group.line.fault = failing("member_profile", Fault(takes_effect=False, error=(404, "Not found")))
    board = group.start("ワーバス", NAMES[:2])
    assert "名無し：" in board
    assert "名無し(2)：" in board


def test_six_joins_at_once_take_six_seats(group):
    group.say("あおい", "ワーバス")
    group.deliver(*(group.typed(f"客{number}", "参加", gap=0) for number in range(6)))
    assert len(set(group.state.table.names.values())) == 7
    assert [f"いま{count}人" in shown.text for count, shown in enumerate(group.shown, 2)] == [True] * 6


def test_of_two_legal_words_in_one_webhook_only_the_earlier_is_played(own_stage):
    group = Group(own_stage(race_window_ms=20))
    group.deal("き", HANDS)
    earlier, later = group.typed("はると", "きつね"), group.typed("あおい", "きんこ", gap=0.01)
    reply = group.deliver(later, earlier)
    assert "場：ね" in reply
    assert "あおい：こ わ 6" in reply
    assert group.shown[0].quotes == earlier["message"]["id"]


def test_leaving_and_rejoining_keeps_a_large_hand(group):
    group.deal("き", HANDS | {"みお": "あ い う え お か く け さ"})
    group.say("みお", "抜ける")
    assert "あ い う え お か く け さ" in group.say("みお", "参加")


def test_leaving_and_rejoining_gives_no_second_answer(group):
    group.explain("ビール", players=NAMES)
    group.expect("""
        あおい> 大人の麦の飲み物
        はると> ワイン
        bot> ちがうよ
        はると> 抜ける
        bot> 抜けたよ
        はると> 参加
        bot> あおいさんが説明中
        はると> ビール
        bot> もう答えられない
    """)


def test_eight_players_reset_until_no_card_is_left_to_draw(group):
    names = [f"{'👩' * 19}{number}" for number in range(8)]
    group.start("ワーバス", names)
    for name in names * 4:
        assert "場：" in group.say(name, "/リセット")
        game = group.game
        held = [card for hand in game.hands.values() for card in hand.cards]
        assert sorted([*game.pile, *game.basket, *held]) == sorted(DECK)
        assert group.shown[-1].message["type"] == "flex"
    assert (len(game.pile), len(game.basket)) == (0, 1)
    group.say(names[0], "抜ける")
    assert "配るカードが足りない" in group.say("あおい", "参加")


def test_the_same_reset_arriving_twice_is_one_reset(group):
    group.deal("き", HANDS)
    reset = group.typed("あおい", "/リセット")
    group.deliver(reset)
    group.line.skip(10)
    group.say("はると", "/リセット")
    assert group.deliver(reset, group.line.redelivery(reset)) == ""
    assert len(group.hand("あおい")) == 4


@pytest.mark.parametrize(("cards", "outcome"), [("う ま", "場：う"), ("う", "優勝：あおい")])
@pytest.mark.parametrize("fault", [Fault.server_error(), Fault.drop(), Fault.rate_limit()])
def test_a_play_whose_reply_fails_is_shown_at_the_next_message(group, cards, outcome, fault):
    group.deal("き", HANDS | {"あおい": cards})
    group.line.fault = failing("reply", fault)
    assert group.say("あおい", "きょうりゅう") == ""
    group.line.fault = None
    assert outcome in group.say("そら", "[sticker]")
    assert group.say("そら", "なるほど") == ""


def test_no_reply_mentions_anyone_so_none_is_rejected_for_someone_who_left(group):
    group.deal("き", HANDS | {"あおい": "う"})
    group.chat.members.remove(group["みお"])
    assert "優勝：あおい" in group.say("あおい", "きょうりゅう")
    assert not any('"mention"' in shown.encoded for shown in group.chat.from_bot)


def test_joining_needs_no_quick_reply(group):
    group.say("あおい", "ワーバス")
    lobby = group.shown[0].message
    assert "quickReply" not in lobby
    assert "/参加" in buttons_of(group.shown[0])
    group.say("みお", "[sticker]")
    assert "はるとさんが参加" in group.say("はると", "/参加")


def test_strange_events_do_not_cost_the_others_in_their_batch(group):
    group.deal("き", HANDS)
    anonymous = group.typed("はると", "きつね", anonymous=True)
    play = group.typed("あおい", "きんこ")
    strange = [
        anonymous,
        group.line.member_joined(group.chat, group.line.person("ゆい")),
        "text",
        None,
        {"type": "message"},
        play | {"webhookEventId": None},
        play | {"webhookEventId": "A", "type": "somethingNew"},
        play | {"webhookEventId": "B", "timestamp": "soon"},
        play | {"webhookEventId": "C", "message": {"id": "1"}},
        play | {"webhookEventId": "D", "mode": "standby", "message": play["message"] | {"text": "/リセット"}},
    ]
    assert "場：こ" in group.deliver(*strange, play)
    assert len(group.shown) == 1


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("{a}", "{a}"),
        ("<b>", "<b>"),
        ("=1+1", "=1+1"),
        ("場：ん", "場・ん"),
        ("場", "場(2)"),
        ("優勝", "優勝(2)"),
        ("あおい", "あおい(2)"),
        ("ア\u200bオ イ", "アオ イ(2)"),
        ("A\n場：ん", "A 場・ん"),
        ("あ、い", "あ・い"),
        ("\u3164", "名無し"),
    ],
)
def test_a_display_name_is_text_and_passes_for_nothing_else(group, name, shown):
    group["はると"].name = name
    lines = group.start("ワーバス", NAMES[:2]).splitlines()
    assert [line.split("：")[0] for line in lines if "：" in line] == ["場", "あおい", shown]
