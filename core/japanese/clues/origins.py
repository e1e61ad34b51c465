"""Where a word typed in katakana comes from. Script alone cannot say: スイカ is native, キラキラ a sound."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from core.japanese.analysis import BORROWED, analyse
from core.japanese.dictionary import Entry, Pos, Tag, lookup
from core.japanese.kana import to_hiragana
from core.japanese.tagger import Token, tokenize
from core.japanese.word_lists import listed

# Native words have no ファ or ティ, and seldom start with ラ or パ or hold a ー.
_FOREIGN_LOOK = re.compile(
    "ヴ|[フツ][ァィェォ]|[テデ][ィュ]|[トド]ゥ|[ウシジチ]ェ|ウ[ィォ]|ッ[ガ-ゴグザズジダドバブ]"
    "|ー.|^[パピプペポラリルレロ]|[^ッン][パピプペポ]"
)
_SYLLABLE = "[ァ-ヺ][ャュョァィゥェォ]?"
_ECHO = re.compile(r"([^ッー].{0,4}?)[ッー]*+(?:\1[ッー]*+)+ン?")
_NOISE = re.compile(
    f"(?:{_SYLLABLE}ッ?){{1,3}}(?:ー*ッ|ー+ン|ー{{2,}})|(?:{_SYLLABLE}){{1,2}}(?:ン|ー)|.?.?(.)\\1{{2,}}ン?"
)
_LONG_O_OR_U = re.compile("(?<=[オコソトノホモヨロョゴゾドボウクスツフユュ])ー")
_LONGEST = 24


class Origin(Enum):
    NATIVE = auto()  # Japanese words, Japanese names and sound words
    NOISE = auto()  # in no dictionary, and shaped like a sound: ズドーン, but also a misspelt ローーン
    LOAN = auto()
    NAME = auto()
    NATURALISED = auto()
    UNKNOWN = auto()


_LISTS = {"naturalised": Origin.NATURALISED, "coined": Origin.UNKNOWN, "native": Origin.NATIVE}
_LISTS |= dict.fromkeys(("everyday", "borrowed"), Origin.LOAN)


def sounds_like_a_noise(word: str) -> bool:
    return len(word) <= _LONGEST and bool(_NOISE.fullmatch(word) or _ECHO.fullmatch(word))


def origin_of(word: str) -> Origin:
    """The origin of a whole run of katakana."""
    return _origin_of(re.sub("ーーー+", "ーー", word)[:_LONGEST])


@lru_cache(maxsize=4096)
def _origin_of(word: str) -> Origin:
    if known := known_origin(word):
        return known
    if echo := _ECHO.match(word) if len(word) == _LONGEST else _ECHO.fullmatch(word):
        return (len(echo[1]) > 2 and known_origin(echo[1])) or Origin.NATIVE
    for shorter in (word.replace("ーー", "ー"), word.rstrip("ーッァィゥェォ")):
        if len(shorter) > 2 and (known := known_origin(shorter)):
            return known
    if known_origin(_LONG_O_OR_U.sub("ウ", word)) is Origin.NATIVE:  # ユーメイ is 有名
        return Origin.NATIVE
    if sounds_like_a_noise(word):
        return Origin.NOISE
    halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
    noises = (pair for pair in halves if all(map(sounds_like_a_noise, pair)))  # ウィーンガシャン
    is_sounds = any(_is_a_sound(last, lookup(last)) for _, last in noises)
    return Origin.NATIVE if is_sounds else _origin_from_parts(word)


def _origin_from_parts(word: str) -> Origin:
    """A compound, a native phrase typed in katakana for effect, or a word too new for any dictionary."""
    pieces = analyse(word).pieces
    if any(piece.kind == BORROWED and len(piece.word) > 2 for piece in pieces):
        return Origin.LOAN
    if all(piece.word and piece.kind != BORROWED for piece in pieces):
        # Short words spell anything by chance: アクエリ is not 灰汁 + 襟.
        plain = all(len(piece.word) > 2 or piece.kind.lemma for piece in pieces)
        return Origin.NATIVE if plain and len(word) > 4 else Origin.UNKNOWN
    if any(len(token.surface) > 2 and token.goshu == "外" for token in tokenize(word)):
        return Origin.LOAN
    return Origin.LOAN if _FOREIGN_LOOK.search(word) or len(word) > 6 else Origin.UNKNOWN


@lru_cache(maxsize=4096)
def known_origin(word: str) -> Origin | None:
    """What our lists, the dictionary and the analyser say of the word as a whole."""
    if lists := [name for name in _LISTS if to_hiragana(word) in listed("origins", name)]:
        return _LISTS[lists[0]]
    entries = lookup(word)
    # The dictionary reads エビフライ as えびフライ.
    halves = (half for entry in entries for half in re.findall("[ァ-ヺー]{3,}", entry.kana))
    if any(len(half) < len(word) and known_origin(half) is Origin.LOAN for half in halves):
        return Origin.LOAN
    if _is_a_sound(word, entries):
        return Origin.NATIVE
    tokens = tokenize(word)
    return _weigh(word, entries, tokens[0] if len(tokens) == 1 else None)


def _is_borrowed(entry: Entry) -> bool:
    """Whether the dictionary writes the word in katakana for a reason other than its sound."""
    exclaimed = entry.main_pos in (Pos.ADVERB, Pos.INTERJECTION) and sounds_like_a_noise(entry.kana)
    sound = Tag.MIMETIC in entry.tags or exclaimed
    return Tag.KATAKANA in entry.tags and (Tag.LOANWORD in entry.tags or not sound)


def _is_a_sound(word: str, entries: Sequence[Entry]) -> bool:
    """A sound word (パサパサ) or half of one (ピリ), unless it spells a well-known loanword (ペット)."""
    mimetic = any(Tag.MIMETIC in entry.tags for entry in entries)
    if mimetic and _ECHO.fullmatch(word):
        return True
    if any(entry.common and Tag.LOANWORD in entry.tags for entry in entries):
        return False
    if len(word) == 2 and not any(_is_borrowed(entry) and entry.frequency >= 4 for entry in entries):
        return mimetic or any(Tag.MIMETIC in entry.tags for entry in lookup(word * 2))
    return mimetic


def _weigh(word: str, entries: Sequence[Entry], token: Token | None) -> Origin | None:
    """The commoner word wins, and the analyser breaks ties."""
    analysed = _token_origin(token) if token else None
    borrowed = Origin.NAME if analysed is Origin.NAME else Origin.LOAN
    loans = [entry for entry in entries if _is_borrowed(entry)]
    natives = [entry for entry in entries if not _is_borrowed(entry) and Tag.ARCHAIC not in entry.tags]
    common_native = any(entry.common for entry in natives)
    if any(entry.common and Tag.LOANWORD in entry.tags for entry in entries if entry.kana == word):
        return Origin.NATIVE if common_native and analysed is Origin.NATIVE else borrowed
    if common_native and not any(entry.common for entry in loans):
        written_so = any(entry.kana == word for entry in natives)
        if written_so or analysed is not Origin.LOAN or all(entry.frequency < 3.5 for entry in loans):
            return Origin.NATIVE
    if analysed is Origin.NATIVE and not natives and any(Tag.LOANWORD in entry.tags for entry in loans):
        return Origin.LOAN
    if analysed and analysed is not Origin.UNKNOWN:
        return analysed
    if loans and not (natives and sounds_like_a_noise(word)):
        return borrowed
    return Origin.NATIVE if natives else analysed


def _token_origin(token: Token) -> Origin | None:
    lemma, _, gloss = token.lemma.partition("-")
    if token.goshu == "外" or (token.goshu == "混" and re.search("[ァ-ヺ]{2}", lemma)):
        return Origin.LOAN
    if token.goshu == "固":
        if re.search("[A-Za-z]|外国", gloss) or token.pos4 == "国":
            return Origin.NAME
        if token.pos4 in ("姓", "名") or lemma != token.surface:
            # Japanese names do start with ラ行: リュウジ, レイナ.
            return Origin.NAME if _FOREIGN_LOOK.search(lemma, token.pos4 == "名") else Origin.NATIVE
        foreign = len(lemma) > 2 and (_FOREIGN_LOOK.search(lemma) or token.pos3 == "人名")
        return Origin.NAME if foreign else Origin.UNKNOWN
    return Origin.NATIVE if token.goshu in ("和", "漢", "混") else None
