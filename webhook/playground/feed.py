"""Everything that the page has to draw, in one numbered sequence."""

from webhook.playground.standin import Chat, Json, Shown

MAX_ENTRIES_SHOWN = 1000


class Feed:
    """Not thread-safe: the sandbox holds the lock."""

    def __init__(self) -> None:
        self._entries: list[Json] = []
        self._taken: dict[Chat, int] = {}

    def watch(self, chat: Chat) -> None:
        self._taken[chat] = 0

    def notice(self, chat: Chat, text: str, *, unsent: str | None = None) -> None:
        """A line in the middle of the screen; it takes the place of the message `unsent`, if given."""
        self._catch_up()
        self._entries.append({"chat": chat.id, "notice": text, "replaces": unsent})

    def since(self, cursor: int) -> Json:
        self._catch_up()
        end = len(self._entries)
        return {"entries": self._entries[max(cursor, end - MAX_ENTRIES_SHOWN, 0) :], "cursor": end}

    def _catch_up(self) -> None:
        for chat, taken in self._taken.items():
            fresh = chat.log[taken:]
            self._taken[chat] += len(fresh)
            self._entries += [_described(chat, shown) for shown in fresh]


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
