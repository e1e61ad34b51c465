"""The Redis that we start: shared, private, and looked after whatever is killed or deleted."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import combinations
from pathlib import Path

import psutil
import pytest
from redis import Redis

from tests.support.redis_servers import RedisServer, eventually
from tests.support.server import ROOT, is_gone
from webhook.hosting.local_redis import LocalRedisError, daemon, find_server, local_redis
from webhook.settings import Settings
from webhook.store.connection import connect

pytestmark = pytest.mark.usefixtures("redis_url")

LAUNCHER = """
import pathlib, sys
from webhook.hosting.local_redis import local_redis
with local_redis(pathlib.Path(sys.argv[1]), rewrite_seconds=0.2) as url:
    print(url, flush=True)
    sys.stdin.read()
"""
LONG_NAME = "長い 名前'" * 12


@pytest.fixture
def folder(tmp_path_factory):
    """Short enough to hold a socket, which `tmp_path` may not be."""
    return tmp_path_factory.mktemp("data")


@contextmanager
def launched(folder):
    """Yield a launcher in a process of its own, and a client."""
    command = [sys.executable, "-c", LAUNCHER, folder]
    with (
        subprocess.Popen(
            command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as process,
        connect(Settings(redis_url=process.stdout.readline().strip())) as client,
    ):
        yield psutil.Process(process.pid), client


def watchers_of(launcher):
    return [each for each in launcher.children() if not is_gone(each) and daemon.__file__ in each.cmdline()]


def kill_at_once(*processes):
    """Stopped first, so that none sees another die."""
    for how in (signal.SIGSTOP, signal.SIGKILL):
        for each in processes:
            each.send_signal(how)
    eventually(lambda: all(map(is_gone, processes)))


def socket_of(client):
    return Path(client.config_get("unixsocket")["unixsocket"])


def assert_erases(client, folder):
    client.set("topic", "an-erased-topic")
    eventually(lambda: is_on_disk(folder, b"an-erased-topic"))
    client.delete("topic")
    eventually(lambda: not is_on_disk(folder, b"an-erased-topic"))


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


@pytest.mark.parametrize("name", ["short", LONG_NAME], ids=["short", "long"])
def test_state_is_private_and_survives_a_restart_in_a_folder_of_any_name(folder, name):
    folder /= name
    with client_of(folder) as client:
        client.set("game", "on")
        server, socket = server_of(client), socket_of(client)
        assert client.config_get("port") == {"port": "0"}
        assert {path.stat().st_mode & 0o077 for path in (socket, socket.parent)} == {0}
    eventually(lambda: is_gone(server))
    assert socket.parent.exists() == (socket.parent == folder)
    with client_of(folder) as client:
        assert client.get("game") == b"on"
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.rglob("*.aof"))} == {0}


def test_a_write_is_on_disk_before_it_is_acknowledged(folder):
    with client_of(folder) as client:
        assert client.config_get("appendfsync") == {"appendfsync": "always"}


def test_the_socket_is_beside_the_data_where_no_cleaner_looks(folder):
    with client_of(folder) as client:
        assert socket_of(client).parent == folder


@pytest.mark.parametrize("name", [None, LONG_NAME], ids=["playground", "long"])
def test_what_must_be_in_the_temp_folder_comes_back_after_a_cleaning(folder, name):
    with client_of(name and folder / name) as client:
        client.set("game", "on")
        cut_off, socket = server_of(client), socket_of(client)
        shutil.rmtree(socket.parent, ignore_errors=True)
        client.connection_pool.disconnect()
        eventually(lambda: server_of(client) != cut_off)
        eventually(lambda: client.set("move", "one") and is_gone(cut_off))
        assert name is None or client.get("game") == b"on"


def test_a_socket_folder_that_somebody_else_made_is_refused(folder, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(LocalRedisError, match="ほかのユーザー"), local_redis(folder / LONG_NAME):
        pass


def test_without_a_folder_nothing_is_left():
    with client_of(None) as client:
        folder = client.config_get("dir")["dir"]
    assert not Path(folder).exists()


KILLS = [each for count in (1, 2, 3) for each in combinations(("launcher", "watcher", "server"), count)]


@pytest.mark.parametrize("victims", KILLS, ids="+".join)
def test_whatever_is_killed_no_write_is_lost_and_erasing_and_stopping_still_work(folder, victims):
    with ExitStack() as stack:
        launcher, client = stack.enter_context(launched(folder))
        client.set("game", "on")
        (watcher,) = watchers_of(launcher)
        processes = {"launcher": launcher, "watcher": watcher, "server": server_of(client)}
        kill_at_once(*(processes[name] for name in victims))
        if "launcher" in victims:
            if "watcher" not in victims:
                eventually(lambda: all(map(is_gone, processes.values())))
            launcher, client = stack.enter_context(launched(folder))
        assert eventually(lambda: client.get("game")) == b"on"
        assert_erases(client, folder)
        last = [server_of(client), *eventually(lambda: watchers_of(launcher))]
    eventually(lambda: all(map(is_gone, [*processes.values(), *last])))


def test_a_killed_launcher_leaves_no_process_though_its_watcher_was_killed_before(folder):
    with launched(folder) as (launcher, client):
        kill_at_once(*watchers_of(launcher))
        processes = [server_of(client), *eventually(lambda: watchers_of(launcher))]
        launcher.kill()
        eventually(lambda: all(map(is_gone, processes)))


def test_the_server_is_looked_after_when_the_launcher_that_started_it_is_killed(folder):
    with launched(folder) as (first, _), launched(folder) as (_, client):
        server = server_of(client)
        kill_at_once(first)
        assert_erases(client, folder)
        assert server_of(client) == server
    eventually(lambda: is_gone(server))


def test_a_server_left_running_that_cannot_be_reached_is_replaced_with_its_data(folder):
    options = ["--port", "0", "--unixsocket", folder / "elsewhere", "--appendonly", "yes", "--save", ""]
    with (folder / "server.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        orphan = subprocess.Popen([find_server(), *options], cwd=folder, pass_fds=[lock.fileno()])
    try:
        with Redis(unix_socket_path=str(folder / "elsewhere"), protocol=2) as client:
            eventually(lambda: client.set("game", "on"))
        (folder / "elsewhere").unlink()
        with client_of(folder) as client:
            assert client.get("game") == b"on"
            assert orphan.wait(30) == 0
    finally:
        orphan.kill()
        orphan.wait()


def test_the_hosts_own_redis_in_the_same_folder_is_left_alone(folder):
    with RedisServer(folder) as theirs:
        with client_of(folder / str(theirs.port)):
            pass
        assert theirs.admin.ping()


def test_no_second_server_opens_files_that_something_else_holds(folder):
    with (folder / "server.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert not daemon.Daemon(folder, folder / "redis.sock").start(find_server(), "always")
    assert not list(folder.rglob("*.aof"))


def test_a_server_that_hangs_is_stopped_all_the_same(folder):
    with client_of(folder) as client:
        server = server_of(client)
        server.suspend()
    eventually(lambda: is_gone(server))


def test_a_rewrite_that_was_killed_leaves_no_values_behind(folder):
    (folder / "temp-rewriteaof-bg-1.aof").write_bytes(b"an-erased-topic")
    with client_of(folder):
        assert not is_on_disk(folder, b"an-erased-topic")


def test_a_worker_forked_while_the_server_starts_holds_none_of_its_locks(folder):
    script = """if True:
        import os, pathlib, sys, threading, time
        from webhook.hosting import local_redis as local
        with local.local_redis(pathlib.Path(sys.argv[1])) as url:
            starting, require_room = threading.Event(), local.require_room
            local.require_room = lambda folder: (starting.set(), time.sleep(0.5), require_room(folder))
            print(url, flush=True)
            starting.wait()
            if os.fork():
                print("forked", flush=True)
            sys.stdin.read()
    """
    command = [sys.executable, "-c", script, folder]
    with (
        subprocess.Popen(
            command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as process,
        connect(Settings(redis_url=process.stdout.readline().strip())) as client,
    ):
        kill_at_once(server_of(client))
        assert process.stdout.readline() == "forked\n"
        kill_at_once(eventually(lambda: server_of(client)))
        eventually(client.ping)


def test_launchers_on_one_folder_share_one_server_until_the_last_leaves(tmp_path):
    stacks = [ExitStack() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        clients = list(pool.map(lambda stack: stack.enter_context(client_of(tmp_path)), stacks))
    (server,) = {server_of(client) for client in clients}
    for count, (stack, client) in enumerate(zip(stacks, clients, strict=True), start=1):
        with stack:
            assert client.incr("launchers") == count
    eventually(lambda: is_gone(server))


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


def test_erased_values_leave_the_disk_when_the_server_is_restarted(folder):
    with client_of(folder) as client:
        eventually(lambda: client.info()["aof_last_rewrite_time_sec"] >= 0)
        client.set("topic", "an-erased-topic")
        client.delete("topic")
        assert is_on_disk(folder, b"an-erased-topic")
        server_of(client).kill()
        eventually(lambda: not is_on_disk(folder, b"an-erased-topic"))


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
