"""A newcomer's ways into ライブ. The tests share a bot, and a day passes after each, so it forgets them."""

import pytest

from tests.slow.browser.browser import DESKTOP, PHONE, open_page
from tests.slow.browser.live.phone import PlayerPage, expect
from tests.slow.browser.players import kotobako


@pytest.fixture(scope="module")
def playground(browser):
    with kotobako() as server, open_page(browser, server.url) as screen:
        yield screen


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def screen(request, playground):
    playground.page.set_viewport_size(request.param)
    yield playground
    close = playground.page.get_by_role("region", name="手札のページ").get_by_role("button")
    while close.count():
        close.first.click()
    playground.be("あおい")
    playground.skip(86400)


def press(screen, label):
    screen.show("guide")
    screen.page.get_by_role("region", name="ライブ", exact=True).get_by_role("button", name=label).click()


def page_of(screen, name):
    return PlayerPage(screen.page.get_by_title(f"{name}の手札").content_frame)


def is_playable(page, name):
    """A reset is the one move that any hand can make on any field."""
    page.shows(f"{name}：5枚")
    expect(page.cards).to_have_count(5)
    expect(page.box).to_be_in_viewport()
    page.glance()
    page.button("リセット").click()
    page.shows(f"{name}：6枚")


def test_one_button_starts_a_race_against_the_robot(screen):
    press(screen, "ロボ")
    aoi = page_of(screen, "あおい")
    expect(aoi.status).to_contain_text("ロボ：")
    is_playable(aoi, "あおい")


def test_one_button_shows_two_players_pages_at_one_table(screen):
    press(screen, "2人")
    aoi, haruto = page_of(screen, "あおい"), page_of(screen, "はると")
    expect(haruto.status).to_contain_text("あおい")
    aoi.button("開始").click()
    is_playable(haruto, "はると")
    aoi.shows("はると：6枚", f"場：{haruto.line('場')}")
    expect(aoi.box).to_be_in_viewport()


def test_three_taps_lead_from_the_lobby_card_to_a_hand(screen):
    screen.say("あおい", "/ライブ")
    screen.tap("はると", "/参加")
    group, direct = (screen.page.get_by_role("region", name=name) for name in ("グループ", "1:1トーク"))
    group.get_by_role("button", name="手札を見る").last.click()
    expect(direct.get_by_role("textbox")).to_have_value("手札")
    direct.get_by_role("button", name="送信", exact=True).click()
    screen.settle()
    direct.get_by_role("button", name="手札を見る").last.click()
    haruto = page_of(screen, "はると")
    haruto.button("開始").click()
    is_playable(haruto, "はると")
