"""The many ways to spell one loanword."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from core.japanese.clue_lists import folded_words, rows
from core.japanese.dictionary import Entry, Pos, Tag, lookup, variants
from core.japanese.kana import last_kana, to_hiragana
from core.japanese.tagger import tokenize
from core.japanese.typed_text import TypedText

# Each group is one sound. The first spelling stands for it.
_SOUNDS = [
    group.split()
    for group in (
        "ば ゔぁ,び ゔぃ,ぶ ゔ,べ ゔぇ,ぼ ゔぉ,びゅ ゔゅ,じ ぢ,ず づ,てぃ ってぃ てい,でぃ でい,ほ ふぉ,"
        "あ ぁ,い ぃ,う ぅ,え ぇ,お ぉ,や ゃ,ゆ ゅ,よ ょ"
    ).split(",")
]
_STANDS_FOR = {spelling: group[0] for group in _SOUNDS for spelling in group}
_SOUND = re.compile("|".join(sorted(_STANDS_FOR, key=len, reverse=True)))
_LENGTHENERS = {"あ": "あぁ", "い": "いぃ", "う": "うぅ", "え": "えぇいぃ", "お": "おぉうぅ"}
_SEPARATOR = "[ ・=-]"
_SHORTEST_WITHOUT_FINAL_MARK = 4  # コンピュータ is コンピューター, but スキ is not スキー


def spelling_key(word: str) -> str:
    """Equal for spellings of one word: ヴァイオリン and バイオリン, コンピュータ and コンピューター."""
    folded = re.sub(_SEPARATOR, "", TypedText(word).folded.strip())
    key = ""
    for kana in _SOUND.sub(lambda sound: _STANDS_FOR[sound[0]], folded):
        lengthens = kana == "ー" or (key[-1:] != "ー" and kana in _lengtheners(key[-1:]))
        if not (lengthens and key.endswith("ー")):
            key += "ー" if lengthens else kana
    if folded in folded_words("homophones"):
        return folded
    return key.removesuffix("ー") if len(key) >= _SHORTEST_WITHOUT_FINAL_MARK else key


class Spellings:
    """One word's spellings: those given, the dictionary's, and its short and long forms."""

    def __init__(self, given: Iterable[str]) -> None:
        words = [word for word in (TypedText(word).text.strip()[:60] for word in given) if word]
        words += [form for word in words[:1] for form in _short_forms().get(spelling_key(word), ())]
        words += [variant for word in words for variant in _dictionary_variants(word)]
        self._keys = {spelling_key(word) for word in words}
        folded = {TypedText(word).folded for word in words}
        patterns = map(_pattern, sorted(folded, key=lambda word: (-len(word), word)))
        self._pattern = re.compile("|".join(patterns) or "(?!)")

    def find(self, message: TypedText) -> list[tuple[int, int]]:
        """Each place that spells the word, whether or not it is a whole word there."""
        found = self._pattern.finditer(message.folded)
        return [match.span() for match in found if not self.is_another_word(match[0])]

    def is_another_word(self, text: str, *, however_rare: bool = False) -> bool:
        """Whether the dictionary has the text as a different word: ビール is not ビル drawn out."""
        entries = lookup(re.sub("ー+", "ー", text))
        known = any(
            Tag.COMMON_ENTRY in entry.tags
            or entry.frequency >= 3
            or (however_rare and Pos.NOUN in entry.main_pos)
            for entry in entries
        )
        return known and spelling_key(text) not in self._keys


@lru_cache(maxsize=256)
def spellings_for(given: tuple[str, ...]) -> Spellings:
    return Spellings(given)


def _pattern(folded: str) -> str:
    """Matches the word with any spelling of each sound, and any sound drawn out."""
    bare = re.sub(_SEPARATOR, "", folded) or folded
    sounds = [_STANDS_FOR.get(sound, sound) for sound in re.findall(f"{_SOUND.pattern}|(?s:.)", bare)]
    pattern = _any_spelling(sounds[0])
    for count, (before, sound) in enumerate(pairwise(sounds), start=2):
        long_marks = f"ー{_lengtheners(before[-1])}"
        if sound not in long_marks:
            pattern += f"ー{{0,20}}+{_SEPARATOR}?{_any_spelling(sound)}"
        elif count < len(sounds):
            pattern += f" ?[{long_marks}]{{1,20}}"
        else:
            pattern += f"[{long_marks}]" + "?" * (count >= _SHORTEST_WITHOUT_FINAL_MARK)
    return pattern


def _any_spelling(sound: str) -> str:
    group = next((group for group in _SOUNDS if group[0] == sound), [sound])
    return f"(?:{'|'.join(map(re.escape, sorted(group, key=len, reverse=True)))})"


@lru_cache(maxsize=256)
def _lengtheners(kana: str) -> str:
    return _LENGTHENERS.get(last_kana(kana + "ー"), "")


def _dictionary_variants(word: str) -> list[str]:
    """Other spellings of the word's main entry, and the foreign word that it came from (beer)."""
    entries = [entry for entry in lookup(word) if entry.spelling == word]
    own = [entry for entry in entries if to_hiragana(entry.headword) == to_hiragana(word)] or entries
    found = [variant for entry in own[:1] for variant in variants(entry.id)]
    found += [entry.reading for entry in own[:1]]
    tokens = tokenize(word)
    found += re.findall("-([A-Za-z]{3,})", tokens[0].lemma) if len(tokens) == 1 else []
    # A lone kanji is more often its native self: 米 is rice before it is メートル.
    return [variant for variant in found if len(variant) > 1 and not _has_its_own_entry(variant, own[:1])]


def _has_its_own_entry(variant: str, beside: list[Entry]) -> bool:
    """The dictionary lets レコーダー mean a リコーダー, but players mean the machine."""
    others = (entry for entry in lookup(variant) if entry.id not in [own.id for own in beside])
    return any(entry.common and entry.headword == variant for entry in others)


@cache
def _short_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for row in (*rows("short_forms"), *rows("ateji")):
        for word in row:
            forms.setdefault(spelling_key(word), []).extend(row)
    return forms
