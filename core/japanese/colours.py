"""Emily's card: no colour words."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from core.japanese.clue_lists import folded_words
from core.japanese.findings import Finding, Reason
from core.japanese.pieces import Piece, Role, read
from core.japanese.typed_text import KANJI, KATAKANA, TypedText

_STRESS = re.compile("^(?:真っ|まっ|真|薄|うす|濃|深|どす|青|赤|黄)(?=.)")
_ENDING = re.compile("(?:色|いろ)?(?:い|っぽい|っぽ|め|さ|み|系)?$")


def find_colours(text: str, ignoring: Iterable[str] = ()) -> tuple[Finding, ...]:
    """Words that name a colour (白黒, きいろい), but not words that only hold one (赤ちゃん, 面白い)."""
    clue = TypedText(text, ignoring)
    if not _hint().search(clue.folded):
        return ()
    findings = (
        clue.finding(start, end, Reason.COLOUR, sure=sure)
        for start, end, sure in _colours(clue)
        if not clue.ignores(start, end)
    )
    return tuple(dict.fromkeys(findings))


def _colours(clue: TypedText) -> Iterator[tuple[int, int, bool]]:
    pieces = read(clue.text, clue.tokens).pieces
    for before, piece in zip((None, *pieces), pieces, strict=False):
        word = clue.folded[piece.start : piece.end]
        if word in ("色", "いろ"):
            # Any noun makes a colour of 色: 抹茶色, クリーム色.
            if before and before.role is Role.NOUN and _names_a_shade(clue.folded[before.start : piece.end]):
                yield before.start, piece.end, True
        elif _is_colour(word, piece) or (word.endswith("色") and _names_a_shade(word)):
            yield piece.start, piece.end, True
        elif word in folded_words("colours_or_things"):
            yield piece.start, piece.end, False
        elif re.search(f"[{KANJI}{KATAKANA}]", clue.text[piece.start : piece.end]) and _starts_with_colour(
            word
        ):
            yield piece.start, piece.end, False


def _is_colour(word: str, piece: Piece) -> bool:
    colours = folded_words("colours")
    if piece.token and piece.role is Role.PREDICATE:
        if piece.token.pos1 != "形容詞":
            return False
        word = piece.token.lemma
    stem = _ENDING.sub("", word)
    if any(form in colours for form in (word, stem, _STRESS.sub("", stem))):
        return word in colours or len(stem) > 1 or not stem.isascii()
    return any(stem[:cut] in colours and stem[cut:] in colours for cut in range(1, min(len(stem), 6)))


def _names_a_shade(word: str) -> bool:
    return word not in folded_words("not_colours") and not re.match(
        "[0-9一二三四五六七八九十何全各多単同]", word
    )


def _starts_with_colour(word: str) -> bool:
    """赤信号 and 黒猫 do tell a colour, so the table may rule on them."""
    return word[:1] in "赤青白黒緑黄紫" and word not in folded_words("not_colours")


@cache
def _hint() -> re.Pattern[str]:
    """Most clues hold nothing like a colour, and need no analysis."""
    return re.compile("|".join(sorted({"色", *folded_words("colours"), *folded_words("colours_or_things")})))
