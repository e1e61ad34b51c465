"""Results reach records exactly once, though a chat and a person cannot be written together.

A result is stored with its chat, in the write that ends the game. It is then added to the record, which
ignores one that it already has, and only then crossed off. Whatever a crash leaves is taken up by the
chat's next event, or when the record is next read.
"""

from collections.abc import Iterable
from contextlib import suppress

from core.moves import PlayerId
from core.record import Owed, Record
from webhook.chat import key_of
from webhook.store.chats import Chats
from webhook.store.codec import NewerFormatError
from webhook.store.connection import UNAVAILABLE
from webhook.store.people import People
from webhook.store.records import Records


class Recorder:
    def __init__(self, chats: Chats, people: People, records: Records) -> None:
        self._chats, self._people, self.records = chats, people, records

    def settle(self, chat: str, results: Iterable[Owed]) -> None:
        """A person's shard being down must not stop the chat's game."""
        settled = []
        for owed in results:
            with suppress(*UNAVAILABLE, NewerFormatError):
                self.records.add(owed)
                settled.append(owed)
        if settled:
            with suppress(*UNAVAILABLE):
                self._chats.cross_off(chat, settled)

    def up_to_date(self, people: Iterable[PlayerId]) -> dict[PlayerId, Record]:
        """The records of those who keep one, with whatever their chats still owed to them."""
        records = self.records_of(people)
        for chat in {chat for person in records for chat in (key_of(person), *self._people.chats(person))}:
            with suppress(*UNAVAILABLE, NewerFormatError):
                self.settle(chat, self._chats.peek(chat).owed)
        return self.records_of(records)

    def records_of(self, people: Iterable[PlayerId]) -> dict[PlayerId, Record]:
        return {person: record for person in people if (record := self.records.of(person))}
