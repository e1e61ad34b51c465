import pytest

from tests.slow.hosting.patient import wait_for_redis
from tests.support.line import StandIn


@pytest.fixture(autouse=True)
def slow_redis_is_no_outage(monkeypatch):
    wait_for_redis(monkeypatch)


@pytest.fixture
def line():
    with StandIn() as line:
        yield line
