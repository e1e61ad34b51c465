"""The bot takes little of the screen, and still says what each player needs."""

import json

import pytest
from msgspec.structs import replace

from core.cards.view import Screen
from core.games import load_games
from core.games.bob.jiten.state import AnsweredWrongly, Ending, TopicEnded
from core.games.bob.state import Clue
from core.replies.render import render
from core.table.news import Recapped
from core.topics.built_in import Topic
from tests.conversations.harness import NAMES, buttons_of
from webhook.line.flex import draw

CHILDS_RULE = "はるとさんは2文字からOK（最後の1枚は3文字）"


def body_of(shown):
    return json.dumps(shown.message["contents"], ensure_ascii=False)


def test_the_greeting_has_four_buttons_and_tells_what_is_kept(group):
    group.deliver(group.line.join(group.chat))
    (greeting,) = group.shown
    assert buttons_of(greeting) == ["/ワードバスケット", "/ボブジテン", "/今日のボブ", "/ことばこ"]
    for fact in ("雑談は保存しない", "24時間", "1年"):
        assert fact in greeting.text and fact in body_of(greeting)
    group.say("あおい", "/ことばこ")
    assert {"/ふたりでボブジテン", "/ロボ対戦 ふつう", "/設定"} <= set(buttons_of(group.shown[0]))


def test_a_private_chat_is_offered_only_what_can_be_played_there(alone):
    alone.deliver(alone.line.follow(alone["あおい"]))
    games = {"/今日のボブ", "/ボブに説明", "/ボブの出題", "/ロボ対戦 ふつう"}
    assert set(buttons_of(alone.shown[0])) == {*games, "/ことばこ"}
    alone.say("あおい", "/ことばこ")
    tools = {"/ルール", "/設定", "/順位", "/戦績", "/ヘルプ"}
    assert set(buttons_of(alone.shown[0])) == {
        *games,
        "/ロボ対戦 よわい",
        "/ロボ対戦 つよい",
        "/ライブ",
        *tools,
    }


def test_a_topic_takes_two_bubbles_and_nine_lines_for_four(group):
    group.explain("ビール", players=NAMES)
    reply = group.say("はると", "ビール")
    assert len(group.shown) == 2
    assert len(reply.splitlines()) == 9
    assert "oaMessage" in body_of(group.shown[-1]) and "1対1で「お題」" in body_of(group.shown[-1])


def test_the_pc_instructions_are_for_the_first_topic_and_a_new_explainer_who_seems_lost(group):
    group.explain("ビール")
    assert "PCでは" in group.shown[-1].text
    group.say("はると", "ビール")
    assert "PCでは" not in group.shown[-1].text + body_of(group.shown[-1])
    assert "PCでは" in group.say("はると", "状況", gap=10)
    group.set_topic("パンダ")
    group.say("はると", "白黒の動物", gap=10)
    assert "PCでは" not in group.say("はると", "状況", gap=10)


def test_the_turn_card_shows_the_clues_and_who_has_answered(group):
    group.explain("ビール")
    group.say("あおい", "大人の飲み物", gap=10)
    group.say("はると", "ワイン", gap=10)
    group.rig(round=replace(group.game.round, clues=(Clue("大人の飲み物", "1"),)))
    assert "あおい「大人の飲み物」" in group.say("みお", "状況")
    assert "大人の飲み物" in body_of(group.shown[-1]) and "回答済み はると" in body_of(group.shown[-1])


def test_the_dictionary_is_beside_the_result_in_one_message(group):
    group.explain("ビール", cards_left=1)
    group.say("あおい", "大人の飲み物", gap=10)
    group.rig(scores=group.game.scores | {group["はると"].id: 3}, discarded=31)
    group.say("はると", "ビール", gap=10)
    _, ending = group.shown
    result, dictionary = (
        json.dumps(each, ensure_ascii=False) for each in ending.message["contents"]["contents"]
    )
    assert "優勝" in result and "大人の飲み物" in dictionary
    assert {"優勝：はると", "【ビール】大人の飲み物"} <= set(ending.text.splitlines())


def told_of_a_last_wrong_answer(group, name):
    """The last message about the game as it stands, had this player's answer just closed its last topic."""
    ended = TopicEnded(Ending.NOBODY, "ビール", group["あおい"].id, turn="お題1")
    news = [AnsweredWrongly(group[name].id), ended, Recapped()]
    return json.dumps(
        draw(render(group.state, news, load_games(), Screen()).messages[-1]), ensure_ascii=False
    )


@pytest.mark.parametrize(("lead", "line"), [(0, "同点："), (1, "優勝：")], ids=["tie", "result"])
def test_a_wrong_answer_that_ends_the_game_has_its_button(group, lead, line):
    group.explain("ビール", cards_left=1)
    group.rig(
        scores=dict.fromkeys(group.game.scores, 1) | {group["あおい"].id: 1 + lead}, discarded=31 - lead
    )
    group.say("あおい", "/パス", gap=10)
    card = told_of_a_last_wrong_answer(group, "みお")
    assert line in card and "おまけで正解" in card and "/正解 みお（" in card


def test_so_has_one_that_ends_a_game_for_two(group):
    group.start("/ふたりでボブジテン", NAMES[:2])
    for name in NAMES[:2]:
        group.say(name, "/終了")
    card = told_of_a_last_wrong_answer(group, "はると")
    assert "もう一回" in card and "/正解 はると（" in card


def test_bob_says_how_many_tries_are_left_when_his_board_is_shown_again(alone):
    assert "あと" not in alone.say("あおい", "/ボブに説明")
    alone.rig(attempt=replace(alone.game.attempt, topic=Topic("ピアノ", ())))
    alone.say("あおい", "黄色くて長い果物", gap=10)
    assert "あと2回" in alone.say("あおい", "/状況")
    assert "あと2回" in body_of(alone.shown[-1])


def test_every_board_shows_a_childs_rule_and_leaves_the_hand_line_alone(group):
    group.say("あおい", "ワーバス")
    group.say("はると", "こどもで参加")
    dealt = group.say("あおい", "開始")
    assert "おとなは3文字以上" in dealt and CHILDS_RULE in dealt
    group.rig_cards("く", {group["あおい"].id: "ま い ろ", group["はると"].id: "ま行 こ す"})
    assert {CHILDS_RULE, "はると：こ す"} <= set(group.say("はると", "くま", gap=10).splitlines())
    assert CHILDS_RULE in body_of(group.shown[-1])


def test_children_alone_are_not_told_the_adults_rule(group):
    group.say("あおい", "ワーバス")
    for name in NAMES[:2]:
        group.say(name, "/こどもで参加")
    dealt = group.say("あおい", "開始")
    assert "2文字以上" in dealt and "3文字以上" not in dealt


def test_adults_alone_are_not_told_a_childs_rule(group):
    dealt = group.start("ワーバス", NAMES[:2])
    assert "（3文字以上）" in dealt and "2文字" not in dealt
