"""HTTP/1.1 on loopback, with a thread for each kept-alive connection.

Werkzeug's server closes the connection after every answer and sends a Date of its own. Gevent's
needs a patched process: in the tests', one call that waits would hold up all the others.
"""

import json
import socket
import ssl
import sys
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from webhook.playground.standin.world import Json

MAX_REQUEST_BYTES = 2_000_000


@dataclass
class Request:
    method: str
    path: str
    headers: Message
    raw: bytes
    connection: socket.socket
    id: str = field(default_factory=lambda: str(uuid.uuid4()))

    @property
    def retry_key(self) -> str | None:
        return self.headers["X-Line-Retry-Key"]


@dataclass
class Answer:
    status: int
    body: Json
    headers: dict[str, str] = field(default_factory=dict)


class Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 1024

    def __init__(self, respond: Callable[[Request], Answer], tls: ssl.SSLContext | None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.respond = respond
        self._connections: set[socket.socket] = set()
        self._thread = threading.Thread(target=self.serve_forever, args=(0.05,), name="stand-in", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self.shutdown()
        self._thread.join()
        for connection in self._connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.server_close()

    def process_request(self, request: Any, client_address: Any) -> None:
        self._connections.add(request)
        super().process_request(request, client_address)

    def close_request(self, request: Any) -> None:
        self._connections.discard(request)
        super().close_request(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A bot that timed out or was killed has hung up, which is no fault of ours.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1  # Headers and body leave in one packet.

    def _serve(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or "Transfer-Encoding" in self.headers:
            self.send_error(411)
        elif int(length) > MAX_REQUEST_BYTES:
            self.send_error(413)
        else:
            raw = self.rfile.read(int(length))
            self._write(
                self.server.respond(Request(self.command, self.path, self.headers, raw, self.connection))
            )

    do_GET = do_POST = do_PUT = do_DELETE = _serve  # noqa: N815

    def _write(self, answer: Answer) -> None:
        body = json.dumps(answer.body).encode()
        self.send_response_only(answer.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        for name, value in answer.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The bot logs its own calls."""
