"""Emily's card: no colour words."""

import re
from collections.abc import Iterable, Iterator

from core.japanese.analysis import Analysis, Piece, Role, analyse
from core.japanese.findings import Finding, Reason, Spot, findings
from core.japanese.word_lists import listed

_DRESSED = re.compile("(?:真っ|まっ|真|薄|うす|濃|深|どす)?(.+?)(?:い|っぽい|っぽ|め|さ|み|系)?")
_COUNTS_COLOURS = re.compile("[0-9一二三四五六七八九十何全各多単同]")  # 七色 and 何色 name none
# 赤信号 and 黒猫 do tell a colour, so the table may rule on them.
_TINTS = (*"赤青白黒緑黄紫", "ほわいと", "ぶらっく", "ぐりーん", "れっど", "ぶるー")


def find_colours(text: str, ignoring: Iterable[str] = ()) -> tuple[Finding, ...]:
    """Words that name a colour (白黒, きいろい), but not words that only hold one (赤ちゃん, 面白い)."""
    clue = analyse(text)
    return findings(clue, _colours(clue), ignoring)


def _colours(clue: Analysis) -> Iterator[Spot]:
    for before, piece in zip((None, *clue.pieces), clue.pieces, strict=False):
        (start, end), word = piece[:2], clue.folded[piece.start : piece.end]
        if word in listed("guests", "not colours") or (before and clue.spelling(before) == "お"):  # おしろ
            continue
        if word in ("色", "いろ"):
            # Any noun makes a colour of 色: 抹茶色, クリーム色.
            noun = before and before.role is Role.NOUN and not _COUNTS_COLOURS.match(clue.text, before.start)
            if before and noun and not _is_colour(clue.folded[before.start : start], before):
                yield Spot(before.start, end, Reason.COLOUR, True)
            continue
        sure = _is_colour(word, piece) or (word.endswith("色") and not _COUNTS_COLOURS.match(word))
        if sure or word in listed("guests", "colours or things") or word.startswith(_TINTS):
            first, last = clue.word_around(start, end)
            whole = clue.folded[first:last]
            if whole not in listed("guests", "not colours"):
                yield Spot(first, last, Reason.COLOUR, sure and (whole == word or _is_colour(whole, piece)))


def _is_colour(word: str, piece: Piece) -> bool:
    """A listed colour, perhaps stressed or inflected (真っ白, 赤くて), or a pair of them (白黒)."""
    if piece.kind.pos1 == "形容詞":
        word = re.sub("(?:く|かっ|けれ)$", "い", word.replace("ー", ""))
    elif piece.role in (Role.PREDICATE, Role.PARTICLE, Role.AUXILIARY):
        return False  # the しろ of 早くしろ
    colours = listed("guests", "colours")
    dressed = _DRESSED.fullmatch(word)
    stem = dressed[1] if dressed else word
    pairs = ((stem[:cut], stem[cut:]) for cut in range(1, min(len(stem), 6)))
    is_listed = not colours.isdisjoint((word, stem, stem.removesuffix("いろ")))
    return is_listed or any(map(colours.issuperset, pairs))
