"""A key may outlive a player who stays away, but nothing that names them may be kept for a day.

No process runs between messages, so Redis must do the forgetting. In such a key that player is only a random
alias. Their ID and name are in a key of their own, which expires in their own time.
"""

import secrets
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from core.chat.state import Chat
from core.moves import LONGEST_KEPT, PlayerId
from core.record import Owed
from core.table.state import Person


class Absentee(NamedTuple):
    alias: str
    player: PlayerId
    name: str
    kept_until: int


def absent_from(chat: Chat, owed: Iterable[Owed], expires_at: int) -> list[Absentee]:
    """Those who may not be kept until the main table expires, with its unshown news and owed results."""
    people = {each.player: Person("", each.at) for each in owed} | (chat.table.people if chat.table else {})
    return apart(
        {who: (each.name, each.played_at + LONGEST_KEPT) for who, each in people.items()}, expires_at
    )


def apart(people: Mapping[PlayerId, tuple[str, int]], expires_at: int) -> list[Absentee]:
    """Given each one's name, and until when they may be kept. The last to expire comes first."""
    absent = (Absentee(secrets.token_hex(8), player, *each) for player, each in people.items())
    return sorted(
        (each for each in absent if each.kept_until < expires_at), key=lambda each: -each.kept_until
    )


def forgotten(before: Chat, after: Chat) -> dict[PlayerId, str]:
    """News may still name those whom the table has dropped. They get an alias, and no key."""
    was, now = (chat.table.people.keys() if chat.table else set() for chat in (before, after))
    return {player: secrets.token_hex(8) for player in was - now}


def with_names(chat: Chat, names: Mapping[PlayerId, str]) -> Chat:
    """One whose key has expired stays a nameless alias, and the rules forget them at the next move."""
    if not names:
        return chat

    def renamed(people: Mapping[PlayerId, Person]) -> dict[PlayerId, Person]:
        return {who: replace(each, name=names.get(who, each.name)) for who, each in people.items()}

    tables = {slot: replace(table, people=renamed(table.people)) for slot, table in chat.tables.items()}
    return replace(chat, tables=tables, people_today=renamed(chat.people_today))
