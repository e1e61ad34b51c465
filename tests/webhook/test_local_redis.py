import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

from tests.support.redis_servers import eventually
from tests.support.server import ROOT, is_gone
from webhook.settings import Settings
from webhook.store.connection import connect
from webhook.store.local import LocalRedisError, local_redis

pytestmark = pytest.mark.usefixtures("redis_url")

LAUNCHER = """
import pathlib, sys
from webhook.store.local import local_redis
with local_redis(pathlib.Path(sys.argv[1])) as url:
    print(url, flush=True)
    sys.stdin.read()
"""


@contextmanager
def client_of(folder, **options):
    with local_redis(folder, **options) as url, connect(Settings(redis_url=url)) as client:
        yield client


def server_of(client):
    return psutil.Process(client.info()["process_id"])


def is_on_disk(folder, value):
    try:
        return any(value in file.read_bytes() for file in folder.rglob("*") if file.is_file())
    except FileNotFoundError:  # A rewrite is replacing the files.
        return is_on_disk(folder, value)


def test_state_survives_a_restart_in_a_folder_of_any_name(tmp_path):
    folder = tmp_path / ("長い 名前'" * 12)
    with client_of(folder) as client:
        client.set("game", "on")
        server = server_of(client)
        assert client.config_get("port") == {"port": "0"}
    eventually(lambda: is_gone(server))
    with client_of(folder) as client:
        assert client.get("game") == b"on"
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.rglob("*.aof"))} == {0}


def test_without_a_folder_nothing_is_left():
    with client_of(None) as client:
        folder = client.config_get("dir")["dir"]
    assert not Path(folder).exists()


def test_a_killed_launcher_leaves_no_process_and_loses_no_write(tmp_path):
    command = [sys.executable, "-c", LAUNCHER, tmp_path]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as launcher:
        with connect(Settings(redis_url=launcher.stdout.readline().strip())) as client:
            client.set("game", "on")
            server = server_of(client)
        keeper = server.parent()
        launcher.kill()
    eventually(lambda: is_gone(server) and is_gone(keeper))
    with client_of(tmp_path) as client:
        assert client.get("game") == b"on"


def test_launchers_on_one_folder_share_one_server_until_the_last_leaves(tmp_path):
    stacks = [ExitStack() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        clients = list(pool.map(lambda stack: stack.enter_context(client_of(tmp_path)), stacks))
    (server,) = {server_of(client) for client in clients}
    for count, (stack, client) in enumerate(zip(stacks, clients, strict=True), start=1):
        with stack:
            assert client.incr("launchers") == count
    eventually(lambda: is_gone(server))


def test_a_crashed_server_comes_back_with_its_data(tmp_path):
    with client_of(tmp_path) as client:
        client.set("game", "on")
        crashed = server_of(client)
        crashed.kill()
        eventually(lambda: server_of(client) != crashed)
        assert eventually(lambda: client.get("game")) == b"on"


def test_expired_values_leave_the_disk_while_it_runs(tmp_path):
    with client_of(tmp_path, rewrite_seconds=0.2) as client:
        client.set("kept", "a-setting")
        client.set("brief", "a-players-name")
        eventually(lambda: is_on_disk(tmp_path, b"a-players-name"))
        client.pexpire("brief", 1)
        eventually(lambda: not is_on_disk(tmp_path, b"a-players-name"))
    assert is_on_disk(tmp_path, b"a-setting")


def test_expired_values_leave_the_disk_at_the_next_start(tmp_path):
    with client_of(tmp_path) as client:
        eventually(lambda: client.info()["aof_last_rewrite_time_sec"] >= 0)
        client.set("brief", "a-players-name", px=1)
    assert is_on_disk(tmp_path, b"a-players-name")
    with client_of(tmp_path):
        eventually(lambda: not is_on_disk(tmp_path, b"a-players-name"))


def test_damaged_data_is_reported_and_left_alone(tmp_path):
    with client_of(tmp_path) as client:
        client.set("game", "on")
    damaged = list(tmp_path.rglob("*.aof"))
    for file in damaged:
        file.write_bytes(b"damaged\r\n")
    with pytest.raises(LocalRedisError, match=r"redis\.log"), local_redis(tmp_path):
        pass
    assert {file.read_bytes() for file in damaged} == {b"damaged\r\n"}


def test_an_unusable_folder_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LocalRedisError, match="KOTOBAKO_DATA_DIR"), local_redis(tmp_path / "file" / "data"):
        pass
