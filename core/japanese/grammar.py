"""Reads the analyser's parse with suspicion: it finds some parse for any kana (やきにく as 焼きにくい's stem)."""

import re
from collections.abc import Sequence

from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.kana import is_kana
from core.japanese.tagger import Token, tokenize

# Slang makes a verb or an adjective of anything: タピる, エモい.
_COINED = re.compile("[ァ-ヶー]{2,}(る|った|って|ってる|らない|りたい|い|かった|くない)")
_PREDICATES = ("動詞", "形容詞", "形状詞")
_PLAIN_FORMS = ("終止形", "連体形")
_FINISHED = (*_PLAIN_FORMS, "意志推量形", "命令形")
# UniDic knows the classical auxiliaries too (き, けり, む), which only ever turn up here by accident.
_MODERN_AUXILIARIES = frozenset(
    "た だ です ます ない たい たがる れる られる せる させる てる ちゃう とく とる らしい へん や ず".split()
)
_FOLLOWS_A_STEM = {
    "たい": "連用形",
    "ます": "連用形",
    "た": "連用形",
    "ず": "未然形",
    "へん": ("未然形", "連用形"),
}


def is_inflected(text: str) -> bool:
    """One verb or adjective, in any form: 走る, たべたくない, きれいな, 勉強した."""
    return _COINED.fullmatch(text) is not None or _is_predicate(tokenize(text))


def is_predicate(text: str) -> bool:
    """The same, or with particles after it: あるかな, てごわいな."""
    tokens = list(tokenize(text))
    while tokens[1:] and tokens[-1].pos1 == "助詞" and not _is_predicate(tokens):
        tokens.pop()
    return is_inflected(text) or (_is_predicate(tokens) and not tokens[-1].conjugation.startswith("命令形"))


def parses_as_sentence(text: str) -> bool:
    tokens = tokenize(text)
    if not tokens:
        return False
    if is_kana(text):
        joins = any(token.pos1 in ("助詞", "助動詞") for token in tokens)
        is_long = len(text) > 4 or tokens[-1].pos1 != "名詞"
        return (
            joins
            and is_long
            and _is_plausible(tokens)
            and (tokens[-1].pos1 == "名詞" or _is_finished(tokens[-1]))
        )
    # Kanji keep the analyser on track, so here it can be believed.
    first, last = tokens[0], tokens[-1]
    if (
        first.pos1 in ("代名詞", "連体詞", "接続詞")
        or last.pos1 in ("副詞", "代名詞")
        or first.pos3 == "副詞可能"
    ):
        return len(tokens) > 1 and len(first.surface + last.surface) > 2 - (last.pos1 == "代名詞")
    return any(t.pos1 in ("助詞", "助動詞") or t.conjugation.startswith(_FINISHED) for t in tokens)


def _is_predicate(tokens: Sequence[Token]) -> bool:
    if not tokens or not _is_plausible(tokens):
        return False
    if tokens[1:] and tokens[0].pos3.startswith("サ変") and tokens[1].lemma == "為る":
        tokens = tokens[1:]
    return tokens[0].pos1 in _PREDICATES and all(map(_inflects, tokens[1:])) and _is_finished(tokens[-1])


def _inflects(token: Token) -> bool:
    if token.pos1 == "助詞":
        return token.surface in ("て", "で", "ば")
    return token.pos1 == "助動詞" or token.pos2 in ("非自立可能", "助動詞語幹", "形容詞的")


def _is_finished(token: Token) -> bool:
    """A bare stem (焼き, 入れ) ends a noun, not a sentence."""
    if token.conjugation.endswith(("撥音便", "促音便")):
        return token.lemma == "ず"  # しらん
    return token.pos1 in ("助詞", "形状詞") or token.conjugation.startswith((*_FINISHED, "仮定形"))


def _is_plausible(tokens: Sequence[Token]) -> bool:
    if tokens[0].pos1 in ("助詞", "助動詞"):
        return False
    for before, token in zip(tokens, tokens[1:], strict=False):
        stem = _FOLLOWS_A_STEM.get(token.lemma) if token.pos1 == "助動詞" else None
        if stem and not before.conjugation.startswith(stem):
            return False
        if (
            token.pos1 == "助動詞"
            and before.pos1 == "動詞"
            and token.lemma == "ない"
            and "未然" not in before.conjugation
        ):
            return False
    return all(map(_is_everyday, tokens))


def _is_everyday(token: Token) -> bool:
    if token.pos1 == "助詞":
        return True
    if token.pos1 == "助動詞":
        return token.lemma in _MODERN_AUXILIARIES
    if token.unknown or token.pos1 in ("記号", "補助記号") or token.pos2 == "フィラー":
        return False
    if not is_kana(token.surface):
        return True
    entries = lookup(token.lemma.partition("-")[0])
    if token.pos1 in ("動詞", "形容詞"):
        return any(e.pos & (Pos.VERB | Pos.ADJECTIVE) and (e.common or e.frequency >= 3) for e in entries)
    return len(token.surface) > 1 and any(
        Tag.BASIC in entry.tags or entry.frequency >= 4 for entry in entries
    )
