"""The real server as a subprocess, on loopback, talking to a stand-in for LINE."""

import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from webhook.settings import ENV_NAMES

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(sys.executable).parent
# Only a test that is failing anyway waits this long for an answer.
WAIT_SECONDS = 60


def procfile_command():
    return shlex.split((ROOT / "Procfile").read_text().removeprefix("web:"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_gone(process):
    """A zombie counts: in a container, nothing may be there to reap it."""
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def environment(**settings):
    """This process's environment with its own settings replaced by these, named as in `Settings`."""
    env = {name: value for name, value in os.environ.items() if name not in ENV_NAMES.values()}
    env["PATH"] = f"{SCRIPTS}{os.pathsep}{env.get('PATH', '')}"
    for name, value in settings.items():
        env[ENV_NAMES[name]] = ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    return env


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    log_path: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def callback_url(self):
        return f"{self.url}/callback"

    @property
    def pid(self):
        """The gunicorn master; the workers are its children."""
        return self.process.pid

    @property
    def log(self):
        """Standard output and error so far."""
        return self.log_path.read_text(errors="replace")

    def health(self):
        """The status of /healthz, or None while nothing answers."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=WAIT_SECONDS)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status
        except (OSError, HTTPException):
            return None
        finally:
            connection.close()

    def wait_until_up(self, timeout=90):
        """Any answer counts, so that a test can start the bot with its Redis down."""
        deadline = time.monotonic() + timeout
        while self.health() is None:
            assert self.process.poll() is None, f"The server exited:\n{self.log}"
            assert time.monotonic() < deadline, f"The server did not come up:\n{self.log}"
            time.sleep(0.05)

    def stop(self):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        # The group is the one made for this server; a worker outlives a master that was killed.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        self.process.wait()


@contextmanager
def running_server(*, line_api_url, command=None, cwd=None, env=None, wait=True, **settings):
    """Run the Procfile's command, or another such as `["kotobako"]`, with settings named as in `Settings`.

    It runs in an empty folder unless given one, so a developer's `.env` is never read.
    """
    assert urlsplit(line_api_url).hostname == "127.0.0.1", "Tests talk to a stand-in, never to LINE"
    with tempfile.TemporaryDirectory() as folder:
        settings = {"host": "127.0.0.1", "port": free_port(), "data_dir": Path(folder, "data"), **settings}
        log_path = Path(folder, "server.log")
        with log_path.open("wb") as log:
            process = subprocess.Popen(
                command or procfile_command(),
                cwd=cwd or folder,
                env=environment(line_api_url=line_api_url, **settings) | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        server = Server(process, int(settings["port"]), log_path)
        try:
            if wait:
                server.wait_until_up()
            yield server
        finally:
            server.stop()
