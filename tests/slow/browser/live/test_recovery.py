"""A page that has been away shows the true table by itself, and one that cannot says what to do."""

import pytest

from tests.slow.browser.live.phone import expect

# Headless Chromium has no tabs to put a page behind.
SET_HIDDEN = """hidden => {
    const state = {hidden, visibilityState: hidden ? "hidden" : "visible"};
    for (const [name, value] of Object.entries(state)) {
        Object.defineProperty(document, name, {value, configurable: true});
    }
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def aoi(duel, phone_of):
    return phone_of("あおい")


def plays_on_after_the_fox(aoi):
    aoi.shows("場：ね", "はると：4枚", "手札：こ す み か行 5")
    expect(aoi.alert).to_be_empty()
    aoi.send("ねずみ")
    aoi.shows("場：み", "あおい：4枚")


def says_how_to_get_another_link(phone):
    expect(phone.text("「手札」").first).to_be_in_viewport()
    expect(phone.cards).to_have_count(0)
    expect(phone.box).to_have_count(0)
    assert "か行" not in phone.page.content()


def test_reloading_again_and_again_still_shows_the_table_and_follows_it(duel, aoi):
    # Each leaves a request waiting on the server, which allows a link only a few.
    for _ in range(5):
        aoi.page.reload()
        aoi.shows("場：き", "手札：こ す み か行 5")
    duel.say("はると", "きつね")
    plays_on_after_the_fox(aoi)


def test_a_lost_signal_is_shown_and_then_made_up_for(duel, aoi):
    aoi.page.context.set_offline(True)
    expect(aoi.alert).not_to_be_empty()
    duel.say("はると", "きつね")
    aoi.page.context.set_offline(False)
    plays_on_after_the_fox(aoi)


def test_after_an_hour_in_a_pocket_the_page_shows_the_true_table(duel, aoi):
    aoi.page.evaluate(SET_HIDDEN, True)
    duel.say("はると", "きつね")
    duel.let_pass(3600)
    aoi.page.evaluate(SET_HIDDEN, False)
    plays_on_after_the_fox(aoi)


def test_a_move_whose_answer_was_lost_counts_once(duel, aoi):
    # A penalty leaves the field as it was, so the rules alone would not refuse it a second time.
    aoi.lose_the_next_answer()
    aoi.send("きりん")
    assert len(aoi.moves) > 1
    assert len(duel.hand("あおい")) == 6
    aoi.shows("場：き", "あおい：6枚")


def test_a_move_that_never_arrived_is_sent_again(aoi):
    aoi.page.route("**/moves", lambda route: route.abort("connectionreset"), times=1)
    aoi.send("きんこ")
    aoi.shows("場：こ", "あおい：4枚")


def test_a_link_ends_with_its_seat_and_a_new_one_shows_the_same_hand(table, phone_of):
    table.deal("き", {"あおい": "こ す か行", "はると": "ね ら", "みお": "あ い"})
    aoi = phone_of("あおい")
    table.say("あおい", "抜ける")
    says_how_to_get_another_link(aoi)
    table.say("あおい", "参加")
    aoi.page.reload()
    says_how_to_get_another_link(aoi)
    # A phone may open it in the same tab, where only the part after # differs.
    aoi.page.goto(table.link("あおい"))
    aoi.shows("手札：こ す か行")


def test_a_link_that_was_cut_short_says_how_to_get_another(aoi):
    aoi.page.goto(aoi.page.url[:-10])
    says_how_to_get_another_link(aoi)
