"""Which topics a chat is dealt."""

from collections.abc import Sequence
from functools import lru_cache

from core.game import Context
from core.house import House
from core.japanese.kana import fold
from core.moves import day_of
from core.notebook import fingerprint
from core.topics.built_in import Topic, built_in_topics

from .calendar import word_of_day

# A category with fewer than this gives way once it has been seen.
TOPICS_IN_A_GAME = 36
TOPICS_PER_CARD = 6
# Among a thousand others, a chat's own topics would otherwise wait for months.
OWN_TOPIC_CHANCE = 1 / 3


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


def _chosen_topics(topics: Sequence[Topic], house: House, context: Context) -> Sequence[Topic]:
    """The chosen level and category. A corner too small for a game gives way once it has been seen."""
    level = 1 if house.children else house.level
    at_level = [topic for topic in topics if topic.level == level] if level else topics
    if not house.category:
        return at_level
    narrow = [topic for topic in at_level if topic.category == house.category]
    seen = context.notebook.seen.split()
    has_enough = len(narrow) >= TOPICS_IN_A_GAME or any(mark_of(topic.word) not in seen for topic in narrow)
    return narrow if has_enough else at_level


def topics_to_explain(topics: Sequence[Topic], house: House, context: Context) -> Sequence[Topic]:
    """For people to explain: the chosen topics, and those that the chat has added."""
    own = [Topic(word, tuple(others)) for word, *others in context.notebook.own_topics]
    seen = set(context.notebook.seen.split()) if own else set()
    waiting = [topic for topic in own if mark_of(topic.word) not in seen]
    if waiting and context.rng.random() < OWN_TOPIC_CHANCE:
        return waiting
    return [*_chosen_topics(topics, house, context), *own]


def topic_for_bob(on_screen: str, context: Context) -> Topic:
    """To explain or to guess, and so one that he knows."""
    topics = _chosen_topics(built_in_topics(), context.notebook.house, context)
    return card_front(topics, on_screen, context)[0]
