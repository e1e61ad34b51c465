"""News that reaches beyond one chat. A rule cannot, so it asks the bot to."""

from collections.abc import Mapping

from core.chat.state import ChatNote
from core.moves import Asked, PlayerId, Said
from core.news import Info, News
from core.record import Record
from core.table.news import Page
from core.table.state import Table


class NeedsGroups(News, frozen=True):
    """Nothing has been done: the move is to be given again, with its sender's groups."""


class ForGroup(Info, frozen=True, kw_only=True):
    """A command from a 1:1 chat, to be applied to a group. What comes of it there is told instead."""

    said: Said
    # Empty for the one where its sender last asked to add topics.
    group: str = ""


class HandLink(Info, frozen=True, kw_only=True):
    """For the 1:1 chat of a player who holds a pass at this table."""

    player: PlayerId
    table: Table
    # To be filled in.
    url: str = ""


class Standings(Info, frozen=True, kw_only=True):
    """A daily game, as those who have asked about it in a group stand at this time."""

    players: tuple[PlayerId, ...]
    at: int
    # To be filled in: the table of this slot in each one's 1:1 chat.
    own_tables: Mapping[PlayerId, Table | None] = {}


class RecordShown(Info, frozen=True, kw_only=True):
    player: PlayerId
    day: int
    # In a group, the names of those who have played there today.
    here: Mapping[PlayerId, str]
    # To be filled in, for those of them all who keep one.
    records: Mapping[PlayerId, Record] = {}


class RecordWish(Info, frozen=True, kw_only=True):
    """To start or stop their record. A later wish may have overtaken it, so the outcome is told instead."""

    player: PlayerId
    wants_one: bool

    def outcome(self, *, has_one: bool) -> Info:
        if has_one != self.wants_one:
            return Info(ChatNote.OVERTAKEN)
        return Info(Page.RECORD_STARTED if has_one else ChatNote.RECORD_STOPPED)


class KeepQuestion(News, frozen=True):
    """To be put again if the reply that answers it is not shown."""

    asked: Asked
