"""Gunicorn's threaded worker, which by itself lets a client that stops sending keep a thread for good.

Gunicorn has no setting for this, so its methods are extended. The tests of stalled clients fail if one moves.
"""

import io
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from gunicorn.workers.gthread import ThreadWorker

# The time that a request has to arrive whole. LINE itself gives up after 2 s.
PATIENCE_SECONDS = 3.0
# With this many on their way, webhooks would soon have to wait for a thread.
CROWD = 32
PATIENCE_IN_A_CROWD_SECONDS = 0.75


class Worker(ThreadWorker):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._arriving_since: dict[socket.socket, float] = {}

    def load_wsgi(self) -> None:
        from webhook.app import MAX_BODY_BYTES

        super().load_wsgi()
        app = self.wsgi  # type: ignore[has-type]

        def once_arrived(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            body = environ["wsgi.input"].read(MAX_BODY_BYTES + 1)
            if len(body) <= MAX_BODY_BYTES:
                self._arriving_since.pop(environ["gunicorn.socket"], None)
            return app(environ | {"wsgi.input": io.BytesIO(body)}, start_response)  # type: ignore[no-any-return]

        self.wsgi = once_arrived

    def enqueue_req(self, conn: Any) -> None:
        # Counted from now and not from its turn, so that any number of them are dropped together.
        self._arriving_since[conn.sock] = time.monotonic()
        super().enqueue_req(conn)

    def handle(self, conn: Any) -> object:
        is_kept = super().handle(conn)
        self._arriving_since.pop(conn.sock, None)
        if not is_kept:
            # Or the thread that accepts connections would wait 2 s for this client to hang up.
            _stop_reading(conn.sock)
        return is_kept

    def handle_request(self, req: Any, conn: Any) -> object:
        if conn.sock not in self._arriving_since:
            # It was only waiting for a thread. It is answered, and told not to use this connection again.
            req.force_close()
        return super().handle_request(req, conn)

    def notify(self) -> None:
        """Gunicorn calls this at least once a second."""
        super().notify()
        arriving = self._arriving_since.copy()
        patience = PATIENCE_IN_A_CROWD_SECONDS if len(arriving) >= CROWD else PATIENCE_SECONDS
        too_early = time.monotonic() - patience
        for client, since in arriving.items():
            if since < too_early and self._arriving_since.pop(client, None) is not None:
                _stop_reading(client)


def _stop_reading(client: socket.socket) -> None:
    """A thread that waits for more finds the end instead, and can still write its answer."""
    with suppress(OSError):
        client.shutdown(socket.SHUT_RD)
