"""The whole stand-in: the webhooks that it signs and sends, and its API behind HTTP."""

import base64
import hmac
import json
import secrets
import ssl
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from email.utils import formatdate
from http.client import HTTPConnection, HTTPException
from typing import Any, Self
from urllib.parse import urlsplit

from werkzeug.exceptions import MethodNotAllowed, NotFound
from werkzeug.routing import Map, Submount

from webhook.playground.standin import api, rich_menus
from webhook.playground.standin.api import ApiError
from webhook.playground.standin.events import Events
from webhook.playground.standin.server import Answer, Request, Server
from webhook.playground.standin.world import Json

FREE_PLAN_QUOTA = 200


class StandIn(Events):
    """LINE, as a bot sees it. Point the bot at `url`, with `secret` and `token`. Thread-safe.

        with StandIn() as line:
            aoi, mio = line.person("あおい"), line.person("みお", "non-friend")
            group = line.group([aoi, mio])
            event = line.text(group, aoi, "ことばこ")        # on screen, not yet delivered
            line.deliver([event], callback_url)            # 200
            group.from_bot[-1].text                        # the reply's text or altText
            aoi.chat.log                                   # her 1:1 chat

    `World` has the people, the chats, the quota and the clock, and `Events` what people do.
    """

    routes = Map([Submount("/v2/bot", [*api.RULES, *rich_menus.RULES])], merge_slashes=False)

    def __init__(self, *, quota: int | None = FREE_PLAN_QUOTA, tls: ssl.SSLContext | None = None) -> None:
        """Start serving on a free port of 127.0.0.1, with random credentials."""
        super().__init__(quota)
        self.secret = secrets.token_hex(16)
        self.token = secrets.token_urlsafe(48)
        self._server = Server(self._respond, tls)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_address[1]}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop serving, and cut every connection."""
        self._server.stop()

    def sign(self, body: bytes) -> str:
        """The x-line-signature of any body."""
        return base64.b64encode(hmac.digest(self.secret.encode(), body, "sha256")).decode()

    def webhook(self, events: Json | Iterable[Json]) -> tuple[bytes, str]:
        """A webhook's body and signature, for the caller to post. Its reply tokens' minute starts now."""
        batch = [events] if isinstance(events, dict) else list(events)
        for event in batch:
            self._renew_reply_token(event)
        text = json.dumps(
            {"destination": self.bot_id, "events": batch}, ensure_ascii=False, separators=(",", ":")
        )
        body = text.encode(errors="backslashreplace")  # Half a surrogate pair becomes its JSON escape.
        return body, self.sign(body)

    def deliver(self, events: Json | Iterable[Json], url: str, *, timeout: float = 10) -> int:
        """Post one event or a batch, and return the status.

        Raises OSError if no answer comes, and ValueError for a URL that is not http on loopback.
        """
        if not is_loopback(url):
            raise ValueError(f"The stand-in posts only to http on loopback, not to {url!r}")
        body, signature = self.webhook(events)
        headers = {"Content-Type": "application/json; charset=utf-8", "x-line-signature": signature}
        target = urlsplit(url)
        with closing(HTTPConnection(target.hostname or "", target.port or 80, timeout=timeout)) as connection:
            try:
                connection.request("POST", target._replace(scheme="", netloc="").geturl(), body, headers)
                response = connection.getresponse()
                response.read()
            except HTTPException as error:
                raise ConnectionError(f"No whole answer from {url}") from error
            return response.status

    def answer(self, request: Request, endpoint: Callable[..., Json], ids: Mapping[str, Any]) -> Answer:
        """Carry out one call to the API. The tests wrap this, to record calls and to spoil them."""
        try:
            self._admit(request, endpoint)
            return Answer(200, endpoint(self, request, **ids))
        except ApiError as error:
            return error.answer

    def _respond(self, request: Request) -> Answer:
        try:
            endpoint, ids = self.routes.bind("").match(request.path, request.method)
        except (NotFound, MethodNotAllowed):
            endpoint, ids = api.unknown, {}
        answer = self.answer(request, endpoint, ids)
        answer.headers |= {"x-line-request-id": request.id, "Date": formatdate(self.true_time(), usegmt=True)}
        return answer

    def _admit(self, request: Request, endpoint: Callable[..., Json]) -> None:
        if request.headers["Authorization"] != f"Bearer {self.token}":
            raise ApiError(401, "Authentication failed. Confirm that the access token is valid.")
        takes_image = endpoint is rich_menus.upload_menu_image
        expected = "image/png" if takes_image else "application/json"
        if request.raw and (kind := request.headers.get_content_type()) != expected:
            raise ApiError(415, f"The content type, {kind}, is not supported")
        if not takes_image:
            api.read(request, object)  # Even where no body is expected, one must be JSON.
        if request.retry_key is not None and endpoint is not api.push:
            raise ApiError(400, "The retry key is not supported by this API")


def is_loopback(url: str) -> bool:
    try:
        target = urlsplit(url)
        is_local = target.hostname in ("127.0.0.1", "localhost", "::1")
        return target.scheme == "http" and is_local and target.port != 0
    except ValueError:
        return False
