"""The real server, within a small machine's limits, among clients that stall and a LINE that hangs."""

import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import psutil
import pytest

from tests.support.installed import Evening, credentials, latest
from tests.support.line import Fault, StandIn
from tests.support.redis_servers import eventually
from tests.support.server import procfile_command, running_server
from tests.support.steady_server import patient_server

HEAD = b"POST /callback HTTP/1.1\r\nHost: bot\r\n"
STALLS = {
    "before a word": b"",
    "in the head": HEAD,
    "in the body": HEAD + b'Content-Length: 100\r\n\r\n{"events"',
    "in a chunk": HEAD + b"Transfer-Encoding: chunked\r\n\r\n64\r\n{",
    "after the answer": b"GET /healthz HTTP/1.1\r\nHost: bot\r\nConnection: close\r\n\r\n",
}
SMALL_MACHINE = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh"] if sys.platform == "linux" else []
# Short of the 95 s after which even an idle connection is dropped.
WAIT_SECONDS = 60


@pytest.fixture(scope="module")
def line():
    with StandIn() as line:
        yield line


@contextmanager
def unharmed(running):
    with running as server:
        (worker,) = psutil.Process(server.pid).children()
        yield server
        assert psutil.Process(server.pid).children() == [worker]
        assert "Traceback" not in server.log
        assert "Signature" not in server.log
        assert '"level": "error"' not in server.log


@pytest.fixture(scope="module")
def server(line, redis_url):
    command = [*SMALL_MACHINE, *procfile_command()]
    with unharmed(running_server(command=command, redis_url=redis_url, **credentials(line))) as server:
        yield server


@pytest.fixture(scope="module")
def patient(line, redis_url):
    """It drops nobody, so whoever it answers did not wait for a stalled client to go."""
    options = {"within": SMALL_MACHINE, "real_deadlines": ["webhook", "look_up"], "redis_url": redis_url}
    with unharmed(patient_server("serve", **options, **credentials(line))) as server:
        yield server


def connected(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=WAIT_SECONDS)


def kept_connection(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=WAIT_SECONDS))


def wait_until_dropped(client):
    with suppress(ConnectionError):
        while client.recv(4096):
            pass


@pytest.mark.parametrize("count", [1, 52])
def test_stalled_clients_are_dropped(line, server, count):
    with ExitStack() as stack:
        clients = [(stack.enter_context(connected(server)), sent) for sent in [*STALLS.values()] * count]
        for client, sent in clients:
            client.sendall(sent)
        for client, _ in clients:
            wait_until_dropped(client)
        assert line.deliver([], server.callback_url, timeout=WAIT_SECONDS) == 200


def test_a_kept_connection_may_idle_but_not_stall(server):
    with kept_connection(server) as idle, kept_connection(server) as stalled:
        for each in (idle, stalled):
            each.request("GET", "/healthz")
            assert each.getresponse().read() == b"OK"
        stalled.sock.sendall(HEAD)
        wait_until_dropped(stalled.sock)
        idle.request("GET", "/healthz")
        assert idle.getresponse().read() == b"OK"


def test_a_worker_leaves_ctrl_c_to_its_master(server):
    (worker,) = psutil.Process(server.pid).children()
    worker.send_signal(signal.SIGINT)
    assert server.health() == 200
    assert psutil.Process(server.pid).children() == [worker]


def test_a_client_that_drips_is_dropped_too(server):
    with connected(server) as client:
        client.sendall(HEAD + b"Content-Length: 1000\r\n\r\n")
        client.settimeout(0.25)
        deadline = time.monotonic() + WAIT_SECONDS
        with pytest.raises(ConnectionError):
            while time.monotonic() < deadline:
                client.sendall(b" ")
                with suppress(TimeoutError):
                    client.recv(4096)


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize("sent", STALLS.values(), ids=STALLS)
def test_a_webhook_passes_stalled_clients_and_keeps_its_connection(line, patient, sent, is_chunked):
    body, signature = line.webhook([])
    with ExitStack() as stack:
        for _ in range(260):
            stack.enter_context(connected(patient)).sendall(sent)
        proxy = stack.enter_context(kept_connection(patient))
        proxy.connect()
        proxy.auto_open = False
        for _ in range(3):
            proxy.request(
                "POST", "/callback", [body] if is_chunked else body, {"X-Line-Signature": signature}
            )
            assert proxy.getresponse().read() == b"OK"


def test_in_a_burst_it_is_within_the_limits_and_plays_on(line, patient):
    people = [line.person("あおい") for _ in range(300)]
    events = [line.text(line.group([person]), person, "ことばこ") for person in people]
    line.fault = lambda call: Fault.delay(1.5)
    with ThreadPoolExecutor(len(events)) as pool:
        statuses = set(pool.map(lambda event: line.deliver(event, patient.callback_url, timeout=60), events))
    line.fault = None
    assert statuses == {200}
    (worker,) = psutil.Process(patient.pid).children()
    assert worker.num_threads() <= 3

    evening = Evening(line)
    # An unknown word in kanji loads the last of the dictionaries.
    evening.say(patient, "あおい", "/判定 猫電庫ぬぽ")
    evening.start(patient, "ワードバスケット")
    assert eventually(lambda: latest(evening.group, "場"))
