"""Tells small talk, verbs and adjectives from words that are merely missing from the dictionary."""

import re
from functools import cache

from core.japanese.dictionary import Pos, lookup
from core.japanese.kana import fold, is_kana
from core.japanese.tagger import Token, tokenize
from core.japanese.word_lists import read_items, read_sections

_NOISE = re.compile(
    r"[ーっんぁぃぅぇぉゃゅょ].*|.*(.)\1\1.*|(..?)\2\2+.?|[あいうえおはひふへほわんっーぁぃぅぇぉ]+|[ -~]+"
)
_STRETCH = re.compile("[ーぁぃぅぇぉ]+|っ+$")
_PREDICATES = ("動詞", "形容詞", "形状詞")
_FINISHED = ("終止形", "連体形", "意志推量形", "命令形")


def is_chat_phrase(key: str) -> bool:
    return key in _phrases()


def is_noise(key: str) -> bool:
    """ーーー, かかかかか, あはは, asdf"""
    return _NOISE.fullmatch(key) is not None


def is_made_of_chat(key: str) -> bool:
    """Chat phrases, each with any endings: まじ+か+よ, ちょっと+まって."""
    key = _unstretched(key)
    phrases, endings = _unstretched_phrases(), _endings()
    reached = {0}
    for end in range(1, len(key) + 1):
        if any(key[start:end] in phrases or (start and key[start:end] in endings) for start in reached):
            reached.add(end)
    return len(key) in reached


def is_inflected(text: str) -> bool:
    """One verb or adjective, in any form: 走る, たべたくない, ねている, きれいな."""
    tokens = tokenize(text)
    if tokens and tokens[0].pos1 == "名詞" and tokens[1:] and tokens[1].lemma == "為る":
        tokens = tokens[1:]
    if not tokens or tokens[0].pos1 not in _PREDICATES or not _is_everyday(tokens[0]):
        return False
    return all(map(_inflects, tokens[1:])) and _is_finished(tokens[-1])


def is_sentence(text: str) -> bool:
    key = _unstretched(fold(text))
    if _has_chat_edge(key):
        return True
    tokens = tokenize(text.rstrip("ーっ"))
    if not tokens or not all(map(_is_everyday, tokens)):
        # Kanji keep the analyser on track, so its particles can be believed even beside an unknown word.
        return not is_kana(text) and any(
            t.pos1 in ("助詞", "助動詞") and t.surface != "の" for t in tokens[1:]
        )
    last = tokens[-1]
    if last.pos1 in ("助詞", "副詞", "代名詞", "感動詞") or (last.pos1 != "名詞" and _is_finished(last)):
        return True
    if tokens[0].pos1 in ("副詞", "代名詞", "感動詞", "連体詞", "接続詞") and len(tokens[0].surface) > 1:
        return True
    if is_kana(text) and len(text) < 6:
        return False
    return any(t.pos1 in ("助詞", "助動詞") or t.conjugation.startswith(_FINISHED[:2]) for t in tokens)


def _has_chat_edge(key: str) -> bool:
    edges = _edges()
    return key.startswith(edges["starts"]) or key.endswith(edges["ends"])


def _inflects(token: Token) -> bool:
    if token.pos1 == "助詞":
        return token.surface in ("て", "で", "ば")
    return token.pos1 == "助動詞" or token.pos2 in ("非自立可能", "助動詞語幹", "形容詞的")


def _is_finished(token: Token) -> bool:
    """A bare stem (焼き, 入れ) ends a noun, not a sentence."""
    return token.pos1 in ("助詞", "形状詞") or token.conjugation.startswith((*_FINISHED, "仮定形", "語幹"))


def _is_everyday(token: Token) -> bool:
    """The analyser finds some parse for any kana. One that needs a rare word is an accident."""
    if token.pos1 in ("助詞", "助動詞"):
        return True
    if token.unknown or token.pos1 in ("記号", "補助記号") or token.pos2 == "フィラー":
        return False
    if not is_kana(token.surface):
        return True
    if token.pos1 in ("名詞", "接頭辞", "接尾辞") and len(token.surface) == 1:
        return False
    entries = lookup(token.lemma.partition("-")[0])
    if token.pos1 in ("動詞", "形容詞"):
        entries = tuple(entry for entry in entries if entry.pos & (Pos.VERB | Pos.ADJECTIVE))
    return any(entry.common or entry.frequency >= 3 for entry in entries)


def _unstretched(key: str) -> str:
    return _STRETCH.sub("", key)


@cache
def _phrases() -> frozenset[str]:
    return frozenset(map(fold, read_items("chat_phrases.txt")))


@cache
def _unstretched_phrases() -> frozenset[str]:
    return frozenset(phrase for phrase in map(_unstretched, _phrases()) if len(phrase) > 1)


@cache
def _endings() -> frozenset[str]:
    return frozenset(_edges()["ends"] + _edges()["after a phrase"])


@cache
def _edges() -> dict[str, tuple[str, ...]]:
    return {heading: tuple(map(fold, items)) for heading, items in read_sections("chat_edges.txt").items()}
