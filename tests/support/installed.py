"""Plays on a `kotobako` that may be installed anywhere: `python -m tests.support.installed VENV/bin`."""

import re
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from tests.support.line import StandIn
from tests.support.redis_servers import eventually
from tests.support.server import ROOT, WAIT_SECONDS, procfile_command, running_server


def credentials(line):
    return {
        "line_api_url": line.url,
        "line_channel_secret": line.secret,
        "line_channel_access_token": line.token,
    }


def get(server, path):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=WAIT_SECONDS)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read()


def latest(chat, label):
    """What follows `label：` in the bot's last message that has such a line."""
    found = [each for shown in chat.from_bot for each in re.findall(f"(?m)^{label}：(.+)$", shown.text)]
    return found[-1] if found else None


class Evening:
    """Three friends in a group, who pause between messages."""

    def __init__(self, line):
        self.line = line
        self.people = {name: line.person(name) for name in ("あおい", "はると", "みお")}
        self.group = line.group(self.people.values())

    def say(self, server, name, text):
        self.line.skip(6)
        self.deliver(self.line.text(self.group, self.people[name], text), server.callback_url)

    def deliver(self, event, url):
        assert self.line.deliver(event, url) == 200

    def start(self, server, game):
        for name, text in [("あおい", game), ("はると", "参加"), ("みお", "参加"), ("あおい", "開始")]:
            self.say(server, name, text)


class HurriedEvening(Evening):
    """With a bot that keeps its real deadlines: on a slow machine its 200 may come before its reply."""

    def deliver(self, event, url):
        # A slow Redis gets a 503, which asks for the event again.
        status = eventually(lambda: (status := self.line.deliver(event, url)) != 503 and status)
        assert status == 200

    def play_bob_jiten(self, server):
        """Two players guess each other's topics, so whoever calls the first topic's foul wins by it."""
        self.start(server, "ボブジテン")
        explainer = eventually(lambda: latest(self.group, "出題"))
        guessers = []
        while not latest(self.group, "優勝"):
            guesser = "あおい" if explainer == "みお" else "みお"
            chat = self.people[explainer].chat
            topic = eventually(lambda chat=chat: latest(chat, "お題"))
            chat.log.clear()
            self.say(server, explainer, "大人、大好物" if guessers else "苦い珈琲")
            self.say(server, guesser, topic if guessers else "カタカナ")
            guessers.append(explainer := guesser)
            eventually(lambda: latest(self.group, "優勝") or latest(self.group, "出題") == guessers[-1])
        assert latest(self.group, "優勝") == guessers[0]


def check_install(scripts):
    # The checkout must not stand in for anything that the install lacks.
    env = {"PYTHONPATH": ""}
    program, *arguments = procfile_command()
    command = [scripts / program, *arguments]
    with StandIn() as line:
        with running_server(command=command, env=env, race_window_ms=0, **credentials(line)) as server:
            evening = HurriedEvening(line)
            evening.play_bob_jiten(server)
            evening.start(server, "ワードバスケット")
            eventually(lambda: latest(evening.group, "場"))
            assert line.rejected == []
            server.stop()
            assert "Traceback" not in server.log, server.log
        with running_server(command=command[:1], env=env, line_api_url=line.url) as server:
            status, page = get(server, "/")
            assert (status, page) == (200, (ROOT / "webhook/playground/static/index.html").read_bytes())
            script = (ROOT / "webhook/pages/static/page.js").read_bytes()
            assert get(server, "/live/static/page.js") == (200, script)
            picture = (ROOT / "webhook/line/rich_menu.png").read_bytes()
            assert get(server, "/playground/rich-menu.png") == (200, picture)


if __name__ == "__main__":
    check_install(Path(sys.argv[1]))
