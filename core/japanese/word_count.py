"""Chris's card: at most three words in a clue."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.japanese.findings import Finding, Reason
from core.japanese.lexicon import Role
from core.japanese.pieces import Piece, read
from core.japanese.typed_text import HIRAGANA, TypedText

WORDS_ALLOWED = 3
_LONGEST_PHRASE = 24  # read at a time; the fourth word comes well before
_CONTENT = (Role.NOUN, Role.PREDICATE, Role.MODIFIER)
_NO_WORD = re.compile("[wW]+|笑|草|[ーっ]+|[A-Za-z]|えー*っ?と|うー*ん")


class _Word(NamedTuple):
    start: int
    end: int
    joined: bool  # to the noun before it, with nothing between


def find_extra_words(text: str, ignoring: Iterable[str] = ()) -> tuple[Finding, ...]:
    """The first word too many. Particles, endings and fillers are free; a dictionary compound is one."""
    clue = TypedText(text, ignoring)
    words: list[_Word] = []
    apart = 0
    for word in _words(clue):
        words.append(word)
        # Whether 大型肉食動物 is one word or three is a matter of opinion, so joined nouns leave it doubtful.
        apart += not word.joined
        if apart > WORDS_ALLOWED:
            break
    if len(words) <= WORDS_ALLOWED:
        return ()
    start, end, _ = words[WORDS_ALLOWED]
    return (clue.finding(start, end, Reason.TOO_MANY_WORDS, sure=apart > WORDS_ALLOWED),)


def _words(clue: TypedText) -> Iterator[_Word]:
    for offset, phrase in clue.phrases(_LONGEST_PHRASE):
        for start, end, joined in _words_in(phrase):
            if not clue.ignores(offset + start, offset + end):
                yield _Word(offset + start, offset + end, joined)


def _words_in(phrase: str) -> list[_Word]:
    words: list[_Word] = []
    pieces = read(phrase).pieces
    for before, piece in zip((None, *pieces), pieces, strict=False):
        if _NO_WORD.fullmatch(phrase, piece.start, piece.end):
            continue
        if before and words and _continues(before, piece):
            words[-1] = words[-1]._replace(end=piece.end)
        elif piece.role in _CONTENT and not (before and _is_an_ending(before, piece)):
            start = before.start if before and before.role is Role.PREFIX else piece.start
            touches = bool(words) and words[-1].end == start
            joined = touches and not re.search(f"[{HIRAGANA}]", phrase[start - 1 : start + 1])
            words.append(_Word(start, piece.end, joined))
    return words


def _continues(before: Piece, piece: Piece) -> bool:
    """A suffix, the rest of a number (二十四時間), the する of 勉強する, or the すぎる of 甘すぎる."""
    if before.role not in (*_CONTENT, Role.SUFFIX):
        return False
    counted = before.token and before.token.pos2 == "数詞" and piece.role is Role.NOUN
    if piece.role is Role.SUFFIX or counted:
        return True
    token = piece.token
    if not token or (token.pos1, token.pos2) != ("動詞", "非自立可能"):
        return False
    return token.lemma in ("為る", "出来る") or before.role is Role.PREDICATE


def _is_an_ending(before: Piece, piece: Piece) -> bool:
    """The いる of 食べている, the ない of 甘くない and 犬じゃない, and みたい."""
    token = piece.token
    if not token:
        return False
    after_te = before.token and before.token.pos2 == "接続助詞" and before.token.surface in ("て", "で")
    negates = token.lemma == "無い" and before.role in (Role.PREDICATE, Role.AUXILIARY)
    return bool(token.pos2 == "助動詞語幹" or negates or (after_te and token.pos2 == "非自立可能"))
