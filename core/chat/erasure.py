"""Erasing a chat, at データ削除 or when the bot is removed."""

import re

from msgspec.structs import replace

from core.chat.state import Chat, ChatNote, Eraser
from core.hearing.commands import NO, YES
from core.japanese.kana import fold
from core.moves import Said
from core.news import Step, inform, refuse
from core.table.news import Erased, Page
from core.table.state import Table

_REFUSES = re.compile("ない|やめ|いや|だめ|きゃんせる|no")


def erased(chat: Chat, at: int) -> Chat:
    """Only what was made after that time is left, which is nothing unless the erasure was overtaken."""
    writers = {player: asked_at for player, asked_at in chat.topic_writers.items() if asked_at > at}
    title = chat.title if writers else ""
    # A page knows nothing of an erasure that is on its way, so its rematch is no new start.
    new = {
        slot: each
        for slot, each in chat.tables.items()
        if each.opened_at > at and not each.is_opened_on_a_page
    }
    tables = {slot: _since(table, at) for slot, table in new.items()}
    played = {who for who, person in chat.people_today.items() if person.played_at > at}
    games = {game: each for game, each in chat.games_today.items() if each.at > at}
    notebook = chat.notebook.since(at)
    regulars = {
        who: each for who, each in chat.regulars.items() if each.seen_at > at and notebook.habit.is_wanted
    }
    rest = Chat(chat.clock, tables, chat.people_today, games, regulars, notebook)
    return replace(rest.without_today(chat.people_today.keys() - played), topic_writers=writers, title=title)


def _since(table: Table, at: int) -> Table:
    """Without what it took over from the evening's earlier tables."""
    people = {who: each for who, each in table.people.items() if each.played_at > at or who in table.seats}
    children = tuple(who for who in table.children if who in people)
    return replace(table, people=people, children=children, last_winners=(), passes={}, untold_winners=None)


def erase(chat: Chat, said: Said, shown_at: int) -> Step[Chat]:
    """Only the exact answer does it, from whoever asked. An answer to no question is told so."""
    answer = fold(said.argument).rstrip("!。.")
    asked = chat.eraser_at(said.typed_at)
    if answer not in (YES, NO) and not (asked and _REFUSES.search(answer)):
        eraser = Eraser(said.player, shown_at)
        return inform(replace(chat, erasure_asked_at=shown_at, eraser=eraser), Page.CONFIRM_ERASURE)
    if asked is None or said.typed_at < asked.may_answer_at:
        return refuse(chat, ChatNote.ERASURE_NOT_ASKED)
    if answer != YES:
        return inform(replace(chat, eraser=None), ChatNote.ERASURE_CANCELLED)
    if asked.player != said.player:
        return refuse(chat, ChatNote.ERASURE_IS_ANOTHERS)
    return Step(erased(chat, said.typed_at), (Erased(),))
