"""Word Basket: real-time shiritori with cards, among friends or against the robot."""

from collections.abc import Sequence

from core.game import Family
from core.topics.built_in import Topic

from .judging import ruling_on_word
from .robot import STRENGTHS, AgainstRobot
from .rules import WordBasket


def family(topics: Sequence[Topic]) -> Family:
    return Family((WordBasket(), *map(AgainstRobot, STRENGTHS)), {"word": ruling_on_word})
