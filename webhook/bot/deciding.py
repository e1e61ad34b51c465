"""What one event changes and what the chat must be told, news that it missed included. Pure."""

from dataclasses import dataclass

from core.game import Happening, News, Step
from core.moves import SECOND, Command, Move, Said, Unsent
from core.table import host
from core.table.state import Chat, Erased, Games, Recapped
from core.table.talk import DOUBLE_TAP
from webhook.chat import Incoming, Json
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
    # Secrets, which only a 1:1 chat is answered with.
    for_sender: list[Json] | None = None
    # A result that the chat missed, at a table that this event replaces.
    farewell: Step[Chat] | None = None


def decide(before: Snapshot, event: Incoming, move: Move | None, games: Games, seed: int) -> Decision:
    """With no move, the event is only a chance to reply."""
    if (
        isinstance(move, Said)
        and move.command is Command.ERASE
        and move.typed_at - before.erased_at < DOUBLE_TAP
    ):
        return Decision(before.chat, (), None)
    now = max(before.chat.clock, event.timestamp)
    expired = [each for each in before.unshown if now - each.outcome.at > OUTCOME_KEPT]
    unshown = [each for each in before.unshown if each not in expired]
    overdue = [each for each in unshown if each.has_failed or now - each.outcome.at >= OVERDUE_AFTER]
    missed = _latest([news for each in overdue for news in each.outcome.news]) if event.reply_token else ()

    chat = host.told(before.chat, games, now) if _shows_table(missed) else before.chat
    step = host.respond(chat, move, games, seed, is_private=event.place.is_private) if move else Step(chat)
    if Erased() in step.news:
        report = Unshown(event.event_id, Outcome(now, (Erased(),)), has_failed=False)
        return Decision(Chat(now), step.news, Change(Chat(now), report, erases=True))
    farewell = None
    if _opened_at(step.state) != _opened_at(before.chat):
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
    change = Change(chat, pending, [each.event_id for each in superseded])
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
