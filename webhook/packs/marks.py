"""What a list puts in front of its items: numbers, bullets and check boxes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from webhook.packs.records import CIRCLED

BULLET = "・"
NEXT_ITEM = "\u2028"
"""Takes the place of a mark further along the line: ①ピザ ②テニス."""

_NUMBER = r"(?:\d{1,4}(?:-\d+)?|[一二三四五六七八九十]+)"
_END = r"(?:[.:、,)](?!\d)|\s)"
# These are numberings wherever they stand. Any other is one only where it counts up.
_NUMBERING = re.compile(
    rf"""(?: (?: Q | No | 問題? | その | お題 )? {CIRCLED}
    | [(\[【<〈]? (?: (?: Q | No | 第 | 問題? | その | お題 | \# ) [. ]? )?
      (?: {_NUMBER} (?: 問目? )? | [a-zア-コ例] | [ivx]+ ) [)\]】>〉]
    | (?: Q | No | \# ) [. ]* {_NUMBER} {_END}
    | (?: 問題? | その | お題 ) \ ? {_NUMBER} (?! [\d一-鿿] )
    | 第? \ ? {_NUMBER} \ ? (?: 問目? | [番つ個枚回]目 | [位番] (?={_END}) )
    | {_NUMBER} [.:、] (?!\d)
    ) [\s.:、,)=-]*""",
    re.VERBOSE | re.IGNORECASE,
)
_FURTHER_NUMBERING = re.compile(rf"{CIRCLED}|(?<=[\s、])(?:{_NUMBERING.pattern})(?=\w)", _NUMBERING.flags)
_COUNTING = re.compile(
    r"([^\d(\[【]{0,8}?)(\d{1,4}|[一二三四五六七八九十]+)([ぁ-ゖ一-鿿]{0,3}[\s.:、・/_=-]+|[番位]?)(?=.*\w)"
    r"|()([A-Za-zア-ンあ-ん]|(?i:[ivx]+))([\s.:、・]+)(?=.*\w)"
)
_FIRST_TWO = {tuple(pair.split()) for pair in ("一 二", "a b", "i ii", "ア イ", "あ い", "イ ロ")}
_BULLETS = re.compile(r"(?:\[[ x✓✔]?\]\s*|[〇ー](?![ァ-ヶ]?$)\s*|[^\w(\[{【〔〈《<「『※→⇒\"\x00-\x1f]\s*)+")
_SMALL_BULLETS = re.compile(r"[\s・･•‣◦·*+○〇◯□☐☑☒✓✔✅⬜\[x\]ー–—−‐-]+")


class Marked(NamedTuple):
    mark: str
    """The same for every item of one list."""
    text: str

    @property
    def is_listed(self) -> bool:
        return self.mark in (BULLET, CIRCLED) or "0" in self.mark


def unmark(texts: Sequence[str]) -> list[Marked]:
    """One column's cells, each apart from its mark."""
    # Under a topic an arrow starts a note, so it is a bullet only where most lines have it.
    if 2 * sum(text.startswith(("→", "⇒")) for text in texts) > sum(map(bool, texts)):
        texts = [re.sub("^[→⇒]", BULLET, text) for text in texts]
    marked = [_without_bullet(text) for text in texts]
    counted = _counted([each.text for each in marked])
    for at, (mark, text) in enumerate(marked):
        sure = _NUMBERING.match(text)
        if number := sure[0] if sure else counted.get(at):
            rest = _FURTHER_NUMBERING.sub(NEXT_ITEM, text[len(number) :])
            marked[at] = Marked(_shape(number), _without_bullet(rest).text)
        elif mark:
            marked[at] = Marked(mark, re.sub(rf"\s{re.escape(texts[at][0])}(?=\w)", NEXT_ITEM, text))
    return marked


def _without_bullet(text: str) -> Marked:
    if not (bullets := _BULLETS.match(text)):
        return Marked("", text)
    return Marked(BULLET if _SMALL_BULLETS.fullmatch(bullets[0]) else text[0], text[bullets.end() :])


def _shape(number: str) -> str:
    shape = re.sub(r"\d+|[一二三四五六七八九十]+", "0", number).rstrip(" .:、,)=-")
    return shape if "0" in shape or CIRCLED in shape else "a0"


def _counted(texts: Sequence[str]) -> dict[int, str]:
    """The lines that start in the same way but for a number that counts up, with that start."""
    shapes: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for at, text in enumerate(texts):
        if found := _COUNTING.match(text):
            before, number, after = (group for group in found.groups() if group is not None)
            shapes[before, after][at] = number
    starts = {}
    for (before, after), numbers in shapes.items():
        pairs = pairwise(number.lower() for number in numbers.values())
        if not any(pair in _FIRST_TWO or _is_next(*pair) for pair in pairs):
            continue
        # With nothing to set the number apart, 3Dプリンター and 4コマ count up too.
        rests = (texts[at][len(before + number + after) :] for at, number in numbers.items())
        is_apart = after and not all(rest[:1].isdigit() for rest in rests)
        first = next(iter(numbers.values())).lstrip("0")
        if not is_apart and (first not in ("1", "一") or 2 * len(numbers) <= sum(map(bool, texts))):
            continue
        for count, (at, number) in enumerate(numbers.items(), start=1):
            runs_on = not after and number.startswith(f"{count}") and len(number) > len(f"{count}")
            starts[at] = before + (f"{count}" if runs_on else number) + after  # 33Dプリンター
    return starts


def _is_next(number: str, following: str) -> bool:
    return number.isdecimal() and following.isdecimal() and int(following) == int(number) + 1
