"""Carries out what a rule has asked for beyond its own chat: see `core/chat/errands.py`."""

import secrets
from collections.abc import Callable, Iterable
from typing import cast

from msgspec.structs import replace

from core.chat.errands import ForGroup, HandLink, RankingShown, RecordWish, Standings
from core.chat.respond import respond
from core.chat.state import Chat, ChatNote
from core.moves import Command, Relayed, Said, Unsent
from core.news import News, Notice
from core.table.news import Erased, Page
from webhook.bot import gathering
from webhook.bot.bot import Bot
from webhook.bot.lookups import Names
from webhook.chat import Event, Place
from webhook.store.chats import MAX_ATTEMPTS, BusyError
from webhook.store.layout import Change, Snapshot


def change_records(bot: Bot, event: Event, before: Chat, news: Iterable[News]) -> None:
    """Before the chat is written and the person told, as each change is safe to repeat."""
    records = bot.recorder.records
    for each in news:
        if isinstance(each, RecordWish):
            (records.start if each.wants_one else records.stop)(each.player, event.timestamp)
        elif isinstance(each, Erased) and event.place.is_private:
            records.stop(event.sender, event.timestamp)
            _end_links(bot, event)
        elif isinstance(each, Erased):
            bot.cards_of_the_day.withdraw(event.place.key, event.timestamp)
            games = {game for game, finished in before.games_today.items() if finished.at <= event.timestamp}
            for person in before.everyone if games else ():
                records.forget_games(person, games)
    if isinstance(event.move, Unsent):
        # LINE does not promise to say who unsent it, and they may have left the table.
        for person in {event.sender, *before.everyone} - {""}:
            records.unsend(person, event.move.message_id)


def run_errands(
    bot: Bot,
    place: Place,
    names: Names,
    news: Iterable[News],
    address: Callable[[], str | None],
    event_id: str = "",
) -> tuple[News, ...]:
    """With what came of each errand in its place. Without an event, nothing is changed."""
    done: list[News] = []
    for each in news:
        match each:
            case ForGroup():
                there = replace(place, key=each.group)
                done += run_errands(bot, there, names, _relay(bot, each, event_id), address)
            case HandLink() if pages := address():
                token = bot.links.token(place.key, each.player, each.table.passes[each.player])
                done.append(replace(each, url=f"{pages}#{token}"))
            case HandLink() if pages is None:
                done.append(Notice(ChatNote.ADDRESS_UNKNOWN))
            case HandLink():
                done.append(Notice(Page.NO_ADDRESS, detail=each.table.kind))
            case Standings():
                done.append(gathering.standings(bot, each, place, names))
            case RankingShown():
                done.append(gathering.ranking(bot, each, place, names))
            case RecordWish():
                done.append(each.outcome(has_one=bot.recorder.records.of(each.player) is not None))
            case _:
                done.append(each)
    return tuple(done)


def _end_links(bot: Bot, event: Event) -> None:
    """Those to their groups' pages, which were given out in the 1:1 chat that is being erased."""
    said = Said(player=event.sender, typed_at=event.timestamp, command=Command.ERASE)
    for key, group in bot.groups_of(event.sender).items():
        if group.table and event.sender in group.table.passes:
            _relay(bot, ForGroup(said=said, group=key), event.id)


def _relay(bot: Bot, errand: ForGroup, event_id: str) -> tuple[News, ...]:
    said = errand.said
    if not (group := _group_for(bot, errand)):
        return () if errand.code else (Notice(ChatNote.JOIN_TO_ADD if errand.tag else ChatNote.WHICH_GROUP),)
    for _ in range(MAX_ATTEMPTS):
        # The event holds no ticket there, so it is behind none.
        before = cast(Snapshot, bot.chats.read(group, event_id))
        move, groups = Relayed(said, said.typed_at), bot.groups_of(said.player) if errand.group else {}
        step = respond(before.chat, move, bot.games, secrets.randbits(64), groups=groups)
        if not event_id or before.is_applied or step.state is before.chat:
            return step.news
        bot.people.note_arrivals(group, before.chat, step.state, said.typed_at)
        # A write keeps the chat for longer, so whatever names someone and has lapsed must go with it.
        chat = replace(step.state.at(said.typed_at), clock=step.state.clock)
        lapsed = [each.event_id for each in before.unshown if each.has_lapsed(said.typed_at)]
        change = Change(chat, superseded=lapsed, at=said.typed_at, latest=before.latest)
        if bot.chats.write(group, event_id, before, change) is not None:
            bot.saw(group, step.state)
            return step.news
    raise BusyError


def _group_for(bot: Bot, errand: ForGroup) -> str:
    if errand.code:
        return bot.cards_of_the_day.group_of(errand.code)
    if errand.tag:
        return next((key for key in bot.people.chats(errand.said.player) if key.startswith(errand.tag)), "")
    return errand.group or bot.people.writing_for(errand.said.player)
