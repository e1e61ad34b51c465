"""What takes one tap: choosing a card, each call, and each vote."""

import re

import pytest

from tests.slow.browser.live.phone import expect

# In no dictionary. It spends あおい's す.
MADE_UP = "きゃぽぺす"


@pytest.fixture
def on_her_last_card(table):
    table.deal("き", {"あおい": "こ す", "はると": "ね ら あ"})
    table.say("あおい", "きんこ")


def test_a_word_spends_the_card_that_was_tapped(duel, phone_of):
    aoi = phone_of("あおい")
    aoi.box.fill("きんこ")
    aoi.card("か行").tap()
    expect(aoi.card("か行")).to_have_attribute("aria-pressed", "true")
    expect(aoi.box).to_be_focused()
    aoi.enter()
    aoi.shows("場：こ", "手札：こ す み 5")


def test_a_second_tap_puts_the_card_back(duel, phone_of):
    aoi = phone_of("あおい")
    aoi.card("か行").tap()
    aoi.card("か行").tap()
    aoi.send("きんこ")
    aoi.shows("場：こ", "手札：す み か行 5")


def test_a_reset_makes_the_tapped_card_the_field(table, phone_of):
    table.deal("き", {"あおい": "あ い う え お か く け こ さ行", "はると": "ね ら"})
    aoi = phone_of("あおい")
    aoi.card("さ行").tap()
    aoi.tap("リセット")
    aoi.shows("場：さ行", "あおい：11枚")


def test_reach_is_declared_to_everyone(on_her_last_card, phone_of):
    aoi, haruto = phone_of("あおい"), phone_of("はると", server=1)
    haruto.shows("あおい：1枚")
    aoi.tap("リーチ")
    haruto.shows("あおい：1枚 リーチ")


def test_a_missed_reach_is_caught(table, on_her_last_card, phone_of):
    haruto = phone_of("はると")
    table.let_pass(10)
    haruto.tap("リーチ忘れ")
    haruto.shows("あおい：2枚")


def test_a_hint_is_shown_on_the_page_and_not_in_the_group(duel, phone_of):
    aoi = phone_of("あおい")
    duel.let_pass(30)
    posted = len(duel.chat.from_bot)
    aoi.tap("ヒント")
    expect(aoi.text(re.compile("[きぎ].○"))).to_be_in_viewport()
    assert len(duel.chat.from_bot) == posted


def test_the_rules_open_and_close(duel, phone_of):
    aoi = phone_of("あおい")
    aoi.tap("ルール")
    rules = aoi.page.get_by_role("dialog")
    expect(rules).to_contain_text("リセット")
    rules.get_by_role("button").tap()
    expect(rules).to_be_hidden()


def test_an_unknown_word_is_allowed_by_another_player_and_can_be_objected_to(duel, phone_of):
    aoi, haruto = phone_of("あおい"), phone_of("はると", server=1)
    aoi.send(MADE_UP)
    expect(aoi.text(MADE_UP).first).to_be_visible()
    expect(aoi.button("認める")).to_have_count(0)
    haruto.tap("認める")
    aoi.shows("場：す", "あおい：4枚")
    expect(aoi.button("異議")).to_have_count(0)
    haruto.tap("異議")
    aoi.shows("場：き", "手札：こ す み か行 5")


def test_an_objection_among_three_needs_a_second_tap_from_someone_else(table, phone_of):
    table.deal("き", {"あおい": "こ す み", "はると": "ね ら", "みお": "あ い"})
    table.say("あおい", MADE_UP)
    table.say("はると", "認める")
    mio = phone_of("みお")
    table.say("はると", "異議")
    expect(mio.answer("異議")).to_be_visible()
    mio.shows("場：す")
    mio.ruling_on(mio.answer("異議").tap)
    mio.shows("場：き", "あおい：3枚")


def test_a_play_is_taken_back_when_a_second_player_agrees(duel, phone_of):
    duel.say("あおい", "きんこ")
    aoi, haruto = phone_of("あおい"), phone_of("はると", server=1)
    aoi.tap("今のなし")
    expect(haruto.answer("今のなし")).to_be_visible()
    haruto.shows("場：こ")
    haruto.ruling_on(haruto.answer("今のなし").tap)
    aoi.shows("場：き", "手札：こ す み か行 5")


def test_a_play_stands_when_the_other_player_declines(duel, phone_of):
    duel.say("あおい", "きんこ")
    duel.say("あおい", "今のなし")
    haruto = phone_of("はると")
    haruto.tap("そのまま")
    expect(haruto.answer("今のなし")).to_have_count(0)
    haruto.shows("場：こ", "あおい：4枚")


def test_a_game_ends_when_a_second_player_agrees(duel, phone_of):
    haruto = phone_of("はると")
    duel.say("あおい", "終了")
    haruto.tap("終了")
    expect(haruto.button("もう一回")).to_be_visible()
    expect(haruto.status).not_to_contain_text("優勝")
