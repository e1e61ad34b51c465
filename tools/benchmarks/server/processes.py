"""The servers under test, each in an empty folder on loopback, and what Linux says that they use."""

import asyncio
import os
import re
import shlex
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from tools.benchmarks.server.line import LOOPBACK, SECRET, MockLine
from tools.benchmarks.server.tls import CERTIFICATE
from webhook.hosting.local_redis import find_server
from webhook.settings import ENV_NAMES

ROOT = Path(__file__).parents[3]
START_SECONDS = 120


@dataclass(frozen=True)
class Service:
    pid: int
    port: int
    log: Path

    def cpu_seconds(self) -> float:
        """User and system time of every thread in the tree, to the nanosecond."""
        return self._scheduled(column=0)

    def seconds_kept_waiting(self) -> float:
        """Ready to run, while other processes had the cores."""
        return self._scheduled(column=1)

    def megabytes(self, field: str) -> float:
        statuses = "".join((process / "status").read_text() for process in self._tree())
        return sum(map(int, re.findall(rf"{field}:\s*(\d+)", statuses))) * 1024 / 1e6

    def complaints(self) -> int:
        return len(re.findall(r'"level": ?"(?:warning|error)"|\[ERROR\]|\[CRITICAL\]', self.log.read_text()))

    def _scheduled(self, column: int) -> float:
        threads = (path for process in self._tree() for path in process.glob("task/*/schedstat"))
        return sum(int(path.read_text().split()[column]) for path in threads) / 1e9

    def _tree(self) -> list[Path]:
        children = psutil.Process(self.pid).children(recursive=True)
        return [Path(f"/proc/{pid}") for pid in (self.pid, *(child.pid for child in children))]


@dataclass(frozen=True)
class Bot(Service):
    redis: Service


@asynccontextmanager
async def baseline(line: MockLine, app: str) -> AsyncIterator[Service]:
    """On gevent, as the bot is. On threads it would cost more, and flatter the bot."""
    port = _free_port()
    options = f"--bind {LOOPBACK}:{port} --worker-class gevent --keep-alive 95 --no-control-socket"
    command = [
        sys.executable,
        "-m",
        "gunicorn",
        *options.split(),
        f"tools.benchmarks.server.baselines:{app}()",
    ]
    # The SDK parses what it trusts for each new connection, and a whole bundle would flatter the bot too.
    trusting = {"SSL_CERT_FILE": str(line.ca_bundle.with_name(CERTIFICATE))}
    with _running(command, port, _settings(line) | trusting) as service:
        await _answering(service, b"GET / HTTP/1.0\r\n\r\n")
        yield service
        line.hang_up()


@asynccontextmanager
async def bot(line: MockLine, **settings: str) -> AsyncIterator[Bot]:
    """The Procfile's command, with a Redis of its own that saves every write."""
    with ExitStack() as stack:
        port = _free_port()
        options = ["--bind", LOOPBACK, "--port", str(port), "--appendonly", "yes", "--save", ""]
        redis = stack.enter_context(_running([find_server() or "redis-server", *options], port, {}))
        await _answering(redis, b"PING\r\n")

        port = _free_port()
        command = shlex.split((ROOT / "Procfile").read_text().removeprefix("web:"))
        where = {"HOST": LOOPBACK, "PORT": str(port), "REDIS_URL": f"redis://{LOOPBACK}:{redis.port}"}
        web = stack.enter_context(_running(command, port, _settings(line) | where | settings))
        await _answering(web, b"GET /healthz HTTP/1.0\r\n\r\n")
        yield Bot(web.pid, web.port, web.log, redis)
        line.hang_up()


def _settings(line: MockLine) -> dict[str, str]:
    return {
        "LINE_API_URL": line.url,
        "LINE_CHANNEL_SECRET": SECRET,
        "LINE_CHANNEL_ACCESS_TOKEN": "token",
        "SSL_CERT_FILE": str(line.ca_bundle),
    }


@contextmanager
def _running(command: list[str], port: int, settings: dict[str, str]) -> Iterator[Service]:
    inherited = {name: value for name, value in os.environ.items() if name not in ENV_NAMES.values()}
    # This copy of the project is the one measured, whichever is installed.
    paths = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "PYTHONPATH": str(ROOT)}
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("wb") as log:
        process = subprocess.Popen(
            command, cwd=folder, env=inherited | paths | settings, stdout=log, stderr=log
        )
        try:
            yield Service(process.pid, port, Path(log.name))
        except Exception as error:
            said = [row for row in Path(log.name).read_text().splitlines() if '"level": "info"' not in row]
            error.add_note("\n".join([f"The log of {shlex.join(command)} ends:", *said[-3:]]))
            raise
        finally:
            process.terminate()
            process.wait()


async def _answering(service: Service, request: bytes) -> None:
    async with asyncio.timeout(START_SECONDS):
        while psutil.Process(service.pid).status() != psutil.STATUS_ZOMBIE:
            try:
                reader, writer = await asyncio.open_connection(LOOPBACK, service.port)
                writer.write(request)
                answer = await reader.read(1)
                writer.close()
            except ConnectionError:
                answer = b""
            if answer:
                return
            await asyncio.sleep(0.1)
    raise RuntimeError(f"A server did not start:\n{service.log.read_text()}")


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])
