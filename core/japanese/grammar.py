"""Verbs, adjectives and sentences. The analyser finds some parse for any kana, so its word is checked."""

import re
from collections.abc import Sequence
from itertools import pairwise

from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.kana import is_kana
from core.japanese.tagger import Token, tokenize

# Slang makes a verb or an adjective of anything: タピる, エモい.
_COINED = re.compile("[ァ-ヶー]{2,}(る|った|って|ってる|らない|りたい|い|かった|くない)")
_PREDICATES = ("動詞", "形容詞", "形状詞")
_TIMES = ("今", "今日", "明日", "昨日", "今夜", "今度", "次")
_FINISHED = ("終止形", "連体形", "意志推量形", "命令形")
# UniDic knows the classical auxiliaries too (き, けり, む), which only ever turn up here by accident.
_MODERN_AUXILIARY = re.compile(
    "[ただやず]|です|ます|ない|たい|たがる|ら?れる|さ?せる|てる|ちゃう|と[くる]|らしい|へん"
)
_MODERN_PARTICLE = re.compile(
    "[がをにへとでのはもやかねよなわぞさてばんし]|から|まで|より|だけ|しか|けど|って|ねん"
)
_MUMBLED = ("す", "れす", "ちゃ", "ざる")
_FUNCTION_WORDS = ("助詞", "助動詞")
_FOLLOWS_A_STEM: dict[str, str | tuple[str, ...]] = {
    "ない": "未然形",
    "ば": "仮定形",
    "たい": "連用形",
    "ます": "連用形",
    "た": "連用形",
    "ず": "未然形",
    "へん": ("未然形", "連用形"),
}

# An inflection, and the endings that it can have replaced.
_VERB_FORMS = {
    "っ(た|て|てる)": "うつる",
    "ん(だ|で|でる)": "むぶぬ",
    "い(た|て|てる)": "く",
    "い(だ|で|でる)": "ぐ",
    "もう": "む",
    "し(た|て|てる)": "す",
    "(?<=[えけせてねめれげべ])(た|てる|ない|たい|そう|よう|ます)": "る",
}


def is_inflected(text: str) -> bool:
    """One verb or adjective, in any form: 走る, たべたくない, きれいな, 勉強した."""
    return _COINED.fullmatch(text) is not None or _is_predicate(tokenize(text)) or _unbends_to_a_verb(text)


def is_predicate(text: str) -> bool:
    """The same, or with particles after it: あるかな, てごわいな."""
    tokens = list(tokenize(text))
    while tokens[1:] and tokens[-1].pos1 == "助詞" and not _is_predicate(tokens):
        tokens.pop()
    return is_inflected(text) or (_is_predicate(tokens) and not tokens[-1].conjugation.startswith("命令形"))


def parses_as_sentence(text: str) -> bool:
    tokens = tokenize(text)
    if len(tokens) < 2:
        return False
    first, last = tokens[0], tokens[-1]
    has_grammar = first.pos1 == "連体詞" or any(token.pos1 in _FUNCTION_WORDS for token in tokens)
    if is_kana(text):
        is_whole = len(text) > 4 if last.pos1 == "名詞" else _is_finished(last)
        return has_grammar and is_whole and _is_plausible(tokens)
    # Kanji keep the analyser on track, so here it can be believed.
    opens = first.pos1 in ("代名詞", "接続詞", "副詞") or first.surface in _TIMES
    closes = last.pos1 in ("副詞", "代名詞")
    has_predicate = any(token.conjugation.startswith(_FINISHED) for token in tokens)
    return has_grammar or has_predicate or closes or (opens and len(text) > 2)


def _unbends_to_a_verb(text: str) -> bool:
    """The analyser misses plain hiragana verbs (ないた, ころんだ), so try the dictionary form as well."""
    verbs = [text] if len(text) > 2 else []
    for inflection, endings in _VERB_FORMS.items():
        if found := re.fullmatch(f"(.+?){inflection}", text):
            verbs += [found[1] + ending for ending in endings]
    return any(
        Tag.BASIC in entry.tags and Pos.VERB in entry.main_pos for verb in verbs for entry in lookup(verb)
    )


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
    return token.pos1 in ("助詞", "形状詞") or token.conjugation.startswith(_FINISHED)


def _is_plausible(tokens: Sequence[Token]) -> bool:
    if tokens[0].pos1 in _FUNCTION_WORDS:
        return False
    for before, token in pairwise(tokens):
        stem = _FOLLOWS_A_STEM.get(token.lemma) if token.pos1 in _FUNCTION_WORDS else None
        if stem and not before.conjugation.startswith(stem):
            return False
    return all(map(_is_everyday, tokens))


def _is_everyday(token: Token) -> bool:
    if token.pos1 == "助詞":
        return _MODERN_PARTICLE.fullmatch(token.surface) is not None
    is_volitional = token.conjugation.startswith("意志推量形")
    is_clipped = is_volitional and not token.surface.endswith(("う", "だろ", "やろ", "でしょ", "ましょ"))
    if token.classical or is_clipped or token.conjugation.endswith("融合"):
        return False
    if token.pos1 == "助動詞":
        return _MODERN_AUXILIARY.fullmatch(token.lemma) is not None and token.surface not in _MUMBLED
    if token.unknown or token.pos1 in ("記号", "補助記号") or token.pos2 == "フィラー":
        return False
    if not is_kana(token.surface):
        return True
    entries = lookup(token.lemma.partition("-")[0])
    if token.pos1 in ("動詞", "形容詞"):
        return any(
            e.pos & (Pos.VERB | Pos.ADJECTIVE) and (e.common or e.frequency >= 3 or len(token.surface) > 3)
            for e in entries
        )
    return len(token.surface) > 1 and any(
        Tag.BASIC in entry.tags or entry.frequency >= 4 for entry in entries
    )
