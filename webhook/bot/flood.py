"""Limits on a flooding person or chat, by the events' own time."""

import threading
from dataclasses import dataclass
from enum import Enum, auto

from cachetools import LRUCache

from core.moves import MINUTE, SECOND
from webhook.chat import Event

TRACKED = 20_000


@dataclass(frozen=True, slots=True)
class Pace:
    burst: int
    per_second: int


# A fast typist sends a message every two seconds.
PERSON = Pace(burst=120, per_second=3)
CHAT = Pace(burst=400, per_second=20)


class Admission(Enum):
    ADMITTED = auto()
    FIRST_REFUSAL = auto()
    REFUSED = auto()


class Buckets:
    """For each sender: its latest time, and when a steady pace would have sent all that it has."""

    def __init__(self) -> None:
        self._due: LRUCache[str, tuple[int, int]] = LRUCache(TRACKED)
        self._lock = threading.Lock()

    def take(self, key: str, pace: Pace, now: int) -> bool:
        interval = SECOND // pace.per_second
        with self._lock:
            latest, due = self._due.get(key, (now, now))
            # Time never runs backwards, or a late message would look like the end of a flood.
            now = max(now, latest)
            if due - now >= pace.burst * interval:
                return False
            self._due[key] = now, max(due, now) + interval
            return True


class FloodGate:
    def __init__(self) -> None:
        self._buckets = Buckets()
        self._warned: LRUCache[str, int] = LRUCache(TRACKED)
        self._lock = threading.Lock()

    def admit(self, event: Event) -> Admission:
        chat, now = event.place.key[:16], event.timestamp
        # A refused person uses up none of their chat's allowance.
        if self._buckets.take(chat + event.sender, PERSON, now) and self._buckets.take(chat, CHAT, now):
            return Admission.ADMITTED
        with self._lock:
            if now - self._warned.get(chat, 0) < MINUTE:
                return Admission.REFUSED
            self._warned[chat] = now
            return Admission.FIRST_REFUSAL
