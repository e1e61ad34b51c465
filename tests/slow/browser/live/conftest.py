from contextlib import ExitStack

import pytest

from tests.slow.browser.live.deployment import Deployment, Table


@pytest.fixture(scope="package")
def deployment(redis_url):
    with ExitStack() as stack:
        yield Deployment(stack, redis_url)


@pytest.fixture
def table(deployment):
    return Table(deployment)


@pytest.fixture
def duel(table):
    """あおい can play きんこ, and はると きつね, or こあら after her."""
    table.deal("き", {"あおい": "こ す み か行 5", "はると": "ね ら あ い う"})
    return table


@pytest.fixture
def phone_of(browser, deployment, table):
    """Opens a player's own link, on either server, and waits for the table."""
    from tests.slow.browser.live.phone import expect, open_phone

    with ExitStack() as stack:

        def phone_of(name, server=0, **options):
            link = table.link(name).replace(deployment.public_url, deployment.servers[server].url)
            phone = stack.enter_context(open_phone(browser, link, **options))
            expect(phone.status).not_to_be_empty()
            return phone

        yield phone_of
