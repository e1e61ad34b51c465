"""How much of a phone's screen the bot takes, over a whole game of each kind. The deals are fixed.

python -m tests.slow.browser.heights          a table, in pixels
python -m tests.slow.browser.heights FOLDER   and a picture of each whole chat

`rows` adds to `bubbles` the sender's name and the time that go with each. Only the chat that the game is
played in counts, from its lobby to its result.
"""

import sys
from pathlib import Path

from core.games.bob.ladder import bobs_clues
from tests.slow.browser.browser import PHONE, chromium, open_page
from tests.slow.browser.players import (
    TRIO,
    bob_jiten_topics,
    explain_to_bob,
    kotobako,
    read_topic,
    start,
    word_basket_moves,
)

FOUR = [*TRIO, "れん"]
SOLO = TRIO[0]
WRONG = "マンドリン"
_MEASURE = """rows => rows.map(row => [
    1, row.ariaLabel.split("\\n").length, row.querySelector(".flex, .balloon").offsetHeight, row.offsetHeight
])"""


def greeting(screen):
    """Opening the page has invited the bot."""


def word_basket(screen):
    screen.add(FOUR[-1])
    start(screen, "ワードバスケット", FOUR)
    list(word_basket_moves(screen, FOUR))


def bob_jiten(screen):
    screen.add(FOUR[-1])
    start(screen, "ボブジテン", FOUR)
    list(bob_jiten_topics(screen, FOUR))


def duo(screen):
    two = TRIO[:2]
    start(screen, "/ふたりでボブジテン", two)
    for _ in range(10):
        explainer, topic = read_topic(screen)
        # One word is fair on Tony's card too.
        screen.say(explainer, "有名")
        screen.say(two[explainer == two[0]], topic)


def robot(screen):
    screen.say(SOLO, "/ロボ対戦 ふつう", "direct")
    list(word_basket_moves(screen, [SOLO], "direct"))


def quiz(screen):
    """Every other question takes a second clue."""
    screen.say(SOLO, "/ボブの出題", "direct")
    for number in range(10):
        topic = _bobs_topic(screen)
        for answer in (WRONG, topic) if number % 2 else (topic,):
            # A wrong answer counts only once there has been time to read the clue.
            screen.skip(10)
            screen.say(SOLO, answer, "direct")


def lesson(screen):
    explain_to_bob(screen, SOLO)


def daily(screen):
    """Solved at the second clue."""
    screen.say(SOLO, "/今日のボブ", "direct")
    for answer in (WRONG, _bobs_topic(screen)):
        screen.say(SOLO, answer, "direct")


def _bobs_topic(screen):
    asked = screen.from_bot("direct")[-1]
    return next(word for word, clues in bobs_clues().items() if f"「{clues[0]}」" in asked)


KINDS = {
    greeting: "group",
    word_basket: "group",
    bob_jiten: "group",
    duo: "group",
    robot: "direct",
    quiz: "direct",
    lesson: "direct",
    daily: "direct",
}


def measure(screen, play, place):
    """People's moves, and then the bot's messages, their lines, and their two heights."""
    greetings = 0 if play is greeting else len(screen.from_bot(place))
    play(screen)
    messages = screen.page.locator(f"#{place} .bot").evaluate_all(_MEASURE)[greetings:]
    moves = screen.page.locator(f"#{place} .message:not(.bot)").count()
    return [moves, *map(sum, zip(*messages, strict=True))]


def save_whole_chat(screen, place, path):
    screen.show(place)
    log = screen.page.locator(f"#{place} .log")
    screen.page.set_viewport_size(PHONE | {"height": log.evaluate("log => log.scrollHeight") + 200})
    log.screenshot(path=path)


def main(folder=None):
    line = "{:12}" + "{:>10}" * 5
    print(line.format("", "moves", "messages", "lines", "bubbles", "rows"))
    with chromium() as browser:
        for play, place in KINDS.items():
            # A bot for each, so that no game's deal depends on those before it.
            with kotobako() as server, open_page(browser, server.url, PHONE) as screen:
                print(line.format(play.__name__, *measure(screen, play, place)), flush=True)
                if folder:
                    save_whole_chat(screen, place, Path(folder) / f"{play.__name__}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
