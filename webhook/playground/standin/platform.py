"""The whole stand-in: a channel, its API behind HTTP, and faults on demand."""

import ssl
import threading
from collections.abc import Callable
from email.message import Message
from email.utils import formatdate
from typing import Literal, Self

import msgspec

from webhook.playground.standin.api import Answer, Api, route
from webhook.playground.standin.calls import Call, Fault
from webhook.playground.standin.channel import Channel
from webhook.playground.standin.server import Server

FREE_PLAN_QUOTA = 200

_NO_FAULT = Fault()
_NOT_JSON = object()


class StandIn(Channel):
    """LINE, as a bot sees it. Point the bot at `url`, with `secret` and `token`. Thread-safe.

        with StandIn() as line:
            aoi, mio = line.person("あおい"), line.person("みお", "non-friend")
            group = line.group([aoi, mio])
            event = line.text(group, aoi, "ことばこ")        # on screen, not yet delivered
            line.deliver([event], callback_url)            # 200
            group.from_bot[-1].text                        # the reply's text or altText
            aoi.chat.log                                   # her 1:1 chat

    The world: `person`, `group`, `room`, `now`, `skip`. Set `host_ahead_seconds` to make this
    machine's clock look fast, or slow if negative: timestamps and the Date header move the other way.

    Events, as plain dicts to batch, repeat or reorder: `text`, `sticker`, `image`, `unsend`, `edit`,
    `follow`, `unfollow`, `join`, `leave`, `member_joined`, `member_left`, `redelivery`. `deliver`
    posts them; `webhook` gives the body and signature instead; `sign` signs any bytes.

    The channel, to read or set: `quota` (None for no limit), `pushes_used`, `webhook_url`,
    `webhook_active`, `chat_mode`, `bot_name`, `basic_id`, and `remote_webhook_test`, which is what
    testing a webhook off this machine reports, unless its name is among `unresolved_hosts`.

    `calls` records every request, and `rejected` those refused for the bot's own mistake. `fault` is
    asked about each one, on that request's thread:

        line.fault = lambda call: Fault.quota_spent() if call.endpoint == "push" else None
    """

    def __init__(
        self,
        *,
        secret: str | None = None,
        token: str | None = None,
        quota: int | None = FREE_PLAN_QUOTA,
        port: int = 0,
        tls: ssl.SSLContext | None = None,
    ) -> None:
        """Start serving on 127.0.0.1, by default on a free port and with random credentials."""
        super().__init__(secret, token, quota)
        self.calls: list[Call] = []
        self.fault: Callable[[Call], Fault | None] | None = None
        self._api = Api(self)
        self._closed = threading.Event()
        self._server = Server(port, self._respond, tls)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_address[1]}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop serving, and cut every connection, the hanging ones included."""
        self._closed.set()
        self._server.stop()

    def calls_to(self, endpoint: str) -> list[Call]:
        """The calls to one endpoint, such as "push"; `Call.endpoint` lists the names."""
        return [call for call in self.calls if call.endpoint == endpoint]

    @property
    def rejected(self) -> list[Call]:
        """The calls that got a 400 which was not injected. Each one's `response` says why."""
        return [call for call in self.calls if call.status == 400 and not (call.fault and call.fault.error)]

    def _respond(
        self, method: str, path: str, headers: Message, raw: bytes
    ) -> Answer | Literal["hang", "drop"]:
        endpoint, ids = route(method, path)
        body = _parse(raw)
        call = Call(endpoint, method, path, raw, headers["X-Line-Retry-Key"], self._api.destination(body))
        self.calls.append(call)
        hook = self.fault
        call.fault = hook(call) if hook else None
        fault = call.fault or _NO_FAULT
        if fault.seconds and self._closed.wait(fault.seconds):
            return "drop"
        if fault.takes_effect:
            answer = self._turn_away(call, headers, body) or self._api.answer(call, body, ids)
            call.took_effect = answer.status == 200
        if fault.connection != "answer":
            return fault.connection
        if fault.error:
            answer = _error(*fault.error)
        answer.headers["x-line-request-id"] = call.request_id
        answer.headers["Date"] = formatdate(self.true_time(), usegmt=True)
        call.response, call.status = answer.body, answer.status
        return answer

    def _turn_away(self, call: Call, headers: Message, body: object) -> Answer | None:
        if headers["Authorization"] != f"Bearer {self.token}":
            return _error(401, "Authentication failed. Confirm that the access token is valid.")
        if call.raw and headers.get_content_type() != "application/json":
            return _error(415, f"The content type, {headers.get_content_type()}, is not supported")
        if body is _NOT_JSON:
            return _error(400, "The request body could not be parsed as JSON")
        return None


def _parse(raw: bytes) -> object:
    try:
        return msgspec.json.decode(raw or b"{}")
    except (ValueError, RecursionError):
        return _NOT_JSON


def _error(status: int, message: str) -> Answer:
    return Answer(status, {"message": message})
