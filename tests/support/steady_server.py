"""The `kotobako` command, with deadlines that a slow machine cannot miss.

A test cannot ask another process whether it has finished, so this one answers a webhook only then.
"""

import os
import sys
from functools import partial

import pytest

from tests.support.server import ROOT, running_server
from webhook.hosting import launch, main, server, worker

# Longer than any test waits, so that what happens in a test was not brought about by a deadline.
NEVER_SECONDS = 600


def patient_server(*arguments, within=(), real_deadlines=(), env=None, **settings):
    """`within` goes before the command. `real_deadlines` takes names from `steady.DEADLINES`."""
    env = {"PYTHONPATH": str(ROOT), "REAL_DEADLINES": " ".join(real_deadlines), **(env or {})}
    return running_server(command=[*within, sys.executable, "-m", __name__, *arguments], env=env, **settings)


def steady_server(*arguments, **settings):
    """Its deals and its time of day are fixed too."""
    return patient_server(*arguments, env={"STEADY": "1"}, **settings)


def wait_for_redis(monkeypatch):
    for name in ("TIMEOUT_SECONDS", "QUEUE_SECONDS"):
        monkeypatch.setattr(f"webhook.store.connection.{name}", 30)


def _load(load, settings):
    # Only in the worker, once gevent has patched it.
    from tests.support import steady

    monkeypatch = pytest.MonkeyPatch()
    wait_for_redis(monkeypatch)
    steady.be_patient(monkeypatch)
    steady.restore_deadlines(monkeypatch, *os.environ["REAL_DEADLINES"].split())
    if "STEADY" in os.environ:
        set_the_clock = steady.stop_the_clock if "serve" in sys.argv else steady.start_at_noon
        set_the_clock(monkeypatch)
        steady.load_the_dice(monkeypatch, "server")
    return load(settings)


if __name__ == "__main__":
    worker.PATIENCE_SECONDS = worker.PAGE_PATIENCE_SECONDS = server.GRACE_SECONDS = NEVER_SECONDS
    launch._load_bot = partial(_load, launch._load_bot)
    launch._load_playground = partial(_load, launch._load_playground)
    main()
