"""A table outlives a player who stays away, but nothing that names them may be kept for a day.

No process runs between messages, so Redis must do the forgetting. In the stored table, its unshown news and
its owed results, such a player is only a random alias. Their ID and name are in a key of their own, which
expires in their own time.
"""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from core.moves import MINUTE
from core.records.record import Owed
from core.table.state import KEPT_FOR, Chat, Person

# While everyone has played within this of one another, the table's own expiry is soon enough.
_GRACE = 50 * MINUTE


class Absentee(NamedTuple):
    alias: str
    player: str
    name: str
    kept_until: int


def set_apart(chat: Chat, owed: Iterable[Owed], expires_at: int) -> tuple[Chat, list[Absentee]]:
    """The chat without their names, and those who need a key as they may not be kept until it expires."""
    table = chat.table
    people = {each.player: Person("", each.at) for each in owed} | (table.people if table else {})
    absentees = [
        Absentee(secrets.token_hex(8), player, person.name, kept_until)
        for player, person in people.items()
        if (kept_until := person.played_at + KEPT_FOR + _GRACE) < expires_at
    ]
    for each in absentees:
        if table and each.player in table.people:
            table = table.named(each.player, "")
    return replace(chat, table=table), absentees


def forgotten(before: Chat, after: Chat) -> list[Absentee]:
    """News may still name those whom the table has dropped. They get an alias, and no key."""
    was, now = (chat.table.people.keys() if chat.table else set() for chat in (before, after))
    return [Absentee(secrets.token_hex(8), player, "", 0) for player in was - now]


def aliased(record: bytes, absentees: list[Absentee]) -> bytes:
    for each in absentees:
        record = _swapped(record, each.player, each.alias)
    return record


def unaliased(record: bytes, absentees: list[Absentee]) -> bytes:
    for each in absentees:
        record = _swapped(record, each.alias, each.player)
    return record


def brought_back(chat: Chat, absentees: list[Absentee]) -> Chat:
    """One whose key has expired stays a nameless alias, and the rules forget them at the next move."""
    for each in absentees:
        if chat.table and each.player in chat.table.people:
            chat = replace(chat, table=chat.table.named(each.player, each.name))
    return chat


def _swapped(record: bytes, old: str, new: str) -> bytes:
    """As a whole JSON string, or as the first word of one, like the keys of `Table.last_commands`."""
    before, after = (msgspec.json.encode(each)[:-1] for each in (old, new))
    return record.replace(before + b'"', after + b'"').replace(before + b" ", after + b" ")
