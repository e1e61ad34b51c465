"""A command in a 1:1 chat that is for one of its sender's groups."""

import secrets
from functools import cache
from typing import cast

from core.game import News, Notice
from core.moves import Relayed
from core.table.entry import respond
from core.table.private import ForGroup
from core.table.state import TableNote
from webhook.bot.parts import Bot
from webhook.store.chats import MAX_ATTEMPTS, BusyError, Change, Snapshot


def relayed(bot: Bot, news: tuple[News, ...], event_id: str = "") -> tuple[News, ...]:
    """With the group's answer in place of each errand. Only an event changes the group, and only once."""
    return tuple(
        answer
        for each in news
        for answer in (_run(bot, each, event_id) if isinstance(each, ForGroup) else (each,))
    )


def _run(bot: Bot, errand: ForGroup, event_id: str) -> tuple[News, ...]:
    said = errand.said
    group = errand.chat or (bot.people.writing_for(said.player) if said else "")
    if said is None or not group:
        return (Notice(TableNote.WHICH_GROUP),)
    for _ in range(MAX_ATTEMPTS):
        # The event holds no ticket there, so it is behind none.
        before = cast(Snapshot, bot.chats.read(group, event_id))
        move = Relayed(said, said.typed_at)
        step = respond(before.chat, move, bot.games, secrets.randbits(64), groups_of=cache(bot.groups_of))
        if not event_id or before.is_applied or step.state is before.chat:
            return step.news
        if bot.chats.write(group, event_id, before, Change(step.state, at=said.typed_at)) is not None:
            bot.saw(group, step.state)
            return step.news
    raise BusyError
