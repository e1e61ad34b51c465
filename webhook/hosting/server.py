"""Gunicorn, set up for requests that spend most of their time waiting.

They take turns on one thread, under gevent. Real threads cost a third more CPU, and fall far behind
under load, as they hand the interpreter from core to core.
"""

import gc
import os
import select
import signal
import socket
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING
from wsgiref.types import WSGIApplication

import click
import gevent
from gunicorn.app.base import BaseApplication

from webhook.hosting import worker

if TYPE_CHECKING:
    from flask import Flask

# Inside the 10 s that a container gets to stop, with time left for Redis to save.
GRACE_SECONDS = 6
# An open page keeps up to two.
CONNECTIONS = 4000
# The only real threads. Each takes 72 MB of addresses with glibc, which counts under `ulimit -v`.
DNS_THREADS = 2
# Even at 10,000, the collector spends 2% of the CPU walking requests that are only waiting.
GC_THRESHOLD = 50_000


class Server(BaseApplication):  # type: ignore[misc]
    """Serves on a bound socket. `load` runs in each worker, before its first request.

    It imports the app too: gevent patches a worker as it starts, and cannot patch what is imported already.
    With a `greeting`, a person is watching: it is printed once ready, in place of gunicorn's log.
    """

    def __init__(
        self,
        listener: socket.socket,
        load: Callable[[], "Flask"],
        *,
        workers: int,
        greeting: str | None,
    ) -> None:
        self._load = load
        self._greeting = greeting
        self._options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": worker.Worker,
            "worker_connections": CONNECTIONS,
            "keepalive": worker.KEEP_ALIVE_SECONDS,
            # Also the time allowed for loading the dictionaries on a slow machine.
            "timeout": 90,
            "graceful_timeout": GRACE_SECONDS,
            # Python's own choice needs free space, and may be cleaned away before a worker is replaced.
            "worker_tmp_dir": next((each for each in ("/dev/shm", "/tmp") if os.access(each, os.W_OK)), None),
            # Nothing here goes by a proxy's headers, so no time is spent on whom to trust.
            "forwarded_allow_ips": "",
            "control_socket_disable": True,
            "loglevel": "warning" if greeting else "info",
            "when_ready": _stop_with_the_terminal,
            # Patching takes a moment, in which the master's own handlers would swallow a signal.
            "post_fork": lambda _arbiter, _worker: worker.stop_at_once(),
            "post_worker_init": self._ready,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        # Gunicorn has set its own handlers since the fork.
        worker.stop_at_once()
        gevent.get_hub().threadpool.maxsize = DNS_THREADS
        select.poll = worker.Poll  # type: ignore[misc, assignment]
        worker.allow_open_files(2 * CONNECTIONS)
        # What is loaded now lives for good. Left to the collector, it would stall every request
        # for as long as it takes to walk the dictionaries.
        gc.disable()
        app = self._load()
        gc.collect()
        gc.freeze()
        gc.set_threshold(GC_THRESHOLD)
        gc.enable()
        self._stop_waiting = app.extensions["kotobako.stop"]
        return worker.taking_turns(app)

    def _ready(self, loaded: worker.Worker) -> None:
        worker.stop_gently(loaded, self._stop_waiting)
        if self._greeting and loaded.age == 1:
            click.echo(self._greeting)


def _stop_with_the_terminal(_arbiter: object) -> None:
    # To gunicorn SIGHUP means reload, which would keep the port after its terminal is closed.
    if sys.stdout.isatty():
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
