"""The Flask app that the Procfile serves."""

import hmac
import time

from flask import Flask, Response, request
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from werkzeug.exceptions import RequestEntityTooLarge

from core.games import load_games
from core.japanese.warm import warm_up
from webhook import logs, metrics
from webhook.bot import batch
from webhook.bot.bot import Bot
from webhook.line.client import LineClient
from webhook.line.events import NotAWebhookError, is_signed, read_events
from webhook.packs import load_packs
from webhook.pages.limits import REDIS_CONNECTIONS
from webhook.pages.routes import Pages
from webhook.settings import MEMORY_URL, Settings
from webhook.store.changes import Changes
from webhook.store.connection import UNAVAILABLE, connect
from webhook.store.health import diagnose, trouble_with

MAX_BODY_BYTES = 1024 * 1024


def create_app(settings: Settings) -> Flask:
    """Loads everything now, so that the first webhook is as quick as any other."""
    settings.require_credentials()
    logs.configure()
    warm_up()
    redis = connect(settings)
    line = LineClient(settings)
    bot = Bot(settings, line, line.clock, redis, load_games(load_packs(settings.topic_packs)))
    app = Flask(__name__, static_folder=None)
    app.extensions["kotobako"] = bot
    # One byte more, since a chunked body is cut at the limit and not refused.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1

    # With connections of their own, so that no webhook waits for one behind a page.
    pages_redis = redis if settings.redis_url == MEMORY_URL else connect(settings, REDIS_CONNECTIONS)
    pages = Pages(bot.through(pages_redis), Changes(pages_redis), settings.workers)
    app.register_blueprint(pages.blueprint())
    app.extensions["kotobako.stop"] = pages.stop

    @app.post("/callback")
    def callback() -> tuple[str, int]:
        arrived = time.monotonic()
        try:
            body = request.get_data()
        except RequestEntityTooLarge:
            body = None
        if body is None or len(body) > MAX_BODY_BYTES:
            return _refuse(413, "The body is over 1 MB")
        if not is_signed(body, request.headers.get("X-Line-Signature", ""), settings.line_channel_secret):
            return _refuse(400, "X-Line-Signature is missing or does not match LINE_CHANNEL_SECRET")
        try:
            batch.handle(bot, read_events(body), arrived)
        except NotAWebhookError:
            return _refuse(400, "The body is not a LINE webhook")
        except batch.TRY_AGAIN_LATER as error:
            cause = diagnose(error).name.lower() if isinstance(error, UNAVAILABLE) else "busy"
            return _refuse(503, "Redis is unavailable", cause=cause, error=type(error).__name__)
        metrics.WEBHOOK_SECONDS.observe(time.monotonic() - arrived)
        return "OK", 200

    @app.get("/healthz")
    def healthz() -> tuple[str, int]:
        if trouble := trouble_with(redis):
            logs.warning("unhealthy", cause=trouble.name.lower())
            return "Redis is unavailable", 503
        return "OK", 200

    if settings.metrics_token:

        @app.get("/metrics")
        def prometheus() -> Response:
            given = request.headers.get("Authorization", "").encode()
            if not hmac.compare_digest(given, f"Bearer {settings.metrics_token}".encode()):
                return Response("Send METRICS_TOKEN as a bearer token", 401, {"WWW-Authenticate": "Bearer"})
            return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)

    return app


def _refuse(status: int, reason: str, **fields: str) -> tuple[str, int]:
    metrics.WEBHOOKS_REFUSED.labels(status).inc()
    logs.warning("webhook_refused", status=status, reason=reason, **fields)
    return reason, status
