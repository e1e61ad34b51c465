"""`python -m tools.benchmarks.server [--quick] [MEASURE...]`. Needs Linux, redis-server and openssl."""

import asyncio
import gc
import os
import platform
import shutil
import sys
from dataclasses import replace
from typing import Any

import click

from tools.benchmarks.server import cpu, live, load, speech, storage
from tools.benchmarks.server.line import mock_line
from tools.benchmarks.server.report import FULL, QUICK, Plan
from webhook.hosting.local_redis import find_server

MEASURES = {
    "cpu": cpu.against_baselines,
    "stored": cpu.with_more_games,
    "tls": cpu.with_new_connections,
    "load": load.under_load,
    "redis": storage.per_game,
    "live": live.at_own_address,
    "tunnel": live.behind_a_tunnel,
    "pace": live.ever_faster,
}


@click.command()
@click.argument("measures", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--quick", is_flag=True, help="Fewer games and runs, and no soak.")
@click.option("--load-seconds", type=click.IntRange(min=1), help="How long the load lasts.")
@click.option("--load-rate", type=click.IntRange(min=1), help="Its events a second.")
@click.option("--live-seconds", type=click.IntRange(min=1), help="How long ライブ is played.")
@click.option("--live-tables", type=click.IntRange(min=1), help="Its tables of four.")
@click.option("--live-pace", type=click.FloatRange(min=0.1), help="Mean seconds between a table's plays.")
@click.option("--live-webhook-rate", type=click.IntRange(min=1), help="Chat events a second beside it.")
def main(measures: tuple[str, ...], quick: bool, **sizes: Any) -> None:
    """Measure the server on loopback (default: everything). Exits with 1 if a target is missed.

    \b
    cpu     a play against an echo bot, and chatter against bare Flask
    stored  a play with ten times as many games stored
    tls     a play when each call to LINE needs a new connection
    load    errors, latency and memory under steady load
    redis   what one game takes in Redis
    live    how soon a play in ライブ reaches the other pages
    tunnel  the same within a quick tunnel's limits, without opening one
    pace    the same ever faster, until the target is missed
    """
    if sys.platform != "linux" or not find_server() or not shutil.which("openssl"):
        raise click.ClickException("This needs Linux, openssl, and redis-server or valkey-server on PATH.")
    plan = replace(QUICK if quick else FULL, **{name: size for name, size in sizes.items() if size})
    # Prepared now, so that the sender never pauses while it is keeping time.
    speech.chatter()
    speech.plays()
    gc.freeze()
    click.echo(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
    click.echo("| Measure | Figure | Target | |\n|---|---|---|---|")
    sys.exit(0 if asyncio.run(_measure(measures or tuple(MEASURES), plan)) else 1)


async def _measure(measures: tuple[str, ...], plan: Plan) -> bool:
    all_met = True
    async with mock_line() as line:
        for name in measures:
            for row in await MEASURES[name](line, plan):
                click.echo(row)
                all_met &= row.is_met is not False
    return all_met


if __name__ == "__main__":
    main()
