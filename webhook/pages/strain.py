"""How far behind the process is. Pages give way first: they catch up later, and LINE waits only 2 s."""

import math
import threading
import time

SAMPLE_SECONDS = 0.05
# About the last second counts, so that one slow moment changes nothing.
SMOOTHING_SECONDS = 1.0
IDLE_SECONDS = 10
# A webhook takes some ten turns, each of which waits this long. Past the first, pages ask less often.
STRAINED_SECONDS = 0.03
# Past the second, their moves are sent back to try again.
OVERLOADED_SECONDS = 0.08
PAUSE_PER_SECOND_BEHIND = 30
LONGEST_PAUSE_SECONDS = 2.5


class Strain:
    """By how much a short sleep overruns."""

    def __init__(self) -> None:
        self._behind = 0.0
        self._asked_at = -math.inf
        self._sampling = threading.Lock()

    @property
    def is_overloaded(self) -> bool:
        return self._seconds_behind() > OVERLOADED_SECONDS

    @property
    def pause_seconds(self) -> float:
        behind = self._seconds_behind()
        return (
            min(behind * PAUSE_PER_SECOND_BEHIND, LONGEST_PAUSE_SECONDS) if behind > STRAINED_SECONDS else 0
        )

    def _seconds_behind(self) -> float:
        self._asked_at = time.monotonic()
        if self._sampling.acquire(blocking=False):
            threading.Thread(target=self._sample, name="strain", daemon=True).start()
        return self._behind

    def _sample(self) -> None:
        while (before := time.monotonic()) - self._asked_at < IDLE_SECONDS:
            time.sleep(SAMPLE_SECONDS)
            # A host that wakes from sleep is not hours behind.
            overrun = min(time.monotonic() - before - SAMPLE_SECONDS, SMOOTHING_SECONDS)
            self._behind += (overrun - self._behind) * SAMPLE_SECONDS / SMOOTHING_SECONDS
        self._behind = 0.0
        self._sampling.release()
