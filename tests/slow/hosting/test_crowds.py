"""The real server, within a small machine's limits, among clients that stall and a LINE that hangs."""

import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import psutil
import pytest

from tests.support.installed import Evening, credentials, latest
from tests.support.line import Fault, StandIn
from tests.support.redis_servers import eventually
from tests.support.server import procfile_command, running_server

HEAD = b"POST /callback HTTP/1.1\r\nHost: bot\r\n"
STALLS = {
    "before a word": b"",
    "in the head": HEAD,
    "in the body": HEAD + b'Content-Length: 100\r\n\r\n{"events"',
    "in a chunk": HEAD + b"Transfer-Encoding: chunked\r\n\r\n64\r\n{",
    "after the answer": b"GET /healthz HTTP/1.1\r\nHost: bot\r\nConnection: close\r\n\r\n",
}


@pytest.fixture(scope="module")
def line():
    with StandIn() as line:
        yield line


@pytest.fixture(scope="module")
def server(line, redis_url):
    limit = "ulimit -v 1000000; " if sys.platform == "linux" else ""
    command = ["sh", "-c", f'{limit}exec "$@"', "sh", *procfile_command()]
    with running_server(command=command, redis_url=redis_url, **credentials(line)) as server:
        (worker,) = psutil.Process(server.pid).children()
        yield server
        assert psutil.Process(server.pid).children() == [worker]
        assert "Traceback" not in server.log
        assert "Signature" not in server.log
        assert '"level": "error"' not in server.log


def connected(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=10)


def wait_until_dropped(client):
    with suppress(ConnectionError):
        while client.recv(4096):
            pass


@pytest.mark.parametrize("count", [1, 260])
@pytest.mark.parametrize("sent", STALLS.values(), ids=STALLS)
def test_stalled_clients_are_dropped_and_webhooks_answered(line, server, sent, count):
    with ExitStack() as stack:
        clients = [stack.enter_context(connected(server)) for _ in range(count)]
        for client in clients:
            client.sendall(sent)
        assert line.deliver([], server.callback_url) == 200
        for client in clients:
            wait_until_dropped(client)
        assert line.deliver([], server.callback_url) == 200


def test_a_kept_connection_may_idle_but_not_stall(server):
    idle, stalled = (HTTPConnection("127.0.0.1", server.port, timeout=10) for _ in range(2))
    with closing(idle), closing(stalled):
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
        client.sendall(STALLS["in the body"])
        client.settimeout(0.25)
        with pytest.raises(ConnectionError):
            for _ in range(40):
                client.sendall(b" ")
                with suppress(TimeoutError):
                    client.recv(4096)


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_webhook_that_waited_behind_stalled_clients_keeps_its_connection(line, server, is_chunked):
    body, signature = line.webhook([])
    with ExitStack() as stack:
        for _ in range(260):
            stack.enter_context(connected(server)).sendall(STALLS["in the body"])
        proxy = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=10)))
        proxy.connect()
        proxy.auto_open = False
        for _ in range(3):
            proxy.request(
                "POST", "/callback", [body] if is_chunked else body, {"X-Line-Signature": signature}
            )
            assert proxy.getresponse().read() == b"OK"


def test_in_a_burst_it_is_within_the_limits_and_plays_on(line, server):
    people = [line.person("あおい") for _ in range(300)]
    events = [line.text(line.group([person]), person, "ことばこ") for person in people]
    line.fault = lambda call: Fault.delay(1.5)
    with ThreadPoolExecutor(len(events)) as pool:
        statuses = set(pool.map(lambda event: line.deliver(event, server.callback_url, timeout=60), events))
    line.fault = None
    assert statuses == {200}
    (worker,) = psutil.Process(server.pid).children()
    assert worker.num_threads() <= 3

    evening = Evening(line)
    # An unknown word in kanji loads the last of the dictionaries.
    evening.say(server, "あおい", "/判定 猫電庫ぬぽ")
    evening.start(server, "ワードバスケット")
    assert eventually(lambda: latest(evening.group, "場"))
