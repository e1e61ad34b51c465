"""The tables that this process has pages waiting on. Each change is read once, for all of a table's pages."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

from webhook import logs
from webhook.store.changes import Changes
from webhook.store.chats import BusyError, Chats
from webhook.store.connection import UNAVAILABLE
from webhook.store.layout import Snapshot

# How long a table goes unread: in case word of a change was lost, and while none can come.
REREAD_SECONDS = 3.0
REREAD_SECONDS_WHEN_DEAF = 0.5
LISTEN_AGAIN_SECONDS = 1.0
# The listener's connection is given back once no page has been open for this long.
IDLE_SECONDS = 30
# A table whose shard is down is tried once for all its pages, and not again for this long.
FAILURE_KEPT_SECONDS = 1.0


class Watch:
    """One chat."""

    def __init__(self, read: Callable[[], Snapshot], reread_seconds: Callable[[], float]) -> None:
        self._read, self._reread_seconds = read, reread_seconds
        self._reading = threading.Lock()
        self._changed = threading.Event()
        self._latest: tuple[Snapshot, threading.Event] | None = None
        self._read_at = self._failed_at = -math.inf
        self.pages = 0

    def read(self) -> tuple[Snapshot, threading.Event]:
        """The chat, and what is set once that may be out of date."""
        with self._reading:
            now = time.monotonic()
            if now - self._failed_at < FAILURE_KEPT_SECONDS:
                raise BusyError
            if (
                self._latest is None
                or self._latest[1].is_set()
                or now - self._read_at >= self._reread_seconds()
            ):
                changed = self._changed
                try:
                    self._latest, self._read_at = (self._read(), changed), now
                except UNAVAILABLE:
                    self._failed_at = time.monotonic()
                    raise
            return self._latest

    def wake(self) -> None:
        changed, self._changed = self._changed, threading.Event()
        changed.set()


class Watcher:
    def __init__(self, chats: Chats, changes: Changes) -> None:
        self._chats, self._changes = chats, changes
        self._watches: dict[str, Watch] = {}
        self._lock = threading.Lock()
        self._has_listener = self._can_hear = False
        self._used_at = -math.inf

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
                self._used_at = time.monotonic()
                if not watch.pages:
                    del self._watches[chat]

    def _reread_seconds(self) -> float:
        return REREAD_SECONDS if self._can_hear else REREAD_SECONDS_WHEN_DEAF

    def _listen(self) -> None:
        while not self._retires():
            with closing(self._changes.listen()) as chats:
                for chat in chats:
                    self._hear(chat)
                    if self._is_idle():
                        break
                else:
                    if self._can_hear and self._watches:
                        logs.warning("pages_lost_their_subscription")
            self._can_hear = False
            time.sleep(0 if self._is_idle() else LISTEN_AGAIN_SECONDS)

    def _hear(self, chat: str) -> None:
        with self._lock:
            # Any table may have changed while nothing could be heard.
            woken = [self._watches.get(chat)] if self._can_hear else [*self._watches.values()]
            self._can_hear = True
        for watch in filter(None, woken):
            watch.wake()

    def _is_idle(self) -> bool:
        return not self._watches and time.monotonic() - self._used_at > IDLE_SECONDS

    def _retires(self) -> bool:
        with self._lock:
            self._has_listener = not self._is_idle()
            return not self._has_listener
