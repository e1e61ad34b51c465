"""Words that start with a number, in digits or kanji: 10本, 三兄弟, 100メートル走."""

import re
from functools import cache
from itertools import product

from core.japanese.kana import fold, is_hiragana
from core.japanese.word_lists import read_sections, spelling_and_readings
from core.japanese.words.nouns import FAMILIAR, Noun, find_noun, unique

_NUMBER_FIRST = re.compile("(?!万)((?:[1-9][0-9]{0,7}+(?![0-9])|[一二三四五六七八九十百千万])++)(.+)")
_UNITS = ((10_000, "万"), (1000, "千"), (100, "百"), (10, "十"))
# A number's last sound doubles the first of some counters: いち + ほん is いっぽん.
_DOUBLES = re.compile(
    "(いち|はち) [かきくけこさしすせそたちつてとはひふへほ]|(ろく|ゃく) [かきくけこはひふへほ]"
    "|じゅう [かきくけこさしすせそたちつてとはひふへほぱぴぷぺぽ]"
)
_H_AS_P = str.maketrans("はひふへほ", "ぱぴぷぺぽ")


def find_number_word(text: str) -> Noun | None:
    found = _NUMBER_FIRST.fullmatch(text)
    if not found:
        return None
    number, rest = re.sub("[0-9]+", lambda digits: _in_kanji(int(digits[0])), found[1]), found[2]
    # 3輪車 is in the dictionary as 三輪車, but 10分 is not 十分.
    if fold(rest) not in _rows("counters") and (noun := find_noun(number + rest)):
        return noun
    for cut in range(len(rest), 0, -1):
        after = rest[cut:]
        tails = _rows("after a counter").get(fold(after)) or _as_noun(after) if after else ("",)
        if readings := unique(map("".join, product(_count(number, fold(rest[:cut])), tails))):
            return Noun(readings, familiarity=0)
    sounds = _as_noun(rest)
    return Noun(_joined(number, fold(rest), sounds[0]), familiarity=0) if sounds else None


def _as_noun(text: str) -> tuple[str, ...]:
    noun = find_noun(text) if len(text) > 1 and not is_hiragana(text) else None
    return noun.readings[:1] if noun and noun.familiarity >= FAMILIAR else ()


def _count(number: str, counter: str) -> tuple[str, ...]:
    if whole := _rows("whole").get(number + counter):
        return whole
    if endings := _rows("endings").get(number[-1] + counter):
        return tuple(_say(number[:-1]) + ending for ending in endings)
    sounds = _rows("counters").get(counter, ())
    if sounds[1:] and number[-1] in "三千万":
        return (_say(number) + sounds[1],)
    return _joined(number, counter, sounds[0]) if sounds else ()


def _joined(number: str, counter: str, sound: str) -> tuple[str, ...]:
    said = _say(number)
    is_foreign = (sound == counter or counter.isascii()) and sound[
        0
    ] not in "せぱぺぽ"  # いちきろ, いっせんち
    if is_foreign or not _DOUBLES.search(f"{said} {sound}"):
        return (said + sound,)
    doubled = f"{said[:-1]}っ{sound[0].translate(_H_AS_P)}{sound[1:]}"
    return unique((doubled, doubled.replace("じゅっ", "じっ")))


def _in_kanji(number: int) -> str:
    for size, unit in _UNITS:
        if number >= size:
            times = "" if number // size == 1 and unit != "万" else _in_kanji(number // size)
            return times + unit + _in_kanji(number % size)
    return "一二三四五六七八九"[number - 1] if number else ""


def _say(number: str) -> str:
    return re.sub("|".join(_rows("numbers")), lambda kanji: _rows("numbers")[kanji[0]][0], number)


@cache
def _rows(section: str) -> dict[str, tuple[str, ...]]:
    items = map(spelling_and_readings, read_sections("counters.txt")[section])
    return {fold(spelling): tuple(map(fold, readings)) for spelling, readings in items}
