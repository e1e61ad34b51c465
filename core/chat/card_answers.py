"""Answers that come to a 1:1 chat from a group's card of the daily game: by its link, or typed unprompted."""

import re

from msgspec.structs import replace

from core.chat import private
from core.chat.errands import ForGroup
from core.chat.lapses import lapsed
from core.chat.side_tables import is_busy, may_be_for, open_riddle, play_at, succeeds_at
from core.chat.state import Chat, ChatNote, Groups
from core.japanese.kana import normalize
from core.moves import Command, PlayerId, Said, day_of
from core.news import Notice, Step, refuse
from core.table.news import Page
from core.table.state import Moment
from core.table.subjects import this_game

_ANSWER_IS = "答えは"
_FROM_A_CARD = re.compile(rf"(第\d{{1,4}}問) ?#([a-z2-7]{{8}})\s*(?:{_ANSWER_IS}(?![?？]\Z))?\s*")


def typed_by_the_card(game: str, code: str) -> str:
    """What the link on a group's card types: which day's it is, and a code for that group."""
    return f"{game} #{code} {_ANSWER_IS}"


def by_its_link(chat: Chat, said: Said, moment: Moment) -> Step[Chat] | None:
    """It is for that day's riddle and nothing else, and lists its sender in that group."""
    if (link := _FROM_A_CARD.match(normalize(said.text[:200]))) is None:
        return None
    game, code = link.groups()
    kind, said = moment.games.daily.key, replace(said, text=link.string[link.end() :])
    opened = open_riddle(chat, kind, said.player, moment)
    table = opened.state.tables[kind]
    if game != this_game(table, is_daily=True):
        return opened.after(Notice(ChatNote.EARLIER_DAY, slot=kind))
    came = replace(_at_the_riddle(said, kind, game), is_explicit=True)
    if played := play_at(table, None, said, moment):
        opened = opened.state.take(played, moment.games, kind)
    elif said.text and table.is_running:
        opened = opened.after(Notice(Page.REMINDER, detail=kind, slot=kind))
    return opened.after(ForGroup(said=came, code=code))


def straight_away(chat: Chat, said: Said, moment: Moment, groups: Groups) -> Step[Chat] | None:
    """An answer from someone who has not asked for the riddle, but may have read it in a group.

    A right one counts. A wrong one is for the riddle only if nothing else is going on, and costs only if
    their group is known to have had the morning's card.
    """
    kind, main = moment.games.daily.key, chat.table if chat.table and chat.table.is_running else None
    if kind in chat.tables or not may_be_for(kind, chat, said, moment):
        return None
    opened = open_riddle(chat, kind, said.player, moment)
    table = opened.state.tables[kind]
    shown_in = {key: each for key, each in groups.items() if kind in each.tables}
    if not succeeds_at(said, table, moment) or (is_busy(chat, moment) and not shown_in):
        cards = (each.tables[kind] for each in shown_in.values() if each.notebook.habit.is_on(moment.now))
        has_the_floor = any(main is None or card.opened_at > main.moved_at for card in cards)
        if kind in lapsed(chat) and not has_the_floor:
            return refuse(chat, ChatNote.NEW_DAY, detail=moment.games[kind].title)
        if is_busy(chat, moment) or (main and not has_the_floor) or _is_engaged(said.player, groups, moment):
            return None
        if not has_the_floor:
            return opened.after(Notice(ChatNote.FREE_MISS, slot=kind))
    if played := play_at(table, None, said, moment):
        opened = opened.state.take(played, moment.games, kind)
    # Whoever brought a group's card this morning has now answered it.
    answer = _at_the_riddle(said, kind, this_game(table, is_daily=True))
    brought = (key for key, each in shown_in.items() if said.player in each.regulars)
    return opened.after(*(ForGroup(said=answer, group=key) for key in brought))


def telling_groups(before: Chat, step: Step[Chat], said: Said, moment: Moment, groups: Groups) -> Step[Chat]:
    """A group's mornings go on while any of its regulars plays, which it would not otherwise know."""
    kind = moment.games.daily.key
    if kind in before.tables or kind not in step.state.tables:
        return step
    unaware = (
        ForGroup(said=_at_the_riddle(said, kind), group=key)
        for key, group in groups.items()
        if said.player in group.regulars and group.notebook.habit.played_on < day_of(moment.now)
    )
    return Step(step.state, (*step.news, *unaware))


def _at_the_riddle(said: Said, kind: str, card: str = "") -> Said:
    """What a group is told of it, which is not the answer."""
    return Said(
        player=said.player, typed_at=said.typed_at, command=Command.TODAY, argument=kind, subject=card
    )


def _is_engaged(player: PlayerId, groups: Groups, moment: Moment) -> bool:
    """A loanword may then be a guess in the wrong chat, or a topic that they are adding."""
    table = (private.playing_in(player, groups) or Chat()).table
    is_writing = any(player in group.topic_writers_at(moment.now) for group in groups.values())
    return is_writing or (table is not None and (table.is_awake(moment.now) or table.plays_all_day))
