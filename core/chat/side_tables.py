"""A person's go at a daily game, whose table stands beside the main one in their 1:1 chat until midnight."""

from msgspec.structs import replace

from core.chat.state import Chat, ChatNote, Groups
from core.hearing.hear import hear, subject_of
from core.hearing.timing import remember_tap
from core.moves import DOUBLE_TAP, TIME_TO_SEE, Command, PlayerId, Said
from core.news import Notice, Step, refuse
from core.table import seating
from core.table.news import Page, Recapped, TableNote
from core.table.state import Moment, Phase, Table
from core.table.subjects import this_game


def open_riddle(chat: Chat, kind: str, player: PlayerId, moment: Moment) -> Step[Chat]:
    chat, now = chat.as_shown(moment)
    table = (chat.tables.get(kind) or Table(kind, now, (player,), {}, now)).moved_by(player, moment)
    table = table if table.game else seating.start(table, moment).state
    return chat.take(Step(table, (Recapped(),)), moment.games, kind)


def play(chat: Chat, said: Said, moment: Moment, groups: Groups) -> Step[Chat] | None:
    """None if the message is for the main table."""
    for table in _open_to(said.player, chat, moment, groups):
        if step := play_at(table, chat.table, said, moment):
            # One that was begun in a group is stored here only once it has been played at.
            after = chat.tables.get(table.kind) if step.state is table else step.state
            return chat.take(Step(after, step.news), moment.games, table.kind)
    return None


def reminder(chat: Chat, said: Said, moment: Moment, groups: Groups) -> Notice | None:
    """What means nothing to anyone else was a try at the daily game, if only their group's."""
    if running := [table for table in _open_to(said.player, chat, moment, groups) if table.is_running]:
        return Notice(Page.REMINDER, detail=running[0].kind)
    daily = moment.games.daily
    is_unasked = daily.key not in chat.tables and any(daily.key in group.tables for group in groups.values())
    is_meant = is_unasked and may_be_for(daily.key, chat, said, moment)
    return Notice(ChatNote.ASK_FIRST, detail=daily.title) if is_meant else None


def may_have_begun_elsewhere(chat: Chat, said: Said, moment: Moment) -> bool:
    """Whether a daily game that its sender has seen in a group could be what this message is for."""
    missing = [kind for kind, rules in moment.games.items() if rules.is_daily and kind not in chat.tables]
    return any(not is_busy(chat, moment) or may_be_for(kind, chat, said, moment) for kind in missing)


def is_busy(chat: Chat, moment: Moment) -> bool:
    return chat.table is not None and chat.table.phase(moment.now) is Phase.LIVE


def may_be_for(kind: str, chat: Chat, said: Said, moment: Moment) -> bool:
    """It is an attempt at that daily game, and neither a command nor a good move at the main table."""
    main, table = chat.table, open_riddle(chat, kind, said.player, moment).state.tables[kind]
    meant = hear(said, main, moment).said
    if meant is None or meant.command or (main and main.is_running and succeeds_at(meant, main, moment)):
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


def play_at(table: Table, main: Table | None, said: Said, moment: Moment) -> Step[Table] | None:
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
    if running and succeeds_at(said, running, moment):
        return False
    is_attempt = moment.games[table.kind].takes_as_move(table.game, said, moment.context(table))
    return is_attempt and (_has_the_floor(table, running) or succeeds_at(said, table, moment))


def _is_its_answer(said: Said | None, table: Table, main: Table | None, moment: Moment) -> bool:
    if said is None:
        return moment.now - table.moved_at < DOUBLE_TAP
    return succeeds_at(said, table, moment) and not (
        main and main.is_running and succeeds_at(said, main, moment)
    )


def _has_lost_its_place(said: Said, table: Table, main: Table, moment: Moment) -> bool:
    """It was typed while both were open, and nobody can tell any more which of them had the floor."""
    was_open = table.opened_at <= said.typed_at and (table.is_running or said.typed_at < table.moved_at)
    if not was_open or max(table.moved_at, main.moved_at, main.woken_at) <= said.typed_at + TIME_TO_SEE:
        return False
    meant = hear(said, main, moment).said
    if meant and meant.command:
        return moment.is_command_at(table, meant.command)
    return not (succeeds_at(said, main, moment) or (table.is_running and succeeds_at(said, table, moment)))


def succeeds_at(said: Said, table: Table, moment: Moment) -> bool:
    """Only a good move outweighs a command, so that is how a game is asked."""
    against_a_command = replace(said, command=Command.TODAY)
    return moment.games[table.kind].takes_as_move(table.game, against_a_command, moment.context(table))
