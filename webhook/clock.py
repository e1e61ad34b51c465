"""LINE's time, which stamps the events, and which a host's own clock may be minutes away from."""

import math
import threading
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime

from webhook import logs
from webhook.chat import LOOK_UP_SECONDS

# A Date header counts whole seconds, so within this the host's clock is the better of the two.
TOLERANCE_SECONDS = 2
ASK_EVERY_SECONDS = 10


def skew_of(date: str | None, asked_at: float) -> int | None:
    """Seconds by which the host is ahead, from the Date header of an answer that has just come."""
    try:
        theirs = parsedate_to_datetime(date or "").timestamp() + 0.5
    except ValueError:
        return None
    ours = time.time()
    return 0 if asked_at - TOLERANCE_SECONDS <= theirs <= ours + TOLERANCE_SECONDS else round(ours - theirs)


class LineClock:
    """Set by each of LINE's answers. `ask` makes any call to LINE, for when the last is in doubt."""

    def __init__(self, ask: Callable[[], object]) -> None:
        self._ask = ask
        self._skew = 0
        self._booted_at = -math.inf
        self._asked_at = -math.inf
        self._asking = threading.Thread()
        self._lock = threading.Lock()

    def now(self) -> int:
        """In milliseconds, as an event's timestamp is."""
        return time.time_ns() // 1_000_000 - self._skew * 1000

    def is_older(self, timestamp: int, milliseconds: int) -> bool:
        # A bot that found everything too old would never call LINE, and so never learn better.
        is_set = abs(_booted_at() - self._booted_at) <= TOLERANCE_SECONDS
        if not is_set or self.now() - timestamp > milliseconds:
            self._ask_again()
        return self.now() - timestamp > milliseconds

    def set_by(self, date: str | None, asked_at: float) -> None:
        skew = skew_of(date, asked_at)
        if skew is not None and abs(skew - self._skew) > TOLERANCE_SECONDS / 2:
            self._skew = skew
            logs.warning("clock_skew", host_ahead_seconds=skew)
        self._booted_at = _booted_at()

    def _ask_again(self) -> None:
        with self._lock:
            if time.monotonic() - self._asked_at >= ASK_EVERY_SECONDS:
                self._asked_at = time.monotonic()
                self._asking = threading.Thread(target=self._ask, name="clock", daemon=True)
                self._asking.start()
        self._asking.join(self._asked_at + LOOK_UP_SECONDS - time.monotonic())


def _booted_at() -> float:
    """Constant, until the host's clock is set or the host wakes from sleep."""
    return time.time() - time.monotonic()
