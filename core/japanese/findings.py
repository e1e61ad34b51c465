"""What the referee finds in a clue, and why it counts."""

from enum import StrEnum, auto

import msgspec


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
