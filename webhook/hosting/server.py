"""Gunicorn, set up for requests that spend most of their time waiting.

They take turns on one thread, under gevent. Real threads cost a third more CPU, and fall far behind
under load, as they hand the interpreter from core to core.
"""

import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication

import click
from gunicorn.app.base import BaseApplication

# Requests at once. Each waits out the race window and then LINE's answer, which makes about 45
# at 200 events a second. In a burst the rest wait outside, where they cannot time out in Redis's queue.
THREADS = 128
# Longer than a proxy keeps an idle connection (90 s at Heroku), so it never reuses a closed one.
KEEP_ALIVE_SECONDS = 95
# At the usual 700, the collector spends 2% of the CPU walking requests that are only waiting.
GC_THRESHOLD = 10_000


class Server(BaseApplication):  # type: ignore[misc]
    """Serves on a bound socket. `load` runs in each worker, before its first request.

    With a `greeting`, a person is watching: it is printed once ready, in place of gunicorn's log.
    """

    def __init__(
        self,
        listener: socket.socket,
        load: Callable[[], WSGIApplication],
        *,
        workers: int,
        greeting: str | None,
    ) -> None:
        self._load = load
        self._greeting = greeting
        self._options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": _worker_class(),
            "threads": THREADS,
            "worker_connections": 2000,
            "keepalive": KEEP_ALIVE_SECONDS,
            # Also the time allowed for loading the dictionaries on a slow machine.
            "timeout": 90,
            # Inside the 10 s that a container gets to stop, with time left for Redis to save.
            "graceful_timeout": 6,
            # Python's own choice needs free space, and may be cleaned away before a worker is replaced.
            "worker_tmp_dir": next((each for each in ("/dev/shm", "/tmp") if os.access(each, os.W_OK)), None),
            "control_socket_disable": True,
            "loglevel": "warning" if greeting else "info",
            "when_ready": _stop_with_the_terminal,
            "post_worker_init": self._greet,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        # What is loaded now lives for good. Left to the collector, it would stall every request
        # for as long as it takes to walk the dictionaries.
        gc.disable()
        app = self._load()
        gc.collect()
        gc.freeze()
        gc.set_threshold(GC_THRESHOLD)
        gc.enable()
        return app

    def _greet(self, worker: Any) -> None:
        if self._greeting and worker.age == 1:
            click.echo(self._greeting)


def _worker_class() -> str:
    """Gevent patches each worker as it starts, which is too late if a program has imported these already.

    That program gets real threads, which cost more and do not drop stalled clients.
    """
    is_too_late = not sys.modules.keys().isdisjoint(("redis", "socketserver", "urllib3"))
    return "gthread" if is_too_late else "webhook.hosting.worker.Worker"


def _stop_with_the_terminal(_arbiter: object) -> None:
    # To gunicorn SIGHUP means reload, which would keep the port after its terminal is closed.
    if sys.stdout.isatty():
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
