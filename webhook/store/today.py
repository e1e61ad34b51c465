"""The part of a chat that goes by the calendar: its side tables, the day's people and wins, its regulars."""

from msgspec.structs import replace

from core.chat.state import Chat
from core.moves import LATEST_ARRIVAL, LONGEST_KEPT, end_of_day
from core.news import MAIN
from webhook.store.absentees import Absentee, apart


def part_of(chat: Chat) -> Chat | None:
    today = Chat(0, chat.side_tables, chat.people_today, chat.games_today, chat.regulars)
    return today if today.tables or today.people_today or today.games_today or today.regulars else None


def without_it(chat: Chat) -> Chat:
    tables = {MAIN: chat.table} if chat.table else {}
    return replace(chat, tables=tables, people_today={}, games_today={}, regulars={})


def with_it(chat: Chat, today: Chat) -> Chat:
    """A table of format 4 or earlier brings wins of its own."""
    return replace(
        chat,
        tables=chat.tables | today.side_tables,
        people_today=chat.people_today | today.people_today,
        games_today=chat.games_today | today.games_today,
        regulars=today.regulars,
    )


def lifetimes(today: Chat) -> tuple[int, list[Absentee]]:
    """When it expires, and who may not be kept that long."""
    times = [
        *(table.opened_at for table in today.tables.values()),
        *(each.played_at for each in today.people_today.values()),
        *(each.at for each in today.games_today.values()),
    ]
    midnight = end_of_day(max(times, default=0))
    if any(table.game for table in today.tables.values()):
        # An answer typed before midnight may arrive after it. Only a 1:1 chat's holds a game.
        return midnight + LATEST_ARRIVAL, []
    people = {
        who: (each.name, min(midnight, each.played_at + LONGEST_KEPT))
        for who, each in today.people_today.items()
    }
    for who, regular in today.regulars.items():
        name, until = people.get(who, ("", 0))
        people[who] = name, max(until, regular.seen_at + LONGEST_KEPT)
    expires_at = max([midnight, *(until for _, until in people.values())])
    return expires_at, apart(people, expires_at)
