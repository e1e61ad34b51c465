"""A second reading of text, which repairs the analyser's with the dictionary.

The analyser cuts hiragana badly (かに is か + に) and splits compounds (男の子). So its tokens and the
dictionary's native words compete, and the likeliest sequence wins. A piece's cost is its surprise:
-log10 of its frequency.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from core.japanese.dictionary import Pos, Tag, lookup, query
from core.japanese.kana import to_hiragana
from core.japanese.tagger import Token, tokenize
from core.japanese.typed_text import HIRAGANA, KATAKANA, LETTER

JUNK = 9.0  # the cost of a word that nobody uses
STAND_IN = "ペン"  # a noun that the analyser is sure of, to put in place of one that it may not know
_GRAMMAR = 1.7
_PER_WORD = 0.6  # favours one long word over several short ones
_UNUSUAL, _MISPLACED = 1.5, 4.0
_DISGUISED = 3.0  # the extra cost of a loanword in hiragana: めがおおきい holds no メガ
_LONGEST = 10
_HIRAGANA_RUN = re.compile(f"[{HIRAGANA}ー]{{2,}}")
_HIRAGANA_ONLY = re.compile(f"[{HIRAGANA}ー]+")
_KATAKANA = re.compile(f"[{KATAKANA}]")
_HAS_LETTER = re.compile(f"[{LETTER}]")
_FINAL_PARTICLE = re.compile(f"(?:ねん|やん|じゃん|かな|かも|よね|っけ|[よね])ー*(?![{LETTER}])")
_ONE_KANA_NOUN = re.compile("[てめはきひえちけゆこ][のをがにで]")  # 手, 目, 歯, 木, 火…
_NOUN_PARTICLE = re.compile("から|まで|より|とか|だけ|[のをがにはでとも]")
# The analyser explains any stray kana as classical or dialect grammar, so only these come cheap.
_EVERYDAY_GRAMMAR = re.compile(
    "[のをがにはでともへやかてばよねな]|から|まで|より|とか|だけ|など|[くぐ]らい|ほど|しか|ばかり|って|けど|けれど|ながら|たり|ずつ"
    "|だ|です|ます|た|ない|たい|れる|られる|せる|させる|てる|ちゃう|らしい|ず"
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
_INFLECTING = (Role.PREDICATE, Role.AUXILIARY)
_BOUND = (Role.PARTICLE, Role.AUXILIARY, Role.SUFFIX)


class Piece(NamedTuple):
    start: int
    end: int
    role: Role
    cost: float
    token: Token | None = None  # None for a word from the dictionary


class Reading(NamedTuple):
    pieces: tuple[Piece, ...]
    cost: float


def read(text: str, tokens: Sequence[Token] | None = None, *, native: bool = False) -> Reading:
    """The likeliest way to read normalised text. If `native`, no hiragana is taken for a loanword."""
    tokens = tokenize(text) if tokens is None else tokens
    starting: list[list[Piece]] = [[] for _ in text]
    for piece in (*_token_pieces(text, tokens, native), *_dictionary_pieces(text, tokens, native)):
        starting[piece.start].append(piece)

    # For each place, the paths that end there: total cost, last piece, and the path before it.
    paths: list[list[_Path]] = [[] for _ in range(len(text) + 1)]
    paths[0].append(_Path(0.0, Piece(0, 0, Role.MARK, 0.0), None))
    for place, pieces in enumerate(starting):
        for piece in pieces if paths[place] else ():
            best, before = 1e9, None
            for path in paths[place]:
                cost = path.cost + _join_cost(path.last, piece, text)
                if cost < best:
                    best, before = cost, path
            paths[piece.end].append(
                _Path(best + piece.cost + _PER_WORD * (piece.role is not Role.MARK), piece, before)
            )

    path = min(paths[-1], key=lambda path: path.cost)
    total, backwards = path.cost, []
    while path.before:
        backwards.append(path.last)
        path = path.before
    return Reading(tuple(reversed(backwards)), total)


def look_up_all(keys: Iterable[str]) -> list[tuple[str, str, int, int, float]]:
    """Key, reading, part of speech, tags and frequency for many folded keys, in one quick query."""
    return query(
        "SELECT forms.key, kana, main_pos, tags, frequency / 10.0 FROM json_each(?) AS wanted"
        " CROSS JOIN forms ON forms.key = wanted.value JOIN entries ON entries.id = entry",
        json.dumps(list(keys)),
    )


def surprise(frequency: float, tags: int) -> float:
    """Compounds and words with many spellings are undercounted, so the dictionary's lists set a floor."""
    floor = 3.7 if tags & _BASIC else 3.2 if tags & _COMMON else 1.5
    return JUNK - max(frequency, floor)


