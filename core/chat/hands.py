"""手札: the passes that players' links are made from, given in the 1:1 chat and void once a seat is left."""

from itertools import chain

from msgspec.structs import replace

from core.chat.errands import ForGroup, HandLink
from core.chat.state import Chat, Groups
from core.moves import Departed, Move, PlayerId, Said
from core.news import Info, Step, inform, refuse
from core.table.news import Page, Recapped, TableNote
from core.table.state import Moment, Phase, Table

MAX_LINKS = 3
_OWN_CHAT = ""


class HandsAsked(Info, frozen=True):
    """It says nothing, but what follows it depends on the sender's groups."""


def answer(chat: Chat, said: Said, moment: Moment, groups: Groups) -> Step[Chat]:
    """In a group, where to ask. At a table whose hands are open, 手札 is 状況."""
    if moment.is_private:
        return _fetch(chat, said, moment, groups).after(HandsAsked())
    table = chat.table
    if table and table.has_pages(moment.games):
        return inform(chat, Page.HAND_IS_PRIVATE)
    if table and table.is_running:
        return Step(chat, (Recapped(),))
    return refuse(chat, TableNote.NOT_STARTED if table and table.game is None else TableNote.NO_GAME)


def link(chat: Chat, player: PlayerId, moment: Moment) -> Step[Chat]:
    """The same one each time that they ask."""
    table = chat.table
    if table is None or player not in table.seats:
        return inform(chat, Page.NO_HAND)
    if player not in table.passes:
        table = replace(table, passes=table.passes | {player: moment.rng.getrandbits(48)})
    return Step(chat.with_table(table), (HandLink(player=player, table=table),))


def with_own_link(before: Chat, step: Step[Chat], said: Said, moment: Moment) -> Step[Chat]:
    """A game that is begun or resumed in the 1:1 chat comes with its link."""
    table = step.state.table
    if table is None or not (table.is_running and table.has_pages(moment.games)):
        return step
    is_new = before.table is None or before.table.number != table.number
    return (
        link(step.state, said.player, moment).after(*step.news) if is_new or Recapped() in step.news else step
    )


def revoked(before: Chat, step: Step[Chat], move: Move) -> Step[Chat]:
    """Whoever leaves loses their pass. One who has yet to join a new lobby has not left."""
    old, new = before.table, step.state.table
    if old is None or new is None or not new.passes:
        return step
    gone = {*(old.seats if old.number == new.number else ()), *_departed(move)} - {*new.seats}
    return Step(without_passes(step.state, gone), step.news)


def without_passes(chat: Chat, players: set[PlayerId]) -> Chat:
    table = chat.table
    if table is None or players.isdisjoint(table.passes):
        return chat
    passes = {who: number for who, number in table.passes.items() if who not in players}
    return chat.with_table(replace(table, passes=passes))


def _fetch(chat: Chat, said: Said, moment: Moment, groups: Groups) -> Step[Chat]:
    if keys := _tables_of(said.player, {_OWN_CHAT: chat, **groups}, moment):
        own = link(chat, said.player, moment) if _OWN_CHAT in keys else Step(chat)
        # The latest comes last, nearest the thumb.
        links = (own.news if key == _OWN_CHAT else [ForGroup(said=said, group=key)] for key in keys[::-1])
        return Step(own.state, tuple(chain.from_iterable(links)))
    return Step(chat, (Recapped(),)) if chat.table and chat.table.is_running else inform(chat, Page.NO_HAND)


def _departed(move: Move) -> tuple[PlayerId, ...]:
    return move.players if isinstance(move, Departed) else ()


def _tables_of(player: PlayerId, chats: Groups, moment: Moment) -> list[str]:
    """Each that they are playing at, or else the last."""
    tables: dict[str, Table] = {
        key: table
        for key, chat in chats.items()
        if (table := chat.table) and table.has_pages(moment.games) and table.is_seated(player, moment.now)
    }
    latest_first = sorted(tables, key=lambda key: -tables[key].moved_at)
    in_use = [key for key in latest_first if tables[key].phase(moment.now) is not Phase.DESERTED]
    return in_use[:MAX_LINKS] or latest_first[:1]
