"""A Redis server of our own, for a host who has set no REDIS_URL.

All launchers on one data folder share one server. Each holds a shared lock on `users.lock`, which
the system releases however the launcher ends; `keeper.py` stops the server once nobody holds it.
The server holds `server.lock`, so a second one never opens the same files.
"""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from webhook.store import keeper
from webhook.store.repair import mend_tails

REWRITE_SECONDS = 600.0
"""How long an expired or deleted value can stay in the append-only file."""

HOW_TO_GET_REDIS = (
    "REDIS_URL を設定するか、Redis を入れてください"
    "（Ubuntu・Debian は sudo apt install redis-server、Mac は brew install valkey）。"
)

_PATIENCE_SECONDS = 30.0
_SERVER_LOCK = "server.lock"
_LOG = "redis.log"


class LocalRedisError(Exception):
    """Tells the host why the server did not start."""


def find_server() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


@contextmanager
def local_redis(data_dir: Path | None = None, *, rewrite_seconds: float = REWRITE_SECONDS) -> Iterator[str]:
    """Yield the URL of a server that saves to `data_dir`, or with none, to a folder that goes with it."""
    program = find_server()
    if program is None:
        raise LocalRedisError("redis-server も valkey-server も見つかりません。")
    launcher = os.getpid()
    with ExitStack() as stack:
        try:
            folder = data_dir.absolute() if data_dir else _private_folder()
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            users = stack.enter_context((folder / keeper.USERS_LOCK).open("a"))
            fcntl.flock(users, fcntl.LOCK_SH)
            with (folder / "start.lock").open("a") as starting:
                fcntl.flock(starting, fcntl.LOCK_EX)
                if not _is_running(folder):
                    # A socket's path is limited to about 100 bytes, which a data folder may exceed.
                    _start(program, folder, _private_folder() if data_dir else folder, rewrite_seconds)
                socket_path = _wait_until_ready(folder)
        except OSError as error:
            # A full disk names no file.
            where = error.filename or data_dir or tempfile.gettempdir()
            raise LocalRedisError(
                f"{where} に書き込めません（{error.strerror}）。"
                "KOTOBAKO_DATA_DIR に、書き込めるフォルダを指定してください。"
            ) from None
        try:
            yield f"unix://{quote(str(socket_path))}"
        finally:
            # A forked worker leaves through here too, and shares the launcher's lock.
            if os.getpid() == launcher and _try_lock(users):
                users.close()
                _wait_until_stopped(folder)
                if data_dir is None:
                    # The keeper may be only half way through removing it.
                    shutil.rmtree(folder, ignore_errors=True)


def _private_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix="kotobako-"))


def _try_lock(file: IO[str]) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _is_running(folder: Path) -> bool:
    with suppress(FileNotFoundError), (folder / _SERVER_LOCK).open() as lock:
        return not _try_lock(lock)
    return False


def _start(program: str, folder: Path, socket_dir: Path, rewrite_seconds: float) -> None:
    with (folder / _SERVER_LOCK).open("w") as lock, (folder / _LOG).open("w") as log:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for copy in mend_tails(program, folder):
            print(
                "Redis の保存ファイルの終わりが壊れていたので、直しました。最後の数手は消えたかもしれません。"
                f"直す前のものは、{keeper.COPIES_KEPT_SECONDS // 3600} 時間だけ {copy} に残します。",
                file=sys.stderr,
            )
        print(socket_dir / keeper.SOCKET, end="", file=lock, flush=True)
        arguments = [program, folder, socket_dir, lock.fileno(), rewrite_seconds]
        subprocess.run(
            [sys.executable, "-I", "-S", keeper.__file__, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[lock.fileno()],
            # Out of reach of Ctrl-C, so that requests in flight can still save.
            start_new_session=True,
            umask=0o077,
            check=False,
        )


def _wait_until_ready(folder: Path) -> Path:
    socket_path = Path((folder / _SERVER_LOCK).read_text())
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not keeper.is_ready(socket_path):
        if not _is_running(folder) or time.monotonic() > deadline:
            raise LocalRedisError(f"Redis を起動できませんでした。原因は {folder / _LOG} にあります。")
        time.sleep(0.02)
    return socket_path


def _wait_until_stopped(folder: Path) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while _is_running(folder) and time.monotonic() < deadline:
        time.sleep(0.02)
