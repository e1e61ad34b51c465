"""A person's go at a daily game, whose table stands beside the main one in their 1:1 chat until midnight."""

import re

from msgspec.structs import replace

from core.chat import private
from core.chat.errands import ForGroup
from core.chat.lapses import lapsed
from core.chat.state import Chat, ChatNote, Groups
from core.hearing.hear import hear, subject_of
from core.hearing.timing import remember_tap
from core.japanese.kana import normalize
from core.moves import DOUBLE_TAP, TIME_TO_SEE, Command, PlayerId, Said, day_of
from core.news import Notice, Step, refuse
from core.table import seating
from core.table.news import Page, Recapped, TableNote
from core.table.state import Moment, Phase, Table
from core.table.subjects import this_game

_ANSWER_IS = "答えは"
_FROM_A_CARD = re.compile(rf"(第\d{{1,4}}問) ?#([a-z2-7]{{8}})\s*(?:{_ANSWER_IS}(?![?？]\Z))?\s*")


def typed_by_the_card(game: str, code: str) -> str:
    """What the link on a group's card types: which day's it is, and a code for that group."""
    return f"{game} #{code} {_ANSWER_IS}"


def open_riddle(chat: Chat, kind: str, player: PlayerId, moment: Moment) -> Step[Chat]:
    chat, now = chat.as_shown(moment)
    table = (chat.tables.get(kind) or Table(kind, now, (player,), {}, now)).moved_by(player, moment)
    table = table if table.game else seating.start(table, moment).state
    return chat.take(Step(table, (Recapped(),)), moment.games, kind)


def play(chat: Chat, said: Said, moment: Moment, groups: Groups) -> Step[Chat] | None:
    """None if the message is for the main table."""
    if link := _FROM_A_CARD.match(normalize(said.text[:200])):
        return _from_a_card(
            chat, replace(said, text=link.string[link.end() :]), *link.groups(), moment=moment
        )
    for table in _open_to(said.player, chat, moment, groups):
        if step := _play_at(table, chat.table, said, moment):
            # One that was begun in a group is stored here only once it has been played at.
            after = chat.tables.get(table.kind) if step.state is table else step.state
            return chat.take(Step(after, step.news), moment.games, table.kind)
    return _straight_away(chat, said, moment, groups)


def reminder(chat: Chat, said: Said, moment: Moment, groups: Groups) -> Notice | None:
    """What means nothing to anyone else was a try at the daily game, if only their group's."""
    if running := [table for table in _open_to(said.player, chat, moment, groups) if table.is_running]:
        return Notice(Page.REMINDER, detail=running[0].kind)
    daily = moment.games.daily
    is_unasked = daily.key not in chat.tables and any(daily.key in group.tables for group in groups.values())
    is_meant = is_unasked and _may_be_for(daily.key, chat, said, moment)
    return Notice(ChatNote.ASK_FIRST, detail=daily.title) if is_meant else None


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


def may_have_begun_elsewhere(chat: Chat, said: Said, moment: Moment) -> bool:
    """Whether a daily game that its sender has seen in a group could be what this message is for."""
    missing = [kind for kind, rules in moment.games.items() if rules.is_daily and kind not in chat.tables]
    return any(not _is_busy(chat, moment) or _may_be_for(kind, chat, said, moment) for kind in missing)


def _from_a_card(chat: Chat, said: Said, game: str, code: str, *, moment: Moment) -> Step[Chat]:
    """It is for that day's riddle and nothing else, and lists its sender in that group."""
    kind = moment.games.daily.key
    opened = open_riddle(chat, kind, said.player, moment)
    table = opened.state.tables[kind]
    if game != this_game(table, is_daily=True):
        return opened.after(Notice(ChatNote.EARLIER_DAY, slot=kind))
    came = replace(_at_the_riddle(said, kind, game), is_explicit=True)
    if played := _play_at(table, None, said, moment):
        opened = opened.state.take(played, moment.games, kind)
    elif said.text and table.is_running:
        opened = opened.after(Notice(Page.REMINDER, detail=kind, slot=kind))
    return opened.after(ForGroup(said=came, code=code))


def _straight_away(chat: Chat, said: Said, moment: Moment, groups: Groups) -> Step[Chat] | None:
    """An answer from someone who has not asked for the riddle, but may have read it in a group.

    A right one counts. A wrong one is for the riddle only if nothing else is going on, and costs only if
    their group is known to have had the morning's card.
    """
    kind, main = moment.games.daily.key, chat.table if chat.table and chat.table.is_running else None
    if kind in chat.tables or not _may_be_for(kind, chat, said, moment):
        return None
    opened = open_riddle(chat, kind, said.player, moment)
    table, shown_in = (
        opened.state.tables[kind],
        {key: each for key, each in groups.items() if kind in each.tables},
    )
    if not _succeeds(said, table, moment) or (_is_busy(chat, moment) and not shown_in):
        cards = (each.tables[kind] for each in shown_in.values() if each.notebook.habit.is_on(moment.now))
        has_the_floor = any(main is None or card.opened_at > main.moved_at for card in cards)
        if kind in lapsed(chat) and not has_the_floor:
            return refuse(chat, ChatNote.NEW_DAY, detail=moment.games[kind].title)
        if _is_busy(chat, moment) or (main and not has_the_floor) or _is_engaged(said.player, groups, moment):
            return None
        if not has_the_floor:
            return opened.after(Notice(ChatNote.FREE_MISS, slot=kind))
    if played := _play_at(table, None, said, moment):
        opened = opened.state.take(played, moment.games, kind)
    # Whoever brought a group's card this morning has now answered it.
    answer = _at_the_riddle(said, kind, this_game(table, is_daily=True))
    brought = (key for key, each in shown_in.items() if said.player in each.regulars)
    return opened.after(*(ForGroup(said=answer, group=key) for key in brought))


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


