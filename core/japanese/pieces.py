"""A second reading of text, which repairs the analyser's with the dictionary.

The analyser cuts hiragana badly (かに is か + に) and splits compounds (男の子). So its tokens and the
dictionary's words compete, and the sequence with the lowest cost wins.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from core.japanese.kana import to_hiragana
from core.japanese.lexicon import GRAMMAR, Role, listed, weigh_token, weigh_word
from core.japanese.tagger import Token, tokenize
from core.japanese.typed_text import HIRAGANA, LETTER

STAND_IN = "ペン"  # a noun that the analyser is sure of, to put in place of one that it may not know
_PER_WORD = 0.6  # favours one long word over several short ones
_UNUSUAL, _MISPLACED = 1.5, 4.0
_LONGEST_IN_KANA, _LONGEST_IN_TOKENS = 8, 4
_SMOOTH = 4.4  # the highest cost of a word that needs no second opinion
_WORTH_A_BULK_QUERY = 12
_KANA = re.compile(f"[{HIRAGANA}ー]")
# Small words that the analyser overlooks in a run of hiragana. The nouns are 手, 目, 歯, 木, 火 and the like.
_OVERLOOKED = (
    (re.compile("(?=(から|まで|より|とか|だけ|[のをがにはでとも]))"), Role.PARTICLE, GRAMMAR + 0.5),
    (
        re.compile(f"(ねん|けん|ばい|さかい|やん|じゃん|かな|かも|よね|っけ|[よね])(?=ー*(?![{LETTER}]))"),
        Role.PARTICLE,
        GRAMMAR + 1,
    ),
    (re.compile("([てめはきひえちけゆこ])(?=[のをがにで]|すぎ)"), Role.NOUN, 5.0),
)
_INFLECTING = (Role.PREDICATE, Role.AUXILIARY)
_BOUND = (Role.PARTICLE, Role.AUXILIARY, Role.SUFFIX)
_IN_A_COMPOUND = (Role.NOUN, Role.SUFFIX, Role.PREDICATE, Role.PREFIX)
_AFTER_THE_TE_STEM = ("て", "た", "てる", "たり", "ちゃう", "とく")  # といでる, never とがでる
_BARE_STEMS = ("未然", "仮定", "語幹", "連用形-促", "連用形-撥", "連用形-イ")


class Piece(NamedTuple):
    start: int
    end: int
    role: Role
    cost: float
    token: Token | None = None  # None where the analyser saw something else


_START = Piece(0, 0, Role.MARK, 0.0)


class Reading(NamedTuple):
    pieces: tuple[Piece, ...]
    cost: float


class _Path(NamedTuple):
    cost: float
    last: Piece
    before: "_Path | None"


def read(text: str, tokens: Sequence[Token] | None = None, *, native: bool = False) -> Reading:
    """The likeliest way to read normalised text. If `native`, no hiragana is taken for a loanword."""
    tokens = tokenize(text) if tokens is None else tokens
    pieces = list(_token_pieces(text, tokens, native))
    if not (rivals := list(_dictionary_pieces(text, pieces, native))):
        joins = sum(_join_cost(left, right, text) for left, right in pairwise((_START, *pieces)))
        return Reading(tuple(pieces), joins + sum(piece.cost + _PER_WORD for piece in pieces if piece.cost))
    return _cheapest(text, pieces + rivals)


def _cheapest(text: str, pieces: list[Piece]) -> Reading:
    ending_at = {0: [_Path(0.0, _START, None)]}
    for piece in sorted(pieces, key=lambda piece: piece.start):
        best, before = 0.0, None
        for path in ending_at.get(piece.start, ()):
            cost = path.cost + _join_cost(path.last, piece, text)
            if not before or cost < best:
                best, before = cost, path
        if before:
            best += piece.cost + (_PER_WORD if piece.cost else 0.0)
            ending_at.setdefault(piece.end, []).append(_Path(best, piece, before))

    path = min(ending_at[len(text)], key=lambda path: path.cost)
    total, backwards = path.cost, []
    while path.before:
        backwards.append(path.last)
        path = path.before
    return Reading(tuple(reversed(backwards)), total)


def _token_pieces(text: str, tokens: Sequence[Token], native: bool) -> Iterator[Piece]:
    place = 0
    for token in tokens:
        if token.start > place:
            yield Piece(place, token.start, Role.MARK, 0.0)
        place = token.end
        role, cost = weigh_token(token.surface, token.pos1, token.lemma, token.goshu, native)
        yield Piece(token.start, place, role, cost, token)
    if place < len(text):
        yield Piece(place, len(text), Role.MARK, 0.0)


def _dictionary_pieces(text: str, analysed: list[Piece], native: bool) -> Iterator[Piece]:
    """Compounds of several tokens, and words anywhere in hiragana that the analyser made heavy going of."""
    spans = set(_compound_spans(text, analysed))
    for first, last in _doubtful_runs(text, analysed):
        for start in range(first, last - 1):
            if text[start] not in "ーっゃゅょんを":
                spans.update(
                    (start, end) for end in range(start + 2, min(start + _LONGEST_IN_KANA, last) + 1)
                )
        for pattern, role, cost in _OVERLOOKED:
            found = pattern.finditer(text, first, last + 1)
            yield from (Piece(*word.span(1), role, cost) for word in found if word.end(1) <= last)

    if len(spans) > _WORTH_A_BULK_QUERY:
        folded = to_hiragana(text)
        known = listed({folded[start:end] for start, end in spans})
        spans = {(start, end) for start, end in spans if folded[start:end] in known}
    for start, end in sorted(spans):
        if word := weigh_word(text[start:end], native):
            yield Piece(start, end, *word)


def _compound_spans(text: str, analysed: list[Piece]) -> Iterator[tuple[int, int]]:
    for index, first in enumerate(analysed):
        if first.role in _BOUND or not first.cost:
            continue
        for last in analysed[index + 1 : index + _LONGEST_IN_TOKENS]:
            if last.role in _IN_A_COMPOUND:
                yield first.start, last.end
            elif text[last.start : last.end] not in ("の", "っ", "ん"):  # 男の子
                break


def _doubtful_runs(text: str, analysed: list[Piece]) -> Iterator[tuple[int, int]]:
    """Runs of hiragana tokens that hold a rare word or bad grammar, or that end in a noun such as ねん."""
    pairs = pairwise((_START, *analysed))
    for in_hiragana, group in groupby(pairs, lambda pair: bool(_KANA.match(text, pair[1].start))):
        run = list(group)
        start, end = run[0][1].start, run[-1][1].end
        if in_hiragana and end - start > 1:
            rough = any(right.cost > _SMOOTH or _join_cost(left, right, text) > 1 for left, right in run)
            if rough or run[-1][1].role is Role.NOUN:
                yield start, end


def _join_cost(left: Piece, right: Piece, text: str) -> float:
    """The little grammar that keeps a reading honest."""
    form = (left.token.conjugation if left.token else "終止") if left.role in _INFLECTING else ""
    if right.role in _BOUND:
        return _attachment_cost(left, form, right, text)
    if form.startswith(_BARE_STEMS):
        return _MISPLACED
    if not right.cost:  # a pause
        return 0.0
    ended = left.role is Role.FILLER or (left.token and left.token.pos2 == "終助詞")
    if ended or form.startswith(("連用", "命令")):
        return _UNUSUAL
    if left.role in (Role.NOUN, Role.SUFFIX) and _KANA.match(text, right.start):
        return _UNUSUAL  # a particle is missing
    return 0.0


def _attachment_cost(left: Piece, form: str, right: Piece, text: str) -> float:
    """How well a particle, an ending or a suffix fits on what precedes it."""
    if left.role in (Role.MARK, Role.PREFIX):
        return _MISPLACED
    if _needs_a_predicate(right):
        wrong_stem = form.startswith("未然") and right.token and right.token.lemma in _AFTER_THE_TE_STEM
        return 0.0 if form and left.token and not wrong_stem else _MISPLACED
    word = text[right.start : right.end]
    if left.role is Role.PARTICLE:
        previous = text[left.start : left.end]
        clash = previous in "をが" or (word in "をがにへで" and previous in "はもにでとて")
        return _MISPLACED if clash or right.role is Role.SUFFIX else _UNUSUAL / 2
    if form.startswith(("終止", "連体")):
        return _MISPLACED if word in "をにはも" else _UNUSUAL if word in "がで" else 0.0
    if form.startswith(("未然", "連用")) and right.role is not Role.AUXILIARY:
        return _MISPLACED if form.startswith("未然") else _UNUSUAL
    is_a_sound = left.role is Role.MODIFIER and not left.token
    if is_a_sound and word[0] not in "とっにのなだで":
        return _MISPLACED
    if left.role is Role.FILLER or (left.role is Role.MODIFIER and word in "をが"):
        return _UNUSUAL if word in "ねなさと" else _MISPLACED
    return 0.0


def _needs_a_predicate(piece: Piece) -> bool:
    if not piece.token:
        return False
    if piece.role is Role.AUXILIARY:
        return piece.token.lemma not in ("だ", "です", "らしい", "や", "じゃ")
    return piece.token.lemma in ("て", "ば", "ながら", "つつ", "たり")
