"""A channel's settings, and the webhooks that it signs and sends."""

import base64
import hmac
import json
import secrets
from collections.abc import Iterable
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from webhook.playground.standin.events import Events
from webhook.playground.standin.world import REPLY_WINDOW_MS, Json

REDELIVERY_WINDOW_MS = 20 * 60_000
WEBHOOK_TIMEOUT = 2.0


class Channel(Events):
    """Every attribute may be changed while the stand-in runs."""

    def __init__(self, secret: str | None, token: str | None, quota: int | None) -> None:
        super().__init__()
        self.secret = secret or secrets.token_hex(16)
        self.token = token or secrets.token_urlsafe(48)
        self.quota = quota
        self.pushes_used = 0
        self.chat_mode = "bot"
        self.webhook_url: str | None = None
        self.webhook_active = True
        self.remote_webhook_test: Json = {"success": True, "statusCode": 200, "reason": "OK", "detail": "200"}
        self.unresolved_hosts: set[str] = set()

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

    def deliver(self, events: Json | Iterable[Json], url: str | None = None, *, timeout: float = 10) -> int:
        """Post one event or a batch to `url` (by default `webhook_url`), and return the status.

        Raises OSError if no answer comes, and ValueError for a URL that is not http on loopback.
        """
        url = url or self.webhook_url or ""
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

    def resolves(self, url: str) -> bool:
        """No name is really looked up: all resolve but `unresolved_hosts` and the reserved .invalid."""
        try:
            host = (urlsplit(url).hostname or "").removesuffix(".")
        except ValueError:
            return False
        return bool(host) and host not in self.unresolved_hosts and not host.endswith(".invalid")

    def try_webhook(self, url: str) -> Json:
        """What the console's Verify button reports. A URL off this machine is never contacted."""
        if not is_loopback(url):
            return self.remote_webhook_test
        try:
            status = self.deliver([], url, timeout=WEBHOOK_TIMEOUT)
        except TimeoutError:
            return {
                "success": False,
                "statusCode": 0,
                "reason": "REQUEST_TIMEOUT",
                "detail": "Request timeout",
            }
        except OSError:
            return {
                "success": False,
                "statusCode": 0,
                "reason": "COULD_NOT_CONNECT",
                "detail": "Connection failed",
            }
        success = 200 <= status < 300
        reason = "OK" if success else "ERROR_STATUS_CODE"
        return {"success": success, "statusCode": status, "reason": reason, "detail": str(status)}

    def _renew_reply_token(self, event: object) -> None:
        # Tests also deliver malformed events, so nothing about the shape is assumed.
        match event:
            case {"replyToken": str(token), "timestamp": int(timestamp)}:
                unspent = self.reply_tokens.get(token)
                if unspent and self.now() - timestamp <= REDELIVERY_WINDOW_MS:
                    unspent.expires = self.now() + REPLY_WINDOW_MS


def is_loopback(url: str) -> bool:
    try:
        target = urlsplit(url)
        return (
            target.scheme == "http"
            and target.hostname in ("127.0.0.1", "localhost", "::1")
            and target.port != 0
        )
    except ValueError:
        return False
