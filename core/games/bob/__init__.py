"""Bob's five ways to play with loanwords. What they share is in this folder, and each has one of its own."""

from collections.abc import Sequence

from core.game import Family
from core.games.bob.daily.rules import DailyRiddle
from core.games.bob.duo.rules import Duo
from core.games.bob.guesser import warm_up
from core.games.bob.jiten.rules import BobJiten
from core.games.bob.judging import JUDGES
from core.games.bob.lesson.rules import BobGuesses
from core.games.bob.quiz.rules import BobExplains
from core.topics.built_in import Topic


def family(topics: Sequence[Topic]) -> Family:
    ways = (BobJiten(topics), DailyRiddle(), BobGuesses(), BobExplains(), Duo(topics))
    return Family(ways, JUDGES, warm_up)
