"""Gunicorn's threaded worker, which by itself lets a client that stops sending keep a thread for good.

Gunicorn has no setting for this, so its methods are extended. The tests of stalled clients fail if one moves.
"""

import io
import re
import signal
import socket
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from gunicorn.workers.gthread import ThreadWorker

# The time that a request has to arrive whole. LINE itself gives up after 2 s.
PATIENCE_SECONDS = 3.0
# With this many threads waiting for their clients, webhooks would soon find none free.
CROWD = 32
PATIENCE_IN_A_CROWD_SECONDS = 0.75

_PEEK_BYTES = 32 * 1024
_CONTENT_LENGTH = re.compile(rb"(?im)^content-length: *(\d{1,9})")


class Worker(ThreadWorker):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._queued_since: dict[socket.socket, float] = {}
        self._reading_since: dict[socket.socket, float] = {}

    def init_signals(self) -> None:
        super().init_signals()
        # The master passes Ctrl-C on. Handled twice at once, it would deadlock on the thread pool's lock.
        signal.signal(signal.SIGINT, signal.SIG_IGN)

    def load_wsgi(self) -> None:
        from webhook.app import MAX_BODY_BYTES

        super().load_wsgi()
        app = self.wsgi  # type: ignore[has-type]

        def once_arrived(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            body = environ["wsgi.input"].read(MAX_BODY_BYTES + 1)
            if len(body) < min(int(environ.get("CONTENT_LENGTH") or 0), MAX_BODY_BYTES):
                # The app would log this as a wrong signature.
                start_response("408 Request Timeout", [("Content-Length", "0")])
                return []
            if len(body) <= MAX_BODY_BYTES:
                self._reading_since.pop(environ["gunicorn.socket"], None)
            return app(environ | {"wsgi.input": io.BytesIO(body)}, start_response)  # type: ignore[no-any-return]

        self.wsgi = once_arrived
        # All of them now, or memory would step up at each record burst.
        everyone = threading.Barrier(self.cfg.threads, timeout=10)
        for _ in range(self.cfg.threads):
            self.tpool.submit(everyone.wait)

    def enqueue_req(self, conn: Any) -> None:
        self._queued_since[conn.sock] = time.monotonic()
        super().enqueue_req(conn)

    def handle(self, conn: Any) -> object:
        client, now = conn.sock, time.monotonic()
        # The wait for a thread counts, so that any number of stalled clients are dropped together.
        if now - self._queued_since.pop(client) > PATIENCE_IN_A_CROWD_SECONDS and not _has_arrived(client):
            _stop_reading(client)
        else:
            self._reading_since[client] = now
        is_kept = super().handle(conn)
        self._reading_since.pop(client, None)
        if not is_kept:
            # Or the thread that accepts connections would wait 2 s for this client to hang up.
            _stop_reading(client)
        return is_kept

    def notify(self) -> None:
        """Gunicorn calls this at least once a second."""
        super().notify()
        reading = self._reading_since.copy()
        patience = PATIENCE_IN_A_CROWD_SECONDS if len(reading) >= CROWD else PATIENCE_SECONDS
        too_early = time.monotonic() - patience
        for client, since in reading.items():
            if since < too_early:
                _stop_reading(client)


def _has_arrived(client: socket.socket) -> bool:
    """Whether a whole request waits to be read, or as much of one as a socket is sure to hold."""
    try:
        waiting = client.recv(_PEEK_BYTES, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except OSError:
        return False
    head, end_of_head, body = waiting.partition(b"\r\n\r\n")
    if len(waiting) == _PEEK_BYTES:
        return True
    if length := _CONTENT_LENGTH.search(head):
        return bool(end_of_head) and len(body) >= int(length[1])
    return body.endswith(b"0\r\n\r\n") if b"chunked" in head.lower() else bool(end_of_head)


def _stop_reading(client: socket.socket) -> None:
    """A thread that waits for more finds the end instead, and can still write its answer."""
    with suppress(OSError):
        client.shutdown(socket.SHUT_RD)
