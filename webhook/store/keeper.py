"""The process that looks after a Redis server started by `local.py`.

It outlives a launcher that is killed, which is how the server gets stopped even then. It runs
as a script on the standard library alone, to stay a few megabytes in size.
"""

import fcntl
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

USERS_LOCK = "users.lock"
SOCKET = "redis.sock"
COPIES = "before-repair"
# A copy holds names and groups, which may not be kept for a day.
COPIES_KEPT_SECONDS = 23 * 3600

# Redis drops expired keys lazily, and a rewrite would copy those it has not met yet.
_VISIT_EVERY_KEY = "EVAL \"local c='0' repeat c=redis.call('SCAN',c,'COUNT',1000)[1] until c=='0'\" 0"


def ask(socket_path: Path, command: str) -> bytes:
    """The first line of the server's answer, or nothing if it cannot be reached."""
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(5)
            connection.connect(str(socket_path))
            connection.sendall(f"{command}\r\n".encode())
            return connection.recv(256).partition(b"\r")[0]
    except OSError:
        return b""


def is_ready(socket_path: Path) -> bool:
    # With its disk full it is up all the same, and can say so.
    return ask(socket_path, "PING").startswith((b"+PONG", b"-MISCONF"))


def _drop_old_copies(data_dir: Path) -> None:
    with suppress(OSError):
        for copy in (data_dir / COPIES).iterdir():
            if time.time() - copy.stat().st_mtime > COPIES_KEPT_SECONDS:
                copy.unlink()


def keep(program: str, data_dir: Path, socket_dir: Path, server_lock: int, rewrite_seconds: float) -> None:
    socket_path = socket_dir / SOCKET
    options = {
        "dir": data_dir,
        "port": 0,
        "unixsocket": socket_path,
        "unixsocketperm": 700,
        "appendonly": "yes",
        "save": "",
        "loglevel": "warning",
    }
    command = [program, *(part for name, value in options.items() for part in (f"--{name}", str(value)))]
    unused = threading.Event()

    def wait_for_last_user() -> None:
        # Held until this process ends, so a new launcher waits for the shutdown to finish.
        fcntl.flock(os.open(data_dir / USERS_LOCK, os.O_RDONLY), fcntl.LOCK_EX)
        unused.set()

    threading.Thread(target=wait_for_last_user, daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: unused.set())

    while True:
        answered, next_rewrite = False, 0.0
        with subprocess.Popen(command, pass_fds=[server_lock]) as server:
            while server.poll() is None and not unused.wait(0.5 if answered else 0.02):
                if time.monotonic() >= next_rewrite and is_ready(socket_path):
                    ask(socket_path, _VISIT_EVERY_KEY)
                    ask(socket_path, "BGREWRITEAOF")
                    _drop_old_copies(data_dir)
                    answered, next_rewrite = True, time.monotonic() + rewrite_seconds
            server.terminate()
        # A server that died is started again; one that refused its files would only refuse again.
        if (server.returncode > 0 and not answered) or unused.wait(0.2):
            break
    shutil.rmtree(socket_dir, ignore_errors=True)
    os.close(server_lock)


# Forking detaches the keeper from the launcher that started it, which may not be its last user.
if __name__ == "__main__" and os.fork() == 0:
    keep(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), int(sys.argv[4]), float(sys.argv[5]))
