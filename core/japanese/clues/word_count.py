"""Chris's card: at most three words in a clue."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from core.japanese.analysis import Analysis, Piece, Role, analyse
from core.japanese.findings import Finding, Reason
from core.japanese.kana import HIRAGANA

WORDS_ALLOWED = 3
_ENOUGH = 8  # words read; the rest could only confirm the ruling
_CONTENT = (Role.NOUN, Role.PREDICATE, Role.MODIFIER)
_NO_WORD = re.compile("[ーっ]+|[A-Za-z]|えー*っ?と|うー*ん")


def find_extra_words(text: str, ignoring: Iterable[str] = ()) -> tuple[Finding, ...]:
    """The first word too many. Particles, endings and fillers are free; a dictionary compound is one."""
    clue = analyse(text)
    excused = clue.covered_by(ignoring)
    words = list(islice((word for word in _words(clue) if not all(excused[slice(*word)])), _ENOUGH))
    if len(words) <= WORDS_ALLOWED:
        return ()
    # Whether 大型肉食動物 is one word or three is a matter of opinion, so joined nouns leave it doubtful.
    ends = {end for _, end in words}
    joined = sum(at in ends and not re.search(f"[{HIRAGANA}]", clue.text[at - 1 : at + 1]) for at, _ in words)
    sure = len(words) - joined > WORDS_ALLOWED
    return (Finding(clue.as_typed(*words[WORDS_ALLOWED]), Reason.TOO_MANY_WORDS, sure),)


def _words(clue: Analysis) -> Iterator[tuple[int, int]]:
    start = end = 0
    for before, piece in zip((None, *clue.pieces), clue.pieces, strict=False):
        if piece.end <= end or _NO_WORD.fullmatch(clue.spelling(piece)):
            continue
        if before and before.end == end and _continues(before, piece):
            end = piece.end
        elif piece.role in _CONTENT and not (before and _is_an_ending(before, piece)):
            yield from [(start, end)] if end else []
            start = before.start if before and before.role is Role.PREFIX else piece.start
            end = clue.word_around(*piece[:2])[1] if piece.role is Role.NOUN else piece.end
    yield from [(start, end)] if end else []


def _continues(before: Piece, piece: Piece) -> bool:
    """A suffix, the rest of a number (二十四時間), the する of 勉強する, or the すぎる of 甘すぎる."""
    if piece.role is Role.SUFFIX or (before.kind.pos2 == "数詞" and piece.role is Role.NOUN):
        return True
    light = piece.kind[:2] == ("動詞", "非自立可能")
    return light and (piece.kind.lemma in ("為る", "出来る") or before.role is Role.PREDICATE)


def _is_an_ending(before: Piece, piece: Piece) -> bool:
    """The いる of 食べている, the ない of 甘くない and 犬じゃない, and みたい."""
    after_te = before.kind.lemma == "て" and piece.kind.pos2 == "非自立可能"
    follows = before.role in (Role.PREDICATE, Role.AUXILIARY)
    negates = follows and piece.word in ("ない", "なく", "なかっ", "無い")
    return after_te or negates or piece.kind.pos2 == "助動詞語幹"
