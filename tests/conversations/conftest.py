import io
import logging
from contextlib import ExitStack

import pytest

from tests.conversations.harness import Group, bot_in_process
from tests.conversations.pages import ADDRESS, LiveGroup
from webhook.chat import key_of


@pytest.fixture(scope="session")
def shared_stage(redis_url):
    with bot_in_process(redis_url) as stage:
        yield stage


@pytest.fixture
def stage(shared_stage, steady_bot):
    """The bot, with a LINE that has no faults to begin with and rejects none of its messages."""
    line = shared_stage.line
    line.fault = None
    line._skipped_ms = 0
    line.calls.clear()
    yield shared_stage
    shared_stage.wait()
    assert [call.response for call in line.rejected if "reply token" not in str(call.response)] == []


@pytest.fixture
def group(stage):
    return Group(stage)


@pytest.fixture
def alone(stage):
    """あおい's 1:1 chat, in place of the group."""
    group = Group(stage)
    group.chat = group["あおい"].chat
    group.key = key_of(group.chat.id)
    return group


@pytest.fixture
def live(stage, monkeypatch):
    """A group whose bot has somewhere to serve pages."""
    monkeypatch.setattr(stage.line, "webhook_url", f"{ADDRESS}/callback")
    return LiveGroup(stage, monkeypatch)


@pytest.fixture
def own_stage(redis_url, steady_bot):
    """For a test that changes a setting, or what the process remembers."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(bot_in_process(redis_url, **settings))


@pytest.fixture
def logs(stage):
    """What the bot logs during the test."""
    handler = logging.getLogger("kotobako").handlers[0]
    written = io.StringIO()
    previous = handler.setStream(written)
    yield written
    handler.stream = previous
