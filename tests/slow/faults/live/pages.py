"""Players' pages as HTTP clients, speaking as `connection.js` does over a bad network."""

import json
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from random import Random

from tests.slow.faults.live.record import GONE, Answer
from tests.slow.faults.post import GIVE_UP_SECONDS
from tests.slow.faults.table import StuckError

WAIT_SECONDS, ANSWER_SECONDS = 16, 4
RETRY_SECONDS = 0.2
# A page whose link is refused keeps asking, which would show a link that came back to life.
GONE_RETRY_SECONDS = 0.5
COPIED, ANSWER_DROPPED, HUNG_UP = MISHAPS = "copied to the other process", "answer dropped", "hung up"
COPIED_LATE, RETRIED = "copied in a later turn", "retried"


class Network:
    """Between all pages and the servers. `mishaps` is the share of moves that meet one."""

    def __init__(self, deployment, seed, mishaps):
        self.deployment, self.mishaps = deployment, mishaps
        self.counts = Counter()
        # {connection: its server and its chat}, for the moves that are under way.
        self.in_flight = {}
        self._rng = Random(f"{seed} pages")
        self._lock = threading.Lock()

    def count(self, what):
        with self._lock:
            self.counts[what] += 1

    def any_server(self):
        return self._rng.choice(self.deployment.serving())

    def any_mishap(self):
        if self._rng.random() >= self.mishaps:
            return None
        self.count(mishap := self._rng.choice(MISHAPS))
        return mishap

    def call(self, server, chat_id, token, path, move=None, *, hangs_up=False):
        """The status and the body, or None if no answer came."""
        seconds = ANSWER_SECONDS if move else WAIT_SECONDS
        connection = HTTPConnection("127.0.0.1", self.deployment.servers[server].port, timeout=seconds)
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        if move:
            self.in_flight[connection] = server, chat_id
        try:
            with closing(connection):
                body = move and json.dumps(move).encode()
                connection.request("POST" if move else "GET", f"/live/{path}", body, headers)
                if hangs_up:
                    return None
                response = connection.getresponse()
                return response.status, response.read().decode()
        except (OSError, HTTPException):
            return None
        finally:
            self.in_flight.pop(connection, None)


class Page:
    """It watches from a thread of its own, and hands every response to `note`."""

    def __init__(self, network, chat_id, link, note):
        self.link, self.screen = link, None
        self._network, self._chat_id, self._note = network, chat_id, note
        self._at = network.deployment.line.now()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def close(self):
        self._closed.set()

    def send(self, move):
        """Under one ID, until a server has ruled on it."""
        server, mishap = self._network.any_server(), self._network.any_mishap()
        if mishap == COPIED:
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(self._keep_trying, (move, move), (0, 1)))
            return
        if mishap:
            self._try(move, server, hangs_up=mishap == HUNG_UP)
        self._keep_trying(move, 1 - server if mishap else server)

    def _keep_trying(self, move, server):
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while not self._try(move, server):
            if time.monotonic() > deadline:
                raise StuckError
            self._network.count(RETRIED)
            time.sleep(RETRY_SECONDS)
            server = self._network.any_server()

    def _try(self, move, server, *, hangs_up=False):
        body = {"id": move.id, "at": self._at, "text": move.text, "card": move.card}
        status, _ = self._call(server, "moves", move, body, hangs_up=hangs_up)
        # These players are faster than the limit on people, so they wait that out too.
        return 0 < status < 500 and status != 429

    def _watch(self):
        version = ""
        while not self._closed.is_set():
            status, text = self._call(self._network.any_server(), f"state?version={version}")
            if status == 200:
                body = json.loads(text)
                version, self._at, self.screen = body["version"], body["at"], body["page"] or self.screen
                self._closed.wait(body["pause"] / 1000)
            elif status in (401, 410):
                version, self.screen = "", GONE
                self._closed.wait(GONE_RETRY_SECONDS)
            else:
                version = ""
                self._closed.wait(RETRY_SECONDS)

    def _call(self, server, path, move=None, body=None, *, hangs_up=False):
        answer = self._network.call(server, self._chat_id, self.link.token, path, body, hangs_up=hangs_up)
        if answer and not self._closed.is_set():
            self._note(Answer(self.link, *answer, move))
        return answer or (0, "")
