"""What one event changes and what the chat must be told, news that it missed included. Pure."""

from collections.abc import Callable
from dataclasses import dataclass

from core.game import Happening, Info, News, Step
from core.moves import DOUBLE_TAP, SECOND, Move, Relayed, Unsent
from core.table.entry import told
from core.table.results import owed
from core.table.state import Chat, Erased, Games, Recapped, TableNote
from webhook.chat import Incoming
from webhook.store.chats import OUTCOME_KEPT, Change, Snapshot, Unshown
from webhook.store.records import Outcome

# Until then, a reply is taken to be on its way.
OVERDUE_AFTER = 5 * SECOND
MAX_MISSED_NEWS = 8


@dataclass(frozen=True, slots=True)
class Decision:
    chat: Chat
    news: tuple[News, ...]
    change: Change | None
    # A result that the chat missed, at a table that this event replaces.
    farewell: Step[Chat] | None = None


def decide(
    before: Snapshot,
    event: Incoming,
    move: Move | None,
    games: Games,
    respond: Callable[[Chat, Move], Step[Chat]],
) -> Decision:
    """With no move, the event is only a chance to reply."""
    now = max(before.chat.clock, event.timestamp)
    if isinstance(move, Relayed):
        # The reply goes to the sender alone, so what the group has missed must go on waiting.
        step = respond(before.chat, move)
        return Decision(step.state, step.news, None if step.state is before.chat else Change(step.state))
    expired = [each for each in before.unshown if now - each.outcome.at > OUTCOME_KEPT]
    unshown = [each for each in before.unshown if each not in expired]
    overdue = [each for each in unshown if each.has_failed or now - each.outcome.at >= OVERDUE_AFTER]
    missed = _latest([news for each in overdue for news in each.outcome.news]) if event.reply_token else ()

    chat = told(before.chat, games, now) if _shows_table(missed) else before.chat
    step = respond(chat, move) if move else Step(chat)
    if Erased() in step.news:
        report = Unshown(event.event_id, Outcome(now, (Erased(),)), has_failed=False)
        return Decision(Chat(now), step.news, Change(Chat(now), report, erases=True))
    if Info(TableNote.CONFIRM_ERASURE) in step.news and now - before.erased_at < DOUBLE_TAP:
        return Decision(before.chat, (), None)
    farewell = None
    if before.chat.table and _opened_at(step.state) != _opened_at(before.chat):
        if chat.table and chat.table.is_over and _shows_table(missed):
            farewell = Step(chat, missed)
        missed, overdue = (), unshown
    news = (*missed, *step.news)
    superseded = expired + (unshown if _shows_table(news) else overdue if event.reply_token else [])
    if isinstance(move, Unsent) and unshown:
        # What waits to be shown may quote the message.
        news, superseded = (Recapped(),), expired + unshown
    if step.state is before.chat and not superseded:
        return Decision(step.state, news, None)

    happenings = tuple(each for each in news if isinstance(each, Happening))
    pending = Unshown(event.event_id, Outcome(now, happenings), not event.reply_token) if happenings else None
    chat = step.state.at(now)
    change = Change(
        chat, pending, [each.event_id for each in superseded], owed=tuple(owed(before.chat, chat, games))
    )
    return Decision(chat, news, change, farewell=farewell)


def erasing(now: int) -> Decision:
    return Decision(Chat(now), (), Change(Chat(now), erases=True))


def _shows_table(news: tuple[News, ...]) -> bool:
    return any(isinstance(each, Happening) and each.shows_table for each in news)


def _opened_at(chat: Chat) -> int | None:
    return chat.table.opened_at if chat.table else None


def _latest(news: list[Happening]) -> tuple[Happening, ...]:
    kept = tuple(news[-MAX_MISSED_NEWS:])
    return (Recapped(), *kept) if _shows_table(tuple(news)) and not _shows_table(kept) else kept
