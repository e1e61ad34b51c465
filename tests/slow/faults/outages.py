"""The big faults, one at a time. Each returns whether it really happened as its name says."""

import signal
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass

from redis.crc import key_slot

from tests.slow.faults.deployment import key
from tests.support.line import Fault
from tests.support.redis_servers import eventually
from tests.support.server import is_gone

TRIES = 5
PATIENCE_SECONDS = 10
REPLICA_LAG_SECONDS = 0.5


@dataclass
class Downtime:
    name: str
    started: float
    # The server that was killed, or None if it was Redis.
    server: int | None = None
    # In a failover, the slots that changed hands.
    slots: range = range(0)
    ended: float = float("inf")

    def holds(self, chat_id):
        return key_slot(key(chat_id, "table").encode()) in self.slots


class Outages:
    def __init__(self, deployment, post, network, line_faults):
        self.deployment, self.post, self.line_faults = deployment, post, line_faults
        self.network = network
        self.downtimes = []
        self._name = ""
        self._kills = self._failovers = 0

    def cause(self, name):
        self._name = name
        return any(getattr(self, name)() for _ in range(TRIES))

    def kill_before_write(self):
        """While a player's message holds a ticket and waits out the window."""
        server, worker = self._next_victim()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            waiting = [event for event in self._at(server) if self._is_in(event, "tickets")]
            if waiting:
                with self._down(server):
                    _kill(worker)
                    return any(not self._is_in(event, "events") for event in waiting)
            time.sleep(0.005)
        return False

    def kill_after_write(self, showing=""):
        """As the reply to a stored move reaches LINE, which then never shows it."""
        server, worker = self._next_victim()
        caught, killed = [], threading.Event()

        def on_reply(call):
            is_wanted = call.endpoint == "reply" and not caught and showing in str(call.body)
            token = call.body.get("replyToken") if is_wanted else None
            for event in self._at(server):
                if token and event.get("replyToken") == token and self._is_in(event, "events"):
                    caught.append(time.monotonic())
                    _kill(worker)
                    killed.set()
                    return "reply lost with its worker", Fault.drop()
            return None

        with self._overriding(on_reply):
            killed.wait(PATIENCE_SECONDS)
        if caught:
            with self._down(server, since=caught[0]):
                return True
        return False

    def kill_after_result(self):
        """Around the time that a finished game is being added to its players' records."""
        return self.kill_after_write("優勝：")

    def kill_under_a_page(self):
        """While a move from a page holds a ticket, and other pages wait there for the table to change."""
        server, worker = self._next_victim()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            chats = [chat for to, chat in self.network.in_flight.copy().values() if to == server]
            if any(self.deployment.read("zcard", chat, "tickets") for chat in chats):
                with self._down(server):
                    _kill(worker)
                    return True
            time.sleep(0.005)
        return False

    def restart_redis(self):
        (node,) = self.deployment.nodes
        with self._down():
            node.kill()
            time.sleep(0.5)
            node.start()
        return True

    def freeze_redis(self):
        """Commands time out, and then take effect all the same."""
        (node,) = self.deployment.nodes
        with self._down():
            node.process.send_signal(signal.SIGSTOP)
            time.sleep(1)
            node.process.send_signal(signal.SIGCONT)
        return True

    def fail_over(self, lag=0.0):
        """Kill a master; once its replica has taken over, bring it back as the replica."""
        nodes, shard = self.deployment.nodes, self._failovers % 3
        self._failovers += 1
        master, replica = sorted(nodes[shard::3], key=lambda node: _replication(node)["role"])
        if _replication(master)["role"] != "master":
            return False
        with self._down(slots=range(16384 * shard // 3, 16384 * (shard + 1) // 3)):
            if lag:
                replica.process.send_signal(signal.SIGSTOP)
                master.admin.client_kill_filter(_type="replica")
                time.sleep(lag)
            master.kill()
            replica.process.send_signal(signal.SIGCONT)
            eventually(lambda: _replication(replica)["role"] == "master", timeout=90)
        master.start()
        eventually(lambda: _replication(master).get("master_link_status") == "up", timeout=90)
        return True

    def fail_over_to_lagging_replica(self):
        """On loopback a replica is hardly ever behind, so this one is cut off first."""
        return self.fail_over(REPLICA_LAG_SECONDS)

    def hang_line(self):
        """Every call, for longer than a webhook may take."""
        hung = []
        with self._overriding(lambda call: hung.append(call) or ("all calls hang", Fault.hang())):
            time.sleep(2.5)
        return bool(hung)

    def spend_quota(self):
        """For one push. Its process stops pushing until it is next killed."""
        refused = threading.Event()

        def on_push(call):
            if call.endpoint == "push" and not refused.is_set():
                refused.set()
                return "429 quota", Fault.quota_spent()
            return None

        with self._overriding(on_push):
            return refused.wait(PATIENCE_SECONDS)

    def _next_victim(self):
        self._kills += 1
        server = self._kills % len(self.deployment.servers)
        return server, self.deployment.worker(server)

    def _at(self, server):
        """The group messages that this server, and no other, is handling now."""
        in_flight = self.post.in_flight.copy().items()
        elsewhere = {e["webhookEventId"] for to, events in in_flight if to.server != server for e in events}
        here = (event for to, events in in_flight if to.server == server for event in events)
        return [e for e in here if "groupId" in e["source"] and e["webhookEventId"] not in elsewhere]

    def _is_in(self, event, part):
        return self.deployment.read("zscore", event["source"]["groupId"], part, event["webhookEventId"])

    @contextmanager
    def _overriding(self, hook):
        self.line_faults.override = hook
        try:
            yield
        finally:
            self.line_faults.override = None

    @contextmanager
    def _down(self, server=None, since=None, **details):
        downtime = Downtime(self._name, since or time.monotonic(), server, **details)
        self.downtimes.append(downtime)
        self.deployment.down.add(server)
        yield
        for each in self.deployment.servers:
            eventually(lambda each=each: each.health() == 200, timeout=90)
        self.deployment.down.clear()
        downtime.ended = time.monotonic()


def _kill(worker):
    worker.kill()
    eventually(lambda: is_gone(worker))


def _replication(node):
    return eventually(lambda: node.admin.info("replication"))
