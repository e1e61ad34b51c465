"""The real server, with more pages waiting than it has turns for webhooks."""

import json
import select
from contextlib import ExitStack, closing
from http.client import HTTPConnection

from tests.conversations.pages import links_in
from tests.slow.browser.live.deployment import Table
from tests.support.server import WAIT_SECONDS
from webhook.hosting.worker import REQUESTS_AT_ONCE
from webhook.pages.limits import PER_LINK

NAMES = [f"{number}ばん" for number in range(8)]


def ask(stack, server, token, version=""):
    connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=WAIT_SECONDS)))
    connection.request("GET", f"/live/state?version={version}", headers={"Authorization": f"Bearer {token}"})
    return connection


def test_a_webhook_passes_waiting_pages_and_wakes_only_its_own(deployment):
    server, tokens = deployment.servers[0], []
    while len(tokens) * PER_LINK <= REQUESTS_AT_ONCE:
        table = Table(deployment)
        table.start("/ライブ", NAMES)
        for name in NAMES:
            table.say(name, "手札", private=True)
            tokens += [link.partition("#")[2] for link in links_in(*table.shown)]
    with ExitStack() as stack:
        versions = [json.load(ask(stack, server, token).getresponse())["version"] for token in tokens]
        pages = [
            ask(stack, server, *each) for each in zip(tokens, versions, strict=True) for _ in range(PER_LINK)
        ]
        others, own = pages[: -len(NAMES) * PER_LINK], pages[-len(NAMES) * PER_LINK :]
        assert "がリセット" in table.say(NAMES[0], "/リセット")
        assert all("がリセット" in json.load(page.getresponse())["page"]["news"] for page in own)
        answered = select.poll()
        for page in others:
            answered.register(page.sock, select.POLLIN)
        assert answered.poll(0) == []
