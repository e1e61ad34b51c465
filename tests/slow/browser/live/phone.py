"""A player's page, found by roles, accessible names and the stable text."""

import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.support.steady import PATIENCE_SECONDS

SMALL_PHONE = {"width": 360, "height": 640}
KEYBOARD_UP = {"width": 360, "height": 300}
# Buttons that have just taken the place of others ignore a finger that was already on its way.
A_GLANCE_MS = 1000

expect = pytest.importorskip("playwright.sync_api", reason="needs the playwright package").expect
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


class PlayerPage:
    """`root` is a page or a frame."""

    def __init__(self, root):
        self.root = root
        self.status = root.get_by_role("status")
        self.box = root.get_by_role("textbox")
        self.cards = root.get_by_role("group", name="手札").get_by_role("button")
        self.words = root.get_by_role("list", name="最近の言葉").get_by_role("listitem")
        self.alert = root.get_by_role("alert")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def answer(self, name):
        """The button under an open question, where the page has another of the same name."""
        return self.root.locator(".question").get_by_role("button", name=name, exact=True)

    def card(self, card):
        return self.cards.filter(has_text=re.compile(f"^{re.escape(card)}(文字)?$"))

    def text(self, text):
        return self.root.get_by_text(text).filter(visible=True)

    def shows(self, *lines):
        """Waits until the status has each of these as a whole line."""
        wanted = "".join(rf"(?=[\s\S]*^{re.escape(line)}$)" for line in lines)
        expect(self.status).to_have_text(re.compile(wanted, re.MULTILINE))

    def line(self, label):
        return re.search(f"^{re.escape(label)}：(.*)$", self.status.text_content(), re.MULTILINE)[1]

    def glance(self):
        self.status.page.wait_for_timeout(A_GLANCE_MS)


class Phone(PlayerPage):
    """Each move returns its ruling, once that has arrived."""

    def __init__(self, browser):
        context = browser.new_context(viewport=SMALL_PHONE, is_mobile=True, has_touch=True, locale="ja-JP")
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page = context.new_page()
        super().__init__(self.page)
        self.requests, self.finished, self._errors = [], [], []
        context.on("request", lambda request: self.requests.append(request))
        context.on("requestfinished", lambda request: self.finished.append(request))
        self.page.on("pageerror", lambda error: self._errors.append(str(error)))
        self.page.on("console", self._note_violation)

    @contextmanager
    def at(self, link, reduced_motion):
        """Fails on leaving if a script threw, the page broke its own policy, or it asked another site."""
        self.requests, self.finished, self._errors = [], [], []
        self.page.set_viewport_size(SMALL_PHONE)
        self.page.emulate_media(color_scheme="light", reduced_motion=reduced_motion)
        try:
            self.page.goto(link)
            yield self
        finally:
            self.page.goto("about:blank")
            self.page.unroute_all()
            self.page.context.set_offline(False)
        assert self._errors == []
        assert {urlsplit(request.url).netloc for request in self.requests} == {urlsplit(link).netloc}

    def _note_violation(self, line):
        if re.search("Content Security Policy|Trusted", line.text):
            self._errors.append(line.text)

    @property
    def moves(self):
        return [request.post_data_json for request in self.requests if request.method == "POST"]

    def send(self, text):
        self.box.fill(text)
        return self.enter()

    def enter(self):
        return self.ruling_on(lambda: self.box.press("Enter"))

    def tap(self, name):
        return self.ruling_on(self.button(name).tap)

    def ruling_on(self, act):
        with self.page.expect_response(lambda response: response.request.method == "POST") as answer:
            act()
        assert answer.value.ok
        return answer.value.json()["ruling"]

    def lose_the_next_answer(self):
        """The move reaches the server, and the connection drops before the answer is back."""

        def drop(route):
            assert route.fetch().ok
            route.abort("connectionreset")

        self.page.route("**/moves", drop, times=1)
