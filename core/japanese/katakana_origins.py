"""Where a word typed in katakana comes from. Script alone cannot say: スイカ is native, キラキラ a sound."""

import re
from enum import Enum, auto
from functools import lru_cache

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Entry, Pos, Tag, lookup
from core.japanese.kana import to_hiragana
from core.japanese.pieces import read
from core.japanese.tagger import Token, tokenize

_FOREIGN_SOUND = re.compile(
    "ヴ|[フツ][ァィェォ]|[テデ][ィュ]|[トド]ゥ|[ウシジチ]ェ|ウ[ィォ]|ッ[ガ-ゴグザズジダドバブ]"
)
_FOREIGN_LOOK = re.compile("ー.|^[パピプペポラリルレロ]|[^ッン][パピプペポ]")
_SYLLABLE = "[ァ-ヺ][ャュョァィゥェォ]?"
_ECHO = re.compile(r"(.{1,5}?)[ッー]*(?:\1[ッー]*)+ン?")
_SOUND = re.compile(f"(?:{_SYLLABLE}ッ?){{1,3}}(?:ー*ッ|ー+ン|ー{{2,}})|(?:{_SYLLABLE}){{1,2}}(?:ン|ー)")
_DRAWN_OUT = re.compile("[ーッァィゥェォ]+$")


class Origin(Enum):
    NATIVE = auto()  # Japanese words, Japanese names and sounds
    LOAN = auto()
    NAME = auto()
    NATURALISED = auto()
    UNKNOWN = auto()


def is_borrowed(entry: Entry) -> bool:
    """Whether the dictionary writes the word in katakana for a reason other than its sound."""
    exclaimed = entry.main_pos in (Pos.ADVERB, Pos.INTERJECTION) and sounds_like_a_noise(entry.kana)
    sound = Tag.MIMETIC in entry.tags or exclaimed
    return Tag.KATAKANA in entry.tags and (Tag.LOANWORD in entry.tags or not sound)


def sounds_like_a_noise(word: str) -> bool:
    return bool(_SOUND.fullmatch(word) or _ECHO.fullmatch(word))


@lru_cache(maxsize=4096)
def origin_of(word: str) -> Origin:
    """The origin of a whole run of katakana."""
    if (known := _known_origin(word)) is not None:
        return known
    if echo := _ECHO.fullmatch(word):
        unit = echo[1]
        return origin_of(unit) if len(unit) > 2 and is_everyday(unit) else Origin.NATIVE
    if word.endswith("ッ") and sounds_like_a_noise(word) and not is_everyday(word[:-1]):
        return Origin.NATIVE
    for shorter in (re.sub("ー+", "ー", word), _DRAWN_OUT.sub("", word)):
        if len(shorter) > 2 and (known := _known_origin(shorter)) is not None:
            return known
    if sounds_like_a_noise(word):
        return Origin.NATIVE
    return _origin_from_parts(word)


def _known_origin(word: str) -> Origin | None:
    """What our lists, the dictionary and the analyser say of the word as a whole."""
    if to_hiragana(word) in folded_words("naturalised"):
        return Origin.NATURALISED
    if to_hiragana(word) in folded_words("native_katakana"):
        return Origin.NATIVE
    if any(to_hiragana(word) in folded_words(name) for name in ("everyday_loanwords", "borrowed_katakana")):
        return Origin.LOAN
    tokens = tokenize(word)
    analysed = _token_origin(tokens[0]) if len(tokens) == 1 else None
    borrowed = Origin.NAME if analysed is Origin.NAME else Origin.LOAN
    entries = lookup(word)
    loans = [entry for entry in entries if is_borrowed(entry)]
    natives = [entry for entry in entries if not is_borrowed(entry) and Tag.ARCHAIC not in entry.tags]
    if _ECHO.fullmatch(word) and any(Tag.MIMETIC in entry.tags for entry in entries):
        return Origin.NATIVE
    if any(entry.common and Tag.LOANWORD in entry.tags for entry in entries if entry.kana == word):
        return analysed if analysed is Origin.NATIVE and any(e.common for e in natives) else borrowed
    if any(Tag.MIMETIC in entry.tags for entry in natives):
        return Origin.NATIVE
    if any(entry.common for entry in natives) and not any(entry.common for entry in loans):
        # A common native word wins over a rare loanword, if people do write it in katakana.
        in_katakana = any(entry.kana == word for entry in natives)
        if in_katakana or analysed is not Origin.LOAN or max((e.frequency for e in loans), default=0) < 3.5:
            return Origin.NATIVE
    if analysed is Origin.NATIVE and loans and not natives:
        if tokens[0].pos3 == "地名":
            return Origin.NAME
        if any(Tag.LOANWORD in entry.tags for entry in loans):
            return Origin.LOAN
    if analysed not in (None, Origin.UNKNOWN):
        return analysed
    if loans and not (sounds_like_a_noise(word) and natives):
        return borrowed
    return Origin.NATIVE if natives else analysed


def _token_origin(token: Token) -> Origin | None:
    lemma, _, gloss = token.lemma.partition("-")
    if token.goshu == "外":
        return Origin.LOAN
    if token.goshu == "混" and re.search("[ァ-ヺ]{2}", lemma):
        return Origin.LOAN
    if token.goshu == "固":
        if re.search("[A-Za-z]|外国", gloss) or token.pos4 == "国":
            return Origin.NAME
        if token.pos4 in ("姓", "名") or lemma != token.surface or token.pos3 == "地名":
            return Origin.NAME if _looks_foreign(lemma) else Origin.NATIVE
        foreign = len(lemma) > 2 and (_looks_foreign(lemma) or token.pos3 == "人名")
        return Origin.NAME if foreign else Origin.UNKNOWN
    return Origin.NATIVE if token.goshu in ("和", "漢", "混") else None


def _origin_from_parts(word: str) -> Origin:
    """A compound, a native phrase typed in katakana for effect, or a word too new for any dictionary."""
    if len(word) > 24:
        return Origin.UNKNOWN
    halves = [
        (_known_origin(word[:cut]), _known_origin(word[cut:]), cut)
        for cut in range(2, len(word) - 1)
        if is_everyday(word[:cut]) and is_everyday(word[cut:])
    ]
    if any(first is second is Origin.NATIVE for first, second, _ in halves):
        return Origin.NATIVE
    if halves:
        return (
            Origin.LOAN
            if any(Origin.LOAN in half or Origin.NAME in half for half in halves)
            else Origin.UNKNOWN
        )
    if not _FOREIGN_SOUND.search(word) and read(to_hiragana(word)).cost < 1.7 * len(word):
        return Origin.NATIVE
    parts = [token for token in tokenize(word) if len(token.surface) > 2]
    if any(_token_origin(token) in (Origin.LOAN, Origin.NAME) for token in parts):
        return Origin.LOAN
    half = len(word) // 2
    if all(map(sounds_like_a_noise, (word[:half], word[half:]))):
        return Origin.NATIVE
    return Origin.LOAN if _looks_foreign(word) or len(word) > 6 else Origin.UNKNOWN


def is_everyday(word: str) -> bool:
    return any(
        Tag.COMMON_ENTRY in e.tags or Tag.MIMETIC in e.tags or e.frequency >= 3.5 for e in lookup(word)
    )


def _looks_foreign(word: str) -> bool:
    """Native words have no ファ or ティ, and seldom start with ラ or パ or hold a ー."""
    return bool(_FOREIGN_SOUND.search(word) or _FOREIGN_LOOK.search(word))
