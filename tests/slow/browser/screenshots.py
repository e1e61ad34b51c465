"""Redraws the pictures of the playground. A change to the bot may change the deals, so look at them.

python -m tests.slow.browser.screenshots          the README's three, into docs/images
python -m tests.slow.browser.screenshots FOLDER   every kind of board, for checking the layout
"""

import sys
from itertools import islice
from pathlib import Path

from tests.slow.browser.browser import DESKTOP, PHONE, chromium, open_page
from tests.slow.browser.players import (
    MAX_TOPICS,
    TRIO,
    bob_jiten_topics,
    clue_for,
    hand,
    kotobako,
    playable_word,
    read_topic,
    start,
    winner,
    word_basket_moves,
)
from tests.support.server import ROOT

LONG_NAMES = [
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水",
    "Alexandria Whitfield",
    "🌸さくら🌸@低浮上",
    "山田 太郎",
    "れん",
]


def save(screen, path, place="group"):
    screen.show(place)
    screen.page.evaluate("document.activeElement.blur()")
    screen.page.mouse.move(0, 0)
    screen.page.locator(f"#{place}").screenshot(path=path)


def save_newest(screen, path, place="group"):
    """The card whole, however tall it is."""
    screen.page.set_viewport_size(PHONE | {"height": 1600})
    screen.page.locator(f"#{place} .bot").last.screenshot(path=path)
    screen.page.set_viewport_size(PHONE)


def end_the_game(screen):
    for name in TRIO[:2]:
        screen.say(name, "/終了")
    screen.skip(10)


def two_pages(screen, path):
    page = screen.page
    page.set_viewport_size(DESKTOP | {"height": 580})
    page.get_by_role("button", name="2人を並べて開く").click()
    frames = [page.frame_locator(f"iframe >> nth={index}") for index in (1, 0)]
    frames[0].get_by_role("button", name="開始").click()
    for frame in (*frames, *frames):
        page.wait_for_timeout(1000)
        state = dict(line.split("：") for line in frame.get_by_role("status").text_content().splitlines())
        if word := playable_word(state["場"], state["手札"].split()):
            frame.get_by_role("textbox").fill(word.text)
            page.keyboard.press("Enter")
    page.wait_for_timeout(1000)
    page.locator("#pages").screenshot(path=path)


def readme_pictures(screen, folder):
    # Tall enough for a clue, its answer and the next turn.
    screen.page.set_viewport_size(PHONE | {"height": 980})
    start(screen, "ワードバスケット", TRIO)
    for name in (*TRIO, "はると", "あおい"):
        next(word_basket_moves(screen, [name]))
    save(screen, folder / "word-basket.png")
    end_the_game(screen)
    start(screen, "ボブジテン", TRIO)
    topics = bob_jiten_topics(screen, TRIO)
    for played, _ in enumerate(islice(topics, 12), start=1):
        if played >= 3 and "トニー" not in screen.from_bot()[-1]:
            break
    next(topics)
    save(screen, folder / "bob-jiten.png")
    end_the_game(screen)
    two_pages(screen, folder / "live.png")


def word_basket_boards(screen, folder, names):
    prefix = f"word-basket-{len(names)}"
    start(screen, "ワードバスケット", names)
    save_newest(screen, folder / f"{prefix}-dealt.png")
    for _ in range(15 - len(hand(screen, names[-1]))):
        screen.skip(10)
        screen.tap(names[-1], "/リセット")
    save_newest(screen, folder / f"{prefix}-15-cards.png")
    for name in word_basket_moves(screen, names):
        if "場：" not in screen.from_bot()[-1] and not winner(screen):
            screen.say(name, "/状況")
            save_newest(screen, folder / f"{prefix}-reach.png")
    save_newest(screen, folder / f"{prefix}-result.png")


def bob_jiten_boards(screen, folder, names):
    prefix = f"bob-jiten-{len(names)}"
    start(screen, "ボブジテン", names)
    save_newest(screen, folder / f"{prefix}-first.png")
    for _ in bob_jiten_topics(screen, names):
        if "出題：" in (turn := screen.from_bot()[-1]):
            save_newest(screen, folder / f"{prefix}-{'tony' if 'トニー' in turn else 'turn'}.png")
    save_newest(screen, folder / f"{prefix}-result.png")


def tie_board(screen, folder):
    """When the answer always comes from a neighbour, all three end level."""
    start(screen, "ボブジテン", TRIO)
    for _ in range(MAX_TOPICS):
        explainer, topic = read_topic(screen)
        screen.say(explainer, clue_for(topic))
        screen.say(TRIO[TRIO.index(explainer) - 1], topic)
    save_newest(screen, folder / "bob-jiten-tie.png")


def every_board(screen, folder):
    save_newest(screen, folder / "greeting.png")
    for name, command in {"settings": "/設定", "own-topics": "/お題追加", "erase": "/データ削除"}.items():
        screen.say("あおい", command)
        save_newest(screen, folder / f"{name}.png")
    for player, name, command in (("はると", "computer", "/ロボ対戦 つよい"), ("みお", "bob", "/ボブの出題")):
        screen.say(player, command, "direct")
        screen.skip(10)
        screen.say(player, "/パス", "direct")
        save_newest(screen, folder / f"{name}.png", "direct")
    screen.say("あおい", "ことばこ")
    save_newest(screen, folder / "menu.png")
    screen.say("あおい", "ワードバスケット")
    screen.tap("はると", "/こどもで参加")
    screen.tap("あおい", "/開始")
    save_newest(screen, folder / "word-basket-child.png")
    end_the_game(screen)
    word_basket_boards(screen, folder, TRIO[:2])
    for name in LONG_NAMES:
        screen.add(name)
    eight = [*LONG_NAMES, *TRIO]
    word_basket_boards(screen, folder, eight)
    screen.tap("あおい", "/もう一回")
    save_newest(screen, folder / "lobby-8.png")
    screen.tap("あおい", "/終了")
    bob_jiten_boards(screen, folder, eight)
    tie_board(screen, folder)


def main(folder=None):
    draw, folder = (every_board, Path(folder)) if folder else (readme_pictures, ROOT / "docs" / "images")
    folder.mkdir(parents=True, exist_ok=True)
    with (
        kotobako() as server,
        chromium() as browser,
        open_page(browser, server.url, PHONE, device_scale_factor=1.5) as screen,
    ):
        draw(screen, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
