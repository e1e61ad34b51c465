"""What the bot is measured against: Flask doing nothing, and an echo bot written as the SDK teaches."""

import os
from typing import Any

from flask import Flask, request


def bare() -> Flask:
    app = Flask(__name__)

    @app.post("/callback")
    def callback() -> str:
        request.get_data()
        return "OK"

    return app


def echo() -> Flask:
    # Imported here, so that the bare app's garbage collector has less to walk.
    from linebot.v3 import WebhookHandler, messaging, webhooks

    configuration = messaging.Configuration(
        host=os.environ["LINE_API_URL"], access_token=os.environ["LINE_CHANNEL_ACCESS_TOKEN"]
    )
    configuration.connection_pool_maxsize = 64
    line = messaging.MessagingApi(messaging.ApiClient(configuration))
    handler = WebhookHandler(os.environ["LINE_CHANNEL_SECRET"])
    app = Flask(__name__)

    def repeat(event: Any) -> None:
        messages = [messaging.TextMessage(text=event.message.text)]
        line.reply_message(messaging.ReplyMessageRequest(reply_token=event.reply_token, messages=messages))

    handler.add(webhooks.MessageEvent, message=webhooks.TextMessageContent)(repeat)

    @app.post("/callback")
    def callback() -> str:
        handler.handle(request.get_data(as_text=True), request.headers["X-Line-Signature"])
        return "OK"

    return app
