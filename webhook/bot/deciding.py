"""What one event changes and what the chat must be told, news that it missed included. Pure."""

from collections.abc import Callable
from dataclasses import dataclass

from core.game import Happening, Info, News, Step
from core.moves import DOUBLE_TAP, SECOND, Asked, Departed, Move, Unsent
from core.table.entry import Response, told
from core.table.questions import is_same
from core.table.results import owed
from core.table.state import Chat, Erased, Games, Recapped, TableNote
from webhook.chat import Incoming
from webhook.store import marks
from webhook.store.chats import OUTCOME_KEPT, Change, Snapshot, Unshown
from webhook.store.records import Outcome

# Until then, a reply is taken to be on its way.
OVERDUE_AFTER = 5 * SECOND
MAX_MISSED_NEWS = 8
# More would not fit a reply. The rest wait for the next.
MAX_MISSED_ANSWERS = 2


@dataclass(frozen=True, slots=True)
class Decision:
    chat: Chat
    news: tuple[News, ...]
    change: Change | None
    # A result that the chat missed, at a table that this event replaces.
    farewell: Step[Chat] | None = None
    # The stored outcomes that this news shows.
    shows: tuple[str, ...] = ()
    # Earlier questions, to be answered in the same reply.
    unanswered: tuple[Unshown, ...] = ()


def decide(
    before: Snapshot,
    event: Incoming,
    move: Move | None,
    games: Games,
    respond: Callable[[Chat, Move], Response],
    shown_at: int,
) -> Decision:
    """With no move, the event is only a chance to reply. `shown_at` is as for `respond`."""
    now = max(before.chat.clock, event.timestamp)
    shown_at = max(now, shown_at)
    outcomes = [each for each in before.unshown if not each.outcome.asked]
    expired = [each for each in outcomes if now - each.outcome.at > OUTCOME_KEPT and not _is_board(each)]
    unshown = [each for each in outcomes if each not in expired]
    overdue = [each for each in unshown if _is_due(each, before.chat, event, shown_at)]
    missed = _latest([news for each in overdue for news in each.outcome.news])

    chat = told(before.chat, games, shown_at) if _shows_table(missed) else before.chat
    step = respond(chat, move) if move else Response(chat)
    if Erased() in step.news:
        return _erasing(before, event, step.state)
    if Info(TableNote.CONFIRM_ERASURE) in step.news and now - before.marks[marks.ERASED] < DOUBLE_TAP:
        return Decision(before.chat, (), None)
    farewell = None
    if before.chat.table and _opened_at(step.state) != _opened_at(before.chat):
        unseen = missed or _latest([n for each in unshown if each.has_failed for n in each.outcome.news])
        if chat.table and chat.table.is_over and _shows_table(unseen):
            farewell = Step(chat, unseen)
        missed, overdue = (), unshown
    news = (*missed, *step.news)
    superseded = expired + (unshown if _shows_table(news) else overdue)
    if isinstance(move, Unsent) and unshown and step.state.table:
        # What waits to be shown may quote the message.
        news, superseded = (Recapped(),), expired + unshown
    lapsed, unanswered = _questions(before, event, move, step.asked, shown_at)
    superseded += lapsed + unanswered
    if step.state is before.chat and not superseded and not step.asked:
        return Decision(step.state, news, None)

    pending = []
    if happenings := tuple(each for each in news if isinstance(each, Happening)):
        pending.append(Unshown(event.event_id, Outcome(shown_at, happenings), not event.reply_token))
    if step.asked:
        question = Outcome(shown_at, asked=step.asked, quote_token=event.quote_token)
        pending.append(Unshown(question_id(event), question, not event.reply_token))
    # Stored as on their way again, so that the messages just behind this one do not answer them too.
    claimed = [
        Unshown(each.event_id, Outcome(shown_at, (), each.outcome.asked, each.outcome.quote_token), False)
        for each in unanswered
    ]
    chat = step.state.at(now)
    change = Change(
        chat,
        (*pending, *claimed),
        [each.event_id for each in superseded],
        owed=tuple(owed(before.chat, chat, games)),
    )
    return Decision(chat, news, change, farewell, tuple(each.event_id for each in pending), tuple(unanswered))


def question_id(event: Incoming) -> str:
    """An event's news and its question are stored apart, since a newer board replaces only the news."""
    return f"{event.event_id} asked"


def _erasing(before: Snapshot, event: Incoming, rest: Chat) -> Decision:
    """`rest` is what was made after the event. A bot that has been removed can report nothing."""
    outdated = [] if rest.table else [each.event_id for each in before.unshown]
    if not event.reply_token:
        return Decision(rest, (), Change(rest, superseded=outdated, erases=True))
    report = Unshown(event.event_id, Outcome(rest.clock, (Erased(),)), has_failed=False)
    change = Change(rest, (report,), outdated, erases=True)
    return Decision(rest, (Erased(),), change, shows=(event.event_id,))


def _is_due(unshown: Unshown, chat: Chat, event: Incoming, now: int) -> bool:
    """Long afterwards, a missed board is still owed to its players, but does not answer anyone else."""
    age = now - unshown.outcome.at
    is_for_them = age <= OUTCOME_KEPT or (chat.table is not None and event.sender in chat.table.seats)
    return bool(event.reply_token) and (unshown.has_failed or age >= OVERDUE_AFTER) and is_for_them


def _questions(
    before: Snapshot, event: Incoming, move: Move | None, asked_now: Asked | None, now: int
) -> tuple[list[Unshown], list[Unshown]]:
    """Of those that wait for an answer: the ones that no longer need it, and the ones to give it now."""
    lapsed, due = [], []
    for each in before.unshown:
        if (asked := each.outcome.asked) is None:
            continue
        if (
            now - asked.typed_at > OUTCOME_KEPT
            or (asked_now and is_same(asked, asked_now))
            or (isinstance(move, Unsent) and move.message_id == asked.message_id)
            or (isinstance(move, Departed) and move.takes(asked.player, asked.typed_at))
        ):
            lapsed.append(each)
        elif _is_due(each, before.chat, event, now):
            due.append(each)
    return lapsed, due[:MAX_MISSED_ANSWERS]


def _is_board(unshown: Unshown) -> bool:
    return _shows_table(unshown.outcome.news)


def _shows_table(news: tuple[News, ...]) -> bool:
    return any(isinstance(each, Happening) and each.shows_table for each in news)


def _opened_at(chat: Chat) -> int | None:
    return chat.table.opened_at if chat.table else None


def _latest(news: list[Happening]) -> tuple[Happening, ...]:
    kept = tuple(news[-MAX_MISSED_NEWS:])
    return (Recapped(), *kept) if _shows_table(tuple(news)) and not _shows_table(kept) else kept
