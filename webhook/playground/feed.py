"""Everything that the page has to draw, in one numbered sequence."""

from collections import deque
from heapq import merge

from webhook.playground.standin import Chat, Json, Shown

# For each chat, so that a busy one cannot push out a quiet one's history.
MAX_ENTRIES_SHOWN = 1000


class Feed:
    """Not thread-safe: the sandbox holds the lock."""

    def __init__(self) -> None:
        self._count = 0
        self._entries: dict[Chat, deque[tuple[int, Json]]] = {}
        self._taken: dict[Chat, int] = {}

    def watch(self, chat: Chat) -> None:
        self._taken[chat] = 0
        self._entries[chat] = deque(maxlen=MAX_ENTRIES_SHOWN)

    def notice(self, chat: Chat, text: str, *, unsent: str | None = None) -> None:
        """A line in the middle of the screen; it takes the place of the message `unsent`, if given."""
        self._catch_up()
        self._add(chat, {"chat": chat.id, "notice": text, "replaces": unsent})

    def since(self, cursor: int) -> Json:
        self._catch_up()
        fresh = (entry for number, entry in merge(*self._entries.values()) if number >= cursor)
        return {"entries": list(fresh), "cursor": self._count}

    def _add(self, chat: Chat, entry: Json) -> None:
        self._entries[chat].append((self._count, entry))
        self._count += 1

    def _catch_up(self) -> None:
        for chat, taken in self._taken.items():
            fresh = chat.log[taken:]
            self._taken[chat] += len(fresh)
            for shown in fresh:
                self._add(chat, _described(chat, shown))


def _described(chat: Chat, shown: Shown) -> Json:
    return {
        "chat": chat.id,
        "id": shown.id,
        "sender": shown.sender.id if shown.sender else None,
        "text": shown.text,
        "message": shown.message,
        "quotes": shown.quotes,
        "pushed": shown.via == "push",
        "timestamp": shown.timestamp,
    }
