"""Webhooks at their worst: copied, batched, reordered, and sent again until one gets its 200."""

import threading
import time
from collections import Counter, defaultdict, deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from random import Random

from tests.slow.faults.table import StuckError

GIVE_UP_SECONDS = 90


@dataclass(frozen=True)
class Mishaps:
    """Each is a share: of events for `copied` and `batched`, of turns for the rest."""

    copied: float = 0.1
    copied_late: float = 0.1
    batched: float = 0.15
    reordered: float = 0.5
    held_back: float = 0.1


@dataclass(slots=True, eq=False)
class Attempt:
    server: int
    started: float
    seconds: float = 0.0
    # None if the connection failed, or LINE stopped waiting.
    status: int | None = None


class Post:
    def __init__(self, deployment, seed, mishaps):
        self.deployment, self.line, self.mishaps = deployment, deployment.line, mishaps
        self.counts = Counter()
        self.attempts = []
        # {attempt: its events}
        self.in_flight = {}
        self._rng = Random(f"{seed} post")
        self._pool = ThreadPoolExecutor(400)
        self._lock = threading.Lock()
        self._batch = None
        self._recent = defaultdict(lambda: deque(maxlen=5))
        self._held = {}

    def close(self):
        self._pool.shutdown()

    def count(self, what):
        with self._lock:
            self.counts[what] += 1

    def deliver(self, table, events, talk, *, may_hold_one):
        """Returns the events that were delivered for the first time, once each has had its 200."""
        rng, mishaps, recent = table.rng, self.mishaps, self._recent[table]
        first_timers = [*events, *talk, *self._held.pop(table, [])]
        if may_hold_one and len(events) > 1 and rng.random() < mishaps.held_back:
            self._held[table] = [first_timers.pop(rng.randrange(len(events)))]
            self.count("held back a turn")
        parcels = [(event, 0.0) for event in first_timers]
        if len(parcels) > 1 and rng.random() < mishaps.reordered:
            # Some of these gaps are longer than the race window.
            gap = rng.uniform(0, 0.25)
            parcels = [(event, gap * at) for at, event in enumerate(reversed(first_timers))]
            self.count("reordered")
        for event in first_timers:
            if rng.random() < mishaps.copied:
                parcels.append((event, rng.choice((0, 0.05, 0.2))))
                self.count("copied")
        if recent and rng.random() < mishaps.copied_late:
            parcels.append((rng.choice(recent), 0.0))
            self.count("copied in a later turn")
        sends = [self._pool.submit(self._send, *parcel, rng.random() < mishaps.batched) for parcel in parcels]
        for send in sends:
            send.result()
        recent.extend(first_timers)
        return first_timers

    def post(self, events, server=None):
        """One webhook, redelivered after anything but a 200."""
        pause, deadline = 0.2, time.monotonic() + GIVE_UP_SECONDS
        while self._attempt(events, server) != 200:
            if time.monotonic() > deadline:
                raise StuckError
            time.sleep(pause)
            pause = min(pause * 2, 2)
            events = [self.again(event) for event in events]
            self.count("redelivered")

    def again(self, event):
        """Unmarked in a chat that is behind: its players see each reply at once, unlike in an outage."""
        return self.line.redelivery(event) if event["timestamp"] > self.line.now() + 120_000 else event

    def _attempt(self, events, server):
        server = self._rng.choice(self.deployment.serving()) if server is None else server
        attempt = Attempt(server, time.monotonic())
        self.in_flight[attempt] = events
        try:
            url = self.deployment.servers[server].callback_url
            attempt.status = self.line.deliver(events, url, timeout=self.deployment.line_waits)
        except OSError:
            attempt.status = None
        attempt.seconds = time.monotonic() - attempt.started
        del self.in_flight[attempt]
        self.attempts.append(attempt)
        return attempt.status

    def _send(self, event, delay, is_batched):
        time.sleep(delay)
        if is_batched:
            self._send_with_others(event)
        else:
            self.post([event])

    def _send_with_others(self, event):
        """The first to come waits a moment, and takes along whatever else came, from any chat."""
        with self._lock:
            is_first = self._batch is None
            events, done = self._batch = self._batch or ([], Future())
            events.append(event)
        if is_first:
            time.sleep(0.04)
            with self._lock:
                self._batch = None
            if len(events) > 1:
                self.count("batched")
            try:
                done.set_result(self.post(self._rng.sample(events, len(events))))
            except StuckError as error:
                done.set_exception(error)
        done.result()
