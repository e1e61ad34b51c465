"""Two `kotobako serve` processes, their Redis or Redis Cluster, and the stand-in, all on loopback."""

import json
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import psutil

from tests.slow.faults import phrases
from tests.support.line import StandIn
from tests.support.redis_servers import RedisServer, eventually, redis_cluster
from tests.support.server import ROOT, WAIT_SECONDS, is_gone, running_server
from webhook.chat import key_of
from webhook.settings import Settings
from webhook.store.connection import UNAVAILABLE, connect

LINE_WAITS_SECONDS = 2.0
# It only appears in links. Pages are sent to either server, as a load balancer would send them.
PUBLIC_URL = "https://kotobako.invalid"
ERASED_PARTS = ("notebook", "today", "today:1", "morning", "table:1")
# A person's.
LIST_OF_CHATS = tuple(f"chats:{slot}" for slot in range(1, 21))


@dataclass
class Deployment:
    line: StandIn
    servers: list
    nodes: list
    redis: object
    is_cluster: bool
    line_waits: float
    down: set = field(default_factory=set)

    def serving(self):
        """The servers that a load balancer would send to."""
        return [server for server in range(len(self.servers)) if server not in self.down]

    def worker(self, server):
        children = psutil.Process(self.servers[server].pid).children()
        return next(child for child in children if not is_gone(child))

    def read(self, command, chat_id, part, *arguments):
        """Look into one of a chat's keys, waiting out any outage."""

        def answer():
            try:
                return [getattr(self.redis, command)(key(chat_id, part), *arguments)]
            except UNAVAILABLE:
                return None

        return eventually(answer, timeout=90)[0]

    def stored_game(self, chat_id):
        state = self.read("hget", chat_id, "table", "state")
        return json.loads(state).get("games", {}).get("") if state else None

    def stored_rules(self, chat_id):
        """The house rules that the chat has, and those that its game began with or was given in its lobby."""
        notebook, state = self.read("get", chat_id, "notebook"), self.read("hget", chat_id, "table", "state")
        chat = json.loads(notebook)["notebook"] if notebook else {}
        table = json.loads(state)["chat"].get("tables", {}).get("", {}) if state else {}
        stored = chat.get("house", ()), [*table.get("house", ()), *["relaxed"] * table.get("is_relaxed", 0)]
        return tuple(frozenset(phrases.STORED_RULES[rule] for rule in each) for each in stored)

    def left_over(self, chat_id, people):
        """What an erasure should have taken. The table may stay, empty, to report it."""
        found = [part for part in ERASED_PARTS if self.read("exists", chat_id, part)]
        table = b"".join(self.read("hvals", chat_id, "table")).decode()
        for person in people:
            found += [f"{person.name} in the table"] * (person.id in table)
            lists = [
                part
                for part in LIST_OF_CHATS
                if self.read("get", person.id, part) == key_of(chat_id).encode()
            ]
            lists += ["writing"] * bool(self.read("zscore", person.id, "writing", key_of(chat_id)))
            found += [f"{person.name}'s {part}" for part in lists]
        return found

    def logged(self):
        lines = (line for server in self.servers for line in server.log.splitlines())
        return [json.loads(line) for line in lines if line.startswith("{") and '"level": "info"' not in line]


def key(chat_id, part):
    return f"kotobako:{{{key_of(chat_id)}}}:{part}"


@contextmanager
def deployed(folder, *, cluster=False, line_waits=LINE_WAITS_SECONDS, **server_options):
    with ExitStack() as stack:
        if cluster:
            nodes = stack.enter_context(redis_cluster(folder, replicas=3))
            for node in nodes:
                node.admin.config_set("cluster-require-full-coverage", "no")
                # Long enough that a busy machine causes no failover of its own.
                node.admin.config_set("cluster-node-timeout", 2000)
        else:
            nodes = [stack.enter_context(RedisServer(folder, appendonly="yes", appendfsync="always"))]
        store = {"redis_url": ",".join(node.url for node in nodes), "redis_cluster": cluster}
        line = stack.enter_context(StandIn(quota=None))
        channel = {"line_channel_secret": line.secret, "line_channel_access_token": line.token}
        options = {"line_api_url": line.url, "public_url": PUBLIC_URL, "wait": False}
        options |= store | channel | server_options
        servers = [stack.enter_context(running_server(**options)) for _ in range(2)]
        for server in servers:
            server.wait_until_up()
        redis = stack.enter_context(connect(Settings(**store)))
        yield Deployment(line, servers, nodes, redis, cluster, line_waits)


def deployed_patiently(folder, *sabotage, race_window_ms=0):
    """Neither the bot nor LINE gives up waiting, so only `sabotage` and the test make things go wrong."""
    # It imports the app before the server starts, so gevent has to patch it first.
    patched = [sys.executable, "-m", "gevent.monkey", "--module"]
    return deployed(
        folder,
        command=[*patched, "tests.slow.faults.sabotage", *dict.fromkeys(sabotage)],
        env={"PYTHONPATH": str(ROOT)},
        line_waits=WAIT_SECONDS,
        race_window_ms=race_window_ms,
    )
