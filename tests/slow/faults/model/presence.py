"""Who has been in a chat today.

Someone who sat down or asked surely has. The rules leave it open for one who only spoke, played on at
yesterday's table, or gave up their seat before the end.
"""

from tests.slow.faults import phrases
from tests.slow.faults.boards import Won
from tests.slow.faults.model.days import day_of
from tests.slow.faults.model.state import Stopped

_GOING = (phrases.LEAVE, phrases.SURELY_LEAVE, phrases.LEAVES_THE_GROUP)


class Presence:
    def __init__(self, day):
        self.day = day
        self.maybe = set()
        # The turns in which someone came.
        self.turns = []
        self._stayed, self._sat_down, self._seated = set(), set(), set()

    @property
    def surely(self):
        return self._stayed | self._seated

    def follow(self, at, turn, states, winners_today):
        before = self.surely
        for typed in turn.typed:
            if not typed.is_private:
                self._hear(typed)
        if seats := [self._seats(state) for state in states]:
            self._seated = self._sat_down.intersection(*seats)
        if states and all(isinstance(state.board, Won) for state in states):
            self._stayed |= self._seated
        # A winner may have made their last move yesterday.
        self.maybe.update(name for (name,) in winners_today)
        self.turns += [at] * (self.surely != before)

    def _hear(self, typed):
        name, is_today = typed.sender, day_of(typed.timestamp) == self.day
        self.maybe.add(name)
        if typed.text in (phrases.RANKING, phrases.TODAY) and is_today:
            self._stayed.add(name)
        if typed.text in phrases.GAMES:
            self._stayed |= self._seated
        if typed.text in (*phrases.GAMES, phrases.JOIN) and is_today:
            self._sat_down.add(name)
        if typed.text in _GOING:
            self._seated.discard(name)
        if typed.text == phrases.LEAVES_THE_GROUP:
            for each in (self.maybe, self._stayed, self._sat_down):
                each.discard(name)

    def _seats(self, state):
        board = state.board
        if isinstance(board, Stopped | None):
            return self._seated
        return state.finishers if isinstance(board, Won) and not board.scores else board.names or self._seated
