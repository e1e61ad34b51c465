"""The `kotobako` command, made steady: python -m tests.support.steady_server [serve]

A test cannot ask another process whether it has finished, so this one answers a webhook only then.
"""

import sys

import pytest

from tests.support import steady
from tests.support.server import ROOT, running_server
from webhook.hosting import main


def steady_server(*arguments, **settings):
    command = [sys.executable, "-m", __name__, *arguments]
    return running_server(command=command, env={"PYTHONPATH": str(ROOT)}, **settings)


if __name__ == "__main__":
    monkeypatch = pytest.MonkeyPatch()
    steady.be_patient(monkeypatch)
    if "serve" in sys.argv:
        steady.stop_the_clock(monkeypatch)
    else:
        steady.start_at_noon(monkeypatch)
    steady.load_the_dice(monkeypatch, "server")
    main()
