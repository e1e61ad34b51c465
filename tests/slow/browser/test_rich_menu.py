"""The 1:1 chat's menu on the page: first in front of a puppet, then with the real bot."""

import pytest

from core.games.bob.ladder import bobs_clues
from tests.slow.browser.browser import DESKTOP, PHONE, open_page
from tests.slow.browser.players import kotobako

LABELS = ["今日のボブ", "お題", "手札", "ひとりで遊ぶ", "戦績"]
# Where each label is in the picture, as shares of its width and height.
PLACES = [(1 / 6, 0.6), (1 / 2, 0.35), (5 / 6, 0.35), (1 / 2, 0.85), (5 / 6, 0.85)]


@pytest.mark.parametrize("viewport", [PHONE | {"width": 320}, DESKTOP], ids=["phone", "desktop"])
def test_a_tap_on_the_picture_speaks_for_the_player(browser, puppet, viewport):
    puppet.install_menu()
    with open_page(browser, puppet.url, viewport) as screen:
        screen.be("みお")
        screen.show("direct")
        screen.page.locator("#direct").get_by_role("button", name="メニュー", exact=True).click()
        picture = screen.page.locator(".menu-areas img")
        shape = picture.evaluate("img => img.decode().then(() => img.naturalWidth / img.naturalHeight)")
        box = picture.bounding_box()
        assert box["width"] / box["height"] == pytest.approx(shape, rel=0.01)
        for x, y in PLACES:
            screen.page.mouse.click(box["x"] + x * box["width"], box["y"] + y * box["height"])
            screen.settle()
        assert screen.page.locator("#group .rich-menu").count() == 0
    assert puppet.heard == [f"/{label}" for label in LABELS]
    assert puppet.events[-1]["source"] == {"type": "user", "userId": puppet.people["みお"].id}


def test_it_is_worked_by_keyboard_and_gives_way_to_typing(browser, puppet):
    puppet.install_menu()
    with open_page(browser, puppet.url) as screen:
        keyboard, areas = screen.page.keyboard, screen.page.get_by_role("group", name="メニュー")
        bar = screen.page.get_by_role("button", name="メニュー", exact=True)

        def is_open():
            assert bar.get_attribute("aria-expanded") == str(areas.is_visible()).lower()
            return areas.is_visible()

        assert not is_open()
        bar.press("Enter")
        assert areas.aria_snapshot().splitlines()[1:] == [f'  - button "{label}"' for label in LABELS]
        for key in ("Tab", "Tab", "Enter", "Escape"):
            keyboard.press(key)
        screen.settle()
        assert (puppet.heard, is_open()) == (["/お題"], False)
        for close in (bar.click, screen.composer("direct").focus, lambda: screen.be("みお")):
            bar.click()
            assert is_open()
            close()
            assert not is_open()


def test_a_channel_without_a_menu_has_no_bar(browser, puppet):
    with open_page(browser, puppet.url) as screen:
        assert screen.page.locator(".rich-menu").is_hidden()


@pytest.fixture(scope="module")
def screen(browser):
    with kotobako() as server, open_page(browser, server.url, PHONE) as screen:
        yield screen


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("お題", "説明するお題"),
        ("手札", "ライブ"),
        ("ひとりで遊ぶ", "何して遊ぶ"),
        ("戦績", "はじめる"),
        ("今日のボブ", "カタカナ語で答えてね"),
    ],
)
def test_the_bot_understands_each_area(screen, label, expected):
    before = len(screen.from_bot("direct"))
    screen.pick("あおい", label)
    (reply,) = screen.from_bot("direct")[before:]
    assert expected in reply


def test_a_fortnight_of_mornings_by_the_menu(screen):
    screen.say("みお", "/戦績 はじめる", "direct")
    for _ in range(14):
        screen.control("#morning")
        screen.pick("みお", "今日のボブ")
        asked = screen.from_bot("direct")[-1]
        answer = next(word for word, clues in bobs_clues().items() if f"「{clues[0]}」" in asked)
        screen.say("みお", answer, "direct")
    screen.pick("みお", "戦績")
    assert screen.latest("連続", "direct") == "14日"
