"""The tables that this process has pages waiting on. Each change is read once, for all of a table's pages."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple

from webhook import logs
from webhook.pages.seats import Seat
from webhook.store.changes import Changes
from webhook.store.chats import BusyError, Chats
from webhook.store.connection import UNAVAILABLE
from webhook.store.layout import Snapshot

# How long a table goes unread: in case word of a change was lost, and while none can come.
REREAD_SECONDS = 4.0
REREAD_SECONDS_WHEN_DEAF = 0.5
LISTEN_AGAIN_SECONDS = 1.0
# A table is kept this long after its last page was answered, as that page is about to ask again.
IDLE_SECONDS = 10
# A table whose shard is down is tried once for all its pages, and not again for this long.
FAILURE_KEPT_SECONDS = 1.0


class Reading(NamedTuple):
    """A chat as it was read."""

    snapshot: Snapshot
    outdated: threading.Event
    # By link. Each draws its view once.
    seats: dict[bytes, Seat]


class Watch:
    """One chat."""

    def __init__(self, read: Callable[[], Snapshot], reread_seconds: Callable[[], float]) -> None:
        self._read, self._reread_seconds = read, reread_seconds
        self._reading = threading.Lock()
        self._changed = threading.Event()
        self._latest: Reading | None = None
        self._read_at = self._failed_at = self.used_at = -math.inf
        self.pages = 0

    def read(self, *, afresh: bool = False) -> Reading:
        with self._reading:
            now, old, changed = time.monotonic(), self._latest, self._changed
            if now - self._failed_at < FAILURE_KEPT_SECONDS:
                raise BusyError
            if old and not (afresh or old.outdated.is_set() or self.seconds_until_reread() <= 0):
                return old
            try:
                snapshot = self._read()
            except UNAVAILABLE:
                self._failed_at = time.monotonic()
                raise
            seats = old.seats if old and old.snapshot.revision == snapshot.revision else {}
            self._latest, self._read_at = Reading(snapshot, changed, seats), now
            return self._latest

    def seconds_until_reread(self) -> float:
        return self._read_at + self._reread_seconds() - time.monotonic()

    def wake(self) -> None:
        changed, self._changed = self._changed, threading.Event()
        changed.set()


class Watcher:
    def __init__(self, chats: Chats, changes: Changes) -> None:
        self._chats, self._changes = chats, changes
        self._watches: dict[str, Watch] = {}
        self._lock = threading.Lock()
        self._has_listener = self._can_hear = False
        self._swept_at = -math.inf

    @contextmanager
    def watching(self, chat: str) -> Iterator[Watch]:
        with self._lock:
            if chat not in self._watches:
                self._watches[chat] = Watch(partial(self._chats.peek, chat), self._reread_seconds)
            watch = self._watches[chat]
            watch.pages += 1
            needs_listener, self._has_listener = not self._has_listener, True
        if needs_listener:
            threading.Thread(target=self._listen, name="changes", daemon=True).start()
        try:
            yield watch
        finally:
            with self._lock:
                watch.pages -= 1
                watch.used_at = time.monotonic()

    def wake_all(self) -> None:
        for watch in [*self._watches.values()]:
            watch.wake()

    def _reread_seconds(self) -> float:
        return REREAD_SECONDS if self._can_hear else REREAD_SECONDS_WHEN_DEAF

    def _listen(self) -> None:
        """For as long as any table is watched."""
        while not self._retires():
            with closing(self._changes.listen()) as chats:
                for chat in chats:
                    self._set_hearing(True)
                    if watch := self._watches.get(chat):
                        watch.wake()
                    if self._retires():
                        return
            if self._can_hear and any(watch.pages for watch in [*self._watches.values()]):
                logs.warning("pages_lost_their_subscription")
            self._set_hearing(False)
            time.sleep(LISTEN_AGAIN_SECONDS)

    def _set_hearing(self, can_hear: bool) -> None:
        if can_hear != self._can_hear:
            self._can_hear = can_hear
            # Any table may have changed unheard.
            self.wake_all()

    def _retires(self) -> bool:
        if (now := time.monotonic()) - self._swept_at < LISTEN_AGAIN_SECONDS:
            return False
        with self._lock:
            self._swept_at = now
            for chat, watch in [*self._watches.items()]:
                if not watch.pages and now - watch.used_at > IDLE_SECONDS:
                    del self._watches[chat]
            if not self._watches:
                self._has_listener = self._can_hear = False
            return not self._watches
