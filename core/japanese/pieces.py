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
from core.japanese.typed_text import HIRAGANA, LETTER

JUNK = 9.0  # the cost of a word that nobody uses
_GRAMMAR = 2.0
_MISPLACED = 4.0
_LONGEST = 10
_HIRAGANA_RUN = re.compile(f"[{HIRAGANA}ー]{{2,}}")
_HIRAGANA_ONLY = re.compile(f"[{HIRAGANA}ー]+")
_HAS_LETTER = re.compile(f"[{LETTER}]")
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


def read(text: str, tokens: Sequence[Token] | None = None) -> Reading:
    """The likeliest way to read normalised text, taking any hiragana for native words."""
    tokens = tokenize(text) if tokens is None else tokens
    starting: list[list[Piece]] = [[] for _ in text]
    for piece in (*_token_pieces(text, tokens), *_dictionary_pieces(text, tokens)):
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
            paths[piece.end].append(_Path(best + piece.cost, piece, before))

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
_NOT_NATIVE = int(Tag.KATAKANA | Tag.ARCHAIC | Tag.IRREGULAR)
_COMMON_ENTRY = int(Tag.COMMON_ENTRY)
_NOMINAL = int(Pos.NOUN | Pos.NA_ADJECTIVE | Pos.NO_ADJECTIVE)
_PREDICATE, _EXPRESSION = int(Pos.VERB | Pos.ADJECTIVE), int(Pos.EXPRESSION)
_MIMETIC = int(Tag.MIMETIC)


class _Path(NamedTuple):
    cost: float
    last: Piece
    before: "_Path | None"


def _token_pieces(text: str, tokens: Sequence[Token]) -> Iterator[Piece]:
    place = 0
    for token in tokens:
        if token.start > place:
            yield Piece(place, token.start, Role.MARK, 0.0)
        place = token.end
        yield Piece(token.start, place, *_weigh(token.surface, token.pos1, token.lemma, token.goshu), token)
    if place < len(text):
        yield Piece(place, len(text), Role.MARK, 0.0)


@lru_cache(maxsize=8192)
def _weigh(surface: str, pos: str, lemma: str, origin: str) -> tuple[Role, float]:
    if not _HAS_LETTER.search(surface):
        return Role.MARK, 0.0
    role = _ROLES.get(pos, Role.NOUN)
    if role in (Role.PARTICLE, Role.AUXILIARY):
        return role, _GRAMMAR if _EVERYDAY_GRAMMAR.fullmatch(lemma) else 2 * _GRAMMAR
    in_hiragana = _HIRAGANA_ONLY.fullmatch(surface)
    if in_hiragana and (not lemma or origin in ("外", "固", "記号") or "記号" in pos):
        return Role.NOUN, JUNK + len(surface) - 1
    if role is Role.PREFIX and lemma == "御":
        return role, 3.0
    # A stem may be listed under its lemma (食べ) or only as typed (おいしい, whose lemma is 美味しい).
    entries = lookup(lemma.partition("-")[0])
    if role is not Role.PREDICATE and in_hiragana:
        entries = tuple(entry for entry in entries if entry.reading == surface) or entries
    cost = min((surprise(entry.frequency, entry.tags) for entry in entries), default=JUNK - 1.5)
    if not in_hiragana:
        return role, min(cost, 6.0)
    return role, max(cost, 6.5) if len(surface) == 1 and role is not Role.PREDICATE else cost


def _dictionary_pieces(text: str, tokens: Sequence[Token]) -> Iterator[Piece]:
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

    folded = to_hiragana(text)
    words: dict[str, tuple[float, Role]] = {}
    for key, _, pos, tags, frequency in look_up_all({folded[start:end] for start, end in spans}):
        if tags & _NOT_NATIVE or (pos & _EXPRESSION and not (pos & _NOMINAL and tags & _COMMON)):
            continue
        if pos & _NOMINAL:
            role = Role.NOUN
        elif pos & _PREDICATE and tags & _COMMON_ENTRY:
            role = Role.PREDICATE
        elif tags & _MIMETIC:
            role = Role.MODIFIER
        else:
            continue
        # A rare reading of a frequent spelling is still rare.
        cost = surprise(frequency if tags & _COMMON else min(frequency, 3.0), tags) + 0.2
        if key not in words or cost < words[key][0]:
            words[key] = cost, role
    for start, end in sorted(span for span in spans if folded[span[0] : span[1]] in words):
        cost, role = words[folded[start:end]]
        yield Piece(start, end, role, cost)


def _join_cost(left: Piece, right: Piece, text: str) -> float:
    """The little grammar that keeps a path honest."""
    if right.role not in _BOUND:
        return 0.0
    if left.role in (Role.MARK, Role.PREFIX):
        return _MISPLACED
    word = text[right.start : right.end]
    if left.role is Role.PARTICLE:
        pair = text[left.start : left.end], word
        return _MISPLACED if pair[0] in "をが" or (word in "をがにへ" and pair[0] in "はもにで") else 0.0
    if left.role is Role.PREDICATE and word in "をがにではも":
        ends_plainly = not left.token or left.token.conjugation.startswith(("終止", "連体"))
        return _MISPLACED if ends_plainly else 0.0
    # A verb ending cannot follow a noun that only the dictionary saw.
    if right.role is Role.AUXILIARY and not left.token and right.token:
        return 0.0 if right.token.lemma in ("だ", "です", "らしい") else _MISPLACED
    return 0.0
