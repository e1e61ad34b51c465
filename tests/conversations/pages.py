"""A player's page, as its script would use it, but never waiting for a change."""

import re
import secrets
import time

from tests.conversations.harness import Group, everything_in

ADDRESS = "https://bot.example"


def links_in(*shown):
    return re.findall(r'"uri": "([^"]+/live/#[^"]+)"', everything_in(*shown))


class Page:
    def __init__(self, group, link):
        self.group, self.link, self.token = group, link, link.partition("#")[2]
        # Everything that the server has told it.
        self.received = []

    def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        response = self.group.stage.client.open(f"/live/{path}", method=method, headers=headers, **options)
        self.received.append(response.text)
        return response

    @property
    def status(self):
        return self.request("GET", "state").status_code

    @property
    def view(self):
        response = self.request("GET", "state")
        assert response.status_code == 200
        return response.json["page"]

    @property
    def text(self):
        return "\n".join(self.view["lines"])

    def post(self, text, **fields):
        move = {"id": secrets.token_hex(8), "at": self.group.stage.bot.clock.now(), "text": text}
        return self.request("POST", "moves", json=move | fields)

    def send(self, text, *, gap=2, **fields):
        """Its ruling."""
        self.group.wait(gap)
        response = self.post(text, **fields)
        assert response.status_code == 200
        return response.json["ruling"]

    @property
    def buttons(self):
        """What each sends, by its label. One that answers a question comes before the others."""
        view = self.view
        answers = [button for question in view["questions"] for button in question["answers"]]
        buttons = [*view["buttons"], *filter(None, [view["objection"]]), *answers[::-1]]
        return {button["label"] or button["command"]: f"/{button['command']}" for button in buttons}

    def tap(self, label, **fields):
        return self.send(self.buttons[label], **fields)


class LiveGroup(Group):
    """A page's move is timed by the host's clock, so here that keeps up with LINE's."""

    def __init__(self, stage, monkeypatch, **options):
        super().__init__(stage, **options)
        self._monkeypatch = monkeypatch

    def wait(self, seconds):
        later = time.time_ns() + int(seconds * 1000) * 10**6
        self._monkeypatch.setattr(time, "time_ns", lambda: later)
        self._monkeypatch.setattr(time, "time", lambda: later / 10**9)

    def typed(self, name, text, *, gap=2, **details):
        self.wait(gap)
        return super().typed(name, text, gap=0, **details)

    def page_of(self, name):
        self.say(name, "手札", private=True)
        (link,) = links_in(*self.shown)
        return Page(self, link)

    def deal_live(self, field, hands, game="/ライブ"):
        """Each player's page."""
        self.deal(field, hands, game)
        return [self.page_of(name) for name in hands]
