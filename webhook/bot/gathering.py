"""What a card needs to know of people that their chat does not hold: their records, riddles and names."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from core.cards.results import ResultTold
from core.chat.errands import RankingShown, Standings
from core.moves import day_of
from core.news import News
from core.record import Owed
from webhook.bot.bot import Bot
from webhook.bot.lookups import Names
from webhook.chat import Place, key_of
from webhook.store.codec import NewerFormatError
from webhook.store.connection import UNAVAILABLE

_UNREADABLE: tuple[type[Exception], ...] = (*UNAVAILABLE, NewerFormatError)


def ranking(bot: Bot, shown: RankingShown, place: Place, names: Names) -> RankingShown:
    records = bot.recorder.up_to_date(shown.names)
    # Whoever has won today has a name already.
    named = {who: name for who, name in shown.names.items() if name or who in (*records, shown.player)}
    return replace(shown, records=records, names=names.completed(named, place))


def standings(bot: Bot, shown: Standings, place: Place, names: Names) -> Standings:
    """A card that nobody asked for goes without whoever cannot be read, so as not to hold up a move."""
    tables, yesterday, records, day = {}, {}, {}, day_of(shown.at)
    for who in shown.names:
        with suppress(*(_UNREADABLE if shown.is_unasked else [NewerFormatError])):
            if not shown.is_unasked:
                tables[who] = bot.chat_at(key_of(who)).cleared(shown.at).tables.get(shown.slot)
            if shown.is_mornings:
                if record := bot.recorder.records.of(who):
                    records[who] = record
                feat = bot.recorder.records.riddle_on(who, day - 1) or (record and record.riddle_on(day - 1))
                if feat and feat.clues_heard:
                    yesterday[who] = feat
    return replace(
        shown,
        names=names.completed(shown.names, place),
        records=records,
        own_tables=tables,
        yesterday=yesterday,
        code=bot.cards_of_the_day.issue(place.key, shown.at),
    )


def with_records(bot: Bot, news: Iterable[News], owed: Iterable[Owed]) -> tuple[News, ...]:
    """For a result that has been written. `owed` is what it has yet to add to them."""
    return tuple(_told(bot, each, owed) if isinstance(each, ResultTold) else each for each in news)


def _told(bot: Bot, told: ResultTold, owed: Iterable[Owed]) -> ResultTold:
    """A person's shard being down must not keep the result from the chat."""
    try:
        records = bot.recorder.records_of(told.people)
    except _UNREADABLE:
        return told
    for each in (each for each in owed if each.player in records):
        records[each.player] = records[each.player].having(each.result, each.at)
    return replace(told, records=records)
