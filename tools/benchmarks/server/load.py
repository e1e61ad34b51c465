"""Many live games on one process, with LINE slow to answer: latency, errors and memory over time."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from statistics import mean, median, quantiles

import psutil

from tools.benchmarks.server import processes
from tools.benchmarks.server.groups import BasketGroup, JitenGroup
from tools.benchmarks.server.line import MockLine, WrongAnswerError
from tools.benchmarks.server.pacing import Job, closed_loop, open_loop
from tools.benchmarks.server.processes import Bot
from tools.benchmarks.server.report import SETTING_UP_AT_ONCE, Plan, Row

LINE_SECONDS = 0.1
MOST_P99_SECONDS = 1.0
MOST_MB = 250
MOST_DRIFT = 0.02
MEMORY_SAMPLES = 60


@dataclass
class Traffic:
    groups: list[BasketGroup]
    latencies: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    _is_busy: set[BasketGroup] = field(default_factory=set)

    def events(self, count: int, rate: int) -> Iterator[Job]:
        """Plays and the players' own chatter in turn. Rematches and resets come on top of these."""
        start = time.monotonic()
        for number in range(count):
            due = start + number / rate
            yield partial(self._counting_errors, self._chat if number % 2 else partial(self._play, due))

    async def _chat(self) -> None:
        await random.choice(self.groups).chat()

    async def _play(self, due: float) -> None:
        if len(self._is_busy) == len(self.groups):
            raise WrongAnswerError("Every game is still waiting for its board")
        while (group := random.choice(self.groups)) in self._is_busy:
            pass
        # A game that goes wrong stays busy, as its cards are no longer known.
        self._is_busy.add(group)
        self.latencies.append((await group.play_on()).at - due)
        self._is_busy.remove(group)

    async def _counting_errors(self, job: Job) -> None:
        try:
            await job()
        except (WrongAnswerError, OSError, EOFError) as error:
            self.errors[repr(error)] += 1


async def under_load(line: MockLine, plan: Plan) -> list[Row]:
    async with processes.bot(line) as bot:
        await _use_the_whole_referee(line, bot)
        traffic = Traffic([BasketGroup(line, bot.port) for _ in range(plan.games)])
        await closed_loop((group.get_ready for group in traffic.groups), SETTING_UP_AT_ONCE)
        count = plan.load_seconds * plan.load_rate

        line.delay, line.unexpected_replies = LINE_SECONDS, 0
        cpu, redis_cpu = bot.cpu_seconds(), bot.redis.cpu_seconds()
        (memory, resident, stolen), _ = await asyncio.gather(
            _watch(bot, plan.load_seconds),
            open_loop(traffic.events(count, plan.load_rate), plan.load_rate),
        )
        cpu, redis_cpu = bot.cpu_seconds() - cpu, bot.redis.cpu_seconds() - redis_cpu
        line.delay = 0
        errors = traffic.errors + Counter(
            {"logged": bot.complaints(), "stray reply": line.unexpected_replies}
        )
        redis_mb = bot.redis.megabytes("RssAnon")

    load = f"{plan.games} live games, {plan.load_rate} events/s for {plan.load_seconds} s"
    causes = "".join(f"; {times} × {cause}" for cause, times in errors.most_common(3))
    cost = f"{cpu * 1000 / count:.2f} ms ({cpu / plan.load_seconds:.0%} of a core)"
    return [
        Row(f"{load}: errors", f"{errors.total()} in {count:,} events{causes}", "none", not errors),
        _latency(traffic.latencies),
        Row("CPU per event under that load", f"{cost}; Redis {redis_cpu * 1000 / count:.2f} ms"),
        Row("CPU stolen from the machine", f"{mean(stolen):.0%} of a core; at worst {max(stolen):.0%}"),
        Row(
            "The process tree's own memory (RssAnon), at its peak",
            f"{max(memory):.0f} MB; RSS with mapped files {max(resident):.0f}; Redis another {redis_mb:.0f}",
            f"under {MOST_MB} MB",
            max(memory) < MOST_MB,
        ),
        _drift(memory),
    ]


async def _use_the_whole_referee(line: MockLine, bot: Bot) -> None:
    """So that memory includes Bob Jiten's word lists, and pykakasi, which reads unknown kanji words."""
    group = JitenGroup(line, bot.port)
    await group.ask(0, "/判定 猫電庫ぬぽ")
    await group.start("ボブジテン")
    for _ in range(5):
        await group.play_topic()


async def _watch(bot: Bot, seconds: int) -> tuple[list[float], list[float], list[float]]:
    """Own memory, RSS, and the share of a core that a virtual machine's host kept from it."""
    memory, resident, stolen, interval = [], [], [], seconds / MEMORY_SAMPLES
    for _ in range(MEMORY_SAMPLES):
        before = psutil.cpu_times().steal
        await asyncio.sleep(interval)
        memory.append(bot.megabytes("RssAnon"))
        resident.append(bot.megabytes("VmRSS"))
        stolen.append((psutil.cpu_times().steal - before) / interval)
    return memory, resident, stolen


def _latency(seconds: list[float]) -> Row:
    p99 = quantiles(seconds, n=100)[-1]
    figure = f"p99 {p99 * 1000:.0f} ms; median {median(seconds) * 1000:.0f}, worst {max(seconds) * 1000:.0f}"
    return Row("From a play to its board at LINE", figure, "p99 under 1 s", p99 < MOST_P99_SECONDS)


def _drift(memory: list[float]) -> Row:
    """The first fifth is left out of the verdict: bounded caches are still filling."""
    size = len(memory) // 5
    fifths = [median(memory[at : at + size]) for at in range(0, len(memory), size)]
    figure = ", ".join(f"{mb:.1f}" for mb in fifths) + " MB"
    is_flat = fifths[-1] <= fifths[1] * (1 + MOST_DRIFT)
    return Row("RssAnon in each fifth of the run", figure, f"flat (within {MOST_DRIFT:.0%})", is_flat)
