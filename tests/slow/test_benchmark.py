"""The server's benchmark is fair to the bot and to its baseline."""

import asyncio
import shutil
import ssl
import time
from unittest.mock import AsyncMock

import pytest

from tools.benchmarks.server import processes
from tools.benchmarks.server.groups import TYPING_TIME, Group
from tools.benchmarks.server.line import mock_line


@pytest.mark.usefixtures("redis_url")
@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl on PATH")
def test_the_bot_and_the_echo_reach_the_mock_over_tls():
    async def talk():
        async with mock_line() as line, processes.baseline(line, "echo") as echo, processes.bot(line) as bot:
            assert line.url.startswith("https://")
            assert len(ssl.create_default_context(cafile=line.ca_bundle).get_ca_certs()) > 50
            assert "Using worker: gevent" in echo.log.read_text()
            await Group(line, echo.port).be_echoed()
            await Group(line, bot.port).move(0, "ワーバス")

    asyncio.run(talk())


def test_only_moves_put_a_groups_clock_ahead(monkeypatch):
    line = AsyncMock()
    group = Group(line, port=0)

    async def talk():
        await group.ask(0, "参加")
        await group.ask(1, "参加")
        monkeypatch.setattr(time, "time_ns", lambda: 10**18 + 7_000_000)
        await group.chat()

    monkeypatch.setattr(time, "time_ns", lambda: 10**18)
    asyncio.run(talk())

    first, second, chatter = (call.args[1].timestamp for call in line.method_calls)
    assert (second - first, chatter - second) == (TYPING_TIME, 7)
