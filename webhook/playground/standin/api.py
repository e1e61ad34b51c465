"""The Messaging API's endpoints, apart from HTTP."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from webhook.playground.standin.calls import QUOTA_SPENT, Call
from webhook.playground.standin.channel import Channel, is_loopback
from webhook.playground.standin.messages import check_messages, displayed_text
from webhook.playground.standin.schema import (
    BOOLEAN,
    Check,
    Problem,
    array,
    problems_with,
    record,
    satisfies,
    string,
)
from webhook.playground.standin.world import Chat, Json, Shown

RETRY_KEY_LIFE_MS = 24 * 60 * 60_000

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_ROUTES = [
    (method, re.compile(f"/v2/bot/{path}"), endpoint)
    for method, path, endpoint in [
        ("POST", "message/reply", "reply"),
        ("POST", "message/push", "push"),
        ("GET", "(group|room)/([^/]+)/member/([^/]+)", "member_profile"),
        ("GET", "(group|room)/([^/]+)/members/count", "member_count"),
        ("GET", "group/([^/]+)/summary", "group_summary"),
        ("GET", "profile/([^/]+)", "profile"),
        ("GET", "info", "bot_info"),
        ("GET", "message/quota", "quota"),
        ("GET", "message/quota/consumption", "consumption"),
        ("GET", "channel/webhook/endpoint", "get_webhook"),
        ("PUT", "channel/webhook/endpoint", "set_webhook"),
        ("POST", "channel/webhook/test", "test_webhook"),
        ("POST", "message/validate/reply", "validate_reply"),
        ("POST", "message/validate/push", "validate_push"),
    ]
]

# The messages themselves are checked once their chat is known.
_MESSAGES: dict[str, Check] = {"messages": lambda messages: messages}
_SILENT = {"notificationDisabled": BOOLEAN}
_REPLY = record(_MESSAGES | {"replyToken": string()}, _SILENT)
_PUSH = record(_MESSAGES | {"to": string()}, _SILENT | {"customAggregationUnits": array(string(30), 0, 1)})
# LINE takes only https. A bot on this machine has no certificate, so loopback is let through.
_ENDPOINT = {
    "endpoint": satisfies(
        lambda url: (
            isinstance(url, str)
            and len(url) <= 500
            and (re.fullmatch(r"https://[!-~]+", url) or is_loopback(url))
        ),
        "must be an https URL of at most 500 characters",
    )
}


@dataclass
class Answer:
    status: int
    body: Json
    headers: dict[str, str] = field(default_factory=dict)


class ApiError(Exception):
    def __init__(self, status: int, message: str, **more: Any) -> None:
        self.answer = Answer(status, {"message": message, **more})


@dataclass
class _AcceptedPush:
    request_id: str
    response: Json
    expires: int


def route(method: str, path: str) -> tuple[str, tuple[str, ...]]:
    """The endpoint's name and the IDs in its path."""
    for allowed, pattern, endpoint in _ROUTES:
        if allowed == method and (match := pattern.fullmatch(path)):
            return endpoint, match.groups()
    return "unknown", ()


