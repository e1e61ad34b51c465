"""Word Basket: real-time shiritori with cards, among friends or against the robot."""

from collections.abc import Sequence

from core.game import Family
from core.topics.built_in import Topic

from .judging import ruling_on_word
from .live import Live, LiveAgainstRobot
from .robot import STRENGTHS, AgainstRobot
from .rules import WordBasket


def family(topics: Sequence[Topic]) -> Family:
    ways = (WordBasket(), *map(AgainstRobot, STRENGTHS), Live(), *map(LiveAgainstRobot, STRENGTHS))
    return Family(ways, {"word": ruling_on_word})
