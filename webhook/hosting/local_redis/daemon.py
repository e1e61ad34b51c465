"""Starting, asking and stopping the Redis server of one folder. Any process may: none is its parent.

Run as a script, on the standard library alone, it stops the server once its last user is gone.
"""

import fcntl
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

LOG = "redis.log"
# The server holds it, so that a second one never opens the same files.
_LOCK = "server.lock"


@dataclass(frozen=True)
class Daemon:
    folder: Path
    socket_path: Path

    def ask(self, *commands: str) -> bytes | None:
        """The answer to the last command, or None if the server cannot be reached."""
        with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(5)
            connection.connect(str(self.socket_path))
            answer = b""
            for command in commands:
                connection.sendall(f"{command}\r\n".encode())
                answer = connection.recv(256)
            return answer
        return None

    def start(self, program: str, fsync: str) -> bool:
        with (self.folder / _LOCK).open("w") as lock, (self.folder / LOG).open("w", encoding="utf-8") as log:
            if not try_lock(lock):
                return False
            # Detached, it is out of reach of Ctrl-C, so that requests in flight can still save.
            options = f"--daemonize yes --pidfile redis.pid --logfile {LOG} --loglevel warning --port 0"
            saving = ["--appendonly", "yes", "--appendfsync", fsync, "--save", ""]
            listening = ["--unixsocket", str(self.socket_path), "--unixsocketperm", "700"]
            command = [program, *options.split(), *saving, *listening]
            subprocess.run(command, cwd=self.folder, stderr=log, pass_fds=[lock.fileno()], umask=0o077)
        _within(30, lambda: self._is_ready() or not self.is_locked())
        return self._is_ready()

    def stop(self) -> None:
        self.ask("SHUTDOWN")
        # For a server whose socket is gone, and then for one that hangs.
        for how in (signal.SIGTERM, signal.SIGKILL):
            for pid in self._processes():
                with suppress(OSError):
                    os.kill(pid, how)
            if _within(3, lambda: not (self.is_locked() or self._processes())):
                return

    def _is_ready(self) -> bool:
        return self.ask("PING") == b"+PONG\r\n"

    def is_locked(self) -> bool:
        with suppress(FileNotFoundError), (self.folder / _LOCK).open() as lock:
            return not try_lock(lock)
        return False

    def _processes(self) -> list[int]:
        """Servers with the lock open, even a deleted one. A pid file may be stale, or lost to a full disk."""
        lock, found = str(self.folder / _LOCK), []
        if sys.platform != "linux" and (lsof := shutil.which("lsof", path="/usr/sbin:/usr/bin")):
            command = [lsof, "-t", "-a", "-c", "redis", "-c", "valkey", lock]
            return [int(pid) for pid in subprocess.run(command, capture_output=True).stdout.split()]
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                is_server = (process / "comm").read_bytes().startswith((b"redis", b"valkey"))
                files = (os.path.realpath(each).removesuffix(" (deleted)") for each in process.glob("fd/*"))
                if is_server and lock in files:
                    found.append(int(process.name))
        return found


def try_lock(file: IO[str]) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _within(seconds: float, condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + seconds
    while not (is_met := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return is_met


def close_down(folder: Path, socket_path: Path, *temporary: Path) -> None:
    Daemon(folder, socket_path).stop()
    for each in temporary:
        shutil.rmtree(each, ignore_errors=True)


if __name__ == "__main__":
    # Standard input is `users.lock`.
    fcntl.flock(sys.stdin, fcntl.LOCK_EX)
    close_down(*map(Path, sys.argv[1:]))
