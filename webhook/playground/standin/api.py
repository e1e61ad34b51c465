"""The Messaging API's endpoints that the bot calls. Each takes the world, the request and its path's IDs."""

import json
import re
from typing import Any, TypeVar

import msgspec
from werkzeug.routing import Rule

from webhook.playground.standin.flex import Strict, Words
from webhook.playground.standin.messages import displayed_text, message_problems
from webhook.playground.standin.server import Answer, Request
from webhook.playground.standin.world import AcceptedPush, Chat, Json, Shown, World

QUOTA_SPENT = "You have reached your monthly limit."
RATE_LIMITED = "The API rate limit has been exceeded. Try again later."
RETRY_KEY_LIFE_MS = 24 * 60 * 60_000

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_Body = TypeVar("_Body")


class ApiError(Exception):
    def __init__(self, status: int, message: str, **more: Any) -> None:
        self.answer = Answer(status, {"message": message, **more})


class _Sending(Strict, kw_only=True):
    messages: Any
    """Checked against their chat, and shown just as they came."""
    notification_disabled: bool = False


class _Reply(_Sending):
    reply_token: Words


class _Push(_Sending):
    to: Words


def reply(world: World, request: Request) -> Json:
    body = read(request, _Reply)
    token = world.reply_tokens.get(body.reply_token)
    refuse(*message_problems(body.messages, token.chat if token else None))
    with world.lock:
        token = world.reply_tokens.pop(body.reply_token, None)
        if token is None or token.expires < world.now() or not token.chat.has_bot:
            raise ApiError(400, "Invalid reply token")
        return _send(world, token.chat, body, answers=token.event_id)


def push(world: World, request: Request) -> Json:
    body = read(request, _Push)
    chat = world.chats.get(body.to)
    if request.retry_key is not None and not _UUID.fullmatch(request.retry_key):
        raise ApiError(400, "The value for the 'X-Line-Retry-Key' parameter is invalid")
    refuse(*message_problems(body.messages, chat))
    with world.lock:
        earlier = world.retry_keys.get(request.retry_key or "")
        if earlier and earlier.expires >= world.now():
            error = ApiError(409, "The retry key is already accepted", **earlier.response)
            error.answer.headers["x-line-accepted-request-id"] = earlier.request_id
            raise error
        if chat is None or not chat.has_bot:
            raise ApiError(400, "Failed to send messages")
        arrives = chat.kind != "user" or chat.members[0].receives_pushes(world.now())
        cost = len(chat.members) if arrives else 0
        if world.quota is not None and world.pushes_used + max(cost, 1) > world.quota:
            raise ApiError(429, QUOTA_SPENT)
        world.pushes_used += cost
        response = _send(world, chat, body, arrives=arrives)
        if request.retry_key is not None:
            expires = world.now() + RETRY_KEY_LIFE_MS
            world.retry_keys[request.retry_key] = AcceptedPush(request.id, response, expires)
        return response


def member_profile(world: World, request: Request, kind: str, chat_id: str, user_id: str) -> Json:
    if (person := _joined(world, kind, chat_id).member(user_id)) is None:
        raise not_found()
    return {"userId": person.id, "displayName": person.name}


def group_summary(world: World, request: Request, chat_id: str) -> Json:
    return {"groupId": chat_id, "groupName": _joined(world, "group", chat_id).name}


def profile(world: World, request: Request, user_id: str) -> Json:
    person = world.people.get(user_id)
    if person is None or person.friendship == "blocked":
        raise not_found()
    if person.friendship == "non-friend" and person.wrote_at is None:
        raise not_found()
    return {"userId": person.id, "displayName": person.name, "language": "ja"}


def bot_info(world: World, request: Request) -> Json:
    return {
        "userId": world.bot_id,
        "basicId": world.basic_id,
        "displayName": world.bot_name,
        "chatMode": "bot",
        "markAsReadMode": "auto",
    }


def unknown(world: World, request: Request) -> Json:
    raise not_found()


RULES = [
    Rule("/message/reply", methods=["POST"], endpoint=reply),
    Rule("/message/push", methods=["POST"], endpoint=push),
    Rule("/<any(group, room):kind>/<chat_id>/member/<user_id>", methods=["GET"], endpoint=member_profile),
    Rule("/group/<chat_id>/summary", methods=["GET"], endpoint=group_summary),
    Rule("/profile/<user_id>", methods=["GET"], endpoint=profile),
    Rule("/info", methods=["GET"], endpoint=bot_info),
]


def read(request: Request, shape: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(request.raw or b"{}", type=shape)
    except msgspec.ValidationError as error:
        raise ApiError(400, "The request body has 1 error(s)", details=[{"message": str(error)}]) from None
    except (ValueError, RecursionError):
        raise ApiError(400, "The request body could not be parsed as JSON") from None


def refuse(*problems: str) -> None:
    if problems:
        split = (problem.partition(": ") for problem in problems)
        details = [{"message": reason, "property": path} for path, _, reason in split]
        raise ApiError(400, f"The request body has {len(problems)} error(s)", details=details)


def not_found() -> ApiError:
    return ApiError(404, "Not found")


def _joined(world: World, kind: str, chat_id: str) -> Chat:
    chat = world.chats.get(chat_id)
    if chat is None or chat.kind != kind or not chat.has_bot:
        raise not_found()
    return chat


def _send(world: World, chat: Chat, body: _Sending, answers: str | None = None, arrives: bool = True) -> Json:
    sent = []
    for message in body.messages:
        shown = Shown(
            id=world.new_message_id(),
            sender=None,
            text=displayed_text(message, chat),
            encoded=json.dumps(message),
            timestamp=world.now(),
            via="push" if isinstance(body, _Push) else "reply",
            notification_disabled=body.notification_disabled,
            answers=answers,
            quotes=chat.quoted_by(message["quoteToken"]) if "quoteToken" in message else None,
        )
        if arrives:
            chat.log.append(shown)
        sent.append({"id": shown.id, "quoteToken": chat.quote_token(shown.id)})
    return {"sentMessages": sent}
