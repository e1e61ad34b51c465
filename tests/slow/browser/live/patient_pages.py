"""The patient server, where a page's wait has no deadline either: only a change or a stop ends it."""

import runpy
from functools import partial

from webhook.hosting import launch


def _load(load, settings):
    # Only in the worker, once gevent has patched it.
    import pytest

    from tests.support.steady_server import NEVER_SECONDS

    pytest.MonkeyPatch().setattr("webhook.pages.routes.WAIT_SECONDS", NEVER_SECONDS)
    return load(settings)


if __name__ == "__main__":
    launch._load_bot = partial(_load, launch._load_bot)
    runpy.run_module("tests.support.steady_server", run_name="__main__")
