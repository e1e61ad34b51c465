"""One webhook's events, each handled by itself, once, and in the order in which they were typed."""

import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager

from core.game import Notice
from core.moves import MINUTE, Command, Said
from webhook import commands, logs, metrics
from webhook.bot.flood import Admission
from webhook.bot.handling import Handling
from webhook.bot.lookups import Names
from webhook.bot.parts import Bot
from webhook.chat import BotNote, Incoming, Kind
from webhook.store.chats import BusyError, Queued, Snapshot
from webhook.store.connection import UNAVAILABLE
from webhook.store.records import NewerFormatError

# LINE allows 2 s, some of which passes before the request reaches us.
ANSWER_WITHIN_SECONDS = 1.0
TOO_OLD = MINUTE
TRY_AGAIN_LATER: tuple[type[Exception], ...] = (*UNAVAILABLE, BusyError)


def handle(bot: Bot, events: list[Incoming], arrived: float) -> None:
    """Raises one of TRY_AGAIN_LATER if Redis is down, so that LINE can deliver the batch again."""
    deadline = arrived + ANSWER_WITHIN_SECONDS
    sends: list[tuple[str, Future[None]]] = []
    heard = [
        (event, said) for event in sorted(events, key=lambda e: e.timestamp) for said in _hear(bot, event)
    ]
    if not heard:
        return
    names = Names(bot.line, bot.outbox, [(event, said) for event, said in heard if said], deadline)
    with bot.queue.holding({event.place.key for event, _ in heard}) as calm_chats:
        handlings = [Handling(bot, event, said, names, deadline, _is_too_old(event)) for event, said in heard]
        entered = [_enter(bot, each, may_wait=each.event.place.key in calm_chats) for each in handlings]
        if Queued.QUEUED in entered:
            bot.queue.wait_out_window()
        for handling, found in zip(handlings, entered, strict=True):
            # What was read before an earlier event or the window is out of date.
            fresh = found if isinstance(found, Snapshot) and len(handlings) == 1 else None
            with _by_itself(bot, handling):
                handling.run(fresh, has_ticket=found is Queued.QUEUED)
            sends += [(handling.event.place.key, send) for send in handling.sends]
        wait([send for chat, send in sends if chat in calm_chats], max(deadline - time.monotonic(), 0))


def _hear(bot: Bot, event: Incoming) -> list[Said | None]:
    """Nothing for a flood or for chatter with no game; None for an event that is not a message."""
    if event.kind is not Kind.MESSAGE:
        return [None]
    admission = bot.flood_gate.admit(event)
    if admission is not Admission.ADMITTED:
        metrics.EVENTS.labels("flood").inc()
        if admission is Admission.FIRST_REFUSAL:
            logs.warning("flood", chat=event.place.key[:12])
            if bot.is_live(event):
                bot.say(event, Notice(BotNote.TOO_FAST))
        return []
    said = commands.read(event)
    is_for_bot = said.calls_the_bot or event.place.is_private
    if is_for_bot or bot.is_live(event) or bot.chats.is_listening(event.place.key, event.timestamp):
        return [said]
    metrics.EVENTS.labels("chatter").inc()
    return []


def _is_too_old(event: Incoming) -> bool:
    """Leaving and unsending are safe to repeat, and must happen however late."""
    can_be_late = event.kind not in (Kind.MESSAGE, Kind.ARRIVED)
    return not can_be_late and time.time() * 1000 - event.timestamp > TOO_OLD


def _enter(bot: Bot, handling: Handling, *, may_wait: bool) -> object:
    event = handling.event
    if bot.queue.is_on and may_wait and handling.said and event.sender and not handling.is_too_old:
        try:
            return bot.chats.enter(event.place.key, event.event_id, event.sender, event.timestamp)
        except TRY_AGAIN_LATER:
            raise
        except Exception:
            # It fails again, and is reported, when the event is handled.
            return None
    return None


@contextmanager
def _by_itself(bot: Bot, handling: Handling) -> Iterator[None]:
    event = handling.event
    try:
        yield
    except TRY_AGAIN_LATER:
        raise
    except NewerFormatError:
        metrics.UNREADABLE_STATE.labels("newer_format").inc()
        logs.warning("newer_format_left_alone", chat=event.place.key[:12])
        said = handling.said
        if said and (said.calls_the_bot or said.command is Command.STATUS):
            bot.say(event, Notice(BotNote.NEWER_FORMAT))
        bot.chats.drop_ticket(event.place.key, event.event_id)
    except Exception as error:
        metrics.EVENTS.labels("error").inc()
        logs.error("event_failed", error, chat=event.place.key[:12], event_id=event.event_id)
        bot.chats.drop_ticket(event.place.key, event.event_id)
