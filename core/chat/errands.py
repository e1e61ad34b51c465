"""News that reaches beyond one chat. A rule cannot, so it asks the bot to."""

from collections.abc import Mapping

from core.chat.state import ChatNote
from core.moves import Asked, PlayerId, Said
from core.news import Info, News
from core.record import Feat, Record
from core.table.news import Page
from core.table.state import Table


class NeedsGroups(News, frozen=True):
    """Nothing has been done: the move is to be given again, with its sender's groups."""


class ForGroup(Info, frozen=True, kw_only=True):
    """A command from a 1:1 chat, to be applied to a group. What comes of it there is told instead."""

    said: Said
    # Its key, or the start of that for one of its sender's groups, or the code on its card of the day.
    # With none of them, it is the one where its sender last asked to add topics.
    group: str = ""
    tag: str = ""
    code: str = ""


class HandLink(Info, frozen=True, kw_only=True):
    """For the 1:1 chat of a player who holds a pass at this table."""

    player: PlayerId
    table: Table
    # To be filled in.
    url: str = ""


class AboutPeople(Info, frozen=True, kw_only=True):
    at: int
    # To be filled in where they are empty, and for `records`, those of them all who keep one.
    names: Mapping[PlayerId, str]
    records: Mapping[PlayerId, Record] = {}


class Standings(AboutPeople, frozen=True, kw_only=True):
    """A daily game in a group. Its people are those who have come to it there, and the regulars."""

    # It has come by itself, is the day's first, or the last unless someone plays.
    is_unasked: bool = False
    is_mornings: bool = False
    is_last: bool = False
    offers_mornings: bool = False
    # To be filled in: the table of this slot in each one's 1:1 chat, how each did yesterday,
    # and the code by which a 1:1 chat can find this group today.
    own_tables: Mapping[PlayerId, Table | None] = {}
    yesterday: Mapping[PlayerId, Feat] = {}
    code: str = ""


class RankingShown(AboutPeople, frozen=True, kw_only=True):
    """Its people are those who have been here today."""

    player: PlayerId


class RecordShown(RankingShown, frozen=True, kw_only=True):
    pass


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
