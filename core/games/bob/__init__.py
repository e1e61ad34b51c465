"""Bob's five ways to play with loanwords. What they share is in this folder, and each has one of its own."""

from collections.abc import Sequence

from core.game import Family
from core.topics.built_in import Topic

from .daily.rules import DailyRiddle
from .duo.rules import Duo
from .guesser import warm_up
from .jiten.rules import BobJiten
from .judging import JUDGES
from .lesson.rules import BobGuesses
from .quiz.rules import BobExplains


def family(topics: Sequence[Topic]) -> Family:
    ways = (BobJiten(topics), DailyRiddle(), BobGuesses(), BobExplains(), Duo(topics))
    return Family(ways, JUDGES, warm_up)
