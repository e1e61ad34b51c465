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


@pytest.fixture(scope="package")
def spare_phones(browser):
    """Kept from test to test, as starting one costs more than most tests do. The page stores nothing."""
    phones = []
    yield phones
    for phone in phones:
        phone.page.context.close()


@pytest.fixture
def phone_of(browser, spare_phones, deployment, table):
    """Opens a player's own link, on either server, and waits for the table."""
    # Here, where a missing playwright is a skip.
    from tests.slow.browser.live.phone import Phone, expect

    with ExitStack() as stack:

        def phone_of(name, server=0, reduced_motion="no-preference"):
            link = table.link(name).replace(deployment.public_url, deployment.servers[server].url)
            phone = spare_phones.pop() if spare_phones else Phone(browser)
            stack.callback(spare_phones.append, phone)
            stack.enter_context(phone.at(link, reduced_motion))
            expect(phone.status).not_to_be_empty()
            return phone

        yield phone_of
