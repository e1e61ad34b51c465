"""The long fault run and the fairness count: python -m tests.slow.faults --events 100000 --seed 1"""

import sys
import tempfile
from pathlib import Path

import click

from tests.slow.faults import report
from tests.slow.faults.deployment import deployed
from tests.slow.faults.fairness import race
from tests.slow.faults.run import ON_A_CLUSTER, ON_ONE_REDIS, UNDER_PAGES, Plan, Run
from webhook.hosting.local_redis import find_server

LIVE_CHATS = 9
LEAD_BANDS_MS = ((0, 50), (50, 100), (100, 150))


@click.command()
@click.option("--events", default=100_000, show_default=True, help="Start no game after this many; 0 skips.")
@click.option("--seed", default=1, show_default=True)
@click.option("--cluster", is_flag=True, help="Use a Redis Cluster, and fail its masters over.")
@click.option("--races/--no-races", default=True, help="Count fair races, with the window on and off.")
def main(events, seed, cluster, races):
    """Play many games under faults, on loopback, and check what the chats saw."""
    if find_server() is None:
        raise click.ClickException("This needs redis-server or valkey-server on PATH.")
    problems = []
    if events:
        problems += _fault_run(events, seed, cluster)
    for window_ms in (150, 0) if races else ():
        problems += _count_races(window_ms, seed, cluster)
    sys.exit(bool(problems))


def _fault_run(events, seed, cluster):
    outages = (*(ON_A_CLUSTER if cluster else ON_ONE_REDIS), *UNDER_PAGES)
    plan = Plan(
        seed, events, live_chats=LIVE_CHATS, outages=outages, events_between_outages=max(events // 80, 200)
    )
    with tempfile.TemporaryDirectory() as folder, deployed(Path(folder), cluster=cluster) as deployment:
        run = Run(deployment, plan).play()
        click.echo(report.describe(run))
    for problem in run.problems[:3]:
        click.echo("\n".join((f"\n{problem}", *report.leading_up_to(problem, run))))
    return run.problems


def _count_races(window_ms, seed, cluster):
    with (
        tempfile.TemporaryDirectory() as folder,
        deployed(Path(folder), cluster=cluster, race_window_ms=window_ms) as deployment,
    ):
        run, races = race(deployment, seed, lambda rng: rng.uniform(0, 0.15), chats=12, events=1800)
    click.echo(f"Races won by the earlier message, with a window of {window_ms} ms:")
    for low, high in LEAD_BANDS_MS:
        band = [is_fair for lead, is_fair in races if low <= lead * 1000 < high]
        click.echo(f"  arriving {low}–{high} ms after its rival: {sum(band)} of {len(band)}")
    for problem in run.problems[:10]:
        click.echo(f"  {problem}")
    return run.problems


if __name__ == "__main__":
    main()
