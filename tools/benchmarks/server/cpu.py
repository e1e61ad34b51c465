"""CPU per event. Every case takes its turn within each run, so that a noisy machine treats all alike."""

import random
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import median

from tools.benchmarks.server import processes
from tools.benchmarks.server.groups import BasketGroup, Group
from tools.benchmarks.server.line import MockLine
from tools.benchmarks.server.pacing import Job, closed_loop, open_loop
from tools.benchmarks.server.processes import Bot, Service
from tools.benchmarks.server.report import EVENTS_PER_SECOND, SETTING_UP_AT_ONCE, Plan, Row

CONNECTIONS = 8
# Enough to keep a core busy while each play waits out the race window.
RACING_CONNECTIONS = 64
# About as many as a game of four takes.
PLAYS_PER_GAME = 15
MOST_TIMES_BASELINE = 2.5
MOST_GROWTH = 0.1

Prepare = Callable[[], Awaitable[Sequence[Job]]]


@dataclass
class Case:
    service: Service
    # Does whatever is not measured, and returns one run's events.
    prepare: Prepare
    # Flat out on this many. With none, at a steady rate.
    connections: int = 0
    ms: list[float] = field(default_factory=list)
    redis_ms: list[float] = field(default_factory=list)
    per_second: list[float] = field(default_factory=list)

    async def run(self) -> None:
        jobs = await self.prepare()
        cpu, redis_cpu, started = self.service.cpu_seconds(), self._redis_cpu(), time.monotonic()
        if self.connections:
            await closed_loop(jobs, self.connections)
        else:
            await open_loop(jobs, EVENTS_PER_SECOND)
        self.per_second.append(len(jobs) / (time.monotonic() - started))
        self.ms.append((self.service.cpu_seconds() - cpu) * 1000 / len(jobs))
        self.redis_ms.append((self._redis_cpu() - redis_cpu) * 1000 / len(jobs))

    def _redis_cpu(self) -> float:
        return self.service.redis.cpu_seconds() if isinstance(self.service, Bot) else 0


async def against_baselines(line: MockLine, plan: Plan) -> list[Row]:
    async with (
        processes.baseline(line, "bare") as bare,
        processes.baseline(line, "echo") as echo,
        processes.bot(line) as bot,
        processes.bot(line, RACE_WINDOW_MS="0") as hasty,
    ):
        echoes = _talk(line, echo, plan.games, Group.be_echoed)
        ignored, chatter = (_talk(line, each, plan.games, Group.chat) for each in (bare, bot))
        plays, hasty_plays = (_plays(line, each, plan.games, plan.games) for each in (bot, hasty))
        play, echoed = partial(Case, bot, plays), partial(Case, echo, echoes)
        pairs = {
            "play, resets included, against the echo bot": (play(), echoed()),
            "play, flat out": (play(RACING_CONNECTIONS), echoed(RACING_CONNECTIONS)),
            "play, flat out, race window off": (Case(hasty, hasty_plays, CONNECTIONS), echoed(CONNECTIONS)),
            "chatter with no game, against bare Flask": (Case(bot, chatter), Case(bare, ignored)),
            "chatter, flat out": (Case(bot, chatter, CONNECTIONS), Case(bare, ignored, CONNECTIONS)),
        }
        await _interleave([case for pair in pairs.values() for case in pair], plan.runs)
    rows = []
    for name, (ours, theirs) in pairs.items():
        ratio, figure = _compare(ours, theirs)
        rows.append(Row(f"CPU per {name}", figure, f"{MOST_TIMES_BASELINE}×", ratio <= MOST_TIMES_BASELINE))
    return rows


async def with_more_games(line: MockLine, plan: Plan) -> list[Row]:
    async with processes.bot(line) as small, processes.bot(line) as large:
        few = Case(small, _plays(line, small, plan.games, plan.games))
        many = Case(large, _plays(line, large, plan.games * 10, plan.games))
        await _interleave([few, many], plan.runs)
    ratio, figure = _compare(many, few)
    measure = f"CPU per play, {plan.games * 10:,} stored games against {plan.games}"
    return [Row(measure, figure, f"within {MOST_GROWTH:.0%}", abs(ratio - 1) <= MOST_GROWTH)]


async def with_new_connections(line: MockLine, plan: Plan) -> list[Row]:
    def case(bot: Bot, *, keeps_connections: bool) -> Case:
        plays = _plays(line, bot, plan.games, plan.games)

        async def prepare() -> Sequence[Job]:
            line.keeps_connections = keeps_connections
            return await plays()

        return Case(bot, prepare, CONNECTIONS)

    hasty = partial(processes.bot, line, RACE_WINDOW_MS="0")
    async with hasty() as one, hasty() as other:
        new, kept = case(one, keeps_connections=False), case(other, keeps_connections=True)
        await _interleave([new, kept], plan.runs)
    line.keeps_connections = True
    return [Row("CPU per play, on a new connection to LINE against a kept one", _compare(new, kept)[1])]


def _talk(line: MockLine, service: Service, count: int, say: Callable[[Group], Awaitable[None]]) -> Prepare:
    jobs = [partial(say, Group(line, service.port)) for _ in range(count)]

    async def prepare() -> Sequence[Job]:
        return jobs

    return prepare


def _plays(line: MockLine, bot: Bot, stored: int, count: int) -> Prepare:
    """Each is charged with the resets and the rematch that follow it."""
    groups = [BasketGroup(line, bot.port) for _ in range(stored)]
    playing = groups[:: stored // count]

    async def open_table(group: BasketGroup) -> None:
        await group.get_ready()
        # So that every run has games at every stage, and its share of endings.
        for _ in range(random.randrange(PLAYS_PER_GAME) if group in playing else 0):
            await group.play_on()

    async def prepare() -> Sequence[Job]:
        await closed_loop(
            (partial(open_table, each) for each in groups if not each.board), SETTING_UP_AT_ONCE
        )
        return [group.play_on for group in playing]

    return prepare


async def _interleave(cases: list[Case], runs: int) -> None:
    for case in cases:
        await case.prepare()
    # Warmed up only now, as the first may have sat idle for minutes.
    for case in cases:
        await closed_loop(await case.prepare(), RACING_CONNECTIONS)
    for _ in range(runs):
        for case in cases:
            await case.run()
        cases = cases[::-1]


def _compare(ours: Case, theirs: Case) -> tuple[float, str]:
    ratios = [mine / other for mine, other in zip(ours.ms, theirs.ms, strict=True)]
    figure = (
        f"{median(ratios):.2f}× ({min(ratios):.2f}–{max(ratios):.2f}): {median(ours.ms):.2f} ms"
        f" against {median(theirs.ms):.2f}; Redis {median(ours.redis_ms):.2f} ms"
    )
    if any(theirs.redis_ms):
        figure += f" against {median(theirs.redis_ms):.2f}"
    return median(ratios), figure + (f"; {median(ours.per_second):,.0f}/s" if ours.connections else "")
