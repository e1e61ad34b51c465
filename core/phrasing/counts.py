"""How many questions someone asks for: あと3問, 残り十二問, 次で最後."""

import re

from core.japanese.kana import normalize

_COUNT = re.compile(r"(\d{1,3})(?=問|もん)|([一二三四五六七八九十]+)(?=問|もん)|(次.{0,4})?で(?:最後|ラスト)")
_DIGITS = {kanji: value for value, kanji in enumerate("一二三四五六七八九", 1)}


def questions_in(text: str) -> int:
    """Counting the one in play. 0 if it gives no number."""
    found = _COUNT.search("".join(normalize(text).split()))
    if found is None:
        return 0
    digits, kanji, next_one = found.groups()
    if kanji:
        tens, ten, ones = kanji.rpartition("十")
        return 10 * _DIGITS.get(tens, bool(ten)) + _DIGITS.get(ones, 0)
    return int(digits) if digits else 2 if next_one else 1


def asking_for(questions: int) -> str:
    return f"あと{questions}問"
