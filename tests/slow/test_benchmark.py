"""The server's benchmark is fair to the bot and to its baseline."""

import asyncio
import math
import shutil
import ssl
import time
from collections import Counter
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from tools.benchmarks.server import live, live_tables, processes
from tools.benchmarks.server.groups import TYPING_TIME, Group
from tools.benchmarks.server.line import mock_line
from tools.benchmarks.server.report import QUICK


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


@pytest.mark.usefixtures("redis_url")
@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl on PATH")
def test_words_played_on_pages_reach_the_other_pages(monkeypatch):
    monkeypatch.setattr(live_tables, "MOST_WORDS_AHEAD", 1)
    # A word that is too late for its field may be read as a command.
    monkeypatch.setattr(live_tables, "RACED_SHARE", 0)
    plan = replace(QUICK, live_tables=2, live_webhook_rate=2)

    async def play():
        async with mock_line() as line, live.evening(line, plan, live.TUNNEL_ADDRESS) as seated:
            return await seated.run(seconds=2, every=0.5, webhook_rate=2)

    run = asyncio.run(play())

    assert run.score.latencies
    assert math.inf not in run.score.latencies
    assert run.webhook_seconds
    assert run.most_in_flight >= 8


def test_a_play_that_never_arrives_misses_the_target():
    def run_of(latencies):
        return live.Run(live_tables.Score(latencies), [0.1], Counter(), 0, 0, {})

    assert run_of([0.2] * 95 + [0.4] * 5).plays_are_in_time
    assert not run_of([0.2] * 94 + [0.4] * 6).plays_are_in_time
    assert not run_of([0.2] * 99 + [math.inf]).plays_are_in_time
    assert not run_of([]).plays_are_in_time
