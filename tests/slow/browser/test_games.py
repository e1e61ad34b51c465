"""Both boxed games, played to their winner in the browser against the real `kotobako` command."""

import pytest

from tests.slow.browser.browser import DESKTOP, PHONE, open_page
from tests.slow.browser.players import (
    TRIO,
    bob_jiten_topics,
    hand,
    kotobako,
    read_topic,
    start,
    winner,
    word_basket_moves,
)


@pytest.fixture
def url():
    with kotobako() as server:
        yield server.url


def pushes_used(screen):
    return int(screen.page.locator("#pushes").text_content().split()[0])


def test_word_basket_on_a_phone(browser, url):
    with open_page(browser, url, PHONE) as screen:
        screen.tap("あおい", "/ワードバスケット")
        screen.tap("はると", "/参加")
        screen.tap("みお", "/参加")
        screen.tap("みお", "/開始")
        board = screen.page.locator(".flex").last.locator(".flex-text").all_text_contents()
        assert set(board) >= {screen.latest("場"), *TRIO, *hand(screen, "あおい")}

        # A second reset counts only once 5 seconds have passed.
        screen.tap("あおい", "/リセット")
        screen.skip(10)
        screen.tap("あおい", "/リセット")
        assert len(hand(screen, "あおい")) == 7

        screen.page.set_viewport_size(PHONE | {"width": 320})
        clipped = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth + 1).length"
        assert screen.page.locator(".flex").last.locator(".flex-box").evaluate_all(clipped) == 0

        *_, last_to_move = word_basket_moves(screen, TRIO)
        assert winner(screen) == last_to_move
        assert pushes_used(screen) == 0


def test_bob_jiten_on_a_desktop_with_an_explainer_who_is_no_friend(browser, url):
    with open_page(browser, url, DESKTOP) as screen:
        screen.be("みお")
        screen.control("#friend")
        start(screen, "ボブジテン", TRIO, best_friend="みお")
        assert read_topic(screen) == ("みお", None)
        assert pushes_used(screen) == 0
        screen.tap("みお", "https://line.me/R/oaMessage/")
        screen.send("direct")
        assert screen.latest("お題", "direct")

        screen.say("みお", "ヘリコプターに乗せて運べる物")
        screen.tap("あおい", "/カタカナ")
        assert (screen.latest("出題"), screen.latest("あおい")) == ("あおい", "1点")

        topics = list(bob_jiten_topics(screen, TRIO))
        assert winner(screen) == "あおい"
        assert screen.latest("あおい") == f"{len(topics) + 1}点"
        assert pushes_used(screen) == len(topics)


def test_chips_match_the_board_when_the_later_namesake_sits_down_first(browser, url):
    with open_page(browser, url, DESKTOP) as screen:
        for name in ("やまもとこういちろう", "あおい"):
            screen.add(name)
        screen.say("あおい", "ワードバスケット")
        screen.tap("やまもとこういちろう", "/参加")
        screen.page.locator(".player").first.click()
        screen.composer().fill("参加")
        screen.send()
        screen.tap("あおい", "/開始")
        chips = screen.page.locator(".player .name").all_text_contents()
        assert chips == ["あおい(2)", "はると", "みお", "やまも…いちろう", "あおい"]
        board = screen.page.locator(".flex").last.locator(".flex-text").all_text_contents()
        assert [text for text in board if text in chips] == [chips[4], chips[3], chips[0]]
