"""Which words there are in kana, and which kind of word follows which. `tools/training/` counts both.

A cost is a surprise, in tenths of a power of ten: what costs 10 more is ten times less likely.
"""

import gzip
import re
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from core.japanese.kana import to_hiragana
from core.japanese.tagger import Token

MODEL_FILE = files("core.japanese") / "data" / "model.tsv.gz"
_NO_WORD = re.compile(r"[\W_wW]+|笑+|草")


class Role(Enum):
    NOUN = auto()
    PREDICATE = auto()  # a verb or an adjective
    MODIFIER = auto()  # an adverb, この, しかし
    PREFIX = auto()
    SUFFIX = auto()
    PARTICLE = auto()
    AUXILIARY = auto()
    FILLER = auto()  # えっと
    MARK = auto()  # punctuation, spaces, symbols and laughter


_ROLES = {
    **dict.fromkeys(("動詞", "形容詞"), Role.PREDICATE),
    **dict.fromkeys(("副詞", "連体詞", "接続詞"), Role.MODIFIER),
    "接頭辞": Role.PREFIX,
    "接尾辞": Role.SUFFIX,
    "助詞": Role.PARTICLE,
    "助動詞": Role.AUXILIARY,
    "感動詞": Role.FILLER,
    "記号": Role.MARK,
}


class Kind(NamedTuple):
    """Words that behave alike, in UniDic's terms. A frequent word is a kind by itself, and has a lemma."""

    pos1: str
    pos2: str = ""
    form: str = ""
    lemma: str = ""

    @property
    def role(self) -> Role:
        return _ROLES.get(self.pos1, Role.NOUN)


STOP, COMMA, QUOTE = (Kind("記号", name) for name in ("句点", "読点", "括弧閉"))
NOUN, BORROWED, SOUND = Kind("名詞", "一般"), Kind("名詞", "外来"), Kind("副詞", "擬音")


class Sense(NamedTuple):
    """One word that some kana can spell, with its cost in each way of typing it."""

    kind: int
    beside_kanji: int  # in hiragana, from someone who does convert
    all_in_kana: int  # in hiragana, in a message with no kanji
    in_katakana: int


class Model:
    def __init__(self) -> None:
        self.kinds: list[Kind] = []
        self.cost_after: list[bytes] = []  # by kind, then by the kind before it
        self.senses: dict[str, tuple[Sense, ...]] = {}
        with MODEL_FILE.open("rb") as packed, gzip.open(packed, "rt", encoding="utf-8") as lines:
            for record, *fields in (line.rstrip("\n").split("\t") for line in lines):
                if record == "kind":
                    self.kinds.append(Kind(*fields[:-1]))
                    self.cost_after.append(bytes.fromhex(fields[-1]))
                elif record == "words":
                    senses = tuple(Sense(*map(int, sense.split())) for sense in fields[1:])
                    self.senses.update(dict.fromkeys(fields[0].split(), senses))
        self.number = {kind: number for number, kind in enumerate(self.kinds)}
        # The longest word that starts with each two or three kana.
        self.longest = {word[:3]: len(word) for word in sorted(self.senses, key=len)}


model = cache(Model)


def kinds_of(word: str) -> set[Kind]:
    """What the model knows these kana as."""
    return {model().kinds[sense.kind] for sense in model().senses.get(to_hiragana(word), ())}


def kind_of(token: Token) -> Kind:
    """The token as a kind by itself, whether or not it is frequent enough to be one."""
    pos1, pos2, form, lemma = token.pos1, token.pos2, token.conjugation, token.lemma
    if _NO_WORD.fullmatch(token.surface):
        return {"読点": COMMA, "括弧閉": QUOTE}.get(pos2, STOP)
    if "記号" in pos1:
        return NOUN
    if pos1 == "名詞":
        pos2 = token.pos3 if pos2 == "普通名詞" else pos2
    # The analyser cannot tell these two forms apart, save in だ and な.
    if form.startswith(("終止形-一般", "連体形-一般")) and lemma != "だ":
        form = "終止形"
    return Kind(pos1, pos2, form.removesuffix("-一般"), lemma.partition("-")[0])
