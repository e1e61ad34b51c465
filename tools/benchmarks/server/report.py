"""A run's size, and the rows of its table."""

from dataclasses import dataclass

EVENTS_PER_SECOND = 200
# Games are set up this many at a time, since each move waits out the race window.
SETTING_UP_AT_ONCE = 50


@dataclass(frozen=True)
class Plan:
    games: int
    runs: int
    load_seconds: int
    live_seconds: int
    load_rate: int = EVENTS_PER_SECOND
    live_tables: int = 100
    # The mean seconds between plays at one table.
    live_pace: float = 4
    live_webhook_rate: int = 50


FULL = Plan(games=500, runs=5, load_seconds=600, live_seconds=60)
QUICK = Plan(games=200, runs=3, load_seconds=15, live_seconds=20)


@dataclass(frozen=True)
class Row:
    measure: str
    figure: str
    target: str = ""
    is_met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.is_met]
        return f"| {self.measure} | {self.figure} | {self.target} | {verdict} |"
