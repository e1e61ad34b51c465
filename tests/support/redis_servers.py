"""Throwaway Redis servers on loopback, for tests that break, restart or cluster them."""

import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest
from redis import Redis, RedisError

from tests.support.server import free_port
from webhook.hosting.local_redis import find_server


def eventually(condition, timeout=30):
    """Wait for something that another process does; a Redis error counts as not yet."""
    deadline = time.monotonic() + timeout
    while True:
        with suppress(RedisError):
            if result := condition():
                return result
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)


class RedisServer:
    """Options are the server's own, with _ for -. Use it as a context manager."""

    def __init__(self, folder, **options):
        if find_server() is None:
            pytest.skip("needs redis-server or valkey-server on PATH")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        folder = folder / str(self.port)
        folder.mkdir()
        options = {"bind": "127.0.0.1", "port": self.port, "dir": folder, "save": "", **options}
        self._command = [find_server()]
        for name, value in options.items():
            self._command += [f"--{name.replace('_', '-')}", str(value)]
        self.admin = Redis(
            "127.0.0.1", self.port, password=options.get("requirepass"), retry=None, protocol=2
        )

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        eventually(self.admin.ping)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.admin.close()
        self.kill()


@contextmanager
def tls_server(folder):
    """Yield the URL of a server with a self-signed certificate, as Heroku's has."""
    if shutil.which("openssl") is None:
        pytest.skip("needs openssl on PATH")
    key, certificate, port = folder / "key.pem", folder / "certificate.pem", free_port()
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=redis"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    with RedisServer(
        folder, tls_port=port, tls_key_file=key, tls_cert_file=certificate, tls_auth_clients="no"
    ):
        yield f"rediss://127.0.0.1:{port}"


def cluster_node(folder):
    bus_port = free_port()
    node = RedisServer(
        folder,
        cluster_enabled="yes",
        cluster_port=bus_port,
        cluster_node_timeout=1000,
        repl_diskless_sync_delay=0,
    )
    node.bus_port = bus_port
    return node


@contextmanager
def redis_cluster(folder, *, masters=3, replicas=1):
    """Yield the servers, masters first; `replicas` of the masters have one replica each."""
    with ExitStack() as stack:
        nodes = [stack.enter_context(cluster_node(folder)) for _ in range(masters + replicas)]
        for index, node in enumerate(nodes[:masters]):
            slots = (16384 * index // masters, 16384 * (index + 1) // masters - 1)
            node.admin.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
        for node in nodes[1:]:
            nodes[0].admin.execute_command("CLUSTER", "MEET", "127.0.0.1", node.port, node.bus_port)
        for master, replica in zip(nodes, nodes[masters:], strict=False):
            _replicate(master, replica, nodes)
        eventually(lambda: all(node.admin.cluster("INFO")["cluster_state"] == "ok" for node in nodes))
        yield nodes


def _replicate(master, replica, nodes):
    master_id = master.admin.execute_command("CLUSTER", "MYID")
    eventually(lambda: replica.admin.execute_command("CLUSTER", "REPLICATE", master_id))
    eventually(lambda: replica.admin.info("replication")["master_link_status"] == "up")
    # Only masters that know of the replica will vote for it.
    eventually(lambda: all(node.admin.execute_command("CLUSTER", "REPLICAS", master_id) for node in nodes))
