"""The one entry to the rules: a chat and a move in, the next chat and its news out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from core.game import Happening, Step
from core.moves import Arrived, Asked, Departed, Dismissed, Edited, Move, PlayerId, Relayed, Said, Unsent
from core.records.record import Record
from core.table import beside, chat_commands, erasure, hearing, leaving, private, questions, results
from core.table.commands import CHAT_COMMANDS
from core.table.obeying import obey
from core.table.state import Chat, Erased, Games, Moment, Recapped, Table


@dataclass(frozen=True, slots=True)
class Response(Step[Chat]):
    # To be put again if the reply that answers it is not shown.
    asked: Asked | None = None


def respond(
    chat: Chat,
    move: Move,
    games: Games,
    seed: int,
    *,
    is_private: bool = False,
    shown_at: int = 0,
    groups_of: Callable[[PlayerId], Mapping[str, Chat]] = lambda _: {},
    own_chat_of: Callable[[PlayerId], Chat] = lambda _: Chat(),
    record_of: Callable[[PlayerId], Record | None] = lambda _: None,
) -> Response:
    """Pure, so it can be run again after losing a race. An unchanged chat is returned as it is.

    `shown_at` is the present, for a move that an outage has kept waiting.
    """
    now = max(chat.clock, move.typed_at)
    moment = Moment(
        now,
        move.typed_at,
        Random(seed),
        games,
        chat.notebook,
        is_private,
        groups_of,
        own_chat_of,
        record_of,
        chat.menu_shown_at,
        max(shown_at - now, 0),
    )
    table, today = chat.table_at(now), chat.today_at(now)
    current = chat if table is chat.table and today is chat.today else replace(chat, table=table, today=today)
    match move:
        case Said() if is_private:
            step = beside.hear(current, move, moment) or _hear(current, move, moment)
            step = private.redirect(_unless_unsent(step, move, moment), move.player, moment)
            step = beside.prompt(step, move.player, moment)
        case Said():
            step = _unless_unsent(_hear(current, move, moment), move, moment)
            brings_back = move.sender_has_left and step.state is not current and step.state.has(move.player)
            step = Step(current) if brings_back else step
        case Departed():
            step = _depart(current, move, moment)
        case Unsent():
            step = Step(_unsend(current, move.message_id, moment))
        case Edited():
            step = _unless_unsent(_edit(current, move.said, moment), move.said, moment)
        case Arrived() if table and table.opened_at > move.typed_at:
            step = Step(current)
        case Arrived():
            step = questions.answer(current, questions.greeting(move), moment)
        case Dismissed():
            step = Step(erasure.erased(current, move.typed_at), (Erased(),))
        case Asked():
            return Response(chat, questions.answer(current, move, moment).news)
        case Relayed():
            # It was not said in this chat, so the chat's clock stands.
            step = private.relayed(current, move.said, moment)
            return Response(step.state, step.news)
    asked = questions.asked_by(move, current, step.news, moment)
    if step.state is chat:
        return Response(chat, step.news, asked)
    step = results.after_a_result(current, step, moment)
    after = step.state.at(now)
    if after.notebook is not chat.notebook and Erased() not in step.news:
        after = replace(after, notebook=after.notebook.dated(chat.notebook, move.typed_at))
    return Response(after, step.news, asked)


def is_whole(chat: Chat, games: Games) -> bool:
    table = chat.table
    if table is None:
        return True
    if not table.people or not table.people.keys() >= set(table.seats):
        return False
    return table.game is None or games[table.kind].is_whole(table.game, table.seats)


def told(chat: Chat, games: Games, now: int) -> Chat:
    """The group is only now being shown its table, so the clocks that wait for that start."""
    table = chat.table
    if table is None or not table.is_running:
        return chat
    return replace(chat, table=replace(table, game=games[table.kind].told(table.game, now)))


def _hear(chat: Chat, said: Said, moment: Moment) -> Step[Chat]:
    """The bot never speaks unprompted, so what has fallen due since the last message comes first."""
    table = chat.table
    due = _fall_due(table, moment) if table else Step(None)
    heard = hearing.hear(said, due.state, moment)
    is_quiet = table is not None and moment.now >= table.quiet_from
    if any(isinstance(news, Happening) and news.shows_table for news in due.news):
        # The message was typed without seeing this, and a result must show before a lobby replaces it.
        is_meant = heard.is_addressed or hearing.concerns(said, table, moment)
        step = _put(chat, due, moment) if is_meant or not is_quiet else Step(chat)
    else:
        caught_up = _put(chat, due, moment).state
        step = _act(caught_up, heard, moment)
        if is_quiet and not heard.is_addressed and not hearing.is_worth_saying(step.news):
            return Step(chat)
        if table and hearing.costs_twice(heard, table, step.news):
            return Step(chat)
        step = step.after(*due.news)
    is_about_the_table = not (heard.said and heard.said.command in CHAT_COMMANDS)
    if (
        step.news
        and is_about_the_table
        and (after := step.state.table)
        and (is_quiet or Recapped() in step.news)
    ):
        return Step(replace(step.state, table=replace(after, woken_at=moment.now)), step.news)
    return step


def _fall_due(table: Table, moment: Moment) -> Step[Table | None]:
    step = leaving.forget_absentees(table, moment)
    if step.state is None or not step.state.is_running:
        return step
    ticked = moment.take(
        step.state, moment.games[table.kind].tick(step.state.game, moment.context(step.state))
    )
    return (
        Step(replace(ticked.state, quiet_since=moment.now), (*step.news, *ticked.news))
        if ticked.news
        else step
    )


def _act(chat: Chat, heard: hearing.Heard, moment: Moment) -> Step[Chat]:
    said, table = heard.said, chat.table
    if said and said.command in CHAT_COMMANDS:
        return chat_commands.answer(chat, said, moment)
    step = obey(table, said, moment) if said else Step(table)
    if said and (said.command or said.argument) and step.state and step.state is not table:
        step = Step(hearing.remember_tap(step.state, said, moment.now), step.news)
    if not step.news:
        step = hearing.break_silence(heard, step.state, moment)
    return _put(chat, step, moment)


def _put(chat: Chat, step: Step[Table | None], moment: Moment) -> Step[Chat]:
    """The chat with its new table, and with whatever the game wants remembered."""
    table, notebook = step.state, chat.notebook
    if table is chat.table:
        return Step(chat, step.news)
    if table and table.game is not None and table.game is not (chat.table and chat.table.game):
        notebook = moment.games[table.kind].remember(notebook, Step(table.game, step.news))
    return Step(replace(chat, table=table, notebook=notebook), step.news)


def _depart(chat: Chat, departed: Departed, moment: Moment) -> Step[Chat]:
    writers = {who: at for who, at in chat.topic_writers.items() if not departed.takes(who, at)}
    if writers != chat.topic_writers:
        chat = replace(chat, topic_writers=writers)
    chat = beside.without(chat, departed)
    step = Step(chat.table)
    for player in departed.players:
        table = step.state
        if table and player in table.seats and departed.takes(player, table.people[player].played_at):
            step = leaving.leave(table, player, moment).after(*step.news)
    is_quiet = chat.table is None or moment.now >= chat.table.quiet_from
    return Step(_put(chat, step, moment).state, () if is_quiet else step.news)


def _edit(chat: Chat, said: Said, moment: Moment) -> Step[Chat]:
    table = chat.table
    if table is None or table.game is None or moment.now >= table.quiet_from:
        return Step(chat)
    meant = hearing.hear(said, table, moment).said
    if meant is None or meant.command:
        return Step(chat)
    step = moment.games[table.kind].edit(table.game, meant, moment.context(table))
    if table.is_over:
        return Step(
            chat if step.state is table.game else replace(chat, table=replace(table, game=step.state))
        )
    return _put(chat, moment.take(table, step), moment)


def _unsend(chat: Chat, message_id: str, moment: Moment) -> Chat:
    table, notebook = chat.table, chat.notebook.without_message(message_id)
    if table and table.game:
        game = moment.games[table.kind].unsend(table.game, message_id).state
        table = table if game == table.game else replace(table, game=game)
    is_unchanged = table is chat.table and notebook is chat.notebook
    return chat if is_unchanged else replace(chat, table=table, notebook=notebook)


def _unless_unsent(step: Step[Chat], said: Said, moment: Moment) -> Step[Chat]:
    """A message that its unsend has overtaken takes effect, but its text is neither kept nor repeated."""
    if not said.was_unsent:
        return step
    if step.state.table is None:
        return Step(
            step.state, tuple(each for each in step.news if isinstance(each, Happening) or not each.word)
        )
    has_happened = any(isinstance(news, Happening) for news in step.news)
    return Step(_unsend(step.state, said.message_id, moment), (Recapped(),) if has_happened else ())
