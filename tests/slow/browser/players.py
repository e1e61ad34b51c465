"""Players who know only what the page shows them."""

from contextlib import contextmanager

from core.games.bob.guesser.terms import words_of
from core.games.bob.ladder import bobs_clues
from core.games.bob.lesson.barring import barred_in
from core.games.bob.lesson.state import TOPICS
from core.japanese.kana import ROWS, last_kana
from core.japanese.vocabulary import everyday_words
from tests.support.steady_server import steady_server

TRIO = ["あおい", "はると", "みお"]
MAX_MOVES = 100
MAX_TOPICS = 18


@contextmanager
def kotobako():
    """The command with no credentials. It starts its own stand-in, whatever LINE_API_URL says."""
    with steady_server(line_api_url="http://127.0.0.1", race_window_ms=0) as server:
        yield server


def start(screen, game, names, best_friend=None):
    screen.say(names[0], game)
    for name in names[1:]:
        screen.tap(name, "/参加")
    if best_friend:
        screen.say(best_friend, "親友")
    screen.tap(names[0], "/開始")


def winner(screen, place="group"):
    """Who the bot's last message says has won, if anyone."""
    lines = screen.from_bot(place)[-1].splitlines()
    return next((line.removeprefix("優勝：") for line in lines if line.startswith("優勝：")), None)


def hand(screen, name, place="group"):
    return screen.latest(name, place).removesuffix(" リーチ").split()


def _kana_of(card):
    return ROWS[card[0]] if card.endswith("行") else card


def _fits(reading, card):
    if card[0].isdigit():
        return len(reading) >= 7 if card == "7+" else len(reading) == int(card)
    return last_kana(reading) in _kana_of(card)


def playable_word(field, cards, said=()):
    shortest = 4 if len(cards) == 1 else 3
    for first in _kana_of(field):
        for word in everyday_words(first):
            fits = any(_fits(word.reading, card) for card in cards)
            if fits and len(word.reading) >= shortest and word not in said:
                return word
    return None


def word_basket_moves(screen, names, place="group"):
    """Make one move for each step of the iteration, until somebody wins. Yields who moved."""
    said = []
    for _ in range(MAX_MOVES):
        if winner(screen, place):
            return
        field = screen.latest("場", place)
        hands = {name: hand(screen, name, place) for name in names}
        # Whoever is nearest to winning tries first, which keeps the game short.
        for name in sorted(names, key=lambda name: len(hands[name])):
            if word := playable_word(field, hands[name], said[-len(names) * 2 :]):
                said.append(word)
                screen.say(name, word.text, place)
                if len(hands[name]) == 2:
                    screen.tap(name, "/リーチ", place)
                break
        else:
            screen.skip(10)
            screen.tap(name, "/リセット", place)
        yield name
    raise AssertionError(f"Nobody won in {MAX_MOVES} moves")


def read_topic(screen):
    """Become the explainer and look at their 1:1 chat. Returns their name and the topic."""
    explainer = screen.latest("出題")
    screen.be(explainer)
    return explainer, screen.latest("お題", "direct")


def clue_for(topic):
    """Bob's last clue is his most telling."""
    return bobs_clues()[topic][-1]


def explain_to_bob(screen, name):
    """A whole game, in his own words but for those that the card bars."""
    screen.say(name, "ボブに説明", "direct")
    for _ in range(TOPICS):
        card, topic = screen.from_bot("direct")[-1], screen.latest("お題", "direct")
        barred = screen.latest("禁止", "direct").split("、") if "禁止：" in card else []
        words = (clue[word.start : word.end] for clue in bobs_clues()[topic] for word in words_of(clue))
        screen.say(name, "、".join(word for word in words if not barred_in(word, barred)), "direct")
        if "お題：" not in (reply := screen.from_bot("direct")[-1]) and "もう一回" not in reply:
            screen.tap(name, "/パス", "direct")


def bob_jiten_topics(screen, names):
    """Play one topic for each step of the iteration, to the end. `names[0]` scores on each, and so wins."""
    for turn in range(MAX_TOPICS):
        explainer, topic = read_topic(screen)
        screen.say(explainer, clue_for(topic))
        others = names[1:]
        screen.say(others[turn // 2 % len(others)] if explainer == names[0] else names[0], topic)
        yield topic
        if winner(screen):
            return
    raise AssertionError(f"Nobody won in {MAX_TOPICS} topics")