class Api:
    """One method for each endpoint in the routes, taking the call, its JSON and the IDs in its path."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._accepted: dict[str, _AcceptedPush] = {}

    def destination(self, body: object) -> Chat | None:
        """The chat that a reply or push is for."""
        match body:
            case {"replyToken": str(token)} if unspent := self._channel.reply_tokens.get(token):
                return unspent.chat
            case {"to": str(to)}:
                return self._channel.chats.get(to)
        return None

    def answer(self, call: Call, body: object, ids: tuple[str, ...]) -> Answer:
        endpoint: Callable[..., Json] = getattr(self, f"_{call.endpoint}")
        try:
            if call.retry_key is not None and call.endpoint != "push":
                raise ApiError(400, "The retry key is not supported by this API")
            return Answer(200, endpoint(call, body, *ids))
        except ApiError as error:
            return error.answer

    def _unknown(self, call: Call, body: Json) -> Json:
        raise _not_found()

    def _reply(self, call: Call, body: Json) -> Json:
        _refuse(problems_with(body, _REPLY))
        chat = self.destination(body)
        _refuse(check_messages(body["messages"], chat))
        with self._channel.lock:
            token = self._channel.reply_tokens.pop(body["replyToken"], None)
            if token is None or token.expires < self._channel.now() or not token.chat.has_bot:
                raise ApiError(400, "Invalid reply token")
            return self._send(token.chat, body, "reply", answers=token.event_id)

    def _push(self, call: Call, body: Json) -> Json:
        channel = self._channel
        _refuse(problems_with(body, _PUSH))
        if call.retry_key is not None and not _UUID.fullmatch(call.retry_key):
            raise ApiError(400, "The value for the 'X-Line-Retry-Key' parameter is invalid")
        chat = self.destination(body)
        _refuse(check_messages(body["messages"], chat))
        with channel.lock:
            self._refuse_repeat(call.retry_key)
            if chat is None or not chat.has_bot:
                raise ApiError(400, "Failed to send messages")
            arrives = chat.kind != "user" or chat.members[0].receives_pushes(channel.now())
            cost = len(chat.members) if arrives else 0
            if channel.quota is not None and channel.pushes_used + max(cost, 1) > channel.quota:
                raise ApiError(429, QUOTA_SPENT)
            channel.pushes_used += cost
            response = self._send(chat, body, "push", arrives=arrives)
            if call.retry_key is not None:
                expires = channel.now() + RETRY_KEY_LIFE_MS
                self._accepted[call.retry_key] = _AcceptedPush(call.request_id, response, expires)
            return response

    def _refuse_repeat(self, retry_key: str | None) -> None:
        earlier = self._accepted.get(retry_key or "")
        if earlier and earlier.expires >= self._channel.now():
            error = ApiError(409, "The retry key is already accepted", **earlier.response)
            error.answer.headers["x-line-accepted-request-id"] = earlier.request_id
            raise error

    def _send(
        self,
        chat: Chat,
        body: Json,
        via: Literal["reply", "push"],
        *,
        answers: str | None = None,
        arrives: bool = True,
    ) -> Json:
        sent = []
        for message in body["messages"]:
            shown = Shown(
                id=self._channel.new_message_id(),
                sender=None,
                text=displayed_text(message, chat),
                encoded=json.dumps(message),
                timestamp=self._channel.now(),
                via=via,
                notification_disabled=body.get("notificationDisabled", False),
                answers=answers,
                quotes=chat.quoted_by(message["quoteToken"]) if "quoteToken" in message else None,
            )
            if arrives:
                chat.log.append(shown)
            sent.append({"id": shown.id, "quoteToken": chat.quote_token(shown.id)})
        return {"sentMessages": sent}

    def _validate_reply(self, call: Call, body: Json) -> Json:
        _refuse(problems_with(body, record(_MESSAGES)))
        _refuse(check_messages(body["messages"], None))
        return {}

    _validate_push = _validate_reply

    def _member_profile(self, call: Call, body: Json, kind: str, chat_id: str, user_id: str) -> Json:
        if (person := self._joined(kind, chat_id).member(user_id)) is None:
            raise _not_found()
        return {"userId": person.id, "displayName": person.name}

    def _member_count(self, call: Call, body: Json, kind: str, chat_id: str) -> Json:
        return {"count": len(self._joined(kind, chat_id).members)}

    def _group_summary(self, call: Call, body: Json, chat_id: str) -> Json:
        return {"groupId": chat_id, "groupName": self._joined("group", chat_id).name}

    def _joined(self, kind: str, chat_id: str) -> Chat:
        chat = self._channel.chats.get(chat_id)
        if chat is None or chat.kind != kind or not chat.has_bot:
            raise _not_found()
        return chat

    def _profile(self, call: Call, body: Json, user_id: str) -> Json:
        person = self._channel.people.get(user_id)
        if person is None or person.friendship == "blocked":
            raise _not_found()
        if person.friendship == "non-friend" and person.wrote_at is None:
            raise _not_found()
        return {"userId": person.id, "displayName": person.name, "language": "ja"}

    def _bot_info(self, call: Call, body: Json) -> Json:
        channel = self._channel
        return {
            "userId": channel.bot_id,
            "basicId": channel.basic_id,
            "displayName": channel.bot_name,
            "chatMode": channel.chat_mode,
            "markAsReadMode": "auto" if channel.chat_mode == "bot" else "manual",
        }

    def _quota(self, call: Call, body: Json) -> Json:
        quota = self._channel.quota
        return {"type": "none"} if quota is None else {"type": "limited", "value": quota}

    def _consumption(self, call: Call, body: Json) -> Json:
        return {"totalUsage": self._channel.pushes_used}

    def _get_webhook(self, call: Call, body: Json) -> Json:
        if self._channel.webhook_url is None:
            raise _not_found()
        return {"endpoint": self._channel.webhook_url, "active": self._channel.webhook_active}

    def _set_webhook(self, call: Call, body: Json) -> Json:
        _refuse(problems_with(body, record(_ENDPOINT)))
        self._channel.webhook_url = body["endpoint"]
        return {}

    def _test_webhook(self, call: Call, body: Json) -> Json:
        _refuse(problems_with(body, record({}, _ENDPOINT)))
        if (url := body.get("endpoint", self._channel.webhook_url)) is None:
            raise _not_found()
        if not self._channel.resolves(url):
            raise ApiError(400, "Invalid webhook endpoint URL")
        now = datetime.fromtimestamp(self._channel.now() / 1000, UTC)
        return {"timestamp": now.isoformat(timespec="milliseconds"), **self._channel.try_webhook(url)}


def _not_found() -> ApiError:
    return ApiError(404, "Not found")


def _refuse(problems: Sequence[Problem]) -> None:
    if problems:
        details = [{"message": each.message, "property": each.path.lstrip(".")} for each in problems]
        raise ApiError(400, f"The request body has {len(problems)} error(s)", details=details)
