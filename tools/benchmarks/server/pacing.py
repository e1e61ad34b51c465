"""Two ways to send: on a timetable whatever the server does, or as fast as it answers."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable

Job = Callable[[], Awaitable[object]]


async def open_loop(jobs: Iterable[Job], per_second: float) -> None:
    async def run(job: Job) -> None:
        await job()

    start = time.monotonic()
    async with asyncio.TaskGroup() as tasks:
        for number, job in enumerate(jobs):
            await asyncio.sleep(start + number / per_second - time.monotonic())
            tasks.create_task(run(job))


async def closed_loop(jobs: Iterable[Job], at_once: int) -> None:
    waiting = iter(jobs)

    async def work() -> None:
        for job in waiting:
            await job()

    await asyncio.gather(*(work() for _ in range(at_once)))
