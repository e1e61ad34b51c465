"""A Redis server of our own, for a host who has set no REDIS_URL.

Commands on one data folder share one server. Nobody owns it: each starts it whenever it does not answer,
and holds a shared lock on `users.lock`, which the system releases however the command ends. Whoever
gets that lock alone stops the server: the last command, or the watcher of one that was killed.
"""

import errno
import fcntl
import hashlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import click

from webhook.hosting.local_redis import daemon, repair

REWRITE_SECONDS = 540.0
"""An expired or deleted value must leave the append-only file within 10 minutes."""

# Redis drops expired keys lazily, and a rewrite would copy those it has not met yet.
_VISIT_EVERY_KEY = "EVAL \"local c='0' repeat c=redis.call('SCAN',c,'COUNT',1000)[1] until c=='0'\" 0"

# A worker forked in the middle of a round would hold that round's locks for good.
_ROUND = threading.Lock()
os.register_at_fork(before=_ROUND.acquire, after_in_parent=_ROUND.release, after_in_child=_ROUND.release)


class LocalRedisError(click.ClickException):
    """Tells the host why the server did not start."""


class DiskFullError(LocalRedisError):
    pass


def find_server() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


@contextmanager
def local_redis(data_dir: Path | None = None, *, rewrite_seconds: float = REWRITE_SECONDS) -> Iterator[str]:
    """Yield the URL of a server that saves to `data_dir`, or with none, to a folder that goes with it.

    On a full disk, the server starts when there is room.
    """
    program = find_server()
    if program is None:
        raise LocalRedisError("redis-server も valkey-server も見つかりません。")
    with _explained(data_dir or "一時フォルダ"):
        keeper = _Keeper(str(Path(program).absolute()), data_dir, rewrite_seconds)
    try:
        keeper.join()
        yield f"unix://{quote(str(keeper.server.socket_path))}"
    finally:
        keeper.leave()


def require_room(folder: Path) -> None:
    """Enough for many moves, so that Redis does not stop again at the next one."""
    with _explained(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(256 * 1024))


class _Keeper:
    """One command's share in the server, on which it checks twice a second."""

    def __init__(self, program: str, data_dir: Path | None, rewrite_seconds: float) -> None:
        self._folder = folder = Path(os.path.realpath(data_dir or tempfile.mkdtemp(prefix="kotobako-")))
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock, self._watchers_lock = (folder / "users.lock").open("a"), (folder / "users.lock").open("a")
        fcntl.flock(self._lock, fcntl.LOCK_SH)
        self.server = daemon.Daemon(folder, _socket_for(folder))
        self._temporary = {self.server.socket_path.parent} - {folder} | (set() if data_dir else {folder})
        # With any other setting, Redis acknowledges the write that meets a full disk.
        self._program, self._fsync = program, "always" if data_dir else "everysec"
        self._rewrite_seconds, self._rewrite_at = rewrite_seconds, 0.0
        self._pid, self._complaint, self._leaving = os.getpid(), "", threading.Event()
        self._watcher = self._start_watcher()

    def join(self) -> None:
        self._round(despite=DiskFullError)

        def keep() -> None:
            while not self._leaving.wait(0.5):
                self._round(despite=LocalRedisError)

        threading.Thread(target=keep, daemon=True).start()

    def leave(self) -> None:
        # A forked worker leaves through here too.
        if os.getpid() == self._pid:
            with _ROUND, self._lock, self._watchers_lock:
                self._leaving.set()
                self._watcher.kill()
                self._watcher.wait()
                fcntl.flock(self._lock, fcntl.LOCK_UN)
                if daemon.try_lock(self._lock):
                    daemon.close_down(self._folder, self.server.socket_path, *self._temporary)

    def _start_watcher(self) -> subprocess.Popen[bytes]:
        paths = (self._folder, self.server.socket_path, *self._temporary)
        command: list[str | Path] = [sys.executable, "-I", "-S", daemon.__file__, *paths]
        return subprocess.Popen(command, stdin=self._watchers_lock, start_new_session=True)

    def _round(self, despite: type[LocalRedisError]) -> None:
        try:
            with _ROUND, _explained(self._folder):
                if not self._leaving.is_set():
                    self._check_on_everything()
            self._complaint = ""
        except despite as error:
            if str(error) != self._complaint:
                self._complaint = str(error)
                _tell(self._complaint)

    def _check_on_everything(self) -> None:
        if self._watcher.poll() is not None:
            self._watcher = self._start_watcher()
        for folder in self._temporary:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if folder.lstat().st_uid != os.geteuid():
                raise LocalRedisError(f"{folder} がほかのユーザーのものになっています。削除してください。")
        repair.drop_old_copies(self._folder)
        with (self._folder / "start.lock").open("a") as turn:
            fcntl.flock(turn, fcntl.LOCK_EX)
            if self.server.ask() is None:
                self._restart()
        is_due = time.monotonic() >= self._rewrite_at
        if is_due and (self.server.ask(_VISIT_EVERY_KEY, "BGREWRITEAOF") or b"").startswith(b"+"):
            self._rewrite_at = time.monotonic() + self._rewrite_seconds

    def _restart(self) -> None:
        self.server.stop()
        if self.server.is_locked():
            raise LocalRedisError(f"ほかのことばこが {self._folder} を使っています。先に止めてください。")
        # The last rewrite may have died with the server.
        self._rewrite_at = 0.0
        repair.drop_unfinished_rewrites(self._folder)
        require_room(self._folder)
        for copy in repair.mend_tails(self._program, self._folder):
            _tell(
                "Redis の保存ファイルの終わりが壊れていたので、直しました。最後の数手は消えたかもしれません。"
                f"直す前のものは、{repair.COPIES_KEPT_SECONDS // 3600} 時間だけ {copy} に残します。"
            )
        if not self.server.start(self._program, self._fsync):
            raise LocalRedisError(
                f"Redis を起動できませんでした。原因は {self._folder / daemon.LOG} にあります。"
            )


def _socket_for(folder: Path) -> Path:
    """Beside the data, unless the path is over about 100 bytes or the file system has no sockets."""
    with suppress(OSError), socket.socket(socket.AF_UNIX) as probe:
        trial = folder / f"{os.urandom(3).hex()}.sock"
        probe.bind(str(trial))
        trial.unlink()
        return folder / "redis.sock"
    # Not TMPDIR, on which two commands may differ.
    return Path(f"/tmp/kotobako-{os.geteuid()}-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}/redis.sock")


@contextmanager
def _explained(folder: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise DiskFullError(
                f"{folder} のディスクがいっぱいです。このフォルダは消さずに、空きを作ってください。"
            ) from None
        raise LocalRedisError(
            f"{error.filename or folder} を使えません（{error.strerror}）。権限を直すか、"
            "フォルダを中身ごと移して、移した先を KOTOBAKO_DATA_DIR に指定してください。"
        ) from None


def _tell(message: str) -> None:
    # The log may be on the full disk.
    with suppress(OSError):
        print(message, file=sys.stderr)
