"""What the bot must ask LINE before it can answer: players' names, and its own ID for links."""

import time
from concurrent.futures import Future, wait
from functools import partial

from msgspec.structs import replace

from core.table.state import Chat
from webhook.bot.outbox import Outbox
from webhook.chat import Incoming, Line, Place
from webhook.views.names import NO_TITLE, one_line, shown_name

LOOK_UP_SECONDS = 0.5


def _result(future: Future[str] | None, deadline: float) -> str:
    timeout = min(LOOK_UP_SECONDS, deadline - time.monotonic())
    return future.result() if future and wait([future], max(timeout, 0)).done else ""


class Names:
    """One request's look-ups. The first starts those of everyone else who is sitting down with it."""

    def __init__(self, line: Line, outbox: Outbox, sitting_down: list[Incoming], deadline: float) -> None:
        self._line, self._outbox, self._sitting_down, self._deadline = line, outbox, sitting_down, deadline
        self._asked: dict[tuple[str, str], tuple[Future[str] | None, float]] = {}

    def fill_in(self, chat: Chat, place: Place) -> Chat:
        if chat.topic_writers and not chat.title:
            title = _result(self._outbox.submit(partial(self._line.group_name, place)), self._deadline)
            chat = replace(chat, title=one_line(title) or NO_TITLE)
        table = chat.table
        unnamed = [player for player, person in table.people.items() if not person.name] if table else []
        if table is None or not unnamed:
            return chat
        others = (event.sender for event in self._sitting_down if event.place == place)
        for player in (*unnamed, *(who for who in others if who and who not in table.people)):
            if (place.key, player) not in self._asked:
                future = self._outbox.submit(partial(self._line.display_name, place, player))
                self._asked[place.key, player] = (
                    future,
                    min(time.monotonic() + LOOK_UP_SECONDS, self._deadline),
                )
        for player in unnamed:
            name = _result(*self._asked[place.key, player])
            table = table.named(player, shown_name(name, table.names.values()))
        return replace(chat, table=table)


class BotId:
    """Asked for until LINE has told it. Without it, messages go out without their links."""

    def __init__(self, line: Line, outbox: Outbox) -> None:
        self._line, self._outbox = line, outbox
        self._id = ""
        self._asking = outbox.submit(line.bot_id)

    def get(self, deadline: float) -> str:
        if not self._id:
            if self._asking is None or (self._asking.done() and not self._asking.result()):
                self._asking = self._outbox.submit(self._line.bot_id)
            self._id = _result(self._asking, deadline)
        return self._id
