"""The morphological analyser (MeCab with UniDic), made safe for threads and for any text."""

import re
import shlex
import threading
from functools import cache, lru_cache
from typing import Any, NamedTuple

import fugashi
import unidic_lite

from core.japanese.kana import to_hiragana

# A NUL would end the parse, and a lone surrogate would raise.
_UNPARSABLE = re.compile("[\x00\ud800-\udfff]")
# MeCab is quadratic in a run of one script, so long text goes in pieces, cut at a pause where there is one.
_PIECE = re.compile(r".{1,200}\Z|.{0,199}[\s、。!?！？]|.{200}", re.DOTALL)
_SHORT = 30
_lock = threading.Lock()


class Token(NamedTuple):
    """One word. A field that UniDic leaves open is an empty string."""

    surface: str
    start: int  # offset in the text
    pos1: str  # 名詞
    pos2: str  # 固有名詞
    pos3: str  # 人名
    pos4: str  # 姓
    conjugation: str  # 連用形-一般
    lemma: str  # with UniDic's gloss, if it has one: タワー-tower
    reading: str  # of the surface, in hiragana
    goshu: str  # origin: 和 native, 漢 Chinese, 外 foreign, 混 mixed, 固 name, 記号 symbol
    unknown: bool
    classical: bool = False  # conjugated as in classical Japanese: 古き

    @property
    def end(self) -> int:
        return self.start + len(self.surface)


def tokenize(text: str) -> tuple[Token, ...]:
    """Split text, which should be normalised already, into words. Spaces yield no token."""
    # One ruling asks about the same few short strings several times.
    return _remembered(text) if len(text) <= _SHORT else _parse(text)


def _parse(text: str) -> tuple[Token, ...]:
    tokens = []
    for piece in _PIECE.finditer(_UNPARSABLE.sub(" ", text)):
        with _lock:
            # The next parse overwrites these nodes, so copy them before letting go.
            nodes = [(n.white_space, n.surface, n.feature_raw, bool(n.is_unk)) for n in _tagger()(piece[0])]
        offset = piece.start()
        for space, surface, features, unknown in nodes:
            offset += len(space)
            tokens.append(Token(surface, offset, *_fields(features, unknown)))
            offset += len(surface)
    return tuple(tokens)


_remembered = lru_cache(maxsize=256)(_parse)


@lru_cache(maxsize=8192)
def _fields(features: str, unknown: bool) -> tuple[str, str, str, str, str, str, str, str, bool, bool]:
    fields = features.replace("*", "").split(",", 18)
    lemma, goshu, reading = ("", "", "") if unknown else (fields[7], fields[12], to_hiragana(fields[17]))
    pos1, pos2, pos3, pos4, paradigm, conjugation = fields[:6]
    return pos1, pos2, pos3, pos4, conjugation, lemma, reading, goshu, unknown, paradigm.startswith("文語")


@cache
def _tagger() -> Any:
    folder = unidic_lite.DICDIR
    return fugashi.GenericTagger(shlex.join(["-d", folder, "-r", f"{folder}/mecabrc"]))
