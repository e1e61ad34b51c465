"""ライブ on one process, beside games in the chat: how soon a word reaches the other players' pages."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from tools.benchmarks.server import processes
from tools.benchmarks.server.groups import BasketGroup
from tools.benchmarks.server.line import MockLine
from tools.benchmarks.server.live_tables import LiveTable, Score
from tools.benchmarks.server.load import LINE_SECONDS, Traffic
from tools.benchmarks.server.pacing import closed_loop, open_loop
from tools.benchmarks.server.page_client import Route
from tools.benchmarks.server.processes import Bot
from tools.benchmarks.server.report import SETTING_UP_AT_ONCE, Plan, Row
from webhook.hosting.worker import allow_open_files

# Only the text of the links. Pages connect to loopback.
OWN_ADDRESS = "https://kotobako.example"
TUNNEL_ADDRESS = "https://benchmark.trycloudflare.com"
TUNNEL_CARRIES = 200
MOST_P95_SECONDS = 0.3
MOST_WEBHOOK_SECONDS = 1.0
# Half of the events are plays, so each of these games has one every 4 s.
CHAT_GAMES_PER_EVENT_A_SECOND = 2
# Shares of the usual gap between plays.
FASTER = (1, 0.75, 0.5, 0.375, 0.25, 0.125)


@dataclass(frozen=True)
class Run:
    score: Score
    webhook_seconds: list[float]
    errors: Counter[str]
    page_requests: int
    most_in_flight: int
    # Shares of a core.
    cpu: dict[str, float]

    @property
    def plays_are_in_time(self) -> bool:
        latencies = self.score.latencies
        return percentile(latencies, 95) <= MOST_P95_SECONDS and math.inf not in latencies

    @property
    def webhooks_are_in_time(self) -> bool:
        return max(self.webhook_seconds) <= MOST_WEBHOOK_SECONDS


@dataclass(frozen=True)
class Evening:
    """A server with every table seated and its pages open."""

    line: MockLine
    bot: Bot
    route: Route
    tables: list[LiveTable]
    chats: list[BasketGroup]

    async def run(self, seconds: int, every: float, webhook_rate: int) -> Run:
        line, score, traffic = self.line, Score(), Traffic(self.chats)
        line.answer_seconds.clear()
        self.route.statuses.clear()
        line.delay, line.unexpected_replies, line.in_flight.peak = LINE_SECONDS, 0, 0
        complaints, before, start = self.bot.complaints(), self._cpu_seconds(), time.monotonic()
        await asyncio.gather(
            open_loop(traffic.events(seconds * webhook_rate, webhook_rate), webhook_rate),
            *(table.play(score, seconds, every) for table in self.tables),
        )
        line.delay, elapsed = 0, time.monotonic() - start
        cpu = {name: (used - before[name]) / elapsed for name, used in self._cpu_seconds().items()}
        statuses = self.route.statuses
        others = {f"page status {status}": times for status, times in statuses.items() if status != 200}
        others |= {"logged": self.bot.complaints() - complaints, "stray reply": line.unexpected_replies}
        errors = score.errors + traffic.errors + Counter(others)
        return Run(score, [*line.answer_seconds], errors, statuses.total(), line.in_flight.peak, cpu)

    def _cpu_seconds(self) -> dict[str, float]:
        return {
            "server": self.bot.cpu_seconds(),
            "Redis": self.bot.redis.cpu_seconds(),
            "load generator": time.process_time(),
            "server waiting for a core": self.bot.seconds_kept_waiting(),
        }


@asynccontextmanager
async def evening(line: MockLine, plan: Plan, address: str) -> AsyncIterator[Evening]:
    async with processes.bot(line, PUBLIC_URL=address) as bot:
        # Four pages of two connections each, and as many again for the rest.
        allow_open_files(16 * plan.live_tables)
        route = Route(bot.port, line.in_flight)
        tables = [LiveTable(line, route) for _ in range(plan.live_tables)]
        games = plan.live_webhook_rate * CHAT_GAMES_PER_EVENT_A_SECOND
        chats = [BasketGroup(line, bot.port) for _ in range(games)]
        try:
            await closed_loop((chat.get_ready for chat in chats), SETTING_UP_AT_ONCE)
            await closed_loop((table.sit_down for table in tables), SETTING_UP_AT_ONCE)
            await closed_loop((table.get_ahead for table in tables), SETTING_UP_AT_ONCE)
            yield Evening(line, bot, route, tables, chats)
        finally:
            await asyncio.gather(*(table.leave() for table in tables))


async def at_own_address(line: MockLine, plan: Plan) -> list[Row]:
    return await _at(OWN_ADDRESS, line, plan)


async def behind_a_tunnel(line: MockLine, plan: Plan) -> list[Row]:
    return await _at(TUNNEL_ADDRESS, line, plan)


async def ever_faster(line: MockLine, plan: Plan) -> list[Row]:
    """Up to the first pace that misses the target. That is the finding, so no row has a verdict."""
    rows, seconds = [], math.ceil(plan.live_seconds / 3)
    async with evening(line, plan, OWN_ADDRESS) as seated:
        for every in (plan.live_pace * share for share in FASTER):
            run = await seated.run(seconds, every, plan.live_webhook_rate)
            figure = (
                f"{len(run.score.latencies) / seconds:.0f} plays/s; {_plays(run)}; "
                f"webhooks {_webhooks(run)}; {run.errors.total()} errors; {_cpu(run)}"
            )
            rows.append(Row(f"{plan.live_tables} tables, a play every {every:g} s for {seconds} s", figure))
            if not (run.plays_are_in_time and run.webhooks_are_in_time):
                return [*rows, Row("The target is first missed at", f"a play every {every:g} s")]
    return [*rows, Row("The target is first missed at", "none of these")]


def percentile(values: list[float], percent: int) -> float:
    """By rank, so that a play that never arrived counts as the slowest."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1] if values else math.inf


