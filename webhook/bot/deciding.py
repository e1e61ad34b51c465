"""From a rule's step to what is written and what is told, news that the chat missed included. Pure."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from core.chat import lapses
from core.chat.errands import KeepQuestion
from core.chat.questions import is_same
from core.chat.respond import told
from core.chat.results import owed
from core.chat.state import Chat, ChatNote
from core.game import Games
from core.moves import DOUBLE_TAP, SECOND, Asked, Departed, Unsent
from core.news import MAIN, Happening, News, Notice, Step, shows_table
from core.table.news import Ended, Erased, Page, Recapped, TableNote, WonEarlier
from webhook.chat import BotNote, Event
from webhook.store import marks
from webhook.store.codec import UNSHOWN_KEPT, Unshown
from webhook.store.layout import Change, Snapshot

# Until then, a reply is taken to be on its way.
OVERDUE_AFTER = 5 * SECOND
MAX_MISSED_NEWS = 8
# More would not fit a reply. The rest wait for the next.
MAX_MISSED_ANSWERS = 2


class Decision(Struct, frozen=True):
    chat: Chat
    news: tuple[News, ...]
    change: Change | None = None
    # The event IDs of the unshown news that this shows.
    shows: tuple[str, ...] = ()
    # A result that the chat missed, at a table that this event replaces.
    farewell: Step[Chat] | None = None
    # Earlier questions, to be answered in the same reply.
    unanswered: tuple[Unshown, ...] = ()


def caught_up(before: Snapshot, event: Event, games: Games, shown_at: int) -> Chat:
    """The chat for the event to act on. If it brings a board that was missed, that board's clocks start."""
    shown_at = max(before.chat.clock, event.timestamp, shown_at)
    overdue = (each for each in before.unshown if _is_due(each, before.chat, event, shown_at))
    return (
        told(before.chat, games, shown_at) if any(shows_table(each.news) for each in overdue) else before.chat
    )


def decide(before: Snapshot, event: Event, step: Step[Chat], games: Games, shown_at: int) -> Decision:
    """`shown_at` is as for `respond`."""
    now = max(before.chat.clock, event.timestamp)
    shown_at = max(now, shown_at)
    if Erased() in step.news:
        return _erasing(before, event, step.state)
    if Notice(ChatNote.ERASURE_NOT_ASKED) in step.news and now - before.marks[marks.ERASED] < DOUBLE_TAP:
        return Decision(before.chat, ())

    waiting = [each for each in before.unshown if not each.asked]
    expired = [each for each in waiting if now - each.at > UNSHOWN_KEPT and not shows_table(each.news)]
    unshown = [each for each in waiting if each not in expired]
    overdue = [each for each in unshown if _is_due(each, before.chat, event, shown_at)]
    missed, farewell = _latest(overdue), None
    if (table := before.chat.table) and not (
        step.state.table and step.state.table.opened_at == table.opened_at
    ):
        unseen = missed or _latest(each for each in unshown if each.has_failed)
        farewell = Step(before.chat, unseen) if table.is_over and shows_table(unseen) else None
        missed, overdue = (), unshown
        if farewell and event.is_from_a_page and (new := step.state.table):
            # It has no reply to say that in, so the chat is owed the result again.
            untold = replace(new, untold_winners=table.winners(games) or new.untold_winners)
            step = Step(step.state.with_table(untold), step.news)
    news = (*missed, *(each for each in step.news if not isinstance(each, KeepQuestion)))
    superseded = expired + (unshown if shows_table(news) and not event.is_from_a_page else overdue)
    if isinstance(event.move, Unsent) and unshown and step.state.table:
        # What waits to be shown may quote the message.
        news, superseded = (Recapped(),), expired + unshown
    asked = next((each.asked for each in step.news if isinstance(each, KeepQuestion)), None)
    lapsed, unanswered = _questions(before, event, asked, shown_at)
    superseded += lapsed + unanswered
    is_erasing_text = isinstance(event.move, Unsent) and bool(before.latest)
    if step.state is before.chat and not (superseded or asked or is_erasing_text):
        return Decision(step.state, news)

    pending, has_failed = [], not event.reply_token
    happenings = tuple(each for each in news if isinstance(each, Happening))
    if happenings and not event.is_from_a_page:
        pending.append(Unshown(event.id, shown_at, happenings, has_failed=has_failed))
    if asked:
        pending.append(Unshown(question_id(event), shown_at, (), asked, event.quote_token, has_failed))
    # Stored as on their way again, so that the messages just behind this one do not answer them too.
    claimed = [replace(each, at=shown_at, has_failed=False) for each in unanswered]
    chat = step.state.at(now)
    results = tuple(owed(before.chat, chat, games))
    outdated, latest = [each.event_id for each in superseded], _for_the_pages(before, event, step, games)
    change = Change(chat, (*pending, *claimed), outdated, owed=results, latest=latest)
    return Decision(chat, news, change, tuple(each.event_id for each in pending), farewell, tuple(unanswered))


