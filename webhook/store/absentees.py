"""A table outlives a player who stays away, but nothing that names them may be kept for a day.

No process runs between messages, so Redis must do the forgetting. In the stored table, its unshown news and
its owed results, such a player is only a random alias. Their ID and name are in a key of their own, which
expires in their own time.
"""

import secrets
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from core.chat.state import Chat
from core.moves import MINUTE, PlayerId
from core.record import Owed
from core.table.state import KEPT_FOR, Person

# While everyone has played within this of one another, the table's own expiry is soon enough.
_GRACE = 50 * MINUTE


class Absentee(NamedTuple):
    alias: str
    player: PlayerId
    name: str
    kept_until: int


def absent_from(chat: Chat, owed: Iterable[Owed], expires_at: int) -> list[Absentee]:
    """Those who need a key, as they may not be kept until the chat expires."""
    people = {each.player: Person("", each.at) for each in owed} | (chat.table.people if chat.table else {})
    return [
        Absentee(secrets.token_hex(8), player, person.name, kept_until)
        for player, person in people.items()
        if (kept_until := person.played_at + KEPT_FOR + _GRACE) < expires_at
    ]


def forgotten(before: Chat, after: Chat) -> dict[PlayerId, str]:
    """News may still name those whom the table has dropped. They get an alias, and no key."""
    was, now = (chat.table.people.keys() if chat.table else set() for chat in (before, after))
    return {player: secrets.token_hex(8) for player in was - now}


def with_names(chat: Chat, names: Mapping[PlayerId, str]) -> Chat:
    """One whose key has expired stays a nameless alias, and the rules forget them at the next move."""
    for player, name in names.items():
        if chat.table and player in chat.table.people:
            chat = chat.with_table(chat.table.named(player, name))
    return chat
