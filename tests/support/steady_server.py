"""The `kotobako` command, made steady: python -m tests.support.steady_server [serve]

A test cannot ask another process whether it has finished, so this one answers a webhook only then.
"""

import sys

import pytest

from tests.support.server import ROOT, running_server
from webhook.hosting import launch, main


def steady_server(*arguments, **settings):
    command = [sys.executable, "-m", __name__, *arguments]
    return running_server(command=command, env={"PYTHONPATH": str(ROOT)}, **settings)


def _load_steadily(settings, load=launch._load_bot):
    # Only in the worker, once gevent has patched it.
    from tests.support import steady

    monkeypatch = pytest.MonkeyPatch()
    steady.be_patient(monkeypatch)
    if "serve" in sys.argv:
        steady.stop_the_clock(monkeypatch)
    else:
        steady.start_at_noon(monkeypatch)
    steady.load_the_dice(monkeypatch, "server")
    return load(settings)


if __name__ == "__main__":
    launch._load_bot = _load_steadily
    main()