def after_loss(decision: Decision) -> Decision:
    """The table is gone from Redis. The next command, even without its /, is told so, once."""
    shrugs = (TableNote.NO_GAME, TableNote.STALE, Page.LAPSED)
    if all(isinstance(each, Notice) and each.about in shrugs for each in decision.news):
        chat = lapses.told(decision.chat, Step(decision.chat, (Notice(BotNote.GAME_LOST),))).state
        return Decision(chat, (Notice(BotNote.GAME_LOST),), Change(chat))
    return decision


def question_id(event: Event) -> str:
    """An event's news and its question are stored apart, since a newer board replaces only the news."""
    return f"{event.id} asked"


def _for_the_pages(before: Snapshot, event: Event, step: Step[Chat], games: Games) -> tuple[Happening, ...]:
    """What last happened at the table. It may quote a message that is unsent, or name someone who goes."""
    old, new = before.chat.table, step.state.table
    if not (old and new and new.passes and new.has_pages(games)) or isinstance(event.move, Unsent):
        return ()
    own = (each for each in step.news if isinstance(each, Happening) and each.slot == MAIN)
    fresh = tuple(each for each in own if not isinstance(each, Recapped | Ended | WonEarlier))
    is_same_company = old.number == new.number and old.people.keys() <= new.people.keys()
    return fresh or (before.latest if is_same_company else ())


def _erasing(before: Snapshot, event: Event, rest: Chat) -> Decision:
    """`rest` is what was made after the event. A bot that has been removed can report nothing."""
    outdated = [] if rest.table else [each.event_id for each in before.unshown]
    if not event.reply_token:
        return Decision(rest, (), Change(rest, superseded=outdated, erases=True))
    report = Unshown(event.id, rest.clock, (Erased(),))
    return Decision(rest, (Erased(),), Change(rest, (report,), outdated, erases=True), (event.id,))


def _is_due(unshown: Unshown, chat: Chat, event: Event, now: int) -> bool:
    """Long afterwards, a missed board is still owed to its players, but does not answer anyone else."""
    age = now - unshown.at
    is_for_them = age <= UNSHOWN_KEPT or (chat.table is not None and event.sender in chat.table.seats)
    return bool(event.reply_token) and (unshown.has_failed or age >= OVERDUE_AFTER) and is_for_them


def _questions(
    before: Snapshot, event: Event, asked_now: Asked | None, now: int
) -> tuple[list[Unshown], list[Unshown]]:
    """Of those that wait for an answer: the ones that no longer need it, and the ones to give it now."""
    lapsed, due, move = [], [], event.move
    for each in before.unshown:
        if (asked := each.asked) is None:
            continue
        if (
            each.has_lapsed(now)
            or (asked_now and is_same(asked, asked_now))
            or (isinstance(move, Unsent) and move.message_id == asked.message_id)
            or (isinstance(move, Departed) and move.takes(asked.player, asked.typed_at))
        ):
            lapsed.append(each)
        elif _is_due(each, before.chat, event, now):
            due.append(each)
    return lapsed, due[:MAX_MISSED_ANSWERS]


def _latest(unshown: Iterable[Unshown]) -> tuple[Happening, ...]:
    news = [happening for each in unshown for happening in each.news]
    kept = tuple(news[-MAX_MISSED_NEWS:])
    return (Recapped(), *kept) if shows_table(news) and not shows_table(kept) else kept
