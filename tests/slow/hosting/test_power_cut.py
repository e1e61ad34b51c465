"""The Redis that we start, on files as a power cut leaves them."""

import os
import time

import pytest

from tests.slow.hosting.test_local_redis import client_of
from tests.support.redis_servers import eventually
from webhook.hosting.local_redis.repair import COPIES

pytestmark = pytest.mark.usefixtures("redis_url")

TAILS = {
    "zeros after": (lambda data: data + bytes(4096), b"two"),
    "half a write": (lambda data: data[:-9], b"one"),
    "zeros within": (lambda data: data[:-20] + bytes(20), b"one"),
    "zeros for a value": (lambda data: data[:-4] + bytes(4), b"one"),
    "rubbish after": (lambda data: data + b"\xff\x13 old block", b"two"),
    "all zeros": (lambda data: bytes(len(data)), None),
}


def two_moves(folder):
    with client_of(folder) as client:
        eventually(lambda: client.info()["aof_last_rewrite_time_sec"] >= 0)
        client.set("move", "one")
        client.eval("redis.call('SET', 'other', 1); redis.call('SET', 'move', 'one')", 0)
        client.set("move", "two")
    # Redis 6 has a single file.
    (file,) = (*folder.rglob("*.incr.aof"), *folder.glob("appendonly.aof"))
    return file


@pytest.mark.parametrize(("tear", "survivor"), TAILS.values(), ids=TAILS)
def test_a_torn_tail_is_copied_mended_and_reported(tmp_path, capsys, tear, survivor):
    file = two_moves(tmp_path)
    file.write_bytes(torn := tear(file.read_bytes()))
    with client_of(tmp_path) as client:
        assert client.get("move") == survivor
    (copy,) = (tmp_path / COPIES).iterdir()
    assert copy.read_bytes() == torn
    assert copy.stat().st_mode & 0o077 == 0
    assert str(copy) in capsys.readouterr().err


def test_a_write_of_several_steps_is_dropped_whole(tmp_path):
    file = two_moves(tmp_path)
    file.write_bytes(file.read_bytes().rpartition(b"EXEC")[0] + bytes(100))
    with client_of(tmp_path) as client:
        assert client.mget("move", "other") == [b"one", None]


def test_a_sound_file_is_left_in_silence(tmp_path, capsys):
    two_moves(tmp_path)
    with client_of(tmp_path) as client:
        assert client.get("move") == b"two"
    assert not (tmp_path / COPIES).exists()
    assert capsys.readouterr().err == ""


def test_the_copy_is_gone_within_a_day(tmp_path):
    file = two_moves(tmp_path)
    file.write_bytes(file.read_bytes() + bytes(10))
    with client_of(tmp_path, rewrite_seconds=0.2):
        (copy,) = (tmp_path / COPIES).iterdir()
        os.utime(copy, (time.time() - 23.5 * 3600,) * 2)
        eventually(lambda: not copy.exists())