def _is_busy(chat: Chat, moment: Moment) -> bool:
    return chat.table is not None and chat.table.phase(moment.now) is Phase.LIVE


def _may_be_for(kind: str, chat: Chat, said: Said, moment: Moment) -> bool:
    """It is an attempt at that daily game, and neither a command nor a good move at the main table."""
    main, table = chat.table, open_riddle(chat, kind, said.player, moment).state.tables[kind]
    meant = hear(said, main, moment).said
    if meant is None or meant.command or (main and main.is_running and _succeeds(meant, main, moment)):
        return False
    return moment.games[kind].takes_as_move(table.game, meant, moment.context(table))


def _open_to(player: PlayerId, chat: Chat, moment: Moment, groups: Groups) -> list[Table]:
    """Whoever asked in a group has seen the first clue, and may come here with a command or just talk."""
    tables = {slot: table for slot, table in chat.side_tables.items() if table.game is not None}
    for group in groups.values():
        for kind, lobby in group.side_tables.items():
            if kind not in tables and player in lobby.seats:
                table = open_riddle(chat, kind, player, moment).state.tables[kind]
                tables[kind] = replace(table, moved_at=lobby.people[player].played_at)
    return list(tables.values())


def _play_at(table: Table, main: Table | None, said: Said, moment: Moment) -> Step[Table] | None:
    rules, shown, subject = moment.games[table.kind], Step(table, (Recapped(),)), subject_of(said)
    if said.subject or (subject and not subject.startswith(this_game(table, is_daily=True))):
        return None
    is_its_button = bool(subject) or said.text in (f"/{button}" for button in rules.own_buttons)
    if not is_its_button and main and main.is_running and _has_lost_its_place(said, table, main, moment):
        return Step(table)
    heard = hear(said, replace(table, is_over=False), moment)
    meant = heard.said
    if meant and meant.command is Command.TAKE_BACK and _has_the_floor(table, main):
        return refuse(table, TableNote.SEEN_IS_SEEN)
    if table.is_over:
        # What ended it, once more, must not cost anything at the main table.
        is_again = (
            _is_for(table, meant, main, moment)
            if meant and meant.command
            else _is_its_answer(meant, table, main, moment)
        )
        return shown if is_its_button or is_again else None
    if heard.is_stale:
        return refuse(table, TableNote.STALE)
    if meant is None or not (is_its_button or _is_for(table, meant, main, moment)):
        return shown if is_its_button else None
    step = moment.take(table, rules.play(table.game, meant, moment.context(table)))
    after = step.state.moved_by(said.player, moment)
    return Step(remember_tap(after, meant, moment.now) if meant.command else after, step.news or shown.news)


def _has_the_floor(table: Table, main: Table | None) -> bool:
    """It is the latest that its player has seen, finished or not."""
    return main is None or table.moved_at > max(main.moved_at, main.woken_at)


def _is_for(table: Table, said: Said, main: Table | None, moment: Moment) -> bool:
    """A move that succeeds goes where it succeeds. Anything else is for whichever was played last."""
    if said.command:
        is_the_mains_too = main is not None and moment.is_command_at(main, said.command)
        is_unrivalled = not is_the_mains_too and not (main and main.is_running)
        return moment.is_command_at(table, said.command) and (_has_the_floor(table, main) or is_unrivalled)
    running = main if main and main.is_running else None
    if running and _succeeds(said, running, moment):
        return False
    is_attempt = moment.games[table.kind].takes_as_move(table.game, said, moment.context(table))
    return is_attempt and (_has_the_floor(table, running) or _succeeds(said, table, moment))


def _is_its_answer(said: Said | None, table: Table, main: Table | None, moment: Moment) -> bool:
    if said is None:
        return moment.now - table.moved_at < DOUBLE_TAP
    return _succeeds(said, table, moment) and not (main and main.is_running and _succeeds(said, main, moment))


def _has_lost_its_place(said: Said, table: Table, main: Table, moment: Moment) -> bool:
    """It was typed while both were open, and nobody can tell any more which of them had the floor."""
    was_open = table.opened_at <= said.typed_at and (table.is_running or said.typed_at < table.moved_at)
    if not was_open or max(table.moved_at, main.moved_at, main.woken_at) <= said.typed_at + TIME_TO_SEE:
        return False
    meant = hear(said, main, moment).said
    if meant and meant.command:
        return moment.is_command_at(table, meant.command)
    return not (_succeeds(said, main, moment) or (table.is_running and _succeeds(said, table, moment)))


def _succeeds(said: Said, table: Table, moment: Moment) -> bool:
    """Only a good move outweighs a command, so that is how a game is asked."""
    against_a_command = replace(said, command=Command.TODAY)
    return moment.games[table.kind].takes_as_move(table.game, against_a_command, moment.context(table))
