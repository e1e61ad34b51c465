"""The page's files, and the two routes that it calls: one waits for the table to change, and one moves.

Waiting is a plain request that is answered late. A quick tunnel carries no server-sent events.
"""

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, request
from msgspec import Meta
from werkzeug.exceptions import HTTPException

from core.moves import FRESH_FOR
from webhook import logs, metrics
from webhook.bot.batch import TRY_AGAIN_LATER
from webhook.bot.bot import Bot
from webhook.bot.flood import Buckets, Pace
from webhook.links import PAGES_PATH, Pass
from webhook.pages import limits
from webhook.pages.seats import Seat, SeatGoneError, View
from webhook.pages.watching import Watch, Watcher
from webhook.store.changes import Changes
from webhook.store.codec import NewerFormatError

# In the WSGI environment: whether the server wants its requests finished.
IS_STOPPING = "kotobako.is_stopping"
# Heroku's router allows 30 s. A page that has lost its signal learns so only after this.
WAIT_SECONDS = 12.0
CHECK_EVERY_SECONDS = 0.5
# For a page that there is no room to keep waiting.
ASK_AGAIN_MS = 700

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'self'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_REFUSALS = {
    400: "送られた内容を読めなかったよ。ページを開き直してね",
    401: "このリンクは使えないよ",
    409: "届くのが遅すぎたので、出さなかったよ",
    410: "このリンクは、もう使えないよ",
    413: f"長すぎるよ。{limits.MAX_TEXT_LENGTH}文字までにしてね",
    429: "速すぎるよ。少し待ってから送ってね",
    503: "いま混み合っているよ",
}


class _Move(msgspec.Struct, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"\A[\w-]{8,64}\Z")]
    # The `at` of the page's latest answer. A move's ID is not remembered for ever, so an old one is refused.
    at: int
    text: str
    card: Annotated[str, Meta(max_length=2)] = ""


class _Pages:
    def __init__(self, bot: Bot, changes: Changes, workers: int) -> None:
        self._bot, self._workers = bot, workers
        self._watcher = Watcher(bot.chats, changes)
        self._paces = Buckets()
        self._waiting, self._moving, self._glancing = (limits.Places() for _ in limits.AtOnce._fields)
        metrics.PAGES_WAITING.set_function(lambda: self._waiting.taken)

    def state(self) -> Response:
        """The page, once it differs from the `version` that is on the screen."""
        shown, known = self._admit(limits.LOOKS), request.args.get("version", "")
        most = self._most_at_once()
        with ExitStack() as stack:
            may_wait = stack.enter_context(self._waiting.one_for(shown.seat, most.waiting))
            if not (may_wait or stack.enter_context(self._glancing.one_for(shown.seat, most.glancing))):
                abort(503)
            view = self._next_view(
                shown, stack.enter_context(self._watcher.watching(shown.chat)), known, may_wait
            )
        page = None if view.version == known else msgspec.Raw(view.json)
        pause = 0 if may_wait else ASK_AGAIN_MS
        return _json(version=view.version, page=page, at=self._bot.clock.now(), pause=pause)

    def moves(self) -> Response:
        shown, move = self._admit(limits.MOVES), _read_move()
        with self._moving.one_for(shown.seat, self._most_at_once().moving) as has_room:
            if not has_room:
                abort(503)
            seat = Seat(self._bot, shown, self._bot.chats.peek(shown.chat))
            if abs(self._bot.clock.now() - move.at) > FRESH_FOR:
                abort(409)
            return _json(ruling=seat.move(seat.event(move.id, move.text.strip(), move.card)))

    def _admit(self, pace: Pace) -> Pass:
        shown = self._bot.links.read(request.headers.get("Authorization", "").removeprefix("Bearer "))
        if shown is None:
            abort(401)
        if not self._paces.take(
            f"{request.method} {shown.seat.hex()}", pace, time.monotonic_ns() // 1_000_000
        ):
            abort(429)
        return shown

    def _most_at_once(self) -> limits.AtOnce:
        return limits.most_at_once(self._bot.address.without_waiting(), self._workers)

    def _next_view(self, shown: Pass, watch: Watch, known: str, may_wait: bool) -> View:
        """Or the same one, when the time is up or the game's own clock is due."""
        is_stopping: Callable[[], bool] = request.environ.get(IS_STOPPING, bool)
        # Only a request that has just come shows that its page is open.
        if (arrived := Seat(self._bot, shown, watch.read()[0])).seconds_until_due() <= 0:
            arrived.run_clock()
            watch.wake()
        deadline, seat = time.monotonic() + (WAIT_SECONDS if may_wait else 0), None
        while True:
            snapshot, changed = watch.read()
            if seat is None or seat.snapshot.revision != snapshot.revision:
                seat = Seat(self._bot, shown, snapshot)
                view = seat.view()
            left = min(deadline - time.monotonic(), seat.seconds_until_due())
            if view.version != known or left <= 0 or is_stopping():
                return view
            changed.wait(min(left, CHECK_EVERY_SECONDS))


def blueprint(bot: Bot, changes: Changes, workers: int) -> Blueprint:
    routes = Blueprint("pages", __name__, url_prefix=PAGES_PATH.rstrip("/"), static_folder="static")
    pages = _Pages(bot, changes, workers)
    routes.add_url_rule("/", "page", lambda: routes.send_static_file("index.html"))
    routes.add_url_rule("/state", "state", pages.state)
    routes.add_url_rule("/moves", "moves", pages.moves, methods=["POST"])
    routes.register_error_handler(Exception, _refusal)
    routes.after_request(_sealed)
    return routes


def _read_move() -> _Move:
    request.max_content_length = limits.MAX_BODY_BYTES
    try:
        move = msgspec.json.decode(request.get_data(), type=_Move)
    except (ValueError, RecursionError):
        abort(400)
    if len(move.text) > limits.MAX_TEXT_LENGTH:
        abort(413)
    return move


def _json(status: int = 200, **fields: object) -> Response:
    return Response(msgspec.json.encode(fields), status, {"Cache-Control": "no-store"}, "application/json")


def _refusal(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status = error.code or 500
    elif isinstance(error, SeatGoneError):
        status = 410
    elif isinstance(error, (*TRY_AGAIN_LATER, NewerFormatError)):
        status = 503
    else:
        status = 500
        logs.error("page_request_failed", error)
    return _json(status, ruling=_REFUSALS.get(status, "ごめんね、うまくいかなかったよ"))


def _sealed(response: Response) -> Response:
    metrics.PAGE_REQUESTS.labels(str(request.endpoint).rpartition(".")[2], response.status_code).inc()
    response.headers.update(_HEADERS)
    return response
