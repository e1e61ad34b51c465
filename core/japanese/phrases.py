"""Tells small talk from a word that is merely missing from the dictionary."""

import re
from functools import cache

from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.grammar import is_predicate, parses_as_sentence
from core.japanese.kana import fold, is_kana, is_katakana
from core.japanese.word_lists import read_items, read_sections

_NOISE = re.compile(
    r"""[ーっんぁぃぅぇぉゃゅょ].*     # no word starts so
    | .*(.)\1\1.* | (..)\2\2+.?       # かかかかか
    | [あうえおわ][はひふへほ]{2,}[ーっ]*  # laughs
    | [あうえおわぎきひ][あうえおわゃーっぁぃぅぇぉ]+ん?  # cries
    | [ -~]+  # letters and digits alone
    """,
    re.VERBOSE,
)
_STRETCH = re.compile("[ーぁぃぅぇぉ]+|っ+$|(?<=[かさなやわゃ])あ+$|(?<=[ねけ])え+$|(?<=[よぞ])お+$")
_LONGEST_OPENING = 6
_LONGEST_UNKNOWN_WORD = 15


def is_chat_phrase(text: str) -> bool:
    return fold(text) in _phrases()


def is_drawn_out_phrase(text: str) -> bool:
    """ばいばーい"""
    return _STRETCH.sub("", fold(text)) in _unstretched_phrases()


def is_noise(text: str) -> bool:
    return _NOISE.fullmatch(fold(text)) is not None


def is_made_of_chat(text: str) -> bool:
    """Chat phrases, each with any endings: まじ+か+よ, ちょっと+まって."""
    key = _STRETCH.sub("", fold(text))
    phrases, endings = _unstretched_phrases(), _endings()
    reached = {0, 1} if key.startswith(("え", "あ")) and len(key) > 3 else {0}  # えーまじか
    for end in range(1, len(key) + 1):
        if any(key[start:end] in phrases or (start > 1 and key[start:end] in endings) for start in reached):
            reached.add(end)
    return bool(key) and len(key) in reached


def is_sentence(text: str) -> bool:
    if is_katakana(text):
        return False  # nobody chats in katakana alone, and ヘンデル only happens to end like 呼んでる
    if len(text) > _LONGEST_UNKNOWN_WORD:
        return True
    text = _STRETCH.sub("", text) if text == fold(text) else text.rstrip("ーっ")
    key, edges = fold(text), _edges()
    if key.startswith(edges["starts"]) or key.endswith(edges["ends"]) or parses_as_sentence(text):
        return True
    return any(_is_clause(stem) for stem in _without_endings(text))


def _without_endings(text: str) -> set[str]:
    """The text, and what is left as dialect endings come off it: ちゃうねん, ちゃう."""
    stems = {text}
    for end in range(len(text), 1, -1):
        if text[:end] in stems:
            stems.update(text[:cut] for cut in range(max(2, end - 4), end) if text[cut:end] in _endings())
    return stems


def _is_clause(text: str) -> bool:
    """The analyser cuts hiragana badly, so try each cut: め+が+かゆい, ふるい+いえ, あした+しごと."""
    if len(text) > 2 and is_predicate(text):
        return True
    for cut in range(1, min(len(text) - 1, _LONGEST_OPENING + 1)):
        opening, rest = text[:cut], text[cut:]
        is_distinct = cut > 2 or not is_kana(opening)
        is_chat = is_chat_phrase(opening)
        opens = _basic_pos(opening)
        describes = opens & (Pos.ADJECTIVE | Pos.GRAMMAR) or (Pos.ADVERB in opens and len(rest) > 2)
        if describes and is_distinct and _basic_pos(rest):
            return True
        has_particle = cut > 1 and opening[-1] in "がをはもに" and _basic_pos(opening[:-1])
        is_opening = has_particle or is_chat or (opens and is_distinct)
        if is_opening and len(rest) > 2 and (is_predicate(rest) or is_chat_phrase(rest)):
            return True
    return False


def _basic_pos(text: str) -> Pos:
    found = Pos(0)
    for entry in lookup(text):
        if Tag.BASIC in entry.tags:
            found |= entry.main_pos
    return found


@cache
def _phrases() -> frozenset[str]:
    return frozenset(map(fold, read_items("chat_phrases.txt")))


@cache
def _unstretched_phrases() -> frozenset[str]:
    """Cries that shrink to almost nothing (しゃあ, ほー) would be found inside too many words."""
    pairs = ((phrase, _STRETCH.sub("", phrase)) for phrase in _phrases())
    return frozenset(short for phrase, short in pairs if len(short) > (1 if short == phrase else 2))


@cache
def _endings() -> frozenset[str]:
    return frozenset(_edges()["ends"] + _edges()["after a phrase"])


@cache
def _edges() -> dict[str, tuple[str, ...]]:
    return {heading: tuple(map(fold, items)) for heading, items in read_sections("chat_edges.txt").items()}
