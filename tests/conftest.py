"""What all the tests share: a throwaway Redis, and no skipping in CI."""

import os

import pytest

from webhook.hosting.local_redis import find_server, local_redis


@pytest.fixture(scope="session")
def redis_url():
    """A real server for this run alone. REDIS_URL is never used: it may hold somebody's games."""
    if find_server() is None:
        pytest.skip("needs redis-server or valkey-server on PATH")
    with local_redis() as url:
        yield url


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
