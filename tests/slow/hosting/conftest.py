import pytest

from tests.support.line import StandIn
from tests.support.server import WAIT_SECONDS
from tests.support.steady_server import wait_for_redis


@pytest.fixture(autouse=True)
def slow_redis_is_no_outage(monkeypatch):
    wait_for_redis(monkeypatch)


@pytest.fixture(autouse=True)
def slow_bot_passes_lines_test(monkeypatch):
    monkeypatch.setattr("tests.support.line.console.WEBHOOK_TIMEOUT", WAIT_SECONDS)


@pytest.fixture
def line():
    with StandIn() as line:
        yield line
