"""What all the tests share: a throwaway Redis, a steady bot, and no skipping in CI."""

import gc
import os
from functools import partial

import pytest

from tests.support import steady
from webhook.hosting.local_redis import find_server, local_redis


def pytest_configure():
    # At the default, a sixth of the time goes on searching the dictionaries for garbage.
    gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--seed", default="0", help="Deal the conversations other cards, topics and IDs.")


@pytest.fixture(scope="session")
def redis_url():
    """A real server for this run alone. REDIS_URL is never used: it may hold somebody's games."""
    if find_server() is None:
        pytest.skip("needs redis-server or valkey-server on PATH")
    with local_redis() as url:
        # A busy machine must not pass for an outage.
        yield f"{url}?socket_timeout={steady.PATIENCE_SECONDS}"


@pytest.fixture
def steady_bot(request, monkeypatch):
    """A bot in this process misses no deadline, starts at noon, and deals by the test's name."""
    steady.be_patient(monkeypatch)
    steady.stop_the_clock(monkeypatch)
    seed = f"{request.config.getoption('seed')} {request.node.nodeid}"
    steady.load_the_dice(monkeypatch, seed)
    steady.foretell_the_ids(monkeypatch, seed)


@pytest.fixture
def real_deadlines(steady_bot, monkeypatch):
    """For a test of a deadline: call it with names from `steady.DEADLINES`, once the table is set."""
    return partial(steady.restore_deadlines, monkeypatch)


def _fail_if_skipped_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"CI allows no skips. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))
