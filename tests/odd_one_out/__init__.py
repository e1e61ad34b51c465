"""A whole game in one folder, to copy into core/games: a secret word each, then a vote on whose differs."""

from collections.abc import Sequence

from core.game import Family
from core.topics.built_in import Topic

from .rules import OddOneOut


def family(topics: Sequence[Topic]) -> Family:
    return Family((OddOneOut(),))
