"""`kotobako` with deadlines that a slow machine cannot miss, for the tests that are about something else."""

import os
import sys

import pytest

from tests.support.server import ROOT, running_server
from webhook.hosting import launch, main, server, worker

# Longer than any test waits, so that what happens in a test was not brought about by a deadline.
NEVER_SECONDS = 600


def patient_server(subcommand="serve", *, within=(), real_deadlines=(), env=None, **settings):
    """`within` goes before the command. `real_deadlines` takes names from `steady.DEADLINES`."""
    env = {"PYTHONPATH": str(ROOT), "REAL_DEADLINES": " ".join(real_deadlines), **(env or {})}
    return running_server(command=[*within, sys.executable, "-m", __name__, subcommand], env=env, **settings)


def wait_for_redis(monkeypatch):
    for name in ("TIMEOUT_SECONDS", "QUEUE_SECONDS"):
        monkeypatch.setattr(f"webhook.store.connection.{name}", 30)


def _load_patiently(settings, load=launch._load_bot):
    # Only in the worker, once gevent has patched it.
    from tests.support import steady

    monkeypatch = pytest.MonkeyPatch()
    wait_for_redis(monkeypatch)
    steady.be_patient(monkeypatch)
    steady.restore_deadlines(monkeypatch, *os.environ["REAL_DEADLINES"].split())
    return load(settings)


if __name__ == "__main__":
    worker.PATIENCE_SECONDS = server.GRACE_SECONDS = NEVER_SECONDS
    launch._load_bot = _load_patiently
    main()
