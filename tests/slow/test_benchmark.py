"""The server's benchmark pays for TLS as a host does."""

import asyncio
import shutil
import ssl

import pytest

from tools.benchmarks.server import processes
from tools.benchmarks.server.groups import Group
from tools.benchmarks.server.line import mock_line


@pytest.mark.usefixtures("redis_url")
@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl on PATH")
def test_the_bot_and_the_echo_reach_the_mock_over_tls_with_a_whole_bundle():
    async def talk():
        async with mock_line() as line, processes.baseline(line, "echo") as echo, processes.bot(line) as bot:
            assert line.url.startswith("https://")
            assert len(ssl.create_default_context(cafile=line.ca_bundle).get_ca_certs()) > 50
            await Group(line, echo.port).be_echoed()
            await Group(line, bot.port).move(0, "ワーバス")

    asyncio.run(talk())
