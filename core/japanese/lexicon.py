"""What each stretch of text could be, and at what cost. A cost is a surprise: -log10 of a frequency."""

import json
import re
from collections.abc import Collection
from enum import Enum, auto
from functools import lru_cache

from core.japanese.dictionary import Entry, Pos, Tag, lookup, query
from core.japanese.typed_text import HIRAGANA, KATAKANA, LETTER

JUNK = 9.0  # a word that nobody uses
GRAMMAR = 1.7  # an everyday particle or ending
_SPELT_OUT = 5.0  # a word in kanji or katakana, which leaves little room for doubt
_DISGUISED = 3.0  # added for a loanword in hiragana: めがおおきい holds no メガ
NOMINAL = Pos.NOUN | Pos.NA_ADJECTIVE | Pos.NO_ADJECTIVE

_ONLY_HIRAGANA = re.compile(f"[{HIRAGANA}ー]+")
_KATAKANA = re.compile(f"[{KATAKANA}]")
_LETTER = re.compile(f"[{LETTER}]")
# The analyser explains any stray kana as classical or dialect grammar, so only these come cheap.
_EVERYDAY_GRAMMAR = re.compile(
    "[のをがにはでともへやかてばよねな]|から|まで|より|とか|だけ|など|[くぐ]らい|ほど|しか|ばかり|って|けど|けれど"
    "|ながら|たり|たら|ずつ|だ|だっ|だろう?|でしょう?|で[すし]|ま[すしせ]|た|な[いくけ]|なかっ|た[いく]|ら?れる?|さ?せる?"
    "|[てで]る|ちゃ[うっい]|らしい|なら|じゃ|ん"
)


class Role(Enum):
    NOUN = auto()
    PREDICATE = auto()  # a verb or an adjective
    MODIFIER = auto()  # an adverb, この, しかし
    PREFIX = auto()
    SUFFIX = auto()
    PARTICLE = auto()
    AUXILIARY = auto()
    FILLER = auto()  # えっと
    MARK = auto()  # punctuation, spaces and symbols


_ROLES = {
    "動詞": Role.PREDICATE,
    "形容詞": Role.PREDICATE,
    "副詞": Role.MODIFIER,
    "連体詞": Role.MODIFIER,
    "接続詞": Role.MODIFIER,
    "接頭辞": Role.PREFIX,
    "接尾辞": Role.SUFFIX,
    "助詞": Role.PARTICLE,
    "助動詞": Role.AUXILIARY,
    "感動詞": Role.FILLER,
}


def listed(keys: Collection[str]) -> set[str]:
    """Those of many folded keys that the dictionary has, in one quick query."""
    sql = "SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM forms WHERE forms.key = value)"
    return {key for (key,) in query(sql, json.dumps(list(keys)))} if keys else set()


def surprise(entry: Entry) -> float:
    """Compounds and words with many spellings are undercounted, so the dictionary's lists set a floor."""
    floor = 3.7 if Tag.BASIC in entry.tags else 3.2 if entry.tags & (Tag.COMMON | Tag.MIMETIC) else 1.5
    return JUNK - max(entry.frequency, floor)


@lru_cache(maxsize=8192)
def weigh_token(surface: str, pos: str, lemma: str, origin: str, native: bool) -> tuple[Role, float]:
    """A word as the analyser saw it. If `native`, a loanword in hiragana is junk."""
    if not _LETTER.search(surface):
        return Role.MARK, 0.0
    role = _ROLES.get(pos, Role.NOUN)
    if role in (Role.PARTICLE, Role.AUXILIARY):
        return role, GRAMMAR if _EVERYDAY_GRAMMAR.fullmatch(surface) else 2.5 * GRAMMAR
    if lemma == "御":
        return role, 3.0
    if not _ONLY_HIRAGANA.fullmatch(surface):
        return role, _SPELT_OUT
    if not lemma or origin in ("固", "記号") or "記号" in pos:
        return Role.NOUN, JUNK + len(surface) - 1
    if _KATAKANA.search(lemma):
        return role, JUNK + len(surface) if native else _hiragana_cost(surface, role, lemma) + _DISGUISED
    return role, _hiragana_cost(surface, role, lemma)


@lru_cache(maxsize=8192)
def weigh_word(word: str, native: bool) -> tuple[Role, float] | None:
    """The likeliest dictionary word spelt like this, if it could be one piece of a sentence."""
    entries = lookup(word)
    borrowed = not _KATAKANA.search(word) and any(map(_is_written_in_katakana, entries))
    best = None
    for entry in entries:
        # ゴム is also listed as ごむ, so where a loanword fits only a common native word may compete.
        disguised = borrowed and (
            _is_written_in_katakana(entry) or not entry.tags & (Tag.COMMON | Tag.MIMETIC)
        )
        if (role := _role_of(entry)) and not (disguised and native):
            cost = _reading_cost(entry) + (_DISGUISED if disguised else 0.2)
            if not best or cost < best[1]:
                best = role, cost
    return best


def _hiragana_cost(surface: str, role: Role, lemma: str) -> float:
    entries = lookup(lemma.partition("-")[0])
    cost = min(map(surprise, entries), default=JUNK - 1.5)
    if role is not Role.PREDICATE:
        # The analyser also offers slurred and voiced forms that never stand alone: がらす for からす.
        exact = (_reading_cost(entry) for entry in entries if entry.reading == surface)
        cost = min(exact, default=min(cost + 3.0, JUNK))
    if len(surface) == 1:
        return max(cost, 3.5 if role is Role.PREDICATE else 6.5)
    return max(cost + 1.5 * surface.count("ー"), 4.5 if role is Role.FILLER else 0.0)


def _reading_cost(entry: Entry) -> float:
    """A rare reading of a frequent spelling is still rare."""
    return surprise(entry) if entry.common else max(surprise(entry), 6.0)


def _role_of(entry: Entry) -> Role | None:
    if entry.tags & (Tag.ARCHAIC | Tag.IRREGULAR) or Pos.EXPRESSION in entry.main_pos:
        return None
    if entry.main_pos & NOMINAL:
        return Role.NOUN
    if entry.main_pos & (Pos.VERB | Pos.ADJECTIVE) and Tag.COMMON_ENTRY in entry.tags:
        return Role.PREDICATE
    return Role.MODIFIER if Tag.MIMETIC in entry.tags else None


def _is_written_in_katakana(entry: Entry) -> bool:
    """Loanwords, and mixed words such as けしゴム. スイカ counts too, but its entry has すいか as well."""
    usually = _KATAKANA.search(entry.kana) and (entry.common or re.search(f"[{HIRAGANA}]", entry.kana))
    return bool(usually or entry.tags & (Tag.KATAKANA | Tag.LOANWORD)) and Tag.MIMETIC not in entry.tags
