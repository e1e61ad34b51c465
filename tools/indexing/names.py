"""Picks the names that people may know out of JMnedict's 740,000, and out of wordfreq's katakana."""

import re
import sqlite3
from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

from core.japanese.kana import fold, is_kana, normalize, sound_key
from tools.indexing.frequency import counted_words, zipf

_KNOWN = 2.3
_CITY = 3.0
_EVERYDAY = 3.5
_LANDMARK_AT_MOST = 2.6
_GIVEN_WEIGHT = 5  # many given names are surnames too
# JMnedict lists these only when they are notable, whereas it lists every hamlet and surname.
_NOTABLE = {
    "person",
    "work",
    "product",
    "company",
    "organization",
    "service",
    "character",
    "fiction",
    "deity",
}
_LANDMARK = re.compile(
    "(.{2,}?)(城|寺|湖|島|山|岳|川|滝|湾|峡|駅|市|区|堂|宮|院|橋|海|神社|神宮|大社|公園|温泉|半島|山脈|平野"
    "|諸島|海峡|高原|砂漠|砂丘|空港|大橋|[ァ-ヶー]{3,})"
)
# Any town has a river and a temple, but there are so few of these that each one mentioned at all is known.
_GRAND = re.compile(".+([湖岳城峡湾]|神宮|大社|温泉|半島|山脈|平野|諸島|高原|砂漠|砂丘)")
_KATAKANA = re.compile("[ァ-ヶー]+")
# ゴクリッ, ハハハハ, ブレブレ, キューン: counted as words, but only noises.
_NOISE = re.compile(r".*ッ|(.{1,3})\1+.?|.*ーー.*|[ァィゥェォャュョッンー].*|..?ー+ン?")
_PUNCTUATION = re.compile(r"[\W_]")
_NAMES = """
SELECT coalesce(spelling.text, kana.text), kana.text, type.text
FROM NEKana kana LEFT JOIN NEKanji spelling USING (idseq)
JOIN NETranslation translation USING (idseq) JOIN NETransType type ON tid = translation.ID
"""


class Name(NamedTuple):
    spelling: str
    reading: str
    frequency: float
    notable: bool  # otherwise it is only spelt like something frequent, which may be a surname


def read_names(
    source: sqlite3.Connection, not_names: Container[str], basic_sounds: Container[str]
) -> Iterator[Name]:
    """ヤバイ and センセー are no names: one is in `not_names`, and one sounds like a basic word."""
    rows = source.execute(_NAMES).fetchall()
    places = {(spelling, kana) for spelling, kana, kind in rows if kind == "place"}
    for spelling, kana, kind in rows:
        frequency = _frequency(spelling, kind)
        is_city = (spelling + "市", kana + "し") in places and frequency >= _CITY
        notable = is_city or kind in _NOTABLE
        if notable or frequency >= _KNOWN:
            spelling, kana = (_PUNCTUATION.sub("", normalize(text)) for text in (spelling, kana))
            if is_kana(kana):
                yield Name(spelling, fold(kana), frequency, notable)
    for word, frequency in counted_words().items():
        is_candidate = frequency >= _KNOWN and len(word) > 2 and _is_katakana_word(word)
        key = fold(word)
        if is_candidate and key not in not_names and sound_key(key) not in basic_sounds:
            yield Name(word, key, frequency, notable=False)


def read_surnames(source: sqlite3.Connection) -> set[str]:
    """What ends more foreigners' full names than it begins: ゴッホ, but not トーマス."""
    people = (spelling for spelling, _, kind in source.execute(_NAMES) if kind == "person")
    names = [parts for name in people if (parts := name.split("・"))[1:] and _KATAKANA.fullmatch(parts[-1])]
    return set(Counter(parts[-1] for parts in names) - Counter(parts[0] for parts in names * _GIVEN_WEIGHT))


def _frequency(spelling: str, kind: str) -> float:
    if kind in _NOTABLE:
        return zipf(spelling)
    if kind == "unclass" or _KATAKANA.fullmatch(spelling):
        return max(zipf(spelling) if _KATAKANA.fullmatch(spelling) else 0, _frequency_of_halves(spelling))
    if kind not in ("place", "station") or is_kana(spelling):
        return 0
    # 阿寒湖 is counted as 阿寒 and 湖.
    landmark = _LANDMARK.fullmatch(spelling)
    frequency = zipf(spelling) or (min(zipf(landmark[1]), _LANDMARK_AT_MOST) if landmark else 0)
    return max(frequency, _KNOWN) if frequency and _GRAND.fullmatch(spelling) else frequency


def _frequency_of_halves(spelling: str) -> float:
    """ペプシコーラ and 北アルプス are counted as two words each."""
    cuts = ((spelling[:cut], spelling[cut:]) for cut in range(1, len(spelling) - 2))
    halves = (
        min(zipf(first), zipf(last), _LANDMARK_AT_MOST)
        for first, last in cuts
        if _KATAKANA.fullmatch(last) and zipf(last) >= _EVERYDAY and (len(first) > 2 or not is_kana(first))
    )
    return max(halves, default=0)


def _is_katakana_word(word: str) -> bool:
    return bool(_KATAKANA.fullmatch(word)) and not _NOISE.fullmatch(word)
