"""Calls to LINE, off the request's thread, so that the webhook is answered even when LINE hangs."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from msgspec import Struct

from core.cards.messages import Mention, Message, Plain, Reply
from webhook import logs, metrics
from webhook.chat import LOOK_UP_SECONDS, Line, Sent, Whisper

THREADS = 64
MAX_PENDING = 1000
MAX_PENDING_PER_CHAT = 32
# How long a reply waits for the chat's previous one, so that the newest board lands last.
ORDERING_SECONDS = LOOK_UP_SECONDS + 0.5
# Short, so that a reply's tries are over before the next one stops waiting for it.
REPLY_RETRY_SECONDS = (0.1, 0.5)
PUSH_RETRY_SECONDS = (0.5, 2.0)
QUOTA_PAUSE_SECONDS = 30 * 60

T = TypeVar("T")


def wait_for(call: Future[Any] | None, seconds: float) -> bool:
    """Whether it has succeeded in time."""
    with suppress(TimeoutError):
        return call is not None and call.exception(max(seconds, 0)) is None
    return False


def _unmentioned(messages: Sequence[Message]) -> list[Message]:
    simpler = (each.without_the_call() if isinstance(each, Mention) else [each] for each in messages)
    return [*chain.from_iterable(simpler)]


class _Queued(Struct, eq=False):
    """A reply on its way."""

    sending: Future[None] | None = None
    # A newer one has gone to its chat.
    is_overtaken: bool = False
    message_ids: Sequence[str] = ()


class Outbox:
    def __init__(self, line: Line, *, push_topics: bool) -> None:
        self._line = line
        self._push_topics = push_topics
        self._paused_until = 0.0
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="line")
        self._pending = 0
        self._idle = threading.Condition()
        self._replies: dict[str, list[_Queued]] = {}
        self._lock = threading.Lock()

    @property
    def is_pushing(self) -> bool:
        return self._push_topics and time.monotonic() >= self._paused_until

    def submit(self, call: Callable[[], T]) -> Future[T] | None:
        """None if too many calls are pending already."""
        with self._idle:
            if self._pending >= MAX_PENDING:
                return None
            self._pending += 1
        return self._pool.submit(self._counted, call)

    def reply(
        self,
        chat: str,
        token: str,
        reply: Reply,
        then: Callable[[bool, Sequence[str]], None],
        is_member: Callable[[str], bool] = lambda _: False,
    ) -> Future[None] | None:
        """`then` is told whether LINE accepted it, and under which IDs. `is_member` vets a mention."""
        queued = _Queued()

        def send() -> None:
            try:
                is_safe = all(self._is_safe(each, is_member) for each in reply.messages)
                messages = reply.messages if is_safe else _unmentioned(reply.messages)
                if earlier and not earlier[-1].is_overtaken:
                    wait_for(earlier[-1].sending, ORDERING_SECONDS)
                for each in earlier:
                    each.is_overtaken = True
                then(self._send_reply(token, Reply(messages, reply.rings_phones), queued), queued.message_ids)
            finally:
                self._forget(chat, queued)

        with self._lock:
            earlier = self._replies.get(chat, [])
            queued.sending = self.submit(send) if len(earlier) < MAX_PENDING_PER_CHAT else None
            if queued.sending:
                self._replies[chat] = [*earlier, queued]
        if not queued.sending:
            metrics.FAILED_SENDS.labels("reply", "overloaded").inc()
            then(False, ())
        return queued.sending

    def push(self, whisper: Whisper, is_still_due: Callable[[], bool]) -> Future[None] | None:
        """The retry key makes LINE deliver and charge it once, however often it is tried."""

        def send() -> None:
            for pause in (0, *PUSH_RETRY_SECONDS):
                time.sleep(pause)
                if (
                    not self.is_pushing
                    or not is_still_due()
                    or self._send_push(whisper) is not Sent.TRY_LATER
                ):
                    return

        return self.submit(send) if self.is_pushing else None

    def wait_until_idle(self, timeout: float) -> bool:
        """Whether every call has ended in time, with its retries and whatever follows from it."""
        with self._idle:
            return self._idle.wait_for(lambda: not self._pending, timeout)

    def close(self) -> None:
        self._pool.shutdown()

    def _is_safe(self, message: Message, is_member: Callable[[str], bool]) -> bool:
        """LINE refuses a whole reply that mentions someone who has left, and may spend its token."""
        if not isinstance(message, Mention):
            return True
        asked = self.submit(partial(is_member, message.person))
        return bool(asked and wait_for(asked, LOOK_UP_SECONDS) and asked.result())

    def _send_reply(self, token: str, reply: Reply, queued: _Queued) -> bool:
        sent = self._keep_trying(token, reply, queued)
        if sent is Sent.REJECTED:
            unmentioned = _unmentioned(reply.messages)
            simpler = [unmentioned] if unmentioned != list(reply.messages) else []
            as_text: list[Message] = [Plain([line for each in unmentioned for line in each.lines])]
            for messages in (*simpler, as_text):
                if sent is Sent.REJECTED:
                    metrics.FAILED_SENDS.labels("reply", sent).inc()
                    sent = self._keep_trying(token, Reply(messages, reply.rings_phones), queued)
        if sent is not Sent.OK:
            metrics.FAILED_SENDS.labels("reply", sent).inc()
        return sent is Sent.OK

    def _keep_trying(self, token: str, reply: Reply, queued: _Queued) -> Sent:
        """A token works once, so no retry can post twice. None is made once a newer board has gone.

        A try that failed may have spent the token without showing anything, so only a 200 means shown.
        """
        sent, queued.message_ids = self._line.reply(token, reply)
        for pause in REPLY_RETRY_SECONDS:
            if sent is not Sent.TRY_LATER:
                break
            time.sleep(pause)
            if queued.is_overtaken:
                break
            sent, queued.message_ids = self._line.reply(token, reply)
        return sent

    def _send_push(self, whisper: Whisper) -> Sent:
        sent = self._line.push(whisper)
        (metrics.PUSHES if sent is Sent.OK else metrics.FAILED_SENDS.labels("push", sent)).inc()
        if sent is Sent.QUOTA_SPENT:
            self._paused_until = time.monotonic() + QUOTA_PAUSE_SECONDS
            logs.warning("pushes_paused", minutes=QUOTA_PAUSE_SECONDS // 60)
        return sent

    def _counted(self, call: Callable[[], T]) -> T:
        try:
            return call()
        except Exception as error:
            logs.error("send_failed", error)
            raise
        finally:
            with self._idle:
                self._pending -= 1
                if not self._pending:
                    self._idle.notify_all()

    def _forget(self, chat: str, done: _Queued) -> None:
        with self._lock:
            if rest := [each for each in self._replies.pop(chat) if each is not done]:
                self._replies[chat] = rest
