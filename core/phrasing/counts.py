"""How many questions someone asks for: あと3問, 残り十二問, あとふたつ, 次で最後."""

import re

from core.japanese.kana import normalize

_DIGITS = {kanji: value for value, kanji in enumerate("一二三四五六七八九", 1)}
_IN_WORDS = {"ひとつ": 1, "ふたつ": 2, "みっつ": 3}
_COUNT = re.compile(
    rf"(\d{{1,4}})(?=問|もん|つ|個)|([{''.join(_DIGITS)}十]+)(?=問|もん|つ|個)|({'|'.join(_IN_WORDS)})"
)
_OF_QUESTIONS = re.compile(rf"[\d{''.join(_DIGITS)}十] ?(?:問|もん)")
_JUST_A_COUNT = re.compile(r"[\d一-龥]{1,3} ?問(?:[だやねよ]|です|\W|w)*")
_LAST = re.compile("(次.{0,4})?で(?:最後|ラスト)")


def questions_in(text: str) -> int:
    """Counting the one in play. 0 if none. In 15問は長いから3問にしよう, it is 3."""
    text = "".join(normalize(text).split())

    def standing(count: re.Match[str]) -> tuple[bool, ...]:
        before, after = text[: count.start()], text[count.end() :]
        is_left = before.endswith(("あと", "後", "残り", "のこり", "ラスト"))
        return after.startswith(("問", "もん")), is_left, after.lstrip("問もん").startswith(("に", "で"))

    if (count := max(_COUNT.finditer(text), key=standing, default=None)) is None:
        last = _LAST.search(text)
        return 0 if last is None else 2 if last[1] else 1
    digits, kanji, word = count.groups()
    if kanji:
        tens, ten, ones = kanji.rpartition("十")
        return 10 * _DIGITS.get(tens, bool(ten)) + _DIGITS.get(ones, 0)
    return int(digits) if digits else _IN_WORDS[word]


def is_of_questions(text: str) -> bool:
    """Its count cannot be of anything else."""
    return _OF_QUESTIONS.search(normalize(text)) is not None


def is_just_a_count(text: str) -> bool:
    """5問, or 5問だよ, but not 5問にしよう."""
    return _JUST_A_COUNT.fullmatch(normalize(text).strip()) is not None


def asking_for(questions: int) -> str:
    return f"あと{questions}問"
