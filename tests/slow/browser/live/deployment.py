"""Two server processes on one Redis, and the groups that play ライブ through them."""

import re
import sys
from contextlib import contextmanager

from msgspec.structs import replace

from core.games import load_games
from tests.conversations.harness import Group, Stage, everything_in
from tests.slow.browser.live import patient_pages
from tests.support.line import StandIn
from tests.support.server import ROOT, WAIT_SECONDS, free_port, running_server
from webhook.settings import Settings
from webhook.store.chats import Chats
from webhook.store.connection import connect
from webhook.store.layout import Change


class Deployment:
    """The first server is the public one: links name it, and webhooks go to it."""

    def __init__(self, stack, redis_url):
        self._stack, self._redis_url = stack, redis_url
        self.line = stack.enter_context(StandIn(quota=None))
        self.chats = Chats(stack.enter_context(connect(Settings(redis_url=redis_url))), load_games())
        port = free_port()
        self.public_url = f"http://127.0.0.1:{port}"
        self.servers = [self._start(port), self._start(free_port())]
        for server in self.servers:
            server.wait_until_up()

    def _start(self, port):
        server = running_server(
            command=[sys.executable, "-m", patient_pages.__name__, "serve"],
            env={"PYTHONPATH": str(ROOT), "REAL_DEADLINES": ""},
            wait=False,
            port=port,
            public_url=self.public_url,
            redis_url=self._redis_url,
            line_api_url=self.line.url,
            line_channel_secret=self.line.secret,
            line_channel_access_token=self.line.token,
        )
        return self._stack.enter_context(server)

    def post(self, events):
        return self.line.deliver(events, self.servers[0].callback_url)

    @contextmanager
    def second_server_stopped(self):
        """It has no deadline to stop by, so it exits only if it lets go of its open pages."""
        server = self.servers[1]
        server.process.terminate()
        try:
            assert server.process.wait(WAIT_SECONDS) == 0, server.log
            yield
        finally:
            server.stop()
            self.servers[1] = self._start(server.port)
            self.servers[1].wait_until_up()


class Table(Group):
    """A group of its own, so that tests can share the servers."""

    def __init__(self, deployment):
        super().__init__(Stage(deployment.line, deployment.post), names=())
        self.deployment = deployment

    def gather(self, names, game="/ライブ"):
        for name in names:
            self.say(name, game if name == names[0] else "参加")

    def deal(self, field, hands):
        self.gather(list(hands))
        self.say(next(iter(hands)), "開始")
        self.redeal(field, hands)

    def redeal(self, field, hands):
        self.rig_cards(field, {self[name].id: cards for name, cards in hands.items()})

    def link(self, name):
        self.say(name, "手札", private=True)
        return re.search(f'"({re.escape(self.deployment.public_url)}/[^"]+)"', everything_in(*self.shown))[1]

    def let_pass(self, seconds):
        """A table learns LINE's time from its next message."""
        self.line.skip(seconds)
        self.say(next(iter(self.people)), "状況")

    @property
    def state(self):
        return self.deployment.chats.peek(self.key).chat

    def rig(self, **changes):
        chats = self.deployment.chats
        before = chats.peek(self.key)
        table = replace(before.chat.table, game=replace(before.chat.table.game, **changes))
        change = Change(before.chat.with_table(table))
        assert chats.write(self.key, f"rig {before.revision}", before, change) is not None