# Plain integers: flag arithmetic is too slow for the inner loops.
_BASIC, _COMMON = int(Tag.BASIC), int(Tag.COMMON)
_DISUSED, _BORROWED = int(Tag.ARCHAIC | Tag.IRREGULAR), int(Tag.KATAKANA | Tag.LOANWORD)
_COMMON_ENTRY = int(Tag.COMMON_ENTRY)
_NOMINAL = int(Pos.NOUN | Pos.NA_ADJECTIVE | Pos.NO_ADJECTIVE)
_PREDICATE, _EXPRESSION = int(Pos.VERB | Pos.ADJECTIVE), int(Pos.EXPRESSION)
_MIMETIC = int(Tag.MIMETIC)


class _Path(NamedTuple):
    cost: float
    last: Piece
    before: "_Path | None"


def _token_pieces(text: str, tokens: Sequence[Token], native: bool) -> Iterator[Piece]:
    place = 0
    for token in tokens:
        if token.start > place:
            yield Piece(place, token.start, Role.MARK, 0.0)
        place = token.end
        role, cost = _weigh(token.surface, token.pos1, token.lemma, token.goshu)
        if _hides_katakana(token.surface, token.lemma):
            cost = JUNK + len(token.surface) if native else cost + _DISGUISED
        yield Piece(token.start, place, role, cost, token)
    if place < len(text):
        yield Piece(place, len(text), Role.MARK, 0.0)


@lru_cache(maxsize=8192)
def _weigh(surface: str, pos: str, lemma: str, origin: str) -> tuple[Role, float]:
    if not _HAS_LETTER.search(surface):
        return Role.MARK, 0.0
    role = _ROLES.get(pos, Role.NOUN)
    if role in (Role.PARTICLE, Role.AUXILIARY):
        everyday = _EVERYDAY_GRAMMAR.fullmatch(lemma) and "ー" not in surface
        return role, _GRAMMAR if everyday else 2 * _GRAMMAR
    in_hiragana = _HIRAGANA_ONLY.fullmatch(surface)
    if in_hiragana and (not lemma or origin in ("固", "記号") or "記号" in pos):
        return Role.NOUN, JUNK + len(surface) - 1
    if role is Role.PREFIX and lemma == "御":
        return role, 3.0
    # A stem may be listed under its lemma (食べ) or only as typed (おいしい, whose lemma is 美味しい).
    entries = lookup(lemma.partition("-")[0])
    cost = min((surprise(entry.frequency, entry.tags) for entry in entries), default=JUNK - 1.5)
    if role is not Role.PREDICATE and in_hiragana:
        # The analyser also offers slurred and voiced forms that never stand alone: がらす for からす.
        exact = [surprise(_frequency(e.frequency, e.tags), e.tags) for e in entries if e.reading == surface]
        cost = min(exact, default=min(cost + 3.0, JUNK))
    if not in_hiragana:
        return role, min(cost, 6.0)
    if len(surface) == 1:
        return role, max(cost, 3.5 if role is Role.PREDICATE else 6.5)
    cost += 1.5 * surface.count("ー")
    return role, max(cost, 4.5) if role is Role.FILLER else cost


def _frequency(of_spelling: float, tags: int) -> float:
    """A rare reading of a frequent spelling is still rare."""
    return of_spelling if tags & _COMMON else min(of_spelling, 3.0)


def _hides_katakana(typed: str, spelling: str) -> bool:
    return bool(_KATAKANA.search(spelling) and not _KATAKANA.search(typed))


