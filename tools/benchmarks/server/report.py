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
    load_rate: int = EVENTS_PER_SECOND


FULL = Plan(games=500, runs=5, load_seconds=600)
QUICK = Plan(games=200, runs=3, load_seconds=15)


@dataclass(frozen=True)
class Row:
    measure: str
    figure: str
    target: str = ""
    is_met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.is_met]
        return f"| {self.measure} | {self.figure} | {self.target} | {verdict} |"
