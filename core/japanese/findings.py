"""What the referee finds in a clue, and why it counts."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

import msgspec

from core.japanese.analysis import Analysis


class Reason(StrEnum):
    LOANWORD = auto()  # ゲーム
    ATEJI = auto()  # 珈琲
    HIRAGANA = auto()  # げーむ
    LATIN = auto()  # TV
    MIXED = auto()  # 消しゴム, サボる
    NAME = auto()  # アメリカ
    NATURALISED = auto()  # 天ぷら
    UNKNOWN = auto()  # katakana that no dictionary explains
    PICTURE = auto()  # 🍫
    PARTICLE = auto()  # の, on Tony's card
    SENTENCE = auto()  # 有名です, on Tony's card
    TOO_MANY_WORDS = auto()  # the fourth word, on Chris's card
    COLOUR = auto()  # 赤, on Emily's card
    TOPIC = auto()  # the topic itself


class Finding(msgspec.Struct, frozen=True):
    word: str  # as typed
    reason: Reason
    sure: bool  # a doubtful finding is for the table to decide
    source: str = ""  # the katakana word behind it: コーヒー for 珈琲


class Spot(NamedTuple):  # a finding while it still has its place in the analysed text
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
