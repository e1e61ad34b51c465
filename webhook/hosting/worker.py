"""Gunicorn's gevent worker, which by itself lets a client that stops sending keep its connection for good.

Gunicorn has no setting for this, so its methods are overridden. If one is renamed, a test of stalled
clients or of stopping fails.
"""

import io
import signal
import socket
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import gevent
from gevent.lock import Semaphore
from gunicorn.workers.ggevent import GeventWorker

# The time that a request has to arrive whole. LINE itself gives up after 2 s.
PATIENCE_SECONDS = 3.0
# The only real threads. Each takes 72 MB of addresses with glibc, which counts under `ulimit -v`.
DNS_THREADS = 2


class _Client:
    """A connection that reads as closed once its request is late, or the server stops."""

    def __init__(self, connection: socket.socket, idle_seconds: float) -> None:
        self._connection, self._idle_seconds = connection, idle_seconds
        # None from an answer until more arrives, even if part of the next request came early.
        self._due: float | None = time.monotonic() + PATIENCE_SECONDS
        self._is_closed = self._is_last_request = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)

    def recv(self, size: int) -> bytes:
        if self._is_closed:
            return b""
        # What has arrived is always read: the delay may have been ours.
        patience = max(self._due - time.monotonic(), 0.001) if self._due else self._idle_seconds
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
        self._connection.settimeout(self._idle_seconds)
        self._connection.sendall(answer)

    def close_when_idle(self) -> None:
        self._is_last_request = True
        if self._due is None:
            with suppress(OSError):
                self._connection.shutdown(socket.SHUT_RD)


class Worker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._clients: set[_Client] = set()

    def init_process(self) -> None:
        # Patching takes a moment, in which the master's own handlers would swallow these.
        for each in (signal.SIGQUIT, signal.SIGTERM):
            signal.signal(each, lambda *_: sys.exit())
        super().init_process()

    def init_signals(self) -> None:
        super().init_signals()
        # The master passes Ctrl-C on. A second one would break into the exit with a traceback.
        signal.signal(signal.SIGINT, signal.SIG_IGN)

    def load_wsgi(self) -> None:
        from webhook.app import MAX_BODY_BYTES

        gevent.get_hub().threadpool.maxsize = DNS_THREADS
        super().load_wsgi()
        app, room = self.wsgi, Semaphore(self.cfg.threads)  # type: ignore[has-type]

        def once_arrived(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            body = environ["wsgi.input"].read(MAX_BODY_BYTES + 1)
            if len(body) < min(int(environ.get("CONTENT_LENGTH") or 0), MAX_BODY_BYTES):
                # The app would log this as a wrong signature.
                start_response("408 Request Timeout", [("Content-Length", "0")])
                return []
            with room:
                return app(environ | {"wsgi.input": io.BytesIO(body)}, start_response)  # type: ignore[no-any-return]

        self.wsgi = once_arrived

    def handle(self, listener: socket.socket, connection: socket.socket, address: object) -> None:
        client = _Client(connection, self.cfg.keepalive)
        self._clients.add(client)
        try:
            super().handle(listener, client, address)
        finally:
            self._clients.remove(client)

    def handle_quit(self, *arguments: Any) -> None:
        """Ctrl-C is how a host at home stops, so it too finishes the requests under way."""
        if not self.booted:
            sys.exit()
        self.handle_exit(*arguments)

    def handle_exit(self, *arguments: Any) -> None:
        super().handle_exit(*arguments)
        # A proxy's idle connections would hold up the stop.
        for client in self._clients:
            client.close_when_idle()
