"""Where a word typed in katakana comes from. Script alone cannot say: スイカ is native, キラキラ a sound."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Entry, Pos, Tag, lookup
from core.japanese.kana import to_hiragana
from core.japanese.lexicon import listed
from core.japanese.pieces import read
from core.japanese.tagger import Token, tokenize

_FOREIGN_SOUND = re.compile(
    "ヴ|[フツ][ァィェォ]|[テデ][ィュ]|[トド]ゥ|[ウシジチ]ェ|ウ[ィォ]|ッ[ガ-ゴグザズジダドバブ]"
)
_FOREIGN_LOOK = re.compile("ー.|^[パピプペポラリルレロ]|[^ッン][パピプペポ]")
_SYLLABLE = "[ァ-ヺ][ャュョァィゥェォ]?"
_ECHO = re.compile(r"([^ッー].{0,4}?)[ッー]*+(?:\1[ッー]*+)+ン?")
_SOUND = re.compile(
    f"(?:{_SYLLABLE}ッ?){{1,3}}(?:ー*ッ|ー+ン|ー{{2,}})|(?:{_SYLLABLE}){{1,2}}(?:ン|ー)|.?.?(.)\\1{{2,}}ン?"
)
_KATAKANA_RUN = re.compile("[ァ-ヺー]+")
_LONG_O_OR_U = re.compile("(?<=[オコソトノホモヨロョゴゾドボウクスツフユュ])ー")
_LONGEST = 24
_NATIVE_COST_PER_KANA = 1.7  # below this, a run reads as Japanese


class Origin(Enum):
    NATIVE = auto()  # Japanese words, Japanese names and sounds
    LOAN = auto()
    NAME = auto()
    NATURALISED = auto()
    UNKNOWN = auto()


_LISTS = {
    "naturalised": Origin.NATURALISED,
    "coined_names": Origin.UNKNOWN,
    "native_katakana": Origin.NATIVE,
    "everyday_loanwords": Origin.LOAN,
    "borrowed_katakana": Origin.LOAN,
}


def _is_borrowed(entry: Entry) -> bool:
    """Whether the dictionary writes the word in katakana for a reason other than its sound."""
    exclaimed = entry.main_pos in (Pos.ADVERB, Pos.INTERJECTION) and sounds_like_a_noise(entry.kana)
    sound = Tag.MIMETIC in entry.tags or exclaimed
    return Tag.KATAKANA in entry.tags and (Tag.LOANWORD in entry.tags or not sound)


def sounds_like_a_noise(word: str) -> bool:
    return bool(_SOUND.fullmatch(word) or _ECHO.fullmatch(word[:_LONGEST]))


def only_looks_like_a_noise(word: str) -> bool:
    """サワー has the shape of ジュワー, but it is a known noun, and no sound word shares its stem."""
    if echo := _ECHO.fullmatch(word[:_LONGEST]):
        return _is_a_borrowed_call(echo[1])
    stem = word.rstrip("ーン")
    if len(re.findall(_SYLLABLE, stem)) < 2:  # any one syllable can be a noise: ドーン, ウィーン
        return False
    kin = (entry for form in (word, stem * 2, stem + "ット") for entry in lookup(form))
    if any(Tag.MIMETIC in entry.tags for entry in kin):
        return False
    return any(_is_borrowed(entry) and Pos.NOUN in entry.main_pos for entry in lookup(word))


def origin_of(word: str) -> Origin:
    """The origin of a whole run of katakana."""
    return _origin_of(re.sub("ーーー+", "ーー", word)[:_LONGEST])


@lru_cache(maxsize=4096)
def _origin_of(word: str) -> Origin:
    if known := _known_origin(word):
        return known
    if echo := _ECHO.match(word) if len(word) == _LONGEST else _ECHO.fullmatch(word):
        unit = echo[1]
        is_a_word = len(unit) > 2 and (_is_everyday(unit) or _is_a_borrowed_call(unit))
        return origin_of(unit) if is_a_word else Origin.NATIVE
    if word.endswith("ッ") and sounds_like_a_noise(word) and not _is_everyday(word[:-1]):
        return Origin.NATIVE
    for shorter in (word.replace("ーー", "ー"), word.rstrip("ーッァィゥェォ")):
        if len(shorter) > 2 and (known := _known_origin(shorter)):
            return known
    spelt_long = _LONG_O_OR_U.sub("ウ", word)  # ユーメイ is 有名
    if sounds_like_a_noise(word) or _known_origin(spelt_long) is Origin.NATIVE:
        return Origin.NATIVE
    return _origin_from_parts(word)


def _known_origin(word: str) -> Origin | None:
    """What our lists, the dictionary and the analyser say of the word as a whole."""
    for name, origin in _LISTS.items():
        if to_hiragana(word) in folded_words(name):
            return origin
    entries = lookup(word)
    if _has_a_borrowed_half(word, entries):
        return Origin.LOAN
    if _is_a_sound(word, entries):
        return Origin.NATIVE
    tokens = tokenize(word)
    return _weigh_entries(word, entries, tokens[0] if len(tokens) == 1 else None)


def _has_a_borrowed_half(word: str, entries: Sequence[Entry]) -> bool:
    """The dictionary reads エビフライ as えびフライ."""
    halves = (half for entry in entries for half in _KATAKANA_RUN.findall(entry.kana) if half != entry.kana)
    return any(
        2 < len(half) < len(word) and _is_everyday(half) and origin_of(half) is Origin.LOAN for half in halves
    )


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


def _weigh_entries(word: str, entries: Sequence[Entry], token: Token | None) -> Origin | None:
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
    if token and analysed is Origin.NATIVE and loans and not natives:
        if token.pos3 == "地名":  # a foreign place that the analyser has no gloss for
            return Origin.NAME
        if any(Tag.LOANWORD in entry.tags for entry in loans):
            return Origin.LOAN
    if analysed and analysed is not Origin.UNKNOWN:
        return analysed
    if loans and not (natives and sounds_like_a_noise(word)):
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
    tokens = tokenize(word)
    if _is_a_string_of_noises([token.surface for token in tokens]):
        return Origin.NATIVE
    folded = to_hiragana(word)
    heads = listed([folded[:cut] for cut in range(2, len(word) - 1)])
    splits = [
        {_known_origin(word[:cut]), _known_origin(word[cut:])}
        for cut in map(len, heads)
        if _is_everyday(word[:cut]) and _is_everyday(word[cut:])
    ]
    if {Origin.NATIVE} in splits:
        return Origin.NATIVE
    if splits:
        return Origin.LOAN if any(split & {Origin.LOAN, Origin.NAME} for split in splits) else Origin.UNKNOWN
    if not _FOREIGN_SOUND.search(word) and read(to_hiragana(word)).cost < _NATIVE_COST_PER_KANA * len(word):
        return Origin.NATIVE
    parts = [token for token in tokens if len(token.surface) > 2]
    if any(_token_origin(token) in (Origin.LOAN, Origin.NAME) for token in parts):
        return Origin.LOAN
    half = len(word) // 2
    if all(map(sounds_like_a_noise, (word[:half], word[half:]))):
        return Origin.NATIVE
    return Origin.LOAN if _looks_foreign(word) or len(word) > 6 else Origin.UNKNOWN


def _is_a_string_of_noises(parts: Sequence[str]) -> bool:
    """Beside ガシャン, ウィーン is not Vienna."""
    others = [part for part in parts if not _is_a_sound(part, lookup(part))]
    return len(others) < len(parts) and all(
        part.endswith("ーン")
        and sounds_like_a_noise(part)
        and not only_looks_like_a_noise(part)
        and to_hiragana(part) not in folded_words("everyday_loanwords")
        for part in others
    )


def _is_a_borrowed_call(word: str) -> bool:
    """オーライ is too rare in print to count as everyday, but the analyser knows its English."""
    glossed = re.fullmatch(f"{word}-[A-Za-z ]+", tokenize(word)[0].lemma)
    return bool(glossed) and not sounds_like_a_noise(word) and any(map(_is_borrowed, lookup(word)))


def _is_everyday(word: str) -> bool:
    return any(
        Tag.COMMON_ENTRY in e.tags or Tag.MIMETIC in e.tags or e.frequency >= 3.5 for e in lookup(word)
    )


def _looks_foreign(word: str) -> bool:
    """Native words have no ファ or ティ, and seldom start with ラ or パ or hold a ー."""
    return bool(_FOREIGN_SOUND.search(word) or _FOREIGN_LOOK.search(word))
