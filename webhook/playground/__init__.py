"""A page on which one person plays a whole group, against the real bot and the stand-in for LINE."""

from flask import Flask

from webhook.playground.labels import Labels
from webhook.playground.routes import blueprint
from webhook.playground.sandbox import Sandbox
from webhook.playground.standin import StandIn

__all__ = ["attach"]


def attach(app: Flask, line: StandIn, callback_url: str) -> None:
    """Add the page at `/` to the bot's app, which must run on loopback in one threaded process.

    The bot must already be pointed at `line`. Nothing is sent to `callback_url` until the page opens.
    """
    app.register_blueprint(blueprint(Sandbox(line, callback_url, Labels(app.extensions.get("kotobako")))))
