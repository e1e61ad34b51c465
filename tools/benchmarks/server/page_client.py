"""A player's page as the server meets it: webhook/pages/static/connection.js, without a browser."""

import asyncio
import random
import secrets
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

import msgspec
from msgspec import Struct

from core.cards.page import PlayerPage
from tools.benchmarks.server.in_flight import InFlight
from tools.benchmarks.server.line import LOOPBACK, Connection, read_http

WAIT_SECONDS = 16
ANSWER_SECONDS = 4
KEEP_TRYING_SECONDS = 10
RETRY_SECONDS = (0.2, 0.5, 1, 2)
CATCH_UP_SECONDS = 0.5

# As many headers as a phone and a proxy send, since the server pays to parse each.
_REQUEST = (
    "{method} /live/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
    "User-Agent: Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Line/15.0.0\r\n"
    "Accept: */*\r\nAccept-Language: ja\r\nAccept-Encoding: gzip, deflate, br\r\n"
    "Cache-Control: no-cache\r\nPragma: no-cache\r\n"
    "Sec-Fetch-Dest: empty\r\nSec-Fetch-Mode: cors\r\nSec-Fetch-Site: same-origin\r\n"
    "X-Forwarded-For: 192.0.2.1\r\nX-Forwarded-Proto: https\r\n"
    "Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n"
)


class Answer(Struct):
    """From either route."""

    version: str = ""
    page: PlayerPage | None = None
    at: int = 0
    pause: int = 0
    ruling: str = ""


@dataclass(frozen=True)
class Route:
    """The way to the server that all pages share, and the statuses that came back by it. 0 is no answer."""

    port: int
    in_flight: InFlight
    statuses: Counter[int] = field(default_factory=Counter)


class PageClient:
    def __init__(self, route: Route, token: str, on_view: Callable[["PageClient"], None]) -> None:
        self._route, self._token, self._on_view = route, token, on_view
        self.view = PlayerPage("away")
        self._idle: list[Connection] = []
        self._at = self._answers = 0
        self._is_closed = False
        self._watching = asyncio.create_task(self._watch())

    async def send(self, text: str) -> str | None:
        """The ruling, which is empty if the move was made. None if the server never ruled on it."""
        move, give_up_at = {"id": secrets.token_hex(15), "text": text}, time.monotonic() + KEEP_TRYING_SECONDS
        for failures in count():
            if time.monotonic() >= give_up_at:
                break
            answers, body = self._answers, msgspec.json.encode(move | {"card": "", "at": self._at})
            status, answer = await self._call("moves", ANSWER_SECONDS, body)
            if 0 < status < 500:
                if not answer.ruling or status == 409:
                    loop = asyncio.get_running_loop()
                    loop.call_later(CATCH_UP_SECONDS, self._catch_up, answers)
                return answer.ruling if status == 200 else None
            if not (status or failures):
                self._restart()
            await asyncio.sleep(_pause_after(failures))
        return None

    async def close(self) -> None:
        self._is_closed = True
        self._watching.cancel()
        await asyncio.wait([self._watching])
        while self._idle:
            self._idle.pop()[1].close()
        if not self._watching.cancelled():
            self._watching.result()

    def _catch_up(self, answers: int) -> None:
        if answers == self._answers:
            self._restart()

    def _restart(self) -> None:
        if not self._is_closed and self._watching.cancel():
            self._watching = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        version, failures = "", 0
        while True:
            patience = WAIT_SECONDS if version else ANSWER_SECONDS
            status, answer = await self._call(f"state?version={version}", patience)
            if status != 200:
                await asyncio.sleep(_pause_after(failures))
                version, failures = "", failures + 1
                continue
            version, self._at, failures = answer.version, answer.at, 0
            self._answers += 1
            if answer.page:
                self.view = answer.page
                self._on_view(self)
            if answer.pause:
                await asyncio.sleep(answer.pause / 1000)

    async def _call(self, path: str, seconds: float, body: bytes = b"") -> tuple[int, Answer]:
        head = _REQUEST.format(
            method="POST" if body else "GET", path=path, token=self._token, length=len(body)
        )
        try:
            with self._route.in_flight.one_more():
                async with asyncio.timeout(seconds):
                    status, answered = await self._exchange(head.encode() + body)
            answer = msgspec.json.decode(answered, type=Answer)
        except (OSError, EOFError, msgspec.DecodeError):
            status, answer = 0, Answer()
        self._route.statuses[status] += 1
        return status, answer

    async def _exchange(self, request: bytes) -> tuple[int, bytes]:
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        reader, writer = (
            self._idle.pop() if self._idle else await asyncio.open_connection(LOOPBACK, self._route.port)
        )
        try:
            writer.write(request)
            head, body = await read_http(reader)
        except BaseException:
            # A browser too can abort a request only by closing its connection.
            writer.close()
            raise
        self._idle.append((reader, writer))
        return int(head.split(b" ", 2)[1]), body


def _pause_after(failures: int) -> float:
    return RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)] * random.uniform(1, 1.5)
