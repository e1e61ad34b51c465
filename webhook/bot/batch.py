"""One webhook's events, each handled by itself, once, and in the order in which they were typed."""

import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from core.chat.state import Chat
from core.hearing.hear import may_call_the_bot
from webhook import logs, metrics
from webhook.bot.bot import Bot
from webhook.bot.flood import Admission
from webhook.bot.handling import Handling
from webhook.bot.lookups import Names
from webhook.bot.outbox import wait_for
from webhook.chat import LOOK_UP_SECONDS, BotNote, Event
from webhook.store.chats import BusyError
from webhook.store.codec import NewerFormatError
from webhook.store.connection import UNAVAILABLE
from webhook.store.layout import Snapshot

# LINE allows 2 s, some of which passes before the request reaches us.
ANSWER_WITHIN_SECONDS = 1.0
TRY_AGAIN_LATER: tuple[type[Exception], ...] = (*UNAVAILABLE, BusyError)

T = TypeVar("T")


def handle(bot: Bot, events: list[Event], arrived: float) -> None:
    """Raises one of TRY_AGAIN_LATER if Redis is down, so that LINE can deliver the batch again."""
    deadline = arrived + ANSWER_WITHIN_SECONDS
    outage = _Outage(deadline)
    admitted: list[Event] = []
    # An earlier message of this batch may be about to open a table there.
    stirred: set[str] = set()
    for event in sorted(events, key=lambda each: each.timestamp):
        if outage.unless_hit(event, partial(_may_matter, bot, event, is_stirred=event.place.key in stirred)):
            admitted.append(event)
            if event.said:
                stirred.add(event.place.key)
    if not admitted:
        outage.report()
        return

    names = Names(bot.line, bot.outbox, bot.stragglers, arrived + LOOK_UP_SECONDS)
    with bot.queue.holding({event.place.key for event in admitted}) as calm_chats:
        handlings = [Handling(bot, event, names) for event in admitted]
        read = _line_up(handlings, outage, calm_chats if bot.queue.is_on else set())
        if any(each.has_ticket for each in handlings):
            bot.queue.wait_out_window()
        for handling in (each for each in handlings if outage.spares(each.event)):
            try:
                handling.run(read, deadline)
            except TRY_AGAIN_LATER as error:
                outage.note(handling.event, error)
            except Exception as error:
                # One event's failure is not the batch's.
                outage.unless_hit(handling.event, partial(_give_up, handling, error))
        for send in (send for each in handlings if each.key in calm_chats for send in each.sends):
            wait_for(send, deadline - time.monotonic())
    outage.report()


class _Outage:
    """The chats that Redis has failed in this batch. In a cluster, the others may be on healthy shards."""

    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._errors: dict[str, Exception] = {}

    def spares(self, event: Event) -> bool:
        return event.place.key not in self._errors

    def note(self, event: Event, error: Exception) -> None:
        if time.monotonic() >= self._deadline:
            raise error
        self._errors[event.place.key] = error

    def unless_hit(self, event: Event, step: Callable[[], T]) -> T | None:
        try:
            return step() if self.spares(event) else None
        except TRY_AGAIN_LATER as error:
            self.note(event, error)
            return None

    def report(self) -> None:
        if self._errors:
            raise self._errors.popitem()[1]


def _may_matter(bot: Bot, event: Event, *, is_stirred: bool) -> bool:
    """Not a flood, nor chatter with no game."""
    if event.said is None:
        return True
    admission = bot.flood_gate.admit(event)
    if admission is not Admission.ADMITTED:
        metrics.EVENTS.labels("flood").inc()
        if admission is Admission.FIRST_REFUSAL:
            logs.warning("flood", chat=event.place.key[:12])
            if bot.is_live(event):
                bot.say(event, BotNote.TOO_FAST)
        return False
    if (
        is_stirred
        or event.place.is_private
        or bot.is_live(event)
        or may_call_the_bot(event.said, bot.games)
        or bot.chats.is_listening(event.place.key, event.timestamp)
    ):
        return True
    metrics.EVENTS.labels("chatter").inc()
    return False


def _line_up(handlings: list[Handling], outage: _Outage, racing_chats: set[str]) -> Snapshot | None:
    """Racers take their tickets. Returns what a lone event has read, which no earlier one can outdate."""
    read = [_tried(each, outage, each.enter) for each in handlings if each.key in racing_chats]
    if len(handlings) == 1:
        return read[0] if read else None
    # Only the rules know whom a message seats, so they are tried first, and all look-ups run together.
    foreseen: dict[str, Chat] = {}
    for handling in handlings:
        _tried(handling, outage, partial(handling.foresee, foreseen))
    return None


def _tried(handling: Handling, outage: _Outage, step: Callable[[], T]) -> T | None:
    try:
        return outage.unless_hit(handling.event, step)
    except TRY_AGAIN_LATER:
        raise
    except Exception:
        # It fails again, and is reported, when the event is handled.
        return None


def _give_up(handling: Handling, error: Exception) -> None:
    bot, event = handling.bot, handling.event
    if isinstance(error, NewerFormatError):
        metrics.UNREADABLE_STATE.labels("newer_format").inc()
        logs.warning("newer_format_left_alone", chat=handling.key[:12])
        is_called = event.said and (event.place.is_private or may_call_the_bot(event.said, bot.games))
        if is_called and (send := bot.say(event, BotNote.NEWER_FORMAT)):
            handling.sends.append(send)
    else:
        metrics.EVENTS.labels("error").inc()
        logs.error("event_failed", error, chat=handling.key[:12], event_id=event.id)
    bot.chats.drop_ticket(handling.key, event.id)
