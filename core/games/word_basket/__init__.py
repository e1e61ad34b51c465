"""Word Basket: real-time shiritori with cards, among friends or against the robot."""

from collections.abc import Sequence

from core.game import Family
from core.games.word_basket.judging import ruling_on_word
from core.games.word_basket.robot import STRENGTHS, AgainstRobot
from core.games.word_basket.rules import WordBasket
from core.topics.built_in import Topic


def family(topics: Sequence[Topic]) -> Family:
    return Family((WordBasket(), *map(AgainstRobot, STRENGTHS)), {"word": ruling_on_word})