async def _at(address: str, line: MockLine, plan: Plan) -> list[Row]:
    async with evening(line, plan, address) as seated:
        run = await seated.run(plan.live_seconds, plan.live_pace, plan.live_webhook_rate)
        memory = f"RSS {seated.bot.megabytes('VmRSS'):.0f} MB; RssAnon {seated.bot.megabytes('RssAnon'):.0f}"

    score, is_tunnel = run.score, address == TUNNEL_ADDRESS
    load = (
        f"{plan.live_tables} tables of ライブ{' behind a quick tunnel' if is_tunnel else ''}, "
        f"a play every {plan.live_pace:g} s for {plan.live_seconds} s"
    )
    done = (
        f"{len(score.latencies):,} plays, {score.lost_races} lost races, "
        f"{score.commands['リセット']} resets, {score.commands['もう一回']} rematches; "
        f"{run.page_requests:,} page requests"
    )
    causes = "".join(f"; {times} × {cause}" for cause, times in run.errors.most_common(3))
    plays = "From a play to the last of the other three pages", _plays(run)
    in_flight = "Requests in flight, at their peak", str(run.most_in_flight)
    return [
        Row(load, done),
        Row("Errors", f"{run.errors.total()}{causes}", "none", not run.errors),
        # A tunnel has no room for so many pages to wait, so there the latency is only reported.
        Row(*plays) if is_tunnel else Row(*plays, "p95 within 300 ms, none lost", run.plays_are_in_time),
        Row(
            f"Answers to webhooks, at {plan.live_webhook_rate} events/s",
            _webhooks(run),
            "all within 1 s",
            run.webhooks_are_in_time,
        ),
        Row(*in_flight, f"at most {TUNNEL_CARRIES}", run.most_in_flight <= TUNNEL_CARRIES)
        if is_tunnel
        else Row(*in_flight),
        Row("CPU, in shares of a core", _cpu(run)),
        Row("The server's memory at the end", memory),
    ]


def _plays(run: Run) -> str:
    latencies = run.score.latencies
    ranks = ", ".join(f"p{each} {percentile(latencies, each) * 1000:.0f} ms" for each in (50, 95, 99))
    return f"{ranks}; {latencies.count(math.inf)} never arrived"


def _webhooks(run: Run) -> str:
    seconds = run.webhook_seconds
    return f"p99 {percentile(seconds, 99) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f}"


def _cpu(run: Run) -> str:
    return ", ".join(f"{name} {share:.0%}" for name, share in run.cpu.items())