def _dictionary_pieces(text: str, tokens: Sequence[Token], native: bool) -> Iterator[Piece]:
    """Words that span several tokens, and words and particles anywhere in a run of hiragana."""
    spans = set()
    for index, token in enumerate(tokens):
        if token.pos1 not in ("助詞", "助動詞", "補助記号"):
            spans.update((token.start, last.end) for last in tokens[index + 1 : index + 4])
    for run in _HIRAGANA_RUN.finditer(text):
        for start in range(run.start(), run.end()):
            spans.update((start, end) for end in range(start + 2, min(start + _LONGEST, run.end()) + 1))
            if particle := _NOUN_PARTICLE.match(text, start):
                yield Piece(start, particle.end(), Role.PARTICLE, _GRAMMAR + 0.5)
            if ending := _FINAL_PARTICLE.match(text, start):
                yield Piece(start, ending.end(), Role.PARTICLE, 2 * _GRAMMAR)
            if _ONE_KANA_NOUN.match(text, start):
                yield Piece(start, start + 1, Role.NOUN, 5.0)

    typed = {to_hiragana(text[start:end]): text[start:end] for start, end in spans}
    rows = look_up_all(typed)
    borrowed = {key for key, kana, _, tags, _ in rows if _is_borrowed(typed[key], kana, tags)}
    words: dict[str, tuple[float, Role]] = {}
    for key, kana, pos, tags, frequency in rows:
        if tags & _DISUSED or pos & _EXPRESSION:
            continue
        # ゴム is also listed as ごむ, so where a loanword fits only a common native word may compete.
        disguised = key in borrowed and (_is_borrowed(key, kana, tags) or not tags & _COMMON)
        if disguised and native:
            continue
        if pos & _NOMINAL:
            role = Role.NOUN
        elif pos & _PREDICATE and tags & _COMMON_ENTRY:
            role = Role.PREDICATE
        elif tags & _MIMETIC:
            role = Role.MODIFIER
        else:
            continue
        cost = surprise(_frequency(frequency, tags), tags) + (_DISGUISED if disguised else 0.2)
        if key not in words or cost < words[key][0]:
            words[key] = cost, role
    folded = to_hiragana(text)
    for start, end in sorted(span for span in spans if folded[span[0] : span[1]] in words):
        cost, role = words[folded[start:end]]
        yield Piece(start, end, role, cost)


def _is_borrowed(typed: str, kana: str, tags: int) -> bool:
    mixed = _KATAKANA.search(kana) and re.search(f"[{HIRAGANA}]", kana)
    in_katakana = _KATAKANA.search(kana) and tags & _COMMON
    return bool(
        (tags & _BORROWED or mixed or in_katakana) and not tags & _MIMETIC and not _KATAKANA.search(typed)
    )


def _join_cost(left: Piece, right: Piece, text: str) -> float:
    """The little grammar that keeps a path honest."""
    form = left.token.conjugation if left.token else "終止"
    if right.role not in _BOUND:
        if left.role in _INFLECTING and form.startswith(
            ("未然", "仮定", "語幹", "連用形-促", "連用形-撥", "連用形-イ")
        ):
            return _MISPLACED
        if right.role is Role.MARK:
            return 0.0
        if left.role in _INFLECTING and form.startswith(("連用", "命令")):
            return _UNUSUAL
        if left.role in (Role.NOUN, Role.SUFFIX) and _HIRAGANA_ONLY.match(text, right.start):
            return _UNUSUAL if right.role is not Role.PREDICATE else _UNUSUAL / 2
        return _UNUSUAL if left.token and left.token.pos2 == "終助詞" else 0.0
    if left.role in (Role.MARK, Role.PREFIX):
        return _MISPLACED
    word = text[right.start : right.end]
    if _needs_a_predicate(right):
        return 0.0 if left.role in _INFLECTING and left.token else _MISPLACED
    if left.role is Role.PARTICLE:
        previous = text[left.start : left.end]
        clash = (
            previous in "をが"
            or (word in "をがにへで" and previous in "はもにでとて")
            or right.role is Role.SUFFIX
        )
        return _MISPLACED if clash else _UNUSUAL / 2
    if left.role in _INFLECTING and form.startswith(("終止", "連体")):
        return _MISPLACED if word in "をにはも" else _UNUSUAL if word in "がで" else 0.0
    if left.role in _INFLECTING and right.role is not Role.AUXILIARY and form.startswith(("未然", "連用")):
        return _MISPLACED if form.startswith("未然") else _UNUSUAL
    if left.role is Role.FILLER or (left.role is Role.MODIFIER and word in "をが"):
        return _UNUSUAL if word in "ねなさと" else _MISPLACED
    return 0.0


def _needs_a_predicate(piece: Piece) -> bool:
    token = piece.token
    if token and piece.role is Role.AUXILIARY:
        return token.lemma not in ("だ", "です", "らしい", "や", "じゃ")
    return bool(token and token.pos2 == "接続助詞" and token.lemma in ("て", "ば", "ながら", "つつ")) or bool(
        token and token.lemma == "たり"
    )
