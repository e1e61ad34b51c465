"""Chris's card: at most three words in a clue."""

import re
from collections.abc import Iterable, Iterator

from core.japanese.findings import Finding, Reason
from core.japanese.pieces import Piece, Role, read
from core.japanese.typed_text import TypedText

WORDS_ALLOWED = 3
_CONTENT = (Role.NOUN, Role.PREDICATE, Role.MODIFIER)
_LAUGHTER = re.compile("w+|笑|草|ー+|っ+")


def find_extra_words(text: str, ignoring: Iterable[str] = ()) -> tuple[Finding, ...]:
    """The first word too many. Particles, endings and fillers are free, and a dictionary compound is one word."""
    clue = TypedText(text, ignoring)
    words = [(start, end) for start, end in _words(clue) if not clue.ignores(start, end)]
    if len(words) <= WORDS_ALLOWED:
        return ()
    # Whether 大型肉食動物 is one word or three is a matter of opinion.
    apart = 1 + sum(
        start > end or not _both_nouns(clue, end)
        for (_, end), (start, _) in zip(words, words[1:], strict=False)
    )
    return (clue.finding(*words[WORDS_ALLOWED], Reason.TOO_MANY_WORDS, sure=apart > WORDS_ALLOWED),)


def _both_nouns(clue: TypedText, edge: int) -> bool:
    return not re.search("[ぁ-ゖ]", clue.text[edge - 1 : edge + 1])


def _words(clue: TypedText) -> list[tuple[int, int]]:
    words: list[tuple[int, int]] = []
    for before, piece in _pairs(read(clue.text, clue.tokens).pieces):
        if _LAUGHTER.fullmatch(clue.folded[piece.start : piece.end]):
            continue
        if before and words and _continues(before, piece):
            words[-1] = words[-1][0], piece.end
        elif piece.role in _CONTENT and not _is_an_ending(before, piece):
            words.append((before.start if before and before.role is Role.PREFIX else piece.start, piece.end))
    return words


def _pairs(pieces: tuple[Piece, ...]) -> Iterator[tuple[Piece | None, Piece]]:
    return zip((None, *pieces), pieces, strict=False)


def _continues(before: Piece, piece: Piece) -> bool:
    """A suffix, the rest of a number (二十四時間), or the する of 勉強する."""
    if before.role not in (*_CONTENT, Role.SUFFIX):
        return False
    if piece.role is Role.SUFFIX or (
        before.token and before.token.pos2 == "数詞" and piece.role is Role.NOUN
    ):
        return True
    helps = piece.token and piece.token.pos1 == "動詞" and piece.token.pos2 == "非自立可能"
    return bool(
        helps and piece.token and (piece.token.lemma in ("為る", "出来る") or before.role is Role.PREDICATE)
    )


def _is_an_ending(before: Piece | None, piece: Piece) -> bool:
    """The いる of 食べている, the ない of 甘くない, and みたい."""
    token = piece.token
    if not token or not before:
        return False
    after_te = before.token and before.token.pos2 == "接続助詞" and before.token.surface in ("て", "で")
    negates = token.lemma == "無い" and before.role in (Role.PREDICATE, Role.AUXILIARY)
    return bool(token.pos2 == "助動詞語幹" or negates or (after_te and token.pos2 == "非自立可能"))
