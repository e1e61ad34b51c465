"""The 36 cards, and the topics on their fronts."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from core.bob_jiten.calendar import word_of_day
from core.bob_jiten.state import Card, Guest
from core.bob_jiten.topics import Topic
from core.game import Context
from core.japanese.kana import fold
from core.moves import day_of
from core.notebook import fingerprint

PILE_SIZE = 36
TOPICS_PER_CARD = 6
TONY_CARDS = 4


def shuffled_pile(rng: Random) -> tuple[Card, ...]:
    guests: list[Guest | None] = [Guest.TONY] * TONY_CARDS
    guests += [None] * (PILE_SIZE - len(guests))
    rng.shuffle(guests)
    cards = [Card(at % TOPICS_PER_CARD + 1, guest) for at, guest in enumerate(guests)]
    return tuple(rng.sample(cards, PILE_SIZE))


@lru_cache(maxsize=8192)
def mark_of(word: str) -> str:
    """How a chat's notebook knows a topic."""
    return fingerprint(fold(word), size=4)


def card_front(topics: Sequence[Topic], on_screen: str, context: Context) -> list[Topic]:
    """Six topics, chosen as the card is drawn: a chat then uses up only those it really meets.

    Unseen topics come first, then those seen longest ago. None may be readable in `on_screen`,
    the text shown along with the draw: after フライパン, パン would be given away. Nor may it be a riddle of
    these few days, which a group is shown the first clue or the answer of.
    """
    riddles = " ".join(word_of_day(day_of(context.now) + days) for days in (-1, 0, 1))
    topics = [topic for topic in topics if topic.word not in riddles] or topics
    age = {mark: at for at, mark in enumerate(context.notebook.seen.split())}
    fresh = [topic for topic in topics if mark_of(topic.word) not in age]
    if not fresh:
        fresh = sorted(topics, key=lambda topic: age[mark_of(topic.word)])[: len(topics) // 2 + 1]
    hidden = [topic for topic in fresh if topic.word not in on_screen] or fresh
    front = context.rng.sample(hidden, min(TOPICS_PER_CARD, len(hidden)))
    return (front * TOPICS_PER_CARD)[:TOPICS_PER_CARD]
