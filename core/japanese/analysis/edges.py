"""Every word that a message could hold.

The analyser is right about kanji and everyday grammar, but cuts other kana badly (かに is か + に).
Wherever its reading is a surprise, the model's words compete with it, however they are typed:
げーむ and ゲーむ are both edges for ゲーム.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from core.japanese.analysis.model import BORROWED, COMMA, NOUN, SOUND, STOP, Role, kind_of, model
from core.japanese.analysis.text import TypedText
from core.japanese.kana import HIRAGANA, KANJI, KATAKANA, is_kana, last_kana, to_hiragana
from core.japanese.tagger import Token, tokenize

# A piece's fields. A message has hundreds of edges, and a bare tuple is the quickest to make.
Edge = tuple[int, int, int, int, bool, str]

_UNKNOWN_LETTER, _CONVERTED, _RARE_TOKEN, _MIXED_SCRIPT = 70, 30, 62, 12
_STRETCHED, _STRETCHED_NOUN = 10, 28
_SURPRISING = 36  # a word and its link to the last one
_AROUND_A_SURPRISE = 3  # letters
_BARS_TRIED = 6  # in one run of kana
_HEAD, _TAIL = 250, 100  # how much of a longer message is read, from each end

_KANA_RUN = re.compile(f"[{HIRAGANA}ー]+")
_KATAKANA_RUN = re.compile(f"[{KATAKANA}][{KATAKANA}ー]*")
_STRETCH = re.compile(f"[ーぁぃぅぇぉ]++(?:っ(?![{HIRAGANA}]))?|っ++(?![{HIRAGANA}{KANJI}])")
_GOES_ON = re.compile(r"(?![w笑]|[よねなわ]\b)\w")
_INNER_BAR = re.compile(f"(?<=[{HIRAGANA}])(?:ー+|っ(?=[か-そちつと]))")
# People coin sound words freely: ぱんぱん, ぐるーんって, ぼーとする.
_SOUNDS = (
    (re.compile(r"(?=(([^ー].{1,3})\2))"), 25),
    (re.compile("(?=([^ー]{1,3}ー+[んっ])(?:と|って|て))"), 40),
    (re.compile("(?=([^ー]{1,2}ー)と[しす])"), 25),
)


class Edges:
    def __init__(self, message: TypedText) -> None:
        self._text, self._folded = message.text, message.folded
        self._stretches = dict(stretch.span() for stretch in _STRETCH.finditer(self._folded))
        self._column = 1 if re.search(f"[{KANJI}]", self._text) else 2
        size = len(self._text)
        self.leaving: list[list[Edge]] = [[] for _ in range(size)]
        windows = [(0, size)]
        if size > _HEAD + _TAIL:
            windows = [(0, _HEAD), (size - _TAIL, size)]
            self._add(_HEAD, size - _TAIL, model().number[STOP], 0)
        for first, last in windows:
            for rough in re.finditer(b"\1+", self._add_tokens(first, last)):
                for run in _KANA_RUN.finditer(self._folded, *rough.span()):
                    self._add_words(*run.span())

    def with_stretch(self, edge: Edge) -> list[Edge]:
        start, end, number, cost, disguised, word = edge
        if end not in self._stretches:
            return [edge]
        cost += _stretching(number, is_last=not _GOES_ON.match(self._folded, self._stretches[end]))
        return [edge, (start, self._stretches[end], number, cost, disguised, word)]

    def _add(self, start: int, end: int, number: int, cost: int, word: str = "", loan: bool = False) -> None:
        self.leaving[start] += self.with_stretch((start, end, number, cost, loan, word))

    def _add_tokens(self, first: int, last: int) -> bytearray:
        """Returns where the analyser's reading is in doubt."""
        words, place, rough = model(), first, bytearray(last + _AROUND_A_SURPRISE)
        before, comma = words.number[STOP], words.number[COMMA]
        for token in tokenize(self._text[first:last]):
            start = first + token.start
            if start > place:
                self._add(place, start, before := comma, 0)
            number, cost, word, in_kana = _weigh(token.surface, token[2:], self._column)
            place = start + len(token.surface)
            self._add(start, place, number, cost, word)
            if words.cost_after[number][before] + cost * in_kana > _SURPRISING:
                low, high = max(start - _AROUND_A_SURPRISE, first), place + _AROUND_A_SURPRISE * in_kana
                rough[low:high] = b"\1" * (high - low)
            if not in_kana and "ぁ" <= token.surface[-1] <= "ゖ":
                # It may have taken the next word's first kana for its own ending.
                self._add(start, place - 1, words.number[NOUN], _UNKNOWN_LETTER)
            before = number
        if place < last:
            self._add(place, last, comma, 0)
        elif words.cost_after[words.number[STOP]][before] > _SURPRISING // 2:
            low = max(last - _AROUND_A_SURPRISE, first)
            rough[low:last] = b"\1" * (last - low)
        return rough[:last]

    def _add_words(self, first: int, last: int) -> None:
        words, folded = model(), self._folded
        for start in range(first, last):
            self._add(start, start + 1, words.number[NOUN], _UNKNOWN_LETTER)
            reach = min(start + words.longest.get(folded[start : start + 3], 2), len(folded))
            for end in range(start + 1, reach + 1):
                if folded[start:end] in words.senses:
                    self._add_senses(start, end, folded[start:end])
        for bar in islice(_INNER_BAR.finditer(folded, first, last), _BARS_TRIED):
            for start, end, word, stressed in _without_the_bar(folded, first, bar):
                self._add_senses(start, end, word, stressed=stressed)
        for pattern, cost in _SOUNDS:
            for sound in pattern.finditer(folded, first, last):
                self._add(*sound.span(1), words.number[SOUND], cost, sound[1])
        for run in _KATAKANA_RUN.finditer(self._text, first, last):
            self._add(*run.span(), words.number[BORROWED], 40 + 11 * len(run[0]))

    def _add_senses(self, start: int, end: int, word: str, *, stressed: bool = False) -> None:
        typed, words = self._text[start:end], model()
        plain = typed == self._folded[start:end]
        katakana = not plain and bool(_KATAKANA_RUN.fullmatch(typed))
        column, surcharge = self._column if plain else 3, 0 if plain or katakana else _MIXED_SCRIPT
        borrowed = words.number[BORROWED]
        for sense in words.senses[word]:
            number, cost = sense[0], sense[column] + surcharge
            if not stressed:
                self._add(start, end, number, cost, word, number == borrowed and not katakana)
            elif number != borrowed:
                self._add(start, end, number, cost + _STRETCHED + _stretching(number), word)


