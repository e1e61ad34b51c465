"""The playground's page in Chromium, worked as a person would work it."""

import re
import shutil
from contextlib import contextmanager

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 860}


def chromium_path():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    # Every name but loopback's fails to resolve, so the browser can reach nothing else.
    offline = ["--disable-background-networking", "--no-proxy-server"]
    offline.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=offline)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def open_page(browser, url, viewport=DESKTOP, **options):
    """Fails on leaving if a script threw, the page broke its own policy, or it asked another site."""
    options = {"viewport": viewport, "locale": "ja-JP", "timezone_id": "Asia/Tokyo"} | options
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        faults = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto(url)
        screen = Screen(page)
        screen.settle()
        yield screen
        assert faults == []


class Screen:
    """`place` is "group" or "direct". Each action returns once the bot's answer is drawn."""

    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]")

    def show(self, tab):
        if not self.page.locator(f"#{tab}").is_visible():
            self.page.click(f".tabs [data-tab={tab}]")

    def chip(self, name):
        return self.page.locator("#players").get_by_title(name, exact=True).last

    def be(self, name):
        if self.chip(name).get_attribute("aria-pressed") != "true":
            self.chip(name).click()

    def add(self, name):
        self.page.click("#add")
        self.page.fill("#add-dialog input", name)
        self.page.keyboard.press("Enter")
        self.settle()

    def composer(self, place="group"):
        return self.page.locator(f"#{place} textarea")

    def say(self, name, text, place="group"):
        self.be(name)
        self.show(place)
        self.composer(place).fill(text)
        self.send(place)

    def send(self, place="group"):
        self.composer(place).press("Enter")
        self.settle()

    def tap(self, name, action, place="group"):
        """Tap the newest Flex button whose text or link starts with `action`."""
        self.be(name)
        self.show(place)
        self.page.locator(f'#{place} [data-action^="{action}"]').last.click()
        self.settle()

    def pick(self, name, label):
        """Tap an area of the rich menu, opening it first if need be."""
        self.be(name)
        self.show("direct")
        if self.page.locator(".menu-areas").is_hidden():
            self.page.click(".menu-bar")
        self.page.locator(".menu-areas").get_by_role("button", name=label, exact=True).click()
        self.settle()

    def use_tool(self, message, label):
        message.locator("time").click()
        message.get_by_role("button", name=label, exact=True).click()
        self.settle()

    def control(self, selector):
        self.show("guide")
        self.page.click(selector)
        self.settle()

    def skip(self, seconds):
        self.control(f'[data-skip="{seconds}"]')

    def messages(self, place="group"):
        return self.page.locator(f"#{place} .message")

    def from_bot(self, place="group"):
        """The text or altText of each of the bot's messages."""
        return self.page.locator(f"#{place} .bot").evaluate_all("rows => rows.map(row => row.ariaLabel)")

    def latest(self, label, place="group"):
        """The newest value of a stable line such as `場：き`, or None."""
        values = re.findall(f"^{re.escape(label)}：(.*)$", "\n".join(self.from_bot(place)), re.MULTILINE)
        return values[-1] if values else None
