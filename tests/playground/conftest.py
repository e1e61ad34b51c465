import json
import logging
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest
from flask import Flask, request
from werkzeug.serving import make_server

from webhook.hosting.menu_setup import install_menu
from webhook.line.admin import Channel
from webhook.playground import attach
from webhook.playground.standin import StandIn
from webhook.settings import Settings


class Puppet:
    """The playground in front of a bot that says what the test tells it to, for testing the page alone."""

    def __init__(self, line):
        self.line = line
        self.events = []
        self.status = 200
        self.app = Flask(__name__)
        self.app.add_url_rule("/callback", view_func=self._callback, methods=["POST"])
        self.server = make_server("127.0.0.1", 0, self.app, threaded=True)
        self.url = f"http://127.0.0.1:{self.server.port}"
        attach(self.app, line, f"{self.url}/callback")
        self.people = {person.name: person for person in line.people.values()}
        self.group = next(chat for chat in line.chats.values() if chat.kind == "group")

    @property
    def heard(self):
        return [event["message"].get("text") for event in self.events if event["type"] == "message"]

    def push(self, chat, *messages):
        headers = {"Authorization": f"Bearer {self.line.token}", "Content-Type": "application/json"}
        with closing(HTTPConnection(self.line.url.removeprefix("http://"))) as connection:
            connection.request(
                "POST", "/v2/bot/message/push", json.dumps({"to": chat.id, "messages": messages}), headers
            )
            response = connection.getresponse()
            assert response.status == 200, response.read()

    def install_menu(self):
        settings = Settings(line_api_url=self.line.url, line_channel_access_token=self.line.token)
        with Channel(settings) as channel:
            install_menu(channel, settings)

    def _callback(self):
        assert request.headers["x-line-signature"] == self.line.sign(request.get_data())
        self.events += request.json["events"]
        return "", self.status


@pytest.fixture
def puppet(caplog):
    caplog.set_level(logging.WARNING, "werkzeug")
    with StandIn() as line:
        puppet = Puppet(line)
        thread = threading.Thread(target=puppet.server.serve_forever, args=(0.01,))
        thread.start()
        yield puppet
        puppet.server.shutdown()
        thread.join()