@lru_cache(maxsize=8192)
def _weigh(surface: str, fields: tuple[str, ...], column: int) -> tuple[int, int, str, bool]:
    """A token's kind, cost and word, and whether the model's words could compete with it."""
    token, words = Token(surface, 0, *fields), model()  # type: ignore[arg-type]
    kind = kind_of(token)
    general = words.number.get(kind._replace(lemma=""), words.number[NOUN])
    number, word = words.number.get(kind, general), to_hiragana(surface)
    if not is_kana(surface):
        return number, _CONVERTED * (kind.role is not Role.MARK), kind.lemma, False
    senses = {sense.kind: sense for sense in words.senses.get(word, ())}
    if word != surface and len(word) > 2 and (loan := senses.get(words.number[BORROWED])):
        return loan.kind, loan.in_katakana, word, False
    if sense := senses.get(number):
        return number, sense[column if word == surface else 3], word, True
    if word == surface and len(word) > 2 and token.goshu in ("和", "漢"):
        return general, _RARE_TOKEN, word, True
    return words.number[NOUN], _UNKNOWN_LETTER * len(word), "", True


def _without_the_bar(text: str, first: int, bar: re.Match[str]) -> Iterator[tuple[int, int, str, bool]]:
    """In a native word ー is stress (ながーい, as is っ) or a vowel (せんせー). A loanword may repeat it."""
    vowel, senses = last_kana(text[bar.start() - 1] + "ー") * (bar[0] != "っ"), model().senses
    for filling in sorted({"", vowel, {"お": "う", "え": "い"}.get(vowel, ""), "ー" * (len(bar[0]) > 1)}):
        for start in range(max(bar.start() - 5, first), bar.start()):
            for end in range(bar.end() + (not filling), min(bar.end() + 4, len(text)) + 1):
                if (word := text[start : bar.start()] + filling + text[bar.end() : end]) in senses:
                    yield start, end, word, filling != "ー"


def _stretching(number: int, *, is_last: bool = False) -> int:
    """Any word may be drawn out (まるいー, ながーい), though a noun seldom is, and すき only at the end."""
    kind = model().kinds[number]
    seldom = kind.role is Role.NOUN and not (is_last and kind.pos1 == "形状詞")
    return _STRETCHED_NOUN if seldom else _STRETCHED
