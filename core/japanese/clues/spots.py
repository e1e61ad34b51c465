"""A finding while it still has its place in the analysed text."""

from collections.abc import Iterable
from typing import NamedTuple

from core.japanese.analysis import Analysis
from core.japanese.findings import Finding, Reason


class Spot(NamedTuple):
    start: int
    end: int
    reason: Reason
    sure: bool
    source: str = ""


def findings(clue: Analysis, spots: Iterable[Spot], ignoring: Iterable[str]) -> tuple[Finding, ...]:
    """Each once, as typed. Words in `ignoring` are excused, but not longer ones that hold them."""
    spots = list(spots)
    excused = clue.covered_by(ignoring) if spots else b""
    kept = (spot for spot in spots if not all(excused[spot.start : spot.end]))
    return tuple(dict.fromkeys(Finding(clue.as_typed(*spot[:2]), *spot[2:]) for spot in kept))
