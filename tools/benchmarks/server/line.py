"""LINE's two sides, on loopback and light enough to share a small machine with what they measure."""

import asyncio
import base64
import hmac
import re
import secrets
import ssl
import tempfile
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec import Struct

from tools.benchmarks.server.in_flight import InFlight
from tools.benchmarks.server.tls import certify

LOOPBACK = "127.0.0.1"
SECRET = "benchmark-secret"
NAMES = ("あおい", "はると", "みお", "そら", "さくらこ", "ゆうと", "ひなた", "りく")
TIMEOUT_SECONDS = 10

_CONTENT_LENGTH = re.compile(rb"(?i)content-length: *(\d+)")
_ANSWER = (
    b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nX-Line-Request-Id: %s\r\n"
    b"Connection: %s\r\nContent-Length: %d\r\n\r\n%s"
)
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class WrongAnswerError(Exception):
    """The server did not do what is being measured."""


class Message(Struct, rename="camel"):
    type: str
    text: str = ""
    alt_text: str = ""
    contents: msgspec.Raw = msgspec.Raw()


class _Sent(Struct, rename="camel"):
    messages: list[Message]
    reply_token: str = ""
    to: str = ""


@dataclass(frozen=True, slots=True)
class Typed:
    # A group, or the person themself for their 1:1 chat.
    chat: str
    person: str
    text: str
    timestamp: int
    reply_token: str = field(default_factory=lambda: secrets.token_hex(16))

    def webhook(self) -> bytes:
        """IDs and tokens are as long as LINE's, since some are stored."""
        token, message_id = self.reply_token, str(10**17 + secrets.randbits(56))
        place = {"type": "user"} if self.chat == self.person else {"type": "group", "groupId": self.chat}
        event = {
            "type": "message",
            "message": {"type": "text", "id": message_id, "quoteToken": token * 4, "text": self.text},
            "webhookEventId": token[:26].upper(),
            "deliveryContext": {"isRedelivery": False},
            "timestamp": self.timestamp,
            "source": place | {"userId": self.person},
            "replyToken": token,
            "mode": "active",
        }
        return msgspec.json.encode({"destination": "U" + "0" * 32, "events": [event]})


@dataclass(frozen=True, slots=True)
class Heard:
    """A reply, and when it reached LINE."""

    messages: list[Message]
    at: float

    @property
    def board(self) -> str:
        return "\n".join(message.alt_text for message in self.messages if message.type == "flex")


@dataclass(slots=True)
class MockLine:
    """Accepts every call, and keeps what the players would see."""

    ca_bundle: Path
    url: str = ""
    delay: float = 0
    keeps_connections: bool = True
    unexpected_replies: int = 0
    pushes: dict[str, Message] = field(default_factory=dict)
    # How long each webhook took to be answered, or to fail.
    answer_seconds: list[float] = field(default_factory=list)
    in_flight: InFlight = field(default_factory=InFlight)
    _awaited: dict[str, asyncio.Future[Heard]] = field(default_factory=dict)
    _idle: dict[int, deque[Connection]] = field(default_factory=lambda: defaultdict(deque))

    async def ask(self, port: int, typed: Typed) -> Heard:
        """Deliver a message that must be replied to."""
        reply = self._awaited[typed.reply_token] = asyncio.Future()
        await self.tell(port, typed)
        try:
            return await asyncio.wait_for(reply, TIMEOUT_SECONDS)
        except TimeoutError:
            raise WrongAnswerError(f"No reply to {typed.text}") from None

    async def tell(self, port: int, typed: Typed) -> None:
        """Deliver one signed webhook."""
        start = time.monotonic()
        try:
            with self.in_flight.one_more():
                await self._deliver(port, typed.webhook())
        finally:
            self.answer_seconds.append(time.monotonic() - start)

    async def _deliver(self, port: int, body: bytes) -> None:
        signature = base64.b64encode(hmac.digest(SECRET.encode(), body, "sha256"))
        idle = self._idle[port]
        # The latest used, as a proxy would choose. Those that the server has closed are left behind.
        while idle and idle[-1][0].at_eof():
            idle.pop()[1].close()
        reader, writer = idle.pop() if idle else await asyncio.open_connection(LOOPBACK, port)
        writer.write(
            b"POST /callback HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
            b"X-Line-Signature: %s\r\nContent-Length: %d\r\n\r\n%s" % (signature, len(body), body)
        )
        async with asyncio.timeout(TIMEOUT_SECONDS):
            head, _ = await read_http(reader)
        idle.append((reader, writer))
        if not head.startswith(b"HTTP/1.1 200"):
            raise WrongAnswerError(head.splitlines()[0].decode())

    def hang_up(self) -> None:
        for connections in self._idle.values():
            while connections:
                connections.pop()[1].close()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError, ssl.SSLError, asyncio.CancelledError):
            while True:
                answer = self._answer(*await read_http(reader))
                if self.delay:
                    await asyncio.sleep(self.delay)
                connection = b"keep-alive" if self.keeps_connections else b"close"
                writer.write(_ANSWER % (secrets.token_hex(18).encode(), connection, len(answer), answer))
        writer.close()

    def _answer(self, head: bytes, body: bytes) -> bytes:
        path = head.split(b" ", 2)[1]
        if b"/member/" in path or b"/profile/" in path:
            return msgspec.json.encode({"displayName": NAMES[int(path[-1:])]})
        if not body:
            return b'{"basicId":"@kotobako"}'
        sent = msgspec.json.decode(body, type=_Sent)
        if sent.to:
            self.pushes[sent.to] = sent.messages[0]
        elif (reply := self._awaited.pop(sent.reply_token, None)) and not reply.cancelled():
            reply.set_result(Heard(sent.messages, time.monotonic()))
        else:
            self.unexpected_replies += 1
        return b'{"sentMessages":[{"id":"1","quoteToken":"q"}]}'


@asynccontextmanager
async def mock_line() -> AsyncIterator[MockLine]:
    with tempfile.TemporaryDirectory() as folder:
        context, ca_bundle = certify(LOOPBACK, Path(folder))
        line = MockLine(ca_bundle)
        async with await asyncio.start_server(line.serve, LOOPBACK, 0, backlog=512, ssl=context) as server:
            line.url = f"https://{LOOPBACK}:{server.sockets[0].getsockname()[1]}"
            yield line


def new_person(seat: int) -> str:
    """The ID's last digit is the seat, by which the mock names them."""
    return f"U{secrets.token_hex(16)[1:]}{seat}"


async def read_http(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    head = await reader.readuntil(b"\r\n\r\n")
    length = _CONTENT_LENGTH.search(head)
    return head, await reader.readexactly(int(length[1])) if length else b""
