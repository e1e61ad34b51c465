"""One webhook's events, each handled by itself, once, and in the order in which they were typed."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import ParamSpec, TypeVar

from core.game import Notice
from core.moves import LATEST_ARRIVAL, Said
from core.table.hearing import may_call_the_bot
from core.table.state import Chat
from webhook import commands, logs, metrics
from webhook.bot.flood import Admission
from webhook.bot.handling import Handling
from webhook.bot.lookups import Names
from webhook.bot.parts import Bot
from webhook.chat import LOOK_UP_SECONDS, BotNote, Incoming, Kind
from webhook.store.chats import BusyError, Queued, Snapshot
from webhook.store.connection import UNAVAILABLE
from webhook.store.records import NewerFormatError

# LINE allows 2 s, some of which passes before the request reaches us.
ANSWER_WITHIN_SECONDS = 1.0
TRY_AGAIN_LATER: tuple[type[Exception], ...] = (*UNAVAILABLE, BusyError)

P = ParamSpec("P")
T = TypeVar("T")


def handle(bot: Bot, events: list[Incoming], arrived: float) -> None:
    """Raises one of TRY_AGAIN_LATER if Redis is down, so that LINE can deliver the batch again."""
    deadline = arrived + ANSWER_WITHIN_SECONDS
    sends: list[tuple[str, Future[None]]] = []
    outage = _Outage(deadline)
    heard: list[tuple[Incoming, Said | None]] = []
    # An earlier message of this batch may be about to open a table there.
    stirred: set[str] = set()
    for event in sorted(events, key=lambda e: e.timestamp):
        for said in outage.unless_hit(event, _hear, bot, event, is_stirred=event.place.key in stirred) or ():
            heard.append((event, said))
            if said:
                stirred.add(event.place.key)
    if not heard:
        outage.report()
        return
    names = Names(bot.line, bot.outbox, bot.stragglers, arrived + LOOK_UP_SECONDS)
    with bot.queue.holding({event.place.key for event, _ in heard}) as calm_chats:
        handlings = [
            Handling(bot, event, said, names, deadline, _is_too_old(bot, event)) for event, said in heard
        ]
        entered = [
            outage.unless_hit(each.event, _enter, bot, each, may_wait=each.event.place.key in calm_chats)
            for each in handlings
        ]
        if len(handlings) > 1:
            foreseen: dict[str, Chat] = {}
            for handling, found in zip(handlings, entered, strict=True):
                if found is not Queued.QUEUED:
                    outage.unless_hit(handling.event, _ask_ahead, handling, foreseen)
        if Queued.QUEUED in entered:
            bot.queue.wait_out_window()
        for handling, found in zip(handlings, entered, strict=True):
            # What was read before an earlier event or the window is out of date.
            fresh = found if isinstance(found, Snapshot) and len(handlings) == 1 else None
            outage.unless_hit(handling.event, _run, bot, handling, fresh, has_ticket=found is Queued.QUEUED)
            sends += [(handling.event.place.key, send) for send in handling.sends]
        wait([send for chat, send in sends if chat in calm_chats], max(deadline - time.monotonic(), 0))
    outage.report()


class _Outage:
    """The chats that Redis has failed in this batch. In a cluster, the others may be on healthy shards."""

    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._errors: dict[str, Exception] = {}

    def unless_hit(
        self, event: Incoming, step: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T | None:
        if event.place.key not in self._errors:
            try:
                return step(*args, **kwargs)
            except TRY_AGAIN_LATER as error:
                if time.monotonic() >= self._deadline:
                    raise
                self._errors[event.place.key] = error
        return None

    def report(self) -> None:
        if self._errors:
            raise self._errors.popitem()[1]


def _hear(bot: Bot, event: Incoming, *, is_stirred: bool) -> list[Said | None]:
    """Nothing for a flood or for chatter with no game; None for an event that is not a message."""
    if event.kind not in (Kind.MESSAGE, Kind.EDIT):
        return [None]
    admission = bot.flood_gate.admit(event)
    if admission is not Admission.ADMITTED:
        metrics.EVENTS.labels("flood").inc()
        if admission is Admission.FIRST_REFUSAL:
            logs.warning("flood", chat=event.place.key[:12])
            if bot.is_live(event):
                bot.say(event, Notice(BotNote.TOO_FAST))
        return []
    said = commands.as_typed(event)
    if (
        is_stirred
        or event.place.is_private
        or bot.is_live(event)
        or may_call_the_bot(said, bot.games)
        or bot.chats.is_listening(event.place.key, event.timestamp)
    ):
        return [said]
    metrics.EVENTS.labels("chatter").inc()
    return []


def _ask_ahead(handling: Handling, foreseen: dict[str, Chat]) -> None:
    """Only the rules know whom a message seats, so they are tried first, and all look-ups run together."""
    try:
        handling.foresee(foreseen)
    except TRY_AGAIN_LATER:
        raise
    except Exception:
        # It fails again, and is reported, when the event is handled.
        return


def _is_too_old(bot: Bot, event: Incoming) -> bool:
    """Older than LINE ever sends, so its ID may have been forgotten."""
    return not event.kind.only_takes_away and bot.clock.is_older(event.timestamp, LATEST_ARRIVAL)


def _enter(bot: Bot, handling: Handling, *, may_wait: bool) -> object:
    event = handling.event
    if bot.queue.is_on and may_wait and handling.said and event.sender and not handling.is_too_old:
        try:
            return bot.chats.enter(
                event.place.key, event.event_id, event.sender, event.timestamp, handling.watched
            )
        except TRY_AGAIN_LATER:
            raise
        except Exception:
            # It fails again, and is reported, when the event is handled.
            return None
    return None


def _run(bot: Bot, handling: Handling, before: Snapshot | None, *, has_ticket: bool) -> None:
    """One event's failure is not the batch's."""
    event = handling.event
    try:
        handling.run(before, has_ticket=has_ticket)
    except TRY_AGAIN_LATER:
        raise
    except NewerFormatError:
        metrics.UNREADABLE_STATE.labels("newer_format").inc()
        logs.warning("newer_format_left_alone", chat=event.place.key[:12])
        said = handling.said
        is_called = said and (event.place.is_private or may_call_the_bot(said, bot.games))
        if is_called and (send := bot.say(event, Notice(BotNote.NEWER_FORMAT))):
            handling.sends.append(send)
        bot.chats.drop_ticket(event.place.key, event.event_id)
    except Exception as error:
        metrics.EVENTS.labels("error").inc()
        logs.error("event_failed", error, chat=event.place.key[:12], event_id=event.event_id)
        bot.chats.drop_ticket(event.place.key, event.event_id)
