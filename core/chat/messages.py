"""A message for the main table or for the chat itself, and one that turns out to be for neither."""

from enum import Enum

from msgspec.structs import replace

from core.capabilities import HasDeadlines, RefereesEdits
from core.chat import commands, private, side_tables
from core.chat.commands import RulingAsked, WordsShown
from core.chat.hands import HandsAsked
from core.chat.private import Secrets
from core.chat.state import Chat, ChatNote, Groups
from core.hearing import hear as hearing
from core.hearing.answering import answered, succeeds
from core.hearing.commands import CHAT_COMMANDS, is_for_a_page
from core.moves import Said
from core.news import News, Notice, Step, refuse, shows_table
from core.table import leaving, taking_back
from core.table.news import Page, Recapped, TableNote
from core.table.obeying import obey
from core.table.state import Moment, Table


def answer_message(chat: Chat, said: Said, moment: Moment, groups: Groups) -> Step[Chat]:
    """The bot never speaks unprompted, so what has fallen due since the last message comes first."""
    table = chat.table
    due = _fall_due(table, moment) if table else Step(None)
    caught_up = chat.take(due, moment.games)
    heard = hearing.hear(said, due.state, moment)
    meant = heard.said
    is_awake = table is None or table.is_awake(moment.now)

    if shows_table(due.news):
        # The message was typed without seeing this, and a result must show before a lobby replaces it.
        is_meant = is_awake or heard.is_addressed or hearing.concerns(said, table, moment)
        step = caught_up if is_meant else Step(chat)
    elif (
        said.is_on_page
        and meant
        and meant.command
        and not is_for_a_page(meant.command, meant.argument, moment.games)
    ):
        return refuse(chat, ChatNote.NOT_ON_A_PAGE)
    elif meant and meant.command in CHAT_COMMANDS:
        step = commands.answer(caught_up.state, meant, moment, groups)
        return step.after(*due.news) if is_awake or heard.is_addressed or succeeds(step.news) else Step(chat)
    else:
        obeyed = obey(due.state, meant, moment) if meant else Step(due.state)
        step = caught_up.state.take(answered(heard, due.state, obeyed, moment), moment.games)
        if not (is_awake or step.news) and due.state is not table:
            # Talk must not be what tells a quiet group that someone has been forgotten.
            return Step(chat)
        step = step.after(*due.news)

    if step.news and (not is_awake or Recapped() in step.news) and (after := step.state.table):
        return Step(step.state.with_table(replace(after, woken_at=moment.now)), step.news)
    return step


def referee_edit(chat: Chat, said: Said, moment: Moment) -> Step[Chat]:
    table = chat.table
    if table is None or table.game is None:
        return Step(chat)
    rules, meant = moment.games[table.kind], hearing.hear(said, table, moment).said
    if meant is None or meant.command or not isinstance(rules, RefereesEdits):
        return Step(chat)
    table = taking_back.without_message(table, said.message_id, moment.games)
    step = rules.edit(table.game, meant, moment.context(table))
    if table.is_over:
        return Step(chat.with_table(table if step.state is table.game else replace(table, game=step.state)))
    return chat.take(taking_back.kept(table, moment.take(table, step), said, moment.now), moment.games)


def _fall_due(table: Table, moment: Moment) -> Step[Table | None]:
    step, rules = leaving.forget_absentees(table, moment), moment.games[table.kind]
    if step.state is None or not step.state.is_running or not isinstance(rules, HasDeadlines):
        return step
    ticked = moment.take(step.state, rules.tick(step.state.game, moment.context(step.state)))
    return (
        Step(replace(ticked.state, moved_at=moment.now), (*step.news, *ticked.news)) if ticked.news else step
    )


def depends_on_groups(chat: Chat, said: Said, news: tuple[News, ...], moment: Moment) -> bool:
    """A game played alone does not, so it carries on while a group's shard is down."""
    asks = any(isinstance(each, Secrets | HandsAsked | RulingAsked | WordsShown) for each in news)
    return asks or _shrug_in(news) is not None or side_tables.may_have_begun_elsewhere(chat, said, moment)


def _shrug_in(news: tuple[News, ...]) -> Enum | None:
    last = news[-1] if news else None
    shrugs = (Page.MENU, TableNote.NO_GAME, TableNote.REMATCH_FIRST, TableNote.CARRY_ON)
    return last.about if type(last) is Notice and last.about in shrugs else None


def instead_of_a_shrug(step: Step[Chat], said: Said, moment: Moment, groups: Groups) -> Step[Chat]:
    """A message that meant nothing in a 1:1 chat may have been meant for somewhere else."""
    if (shrug := _shrug_in(step.news)) is None:
        return step
    better = private.redirection(said.player, moment, groups)
    if better is None and shrug is not TableNote.CARRY_ON:
        better = side_tables.reminder(step.state, said, moment, groups)
    return Step(step.state, (*step.news[:-1], better)) if better else step
