"""`python -m tools.benchmarks.server [--quick] [MEASURE...]`. Needs Linux, redis-server and openssl."""

import asyncio
import gc
import os
import platform
import shutil
import sys
from dataclasses import replace

import click

from tools.benchmarks.server import cpu, load, speech, storage
from tools.benchmarks.server.line import mock_line
from tools.benchmarks.server.report import FULL, QUICK, Plan
from webhook.hosting.local_redis import find_server

MEASURES = {
    "cpu": cpu.against_baselines,
    "stored": cpu.with_more_games,
    "tls": cpu.with_new_connections,
    "load": load.under_load,
    "redis": storage.per_game,
}


@click.command()
@click.argument("measures", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--quick", is_flag=True, help="Fewer games and runs, and no soak.")
@click.option("--load-seconds", type=click.IntRange(min=1), help="How long the load lasts.")
@click.option("--load-rate", type=click.IntRange(min=1), default=FULL.load_rate, help="Its events a second.")
def main(measures: tuple[str, ...], quick: bool, load_seconds: int | None, load_rate: int) -> None:
    """Measure the server on loopback (default: everything). Exits with 1 if a target is missed.

    \b
    cpu     a play against an echo bot, and chatter against bare Flask
    stored  a play with ten times as many games stored
    tls     a play when each call to LINE needs a new connection
    load    errors, latency and memory under steady load
    redis   what one game takes in Redis
    """
    if sys.platform != "linux" or not find_server() or not shutil.which("openssl"):
        raise click.ClickException("This needs Linux, openssl, and redis-server or valkey-server on PATH.")
    plan = QUICK if quick else FULL
    plan = replace(plan, load_seconds=load_seconds or plan.load_seconds, load_rate=load_rate)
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
