"""The ways to play beyond the box, in the browser. The tests share a bot, and each has its own chat."""

import re

import pytest

from core.games.bob.ladder import bobs_clues
from tests.slow.browser.browser import open_page
from tests.slow.browser.players import (
    explain_to_bob,
    hand,
    kotobako,
    read_topic,
    word_basket_moves,
)


@pytest.fixture(scope="module")
def screen(browser):
    with kotobako() as server, open_page(browser, server.url) as screen:
        yield screen


def test_a_hint_and_a_move_against_the_computer(screen):
    screen.say("はると", "ことばこ", "direct")
    screen.tap("はると", "/ロボ対戦 よわい", "direct")
    assert len(hand(screen, "ロボ", "direct")) == 5
    screen.skip(30)
    screen.tap("はると", "/ヒント", "direct")
    assert re.search("文字だよ|リセット", screen.from_bot("direct")[-1])
    before = hand(screen, "はると", "direct")
    next(word_basket_moves(screen, ["はると"], "direct"))
    assert hand(screen, "はると", "direct") != before


def test_bob_explains_a_game_shortened_from_the_settings_card(screen):
    screen.say("みお", "ことばこ", "direct")
    screen.tap("みお", "/設定", "direct")
    screen.tap("みお", "/設定 短め あり", "direct")
    screen.tap("みお", "/ボブの出題", "direct")
    for _ in range(5):
        question = screen.from_bot("direct")[-1]
        topic = next(word for word, clues in bobs_clues().items() if f"「{clues[0]}」" in question)
        screen.say("みお", topic, "direct")
    assert screen.latest("みお", "direct") == "15点" and "称号" in screen.from_bot("direct")[-1]


def test_an_own_topic_is_added_in_secret_and_erased_with_the_groups_data(screen):
    def own_topics():
        screen.say("あおい", "/お題追加")
        return re.search(r"(\d+)個", screen.page.locator("#group .flex").last.text_content())[1]

    assert own_topics() == "0"
    screen.tap("あおい", "https://line.me/R/oaMessage/")
    screen.page.keyboard.insert_text("タナカスペシャル")
    screen.send("direct")
    assert own_topics() == "1"
    assert "タナカ" not in screen.page.locator("#group").text_content()
    screen.say("あおい", "/データ削除")
    # An answer counts only once there has been time to read the question.
    screen.skip(10)
    screen.tap("あおい", "/データ削除 はい")
    assert own_topics() == "0"


def test_a_newcomer_solves_the_riddle_from_the_guide_and_a_day_later_there_is_another(screen):
    def riddle():
        asked = screen.from_bot("direct")[-1]
        return next(word for word, clues in bobs_clues().items() if f"「{clues[0]}」" in asked)

    screen.say("あおい", "/戦績 はじめる", "direct")
    solved = []
    for _ in range(2):
        screen.skip(86400)
        screen.control("[data-direct='今日のボブ']")
        screen.send("direct")
        solved.append(riddle())
        screen.say("あおい", solved[-1], "direct")
        assert screen.latest("お題", "direct") == solved[-1]
    screen.say("あおい", "今日のボブ")
    assert screen.latest("あおい") == "1/3" and f"きのうの答えは「{solved[0]}」" in screen.from_bot()[-1]
    screen.say("あおい", "/戦績", "direct")
    assert screen.latest("連続", "direct") == "2日"


def test_explaining_to_bob(screen):
    screen.add("ゆい")
    explain_to_bob(screen, "ゆい")
    assert screen.latest("禁止", "direct")
    assert "称号" in screen.from_bot("direct")[-1]


def test_two_people_take_the_offer_to_play_together(screen):
    two = ["あおい", "はると"]
    screen.say(two[0], "ボブジテン")
    screen.tap(two[1], "/こどもで参加")
    screen.tap(two[0], "/開始")
    screen.tap(two[0], "/開始 ふたりでボブジテン")
    for _ in range(10):
        explainer, topic = read_topic(screen)
        # One word is fair on Tony's card too.
        screen.say(explainer, "有名")
        screen.say(two[explainer == two[0]], topic)
    assert screen.latest("ふたりで") == "10問"
