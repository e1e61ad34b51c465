"""The page, its files, the rich menu's image, and the two JSON routes that it calls."""

import msgspec
from flask import Blueprint, Response, abort, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from webhook.playground import guard
from webhook.playground.actions import Action
from webhook.playground.sandbox import RefusedError, Sandbox
from webhook.playground.standin import Json

_ACTIONS: msgspec.json.Decoder[Action] = msgspec.json.Decoder(Action)


def blueprint(sandbox: Sandbox) -> Blueprint:
    routes = Blueprint("playground", __name__, static_folder="static", static_url_path="/playground/static")
    routes.before_request(guard.admit)
    routes.after_request(guard.seal)

    @routes.get("/")
    def page() -> Response:
        return routes.send_static_file("index.html")

    @routes.get("/playground/state")
    def state() -> Json:
        return sandbox.state(request.args.get("cursor", 0, type=int))

    @routes.get("/playground/rich-menu.png")
    def menu_image() -> Response:
        return Response(sandbox.menu_image() or abort(404, "メニューはありません。"), mimetype="image/png")

    @routes.post("/playground/actions")
    def act() -> Json:
        try:
            action = _ACTIONS.decode(request.get_data())
        except RequestEntityTooLarge:
            abort(413, f"大きすぎて送れません（{guard.MAX_BODY_BYTES // 1000} KB まで）。")
        except (ValueError, RecursionError) as error:
            abort(400, f"操作を読み取れません（{error}）。")
        try:
            sandbox.perform(action)
        except RefusedError as refusal:
            abort(422, str(refusal))
        except OSError as error:
            abort(502, f"ボットが応答しませんでした（{error}）。ターミナルのログを見てください。")
        return {}

    @routes.errorhandler(HTTPException)
    def explain(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")

    return routes
