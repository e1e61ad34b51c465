"""Fair races: the earlier message by LINE's timestamp goes first, whichever process receives it."""

import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from webhook.store.chats import Behind, Chats
from webhook.store.layout import Snapshot

# Time for a webhook that arrives at the very end of the window to write its ticket.
WINDOW_MARGIN_SECONDS = 0.02
# A ticket that stands first for this long beyond the window belongs to a process that died.
PATIENCE_SECONDS = 0.25
POLL_SECONDS = 0.01
# More of one chat's requests than this, at once in one process, is a flood and not a race.
MAX_WAITING_PER_CHAT = 24


class Queue:
    def __init__(self, chats: Chats, window_ms: int) -> None:
        self._chats = chats
        self._window = window_ms / 1000
        self._present: Counter[str] = Counter()
        self._lock = threading.Lock()

    @property
    def is_on(self) -> bool:
        return self._window > 0

    @contextmanager
    def holding(self, chats: set[str]) -> Iterator[set[str]]:
        """Count a request against its chats, and yield those that may keep its thread waiting."""
        with self._lock:
            self._present.update(chats)
            calm = {chat for chat in chats if self._present[chat] <= MAX_WAITING_PER_CHAT}
        try:
            yield calm
        finally:
            with self._lock:
                for chat in chats:
                    self._present[chat] -= 1
                    if not self._present[chat]:
                        del self._present[chat]

    def wait_out_window(self) -> None:
        time.sleep(self._window + WINDOW_MARGIN_SECONDS)

    def turn_of(self, chat: str, event_id: str, deadline: float, watched: Sequence[str]) -> Snapshot:
        """The chat's state, once no earlier ticket waits, or at the deadline whatever waits."""
        first, first_since = "", 0.0
        # An earlier message that came later has its own window to wait out, however long that is set.
        deadline += self._window / 2
        while isinstance(found := self._chats.read(chat, event_id, watched), Behind):
            now = time.monotonic()
            if found.event_id != first:
                first, first_since = found.event_id, now
            if now >= deadline:
                self._chats.drop_ticket(chat, event_id)
            elif now - first_since >= self._window + PATIENCE_SECONDS:
                self._chats.drop_ticket(chat, first)
            else:
                time.sleep(POLL_SECONDS)
        return found
