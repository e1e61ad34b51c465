"""Calls to LINE, off the request's thread, so that the webhook is answered even when LINE hangs."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from webhook import logs, metrics
from webhook.chat import Line, Reply, Sent, Whisper
from webhook.views.flex import as_plain_text

THREADS = 192
MAX_PENDING = 1000
MAX_PENDING_PER_CHAT = 32
# How long a reply waits for the chat's previous one, so that the newest board lands last.
ORDERING_SECONDS = 1.0
PUSH_RETRY_SECONDS = (0.5, 2.0)
QUOTA_PAUSE_SECONDS = 30 * 60

T = TypeVar("T")


class Outbox:
    def __init__(self, line: Line, *, push_topics: bool) -> None:
        self._line = line
        self._push_topics = push_topics
        self._paused_until = 0.0
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="line")
        self._room = threading.BoundedSemaphore(MAX_PENDING)
        self._replies: dict[str, list[Future[None]]] = {}
        self._lock = threading.Lock()

    @property
    def is_pushing(self) -> bool:
        return self._push_topics and time.monotonic() >= self._paused_until

    def submit(self, call: Callable[[], T]) -> Future[T] | None:
        """None if too many calls are pending already."""
        if not self._room.acquire(blocking=False):
            return None
        future = self._pool.submit(call)
        future.add_done_callback(self._finished)
        return future

    def reply(self, chat: str, token: str, reply: Reply, then: Callable[[bool], None]) -> Future[None] | None:
        """`then` is told whether LINE accepted it."""

        def send() -> None:
            if previous:
                wait(previous, ORDERING_SECONDS)
            then(self._send_reply(token, reply))

        with self._lock:
            pending = self._replies.get(chat, [])
            previous = pending[-1:]
            future = self.submit(send) if len(pending) < MAX_PENDING_PER_CHAT else None
            if future:
                self._replies[chat] = [*pending, future]
        if future:
            future.add_done_callback(lambda done: self._forget(chat, done))
        else:
            metrics.FAILED_SENDS.labels("reply", "overloaded").inc()
            then(False)
        return future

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

    def close(self) -> None:
        self._pool.shutdown()

    def _send_reply(self, token: str, reply: Reply) -> bool:
        sent = self._line.reply(token, reply)
        if sent is Sent.REJECTED:
            metrics.FAILED_SENDS.labels("reply", sent).inc()
            sent = self._line.reply(token, Reply(as_plain_text(reply.messages), reply.rings_phones))
        if sent is not Sent.OK:
            metrics.FAILED_SENDS.labels("reply", sent).inc()
        return sent is Sent.OK

    def _send_push(self, whisper: Whisper) -> Sent:
        sent = self._line.push(whisper)
        (metrics.PUSHES if sent is Sent.OK else metrics.FAILED_SENDS.labels("push", sent)).inc()
        if sent is Sent.QUOTA_SPENT:
            self._paused_until = time.monotonic() + QUOTA_PAUSE_SECONDS
            logs.warning("pushes_paused", minutes=QUOTA_PAUSE_SECONDS // 60)
        return sent

    def _finished(self, future: Future[T]) -> None:
        self._room.release()
        if error := future.exception():
            logs.error("send_failed", error)

    def _forget(self, chat: str, done: Future[None]) -> None:
        with self._lock:
            if rest := [future for future in self._replies.pop(chat) if future is not done]:
                self._replies[chat] = rest
