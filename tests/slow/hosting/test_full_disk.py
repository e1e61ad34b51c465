"""The bot and the Redis that it starts, on a small disk of their own that fills up."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress

import pytest
from redis import RedisError

from tests.slow.hosting.test_local_redis import client_of
from tests.support.installed import Evening, credentials, latest
from tests.support.redis_servers import eventually
from tests.support.server import environment
from tests.support.steady_server import patient_server
from webhook.hosting.local_redis import LocalRedisError, local_redis
from webhook.hosting.local_redis.repair import COPIES

pytestmark = pytest.mark.usefixtures("redis_url")


class Disk:
    def __init__(self, root):
        self.data, self._filler = root / "data", root / "filler"

    def fill(self, leaving=0):
        with self._filler.open("ab", buffering=0) as filler:
            with suppress(OSError):
                while True:
                    filler.write(bytes(4096))
            filler.truncate(filler.tell() - leaving)

    def free(self):
        self._filler.unlink()


@pytest.fixture
def disk(tmp_path_factory):
    root = tmp_path_factory.mktemp("disk")
    # As .ci/run does to install packages.
    as_root = ["sudo", "-n"] if os.environ.get("CI") == "true" and os.geteuid() else []
    mount = [*as_root, "mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", root]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    yield Disk(root)
    subprocess.run([*as_root, "umount", "--lazy", root], check=True)


def write_until_refused(client):
    """The last move that was acknowledged. Each needs a new block of the disk."""
    acknowledged = 0
    with suppress(RedisError):
        while client.mset({"move": acknowledged + 1, "board": os.urandom(5000)}):
            acknowledged += 1
    return acknowledged


def test_no_acknowledged_write_is_lost_by_stopping_on_a_full_disk(disk):
    with client_of(disk.data) as client:
        eventually(lambda: client.info()["aof_last_rewrite_time_sec"] >= 0)
        disk.fill(leaving=40_960)
        acknowledged = write_until_refused(client)
    disk.free()
    with client_of(disk.data) as client:
        assert int(client.get("move")) >= acknowledged > 0


def test_it_carries_on_by_itself_when_there_is_room_again(disk, capsys):
    with client_of(disk.data) as client:
        eventually(lambda: client.info()["aof_last_rewrite_time_sec"] >= 0)
        disk.fill(leaving=40_960)
        acknowledged = write_until_refused(client)
        eventually(lambda: "いっぱい" in capsys.readouterr().err)
        disk.free()
        assert eventually(lambda: client.incr("move")) > acknowledged > 0


def test_a_torn_file_waits_for_room_for_its_copy_and_leaves_no_part_of_one(disk):
    with client_of(disk.data) as client:
        eventually(lambda: client.info()["aof_last_rewrite_time_sec"] >= 0)
        client.set("game", board := os.urandom(1_000_000))
    (file,) = (*disk.data.rglob("*.incr.aof"), *disk.data.glob("appendonly.aof"))
    file.write_bytes(file.read_bytes() + bytes(10))
    disk.fill(leaving=500_000)
    with local_redis(disk.data):
        pass
    assert list((disk.data / COPIES).iterdir()) == []
    disk.free()
    with client_of(disk.data) as client:
        assert client.get("game") == board


def test_a_disk_with_no_room_for_a_file_is_no_reason_to_change_folders(disk):
    subprocess.run(["mount", "-o", "remount,nr_inodes=2", disk.data.parent], check=True)
    with pytest.raises(LocalRedisError, match="空きを作って") as raised, local_redis(disk.data):
        pass
    assert "KOTOBAKO_DATA_DIR" not in str(raised.value)


def test_a_bot_stopped_and_started_on_a_full_disk_says_so_and_then_resumes_the_game(disk, line, tmp_path):
    evening, settings = Evening(line), credentials(line) | {"data_dir": disk.data}
    with patient_server("serve", **settings) as server:
        evening.start(server, "ワードバスケット")
        field = latest(evening.group, "場")
        disk.fill()
        os.killpg(server.pid, signal.SIGINT)
        assert server.process.wait(30) == 0
    disk.fill()
    with patient_server("serve", **settings) as server:
        assert server.health() == 503
        doctor = subprocess.run(
            ["kotobako", "doctor"], cwd=tmp_path, env=environment(**settings), capture_output=True, text=True
        )
        assert "× Redis" in doctor.stdout
        for said in (server.log, doctor.stdout):
            assert said.count("空きを作って") == 1
            assert "KOTOBAKO_DATA_DIR" not in said
        disk.free()
        eventually(lambda: server.health() == 200)
        evening.group.log.clear()
        evening.say(server, "みお", "状況")
        assert latest(evening.group, "場") == field
