"""Picks the names that people may know out of JMnedict's 740,000, and out of wordfreq's katakana."""

import re
import sqlite3
from collections.abc import Container, Iterator
from typing import NamedTuple

from core.japanese.kana import fold, is_kana, normalize
from indexing.frequency import counted_words, zipf

_KNOWN = 2.3
# JMnedict lists these only when they are notable, whereas it lists every hamlet and surname.
_NOTABLE = {"work", "product", "company", "organization", "service", "character", "fiction", "deity"}
_LANDMARK = re.compile(
    "(.{2,}?)(城|寺|湖|島|山|岳|川|滝|湾|峡|駅|市|区|堂|宮|院|橋|海|神社|神宮|大社|公園|温泉|半島|山脈|平野"
    "|諸島|海峡|高原|砂漠|砂丘|空港|大橋|[ァ-ヶー]{3,})"
)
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


def read_names(source: sqlite3.Connection, words: Container[str]) -> Iterator[Name]:
    """`words` holds the folded spellings that JMdict explains already."""
    for spelling, kana, kind in source.execute(_NAMES):
        notable = kind in _NOTABLE or (kind == "person" and _has_known_halves(spelling))
        if notable or _is_known(spelling, kind):
            spelling, kana = (_PUNCTUATION.sub("", normalize(text)) for text in (spelling, kana))
            if is_kana(kana):
                yield Name(spelling, fold(kana), zipf(spelling), notable)
    for word, frequency in counted_words().items():
        if frequency >= _KNOWN and len(word) >= 4 and _is_katakana_word(word) and fold(word) not in words:
            yield Name(word, fold(word), frequency, notable=False)


def _is_known(spelling: str, kind: str) -> bool:
    if _KATAKANA.fullmatch(spelling):
        return zipf(spelling) >= _KNOWN
    if kind not in ("place", "station") or is_kana(spelling):
        return False
    landmark = _LANDMARK.fullmatch(spelling)
    return zipf(spelling) >= _KNOWN or (landmark is not None and zipf(landmark[1]) >= 3)


def _has_known_halves(name: str) -> bool:
    """Full names are not counted, but a famous person makes both halves of theirs frequent."""
    name = _PUNCTUATION.sub("", name)
    halves = (min(zipf(name[:cut]), zipf(name[cut:])) for cut in range(1, len(name)))
    return max([zipf(name), *halves]) >= _KNOWN


def _is_katakana_word(word: str) -> bool:
    return bool(_KATAKANA.fullmatch(word)) and not _NOISE.fullmatch(word)
