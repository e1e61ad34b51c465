"""Words that start with a number, in digits or kanji: 10本, 三兄弟, 100メートル走, 第1回."""

import re
from itertools import product

from core.japanese.kana import fold, is_hiragana, is_katakana
from core.japanese.reading import analyser_reading, listed_readings, unique
from core.japanese.words.compounds import endings
from core.japanese.words.nouns import FAMILIAR, Noun, find_noun

_NUMBER = "(?!万)(?:[1-9][0-9]{0,7}+(?![0-9])|[一二三四五六七八九十百千万])++"
_NUMBERED = re.compile(f"(第|[小中大]学|高校|)({_NUMBER})(.+)")
_UNITS = ((10_000, "万"), (1000, "千"), (100, "百"), (10, "十"))
# A number's last sound doubles the first of some counters: いち + ほん is いっぽん.
_DOUBLES = re.compile(
    "(いち|はち|じゅう) [かきくけこさしすせそたちつてとはひふへほぱぴぷぺぽ]|[ろゃ]く [かきくけこはひふへほ]"
)
_H_AS_P = str.maketrans("はひふへほ", "ぱぴぷぺぽ")
_LISTS = listed_readings("counters.txt")


def find_number_word(text: str) -> Noun | None:
    if not (found := _NUMBERED.fullmatch(text)):
        return None
    number, rest = re.sub("[0-9]+", lambda digits: _in_kanji(int(digits[0])), found[2]), found[3]
    readings, is_sure = list[str](), False
    for counter, tail in ((rest[:cut], rest[cut:]) for cut in range(len(rest), 0, -1)):
        if (counts := _count(number, counter, tail)) and (tails := _tails(tail) if tail else ("",)):
            # Another cut may mend the sounds (3本+線), but never ends on another card (10人+さき).
            tails = tuple(each for each in tails if not readings or readings[0].endswith(each[-1]))
            readings += map("".join, product([analyser_reading(found[1])], counts, tails))
            is_sure |= len(tail) > 2 and is_hiragana(tail)  # がさね only looks like three particles
    return Noun(unique(readings), familiarity=1 if is_sure else 0) if readings else None


def _tails(text: str) -> tuple[str, ...]:
    if text[0] == "の" and text[1:] and (things := endings(text[1:])):
        return ("の" + things[-1],)  # 3匹のこぶた
    more = None if text[6:] or "の" in text else find_number_word(text)  # 2泊3日; more would multiply out
    return more.readings if more else _LISTS["after a counter"].get(text) or endings(text)


def _count(number: str, counter: str, tail: str) -> tuple[str, ...]:
    if whole := _LISTS["whole"].get(number + counter):
        return whole
    if last := _LISTS["endings"].get(number[-1] + counter):
        return tuple(_say(number[:-1]) + ending for ending in last)
    if sounds := _LISTS["counters"].get(fold(counter)):
        after_n = tuple(_say(number) + sound for sound in sounds[1:] if number[-1] in "三千万")
        return after_n or _joined(number, counter, sounds[0])
    # 3輪車 is in the dictionary as 三輪車, though 10分 is not 十分. Any other noun may be counted: 3兄弟.
    if not (counter[1:] and tail) and (noun := find_noun(number + counter)):
        return noun.readings
    noun = find_noun(counter) if counter[1:] and not tail and not is_hiragana(counter) else None
    return _joined(number, counter, noun.readings[0]) if noun and noun.familiarity >= FAMILIAR else ()


def _joined(number: str, counter: str, sound: str) -> tuple[str, ...]:
    said = _say(number)
    is_foreign = (is_katakana(counter) or counter.isascii()) and sound[0] not in "せぱぺぽ"  # いちきろ
    if is_foreign or not _DOUBLES.search(f"{said} {sound}"):
        return (said + sound,)
    doubled = f"{said[:-1]}っ{sound[0].translate(_H_AS_P)}{sound[1:]}"
    return unique((doubled, said + sound if number[-1] == "八" else doubled.replace("じゅっ", "じっ")))


def _in_kanji(number: int) -> str:
    for size, unit in _UNITS:
        if number >= size:
            times = "" if number // size == 1 and unit != "万" else _in_kanji(number // size)
            return times + unit + _in_kanji(number % size)
    return "一二三四五六七八九"[number - 1] if number else ""


def _say(number: str) -> str:
    return re.sub("|".join(_LISTS["numbers"]), lambda kanji: _LISTS["numbers"][kanji[0]][0], number)
