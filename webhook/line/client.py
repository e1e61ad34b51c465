"""The bot's calls to LINE, on one shared SDK client."""

import json
import time
from urllib.parse import quote

import urllib3
from linebot.v3.messaging import ApiException

from core.cards.messages import Reply
from webhook import logs
from webhook.chat import Json, Place, Sent, Whisper
from webhook.clock import LineClock
from webhook.line.flex import draw
from webhook.line.sdk import api_client
from webhook.settings import Settings

SEND_TIMEOUT_SECONDS = 4.0
LOOK_UP_TIMEOUT_SECONDS = 2.0


class LineClient:
    """Messages go as plain dicts: the SDK's models cost thrice the CPU and drop what they do not know."""

    def __init__(self, settings: Settings) -> None:
        self.clock = LineClock(ask=self.bot_id)
        self._client = api_client(settings)
        self._base_url = settings.line_api_url + "/v2/bot"
        self._headers = {**self._client.default_headers, "Content-Type": "application/json"}

    def reply(self, token: str, reply: Reply) -> tuple[Sent, list[str]]:
        body = {
            "replyToken": token,
            "messages": [*map(draw, reply.messages)],
            "notificationDisabled": not reply.rings_phones,
        }
        status, answer = self._call("reply", "/message/reply", body)
        return _outcome(status, answer), _message_ids(answer)

    def push(self, whisper: Whisper) -> Sent:
        body = {"to": whisper.person, "messages": [draw(whisper.message)]}
        return _outcome(*self._call("push", "/message/push", body, {"X-Line-Retry-Key": whisper.retry_key}))

    def display_name(self, place: Place, person: str) -> str:
        """Empty if unknown. Inside a group this works for non-friends and blockers too."""
        who, where = quote(person, safe=""), quote(place.id, safe="")
        path = f"/profile/{who}" if place.is_private else f"/{place.kind}/{where}/member/{who}"
        return self._look_up("profile", path, "displayName")

    def group_name(self, place: Place) -> str:
        """Empty if unknown. A room has none."""
        path = f"/group/{quote(place.id, safe='')}/summary"
        return self._look_up("group_summary", path, "groupName") if place.kind == "group" else ""

    def bot_id(self) -> str:
        """The @ID that links to the bot's 1:1 chat; empty if unknown."""
        return self._look_up("bot_info", "/info", "basicId")

    def webhook_url(self) -> str | None:
        status, body = self._call("webhook_endpoint", "/channel/webhook/endpoint")
        return _field(body, "endpoint") if status in (200, 404) else None

    def close(self) -> None:
        self._client.close()

    def _look_up(self, call: str, path: str, field: str) -> str:
        status, body = self._call(call, path)
        return _field(body, field) if status == 200 else ""

    def _call(
        self, call: str, path: str, body: Json | None = None, headers: dict[str, str] | None = None
    ) -> tuple[int, bytes]:
        """The status is 0 if LINE did not answer."""
        started, asked_at = time.monotonic(), time.time()
        try:
            response = self._client.request(
                "POST" if body else "GET",
                self._base_url + path,
                headers=self._headers | (headers or {}),
                body=body,
                _request_timeout=SEND_TIMEOUT_SECONDS if body else LOOK_UP_TIMEOUT_SECONDS,
            )
            status, answer, answer_headers = response.status, response.data, response.getheaders()
        except ApiException as error:
            status, answer, answer_headers = error.status, error.body or b"", error.headers or {}
        except urllib3.exceptions.HTTPError:
            status, answer, answer_headers = 0, b"", {}
        if status:
            self.clock.set_by(answer_headers.get("Date"), asked_at)
        (logs.info if status == 200 else logs.warning)(
            "line_call",
            call=call,
            status=status,
            request_id=answer_headers.get("x-line-request-id"),
            ms=round((time.monotonic() - started) * 1000),
        )
        return status, answer


def _field(answer: bytes, name: str) -> str:
    try:
        value = json.loads(answer)[name]
    except (ValueError, KeyError, TypeError):
        return ""
    return value if isinstance(value, str) else ""


def _message_ids(answer: bytes) -> list[str]:
    try:
        return [str(each["id"]) for each in json.loads(answer)["sentMessages"]]
    except (ValueError, KeyError, TypeError):
        return []


def _outcome(status: int, answer: bytes) -> Sent:
    # 409: a push with this retry key has already been accepted.
    if status in (200, 409):
        return Sent.OK
    if status == 400:
        return Sent.TOKEN_SPENT if b"reply token" in answer.lower() else Sent.REJECTED
    if status == 429 and b"monthly" in answer.lower():
        return Sent.QUOTA_SPENT
    return Sent.TRY_LATER if status in (0, 429) or status >= 500 else Sent.REFUSED
