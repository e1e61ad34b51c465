"""Emily's card: no colour words."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from core.japanese.clue_lists import folded_words
from core.japanese.findings import Finding, Reason
from core.japanese.kana import to_hiragana
from core.japanese.lexicon import Role
from core.japanese.pieces import Piece, read
from core.japanese.typed_text import TypedText

_DRESSED = re.compile("(?:真っ|まっ|真|薄|うす|濃|深|どす)?(.+?)(?:い|っぽい|っぽ|め|さ|み|系)?")
_COUNTS_COLOURS = re.compile("[0-9一二三四五六七八九十何全各多単同]")  # 七色 and 何色 name none
_DRAWN_OUT = re.compile("(?:あか|あお|しろ|くろ|きいろ|ちゃいろ)[ーぁぉ]+い")


def find_colours(text: str, ignoring: Iterable[str] = ()) -> tuple[Finding, ...]:
    """Words that name a colour (白黒, きいろい), but not words that only hold one (赤ちゃん, 面白い)."""
    clue = TypedText(text, ignoring)
    findings = (
        clue.finding(offset + start, offset + end, Reason.COLOUR, sure=sure)
        for offset, phrase in clue.phrases()
        if _any_colour().search(clue.folded, offset, offset + len(phrase))
        for start, end, sure in _colours_in(phrase)
        if not clue.ignores(offset + start, offset + end)
    )
    return tuple(dict.fromkeys(findings))


def _colours_in(phrase: str) -> Iterator[tuple[int, int, bool]]:
    folded = to_hiragana(phrase).lower()
    yield from ((*word.span(), True) for word in _DRAWN_OUT.finditer(folded))
    pieces = read(phrase).pieces
    for before, piece in zip((None, *pieces), pieces, strict=False):
        word = folded[piece.start : piece.end]
        polite = before and folded[before.start : before.end] == "お"  # おしろ is a castle
        if polite or word in folded_words("not_colours"):
            continue
        if word in ("色", "いろ"):
            # Any noun makes a colour of 色: 抹茶色, クリーム色.
            if before and before.role is Role.NOUN and not _COUNTS_COLOURS.match(folded, before.start):
                named_already = _is_colour(folded[before.start : before.end], before)
                yield before.start, before.end if named_already else piece.end, True
        elif _is_colour(word, piece) or (word.endswith("色") and not _COUNTS_COLOURS.match(word)):
            yield piece.start, piece.end, True
        elif word in folded_words("colours_or_things") or _starts_with_a_colour(word):
            yield piece.start, piece.end, False


def _is_colour(word: str, piece: Piece) -> bool:
    """A listed colour, perhaps stressed or inflected (真っ白, 赤くて), or a pair of them (白黒)."""
    if piece.token and piece.token.pos1 == "形容詞":
        word = piece.token.lemma
    elif piece.token and piece.role in (Role.PREDICATE, Role.PARTICLE, Role.AUXILIARY):
        return False  # the しろ of 早くしろ
    colours = folded_words("colours")
    dressed = _DRESSED.fullmatch(word)
    stem = dressed[1] if dressed else word
    pairs = ((stem[:cut], stem[cut:]) for cut in range(1, min(len(stem), 6)))
    return not colours.isdisjoint((word, stem, stem.removesuffix("いろ"))) or any(
        colours.issuperset(pair) for pair in pairs
    )


def _starts_with_a_colour(word: str) -> bool:
    """赤信号 and 黒猫 do tell a colour, so the table may rule on them."""
    return word.startswith((*"赤青白黒緑黄紫", "ほわいと", "ぶらっく", "ぐりーん", "れっど", "ぶるー"))


@cache
def _any_colour() -> re.Pattern[str]:
    """Most phrases hold nothing like a colour, and need no analysis."""
    return re.compile(
        "|".join(sorted({"色", "いろ", *folded_words("colours"), *folded_words("colours_or_things")}))
    )
