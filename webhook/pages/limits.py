"""How much of a process its pages may use, so that they never starve the webhook."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from webhook.bot.flood import Pace
from webhook.links import is_quick_tunnel

MAX_BODY_BYTES = 2000
MAX_TEXT_LENGTH = 100
# For one link. A page asks again after each change, and eight players make about one a second.
LOOKS = Pace(burst=100, per_second=10)
MOVES = Pace(burst=30, per_second=3)
# A reload leaves its old request waiting, until the table next changes.
PER_LINK = 4
GLANCES_A_SECOND = 100
SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.7, 10.0
# Of their own, beside the webhook's. One listens for changes.
REDIS_CONNECTIONS = 5


class AtOnce(NamedTuple):
    """Every request that reaches Redis is one of these."""

    waiting: int
    moving: int
    # Answered at once, as there is no room to keep it waiting.
    glancing: int


IN_A_PROCESS = AtOnce(waiting=800, moving=100, glancing=100)
# A quick tunnel carries 200 requests at once, for all processes together. This leaves 50 for LINE.
IN_A_TUNNEL = AtOnce(waiting=100, moving=30, glancing=20)


def most_at_once(address: str | None, workers: int) -> AtOnce:
    """An address that is not known yet may be a tunnel's."""
    if address is None or is_quick_tunnel(address):
        return AtOnce(*(max(count // workers, 1) for count in IN_A_TUNNEL))
    return IN_A_PROCESS


class Places:
    """Counts the requests of one kind that are under way."""

    def __init__(self) -> None:
        self._by_link: Counter[bytes] = Counter()
        self._lock = threading.Lock()
        self.taken = 0

    @contextmanager
    def one_for(self, link: bytes, most: int) -> Iterator[bool]:
        """Yields whether there was room."""
        with self._lock:
            has_room = self.taken < most and self._by_link[link] < PER_LINK
            if has_room:
                self.taken += 1
                self._by_link[link] += 1
        try:
            yield has_room
        finally:
            if has_room:
                with self._lock:
                    self.taken -= 1
                    self._by_link[link] -= 1
                    if not self._by_link[link]:
                        del self._by_link[link]


class Turns:
    """Spaces out the pages that there is no room to keep waiting, however many they are."""

    def __init__(self) -> None:
        self._last = 0.0

    def seconds_until_next(self) -> float:
        now = time.monotonic()
        self._last = min(
            max(self._last + 1 / GLANCES_A_SECOND, now + SHORTEST_PAUSE_SECONDS), now + LONGEST_PAUSE_SECONDS
        )
        return self._last - now
