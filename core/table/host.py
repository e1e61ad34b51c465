"""The one entry to the rules: a chat and a move in, the next chat and its news out."""

from random import Random

from msgspec.structs import replace

from core.game import Step, refuse
from core.moves import Command, Departed, Move, Said, Unsent
from core.table import desk, erasure, seating, talk
from core.table.state import Chat, Games, Moment, Table, TableNote


def respond(chat: Chat, move: Move, games: Games, seed: int, *, is_private: bool = False) -> Step[Chat]:
    """Pure, so it can be run again after losing a race. An unchanged chat is returned as it is."""
    now = max(chat.clock, move.typed_at)
    moment = Moment(now, Random(seed), games, chat, is_private)
    table = chat.table if chat.table and now < chat.table.expires_at else None
    match move:
        case Said(command=Command.ERASE) if move.is_explicit or is_private:
            return erasure.erase(chat, move, now)
        case Said():
            step = _hear(table, move, moment)
        case Departed():
            step = _depart(table, move, moment)
        case Unsent():
            step = Step(_unsend(table, move, moment) if table else None)
    if step.state is chat.table and moment.chat is chat:
        return Step(chat, step.news)
    return Step(replace(moment.chat, table=step.state).at(now), step.news)


def is_whole(chat: Chat, games: Games) -> bool:
    table = chat.table
    if table is None:
        return True
    if table.kind not in games or not table.people or not table.people.keys() >= set(table.seats):
        return False
    return table.game is None or games[table.kind].is_whole(table.game, table.seats)


def told(chat: Chat, games: Games, now: int) -> Chat:
    """The group is at last being shown a table that it had missed."""
    table = chat.table
    if table is None or not table.is_running:
        return chat
    now = max(chat.clock, now)
    return replace(chat, clock=now, table=replace(table, game=games[table.kind].told(table.game, now)))


def _hear(table: Table | None, said: Said, moment: Moment) -> Step[Table | None]:
    is_addressed = said.is_explicit or moment.is_private
    if table is None:
        step = _without_table(None, said, moment)
    elif moment.now < table.listens_until or is_addressed or _wakes(table, said):
        step = _at_table(table, said, moment)
    else:
        step = _without_table(table, said, moment)

    if step.news or not (moment.is_private or (said.is_explicit and said.command is None)):
        return step
    if said.text.startswith("/") and said.command is None:
        return refuse(step.state, TableNote.UNKNOWN_COMMAND)
    if step.state is None or moment.now >= step.state.listens_until:
        return refuse(step.state, TableNote.MENU)
    return refuse(step.state, TableNote.REMATCH_FIRST if step.state.is_over else TableNote.CARRY_ON)


def _wakes(table: Table, said: Said) -> bool:
    return said.command is Command.STATUS and not table.is_over


def _without_table(idle: Table | None, said: Said, moment: Moment) -> Step[Table | None]:
    """No table is listening, though a sleeping or finished one may lie here."""
    if not (said.calls_the_bot or moment.is_private):
        return Step(idle)
    if said.command is Command.OPEN:
        return seating.open_table(said.argument, said.player, idle, moment)
    if notice := desk.answer(None, said, moment):
        return Step(idle, (notice,))
    return refuse(idle, TableNote.NO_GAME) if said.command else Step(idle)


def _at_table(table: Table, said: Said, moment: Moment) -> Step[Table | None]:
    if moment.now >= table.listens_until and not table.is_over:
        if said.command is Command.OPEN:
            return seating.open_table(said.argument, said.player, table, moment)
        table = replace(table, woken_at=moment.now)
    if said.typed_at < table.opened_at and not said.calls_the_bot:
        return Step(table)

    rules = moment.games[table.kind]
    due = Step(table)
    if table.is_running:
        due = moment.take(table, rules.tick(table.game, moment.context(table)))
    if due.news:
        table = replace(due.state, quiet_since=moment.now)
        # The result must be shown before any lobby takes its place.
        if said.command in (Command.STATUS, Command.OPEN, Command.REMATCH):
            return Step(table, due.news)

    may_be_move = said.command is not None and not said.is_explicit and table.is_running
    as_move = may_be_move and rules.takes_as_move(table.game, said, moment.context(table))
    is_for_desk = said.is_explicit or moment.is_private or desk.is_heard_bare(table, said)
    if is_for_desk and not as_move and (notice := desk.answer(table, said, moment)):
        return Step(table, (*due.news, notice))
    return talk.hear(table, said, moment, as_move=as_move).after(*due.news)


def _depart(table: Table | None, departed: Departed, moment: Moment) -> Step[Table | None]:
    step: Step[Table | None] = Step(table)
    is_awake = table is not None and moment.now < table.listens_until
    for player in departed.players:
        table = step.state
        if player in moment.chat.topic_writers:
            writers = {who: at for who, at in moment.chat.topic_writers.items() if who != player}
            moment.chat = replace(moment.chat, topic_writers=writers)
        # A late copy of the event must not unseat someone who has come back since.
        if table and player in table.seats and departed.typed_at >= table.people[player].played_at:
            left = seating.leave(table, player, moment)
            step = left.after(*step.news) if is_awake else Step(left.state)
    return step


def _unsend(table: Table, unsent: Unsent, moment: Moment) -> Table:
    if table.game is None:
        return table
    step = moment.games[table.kind].unsend(table.game, unsent.message_id)
    if step.state == table.game:
        return table
    return replace(moment.take(table, step).state, is_over=table.is_over)
