"""Moves from players' pages. They post nothing, so the chat catches up when someone next speaks there."""

from msgspec.structs import replace

from core.chat.messages import answer_message
from core.chat.state import Chat, ChatNote
from core.moves import Said, Watched
from core.news import MAIN, Happening, News, Notice, Step, refuse, shows_table
from core.table import own_clock
from core.table.news import Recapped, TableNote, WonEarlier
from core.table.state import Moment, Table


def play(chat: Chat, move: Said | Watched, moment: Moment) -> Step[Chat]:
    old = chat.table
    if old is None or not old.has_pages(moment.games):
        return refuse(chat, ChatNote.NOT_ON_A_PAGE)
    if isinstance(move, Watched):
        step = chat.take(own_clock.run(old, moment), moment.games)
    elif move.player in old.pass_holders(moment.now):
        step = answer_message(chat, move, moment, {})
    else:
        return refuse(chat, TableNote.STALE)
    new = step.state.table
    changes = [each for each in step.news if isinstance(each, Happening) and each != Recapped()]
    if new is None or not changes:
        return step
    was_over = old.is_over and old.number == new.number
    owes_result = new.owes_result if new.is_over == was_over else new.is_over
    return Step(
        step.state.with_table(replace(new, has_moved_unseen=True, owes_result=owes_result)), step.news
    )


def caught_up(before: Chat, step: Step[Chat]) -> Step[Chat]:
    """Any message brings a result that is owed, and any word about the table brings the table."""
    old, new = before.table, step.state.table
    if old is None or new is None or not (new.has_moved_unseen or new.owes_result):
        return step
    news = step.news
    if not shows_table(news) and ((new.owes_result and new.is_over) or any(map(_is_about_the_table, news))):
        news = (*news, Recapped())
    if _owes_an_earlier_result(old, new):
        news = (WonEarlier(new.last_winners), *news)
    is_unseen = new.has_moved_unseen and not shows_table(news)
    if (is_unseen, False) == (new.has_moved_unseen, new.owes_result):
        return step
    return Step(step.state.with_table(replace(new, has_moved_unseen=is_unseen, owes_result=False)), news)


def _is_about_the_table(news: News) -> bool:
    return news.slot == MAIN and (isinstance(news, Happening) or type(news) is Notice)


def _owes_an_earlier_result(old: Table, new: Table) -> bool:
    """A later result's card counts it among the wins, and one that has been taken back is none."""
    is_taken_back = old.is_over and old.number == new.number
    return new.owes_result and bool(new.last_winners) and not (new.is_over or is_taken_back)
