"""The page's files, and the two routes that it calls: one waits for the table to change, and one moves.

Waiting is a plain request that is answered late. A quick tunnel carries no server-sent events.
"""

import time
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
from webhook.pages.watching import Reading, Watch, Watcher
from webhook.store.changes import Changes
from webhook.store.codec import NewerFormatError

# Heroku's router allows 30 s. A page that has lost its signal learns so only after this.
WAIT_SECONDS = 12.0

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


class Pages:
    def __init__(self, bot: Bot, changes: Changes, workers: int) -> None:
        self._bot, self._workers = bot, workers
        self._watcher = Watcher(bot.chats, changes)
        self._paces, self._turns = Buckets(), limits.Turns()
        self._waiting, self._moving, self._glancing = (limits.Places() for _ in limits.AtOnce._fields)
        self._is_stopping = False
        metrics.PAGES_WAITING.set_function(lambda: self._waiting.taken)

    def blueprint(self) -> Blueprint:
        routes = Blueprint("pages", __name__, url_prefix=PAGES_PATH.rstrip("/"), static_folder="static")
        routes.add_url_rule("/", "page", lambda: routes.send_static_file("index.html"))
        routes.add_url_rule("/state", "state", self._state)
        routes.add_url_rule("/moves", "moves", self._moves, methods=["POST"])
        routes.register_error_handler(Exception, _refusal)
        routes.after_request(_sealed)
        return routes

    def stop(self) -> None:
        """Answer those that wait, which would hold up the server's stop."""
        self._is_stopping = True
        self._watcher.wake_all()

    def _state(self) -> Response:
        """The page, once it differs from the `version` that is on the screen."""
        shown, known = self._admit(limits.LOOKS), request.args.get("version", "")
        most = self._most_at_once()
        with ExitStack() as stack:
            may_wait = stack.enter_context(self._waiting.one_for(shown.seat, most.waiting))
            if not (may_wait or stack.enter_context(self._glancing.one_for(shown.seat, most.glancing))):
                abort(503)
            watch = stack.enter_context(self._watcher.watching(shown.chat))
            view = self._next_view(shown, watch, known, WAIT_SECONDS if may_wait else 0)
        page = None if view.version == known else msgspec.Raw(view.json)
        pause = 0 if may_wait else self._turns.seconds_until_next()
        return _json(version=view.version, page=page, at=self._bot.clock.now(), pause=round(pause * 1000))

    def _moves(self) -> Response:
        shown, move = self._admit(limits.MOVES), _read_move()
        with self._moving.one_for(shown.seat, self._most_at_once().moving) as has_room:
            if not has_room:
                abort(503)
            seat = Seat(self._bot, shown, self._bot.chats.peek(shown.chat))
            if abs(self._bot.clock.now() - move.at) > FRESH_FOR:
                abort(409)
            return _json(ruling=seat.move(move.id, move.text.strip(), move.card))

    def _admit(self, pace: Pace) -> Pass:
        shown = self._bot.links.read(request.headers.get("Authorization", "").removeprefix("Bearer "))
        if shown is None:
            abort(401)
        if not self._paces.take(f"{request.method} {shown.seat.hex()}", pace, time.monotonic_ns() // 10**6):
            abort(429)
        return shown

    def _most_at_once(self) -> limits.AtOnce:
        return limits.most_at_once(self._bot.address.without_waiting(), self._workers)

    def _next_view(self, shown: Pass, watch: Watch, known: str, seconds: float) -> View:
        """Or the same one, when the time is up or the game's own clock is due."""
        reading = watch.read(afresh=not known)
        # Only a request that has just come shows that its page is open.
        if (seat := self._seat(shown, reading)).seconds_until_due() <= 0:
            seat.run_clock()
            reading = watch.read(afresh=True)
        deadline = time.monotonic() + seconds
        while True:
            seat = self._seat(shown, reading)
            left = min(deadline - time.monotonic(), seat.seconds_until_due())
            if seat.view.version != known or left <= 0 or self._is_stopping:
                return seat.view
            reading.outdated.wait(min(left, watch.seconds_until_reread()))
            reading = watch.read()

    def _seat(self, shown: Pass, reading: Reading) -> Seat:
        seat = reading.seats.get(shown.seat)
        if seat is None or not seat.is_held():
            seat = reading.seats[shown.seat] = Seat(self._bot, shown, reading.snapshot)
        return seat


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
