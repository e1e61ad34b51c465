"""Races in both games whose later message reaches one process before the earlier reaches the other."""

import time
from concurrent.futures import ThreadPoolExecutor

from tests.slow.faults.phrases import BASKET, JITEN
from tests.slow.faults.post import Mishaps, Post
from tests.slow.faults.run import Plan, Run


class LaterFirst(Post):
    """`head_start` gives the later message's lead in seconds, or None to let it finish first."""

    def __init__(self, deployment, seed, head_start):
        super().__init__(deployment, seed, Mishaps(0, 0, 0, 0, 0))
        self._head_start = head_start
        # {the earliest event's ID: the lead that the others really had}
        self.leads = {}

    def deliver(self, table, events, talk, *, may_hold_one):
        if not may_hold_one or len(events) == 1:
            self.post([*events, *talk])
            return [*events, *talk]
        earliest, *later = events
        server, head_start = table.rng.randrange(2), self._head_start(table.rng)
        with ThreadPoolExecutor(1) as pool:
            started = time.monotonic()
            rivals = pool.submit(self.post, [*later, *talk], server)
            if head_start is None:
                rivals.result()
            else:
                time.sleep(max(started + head_start - time.monotonic(), 0))
            self.leads[earliest["webhookEventId"]] = time.monotonic() - started
            self.post([earliest], 1 - server)
            rivals.result()
        return [*events, *talk]


def race(deployment, seed, head_start, until=lambda races: True, **plan):
    """The run, and for each of its races the later message's lead and whether the earlier won."""
    post = LaterFirst(deployment, seed, head_start)
    run = Run(
        deployment,
        Plan(
            seed,
            racing=0.9,
            solo_games=(),
            twists=(),
            keeps_records=False,
            passing_every=0,
            games=(BASKET, JITEN),
            line_fault_rates={},
            **plan,
        ),
        post,
    ).play(lambda run: until(_races(run)))
    return run, _races(run)


def _races(run):
    leads = run.post.leads
    return [
        (leads[turn.typed[0].event_id], is_fair)
        for turn, is_fair in run.verdict.races
        if turn.typed[0].event_id in leads
    ]
