"""What a worker process needs beyond gunicorn's settings: patience that ends, turns, and a gentle stop."""

import io
import os
import resource
import signal
import socket
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any
from weakref import WeakSet
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent.monkey
import gevent.select
from gevent.lock import Semaphore
from gunicorn.workers.ggevent import GeventWorker

from webhook.links import PAGES_PATH

# The time that a request has to arrive whole. LINE itself gives up after 2 s.
PATIENCE_SECONDS = 3.0
# Longer than a proxy keeps an idle connection (90 s at Heroku), so it never reuses a closed one.
KEEP_ALIVE_SECONDS = 95
# Each waits out the race window and then LINE's answer, which makes about 45 at 200 events a second.
# In a burst the rest wait outside, where they cannot time out in Redis's queue.
REQUESTS_AT_ONCE = 128
# With 3, a crush of pages holds webhooks for over 1 s.
PAGES_A_ROUND = 2
# A page gives up after 4 s and asks again, so a longer queue would only grow.
PAGE_PATIENCE_SECONDS = 2.0
# With 0, gevent would not look at its sockets.
_ONE_ROUND = 1e-6

_plain_poll = gevent.monkey.get_original("select", "poll")


class _Client:
    """A connection that reads as closed once its request is late, or the server stops."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        # None from an answer until more arrives, even if part of the next request came early.
        self._due: float | None = time.monotonic() + PATIENCE_SECONDS
        self._is_closed = self._is_last_request = False
        _clients.add(self)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)

    def recv(self, size: int) -> bytes:
        if self._is_closed:
            return b""
        # What has arrived is always read: the delay may have been ours.
        patience = max(self._due - time.monotonic(), 0.001) if self._due else KEEP_ALIVE_SECONDS
        self._connection.settimeout(patience)
        try:
            received = self._connection.recv(size)
        except OSError:
            self._is_closed = True
            return b""
        self._due = self._due or time.monotonic() + PATIENCE_SECONDS
        return received

    def sendall(self, answer: bytes) -> None:
        self._due = None
        self._is_closed |= self._is_last_request
        self._connection.settimeout(KEEP_ALIVE_SECONDS)
        self._connection.sendall(answer)

    def close_when_idle(self) -> None:
        self._is_last_request = True
        if self._due is None:
            with suppress(OSError):
                self._connection.shutdown(socket.SHUT_RD)


_clients: WeakSet[_Client] = WeakSet()


class Worker(GeventWorker):  # type: ignore[misc]
    """Gunicorn gives an idle connection and a stalled head one timeout, and a stalled body none.

    No hook sees a connection before its head is whole, hence this override.
    """

    def handle(self, listener: socket.socket, connection: socket.socket, address: object) -> None:
        super().handle(listener, _Client(connection), address)


class Poll:
    """For `select.poll`. Before each call, redis-py and urllib3 look at their socket without waiting.

    Through gevent's hub that is 6% of a play. A look that waits must go there, or it would stop the process.
    """

    def __init__(self) -> None:
        self._watched: list[tuple[Any, ...]] = []

    def register(self, *watched: Any) -> None:
        self._watched.append(watched)

    def poll(self, timeout: float | None = None) -> Any:
        poller = _plain_poll() if timeout == 0 else gevent.select.poll()
        for watched in self._watched:
            poller.register(*watched)
        return poller.poll(timeout)


def allow_open_files(count: int) -> None:
    """A shell's own limit may be as low as 256, which open pages would use up."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < count:
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(count, hard) if hard > 0 else count, hard))


def taking_turns(app: WSGIApplication) -> WSGIApplication:
    """A request joins the queue once it has arrived whole, so a stalled one keeps nobody waiting."""
    from webhook.app import MAX_BODY_BYTES

    turn = Semaphore(REQUESTS_AT_ONCE)
    pages_gate = Semaphore(PAGES_A_ROUND)

    def once_arrived(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body = environ["wsgi.input"].read(MAX_BODY_BYTES + 1)
        if len(body) < min(int(environ.get("CONTENT_LENGTH") or 0), MAX_BODY_BYTES):
            # The app would log this as a wrong signature.
            start_response("408 Request Timeout", [("Content-Length", "0")])
            return []
        environ = environ | {"wsgi.input": io.BytesIO(body)}
        if not environ["PATH_INFO"].startswith(PAGES_PATH):
            with turn:
                return app(environ, start_response)
        if not _passes(pages_gate):
            # A page takes anything but JSON for a broken connection, and would open another.
            start_response(
                "503 Service Unavailable", [("Content-Type", "application/json"), ("Content-Length", "2")]
            )
            return [b"{}"]
        return app(environ, start_response)

    return once_arrived


def _passes(gate: Semaphore) -> bool:
    """Only a few requests from pages start in each round of the event loop.

    However many are asking, a round stays short, and a webhook needs some ten rounds.
    """
    if not gate.acquire(timeout=PAGE_PATIENCE_SECONDS):
        return False
    try:
        gevent.sleep(_ONE_ROUND)
    finally:
        gate.release()
    return True


def stop_at_once() -> None:
    """While it starts, a worker has nothing to finish."""
    # SystemExit would print a traceback if raised twice, or inside a finaliser.
    _on_stop(lambda: os._exit(0))


def stop_gently(worker: Worker, stop_waiting: Callable[[], None]) -> None:
    """Ctrl-C is how a host at home stops, so it too finishes the requests under way."""

    def stop() -> None:
        worker.alive = False
        # It takes locks, which a signal's handler must not.
        gevent.spawn(stop_waiting)
        # A proxy's idle connections would hold up the stop.
        for client in _clients:
            client.close_when_idle()

    _on_stop(stop)


def _on_stop(stop: Callable[[], None]) -> None:
    # The master passes Ctrl-C on, as SIGQUIT.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for each in (signal.SIGQUIT, signal.SIGTERM):
        signal.signal(each, lambda *_: stop())
