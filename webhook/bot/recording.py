"""Results reach records exactly once, though a chat and a person cannot be written together.

A result is stored with its chat, in the write that ends the game. It is then added to the record, which
ignores one that it already has, and only then crossed off. Whatever a crash leaves is taken up by the
chat's next event, or when the record is next read.
"""

from collections.abc import Iterable
from contextlib import suppress

from core.game import Info, News
from core.moves import PlayerId
from core.records.record import Owed, Record
from core.table.state import TableNote
from webhook.chat import key_of
from webhook.store.chats import Chats
from webhook.store.connection import UNAVAILABLE
from webhook.store.people import People
from webhook.store.personal import Records
from webhook.store.records import NewerFormatError

_STARTED, _STOPPED = Info(TableNote.RECORD_STARTED), Info(TableNote.RECORD_STOPPED)


class Recorder:
    def __init__(self, chats: Chats, people: People, records: Records) -> None:
        self._chats, self._people, self.records = chats, people, records

    def settle(self, chat: str, results: Iterable[Owed]) -> None:
        """A person's shard being down must not stop the chat's game."""
        for owed in results:
            with suppress(*UNAVAILABLE, NewerFormatError):
                self.records.add(owed)
                self._chats.cross_off(chat, owed)

    def truthful(self, person: PlayerId, news: tuple[News, ...]) -> tuple[News, ...]:
        """A wish to start or stop that a later one has undone is not reported as done."""
        if _STARTED not in news and _STOPPED not in news:
            return news
        untrue = _STOPPED if self.records.of(person) else _STARTED
        return tuple(Info(TableNote.OVERTAKEN) if each == untrue else each for each in news)

    def record_of(self, person: PlayerId) -> Record | None:
        if self.records.of(person) is None:
            return None
        for chat in (key_of(person), *self._people.chats(person)):
            with suppress(*UNAVAILABLE, NewerFormatError):
                self.settle(chat, self._chats.peek(chat).owed)
        return self.records.of(person)
