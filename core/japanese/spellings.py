"""The many ways to spell one loanword."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from core.japanese.clue_lists import folded_words, rows
from core.japanese.dictionary import Tag, lookup, variants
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
    if folded in _homophones():
        return folded
    return key.removesuffix("ー") if len(key) >= _SHORTEST_WITHOUT_FINAL_MARK else key


class Spellings:
    """One word's spellings: those given, the dictionary's, and its short and long forms."""

    def __init__(self, given: Iterable[str]) -> None:
        words = [word for word in (TypedText(word).text.strip()[:60] for word in given) if word]
        words += [form for word in words[:1] for form in _short_forms().get(spelling_key(word), ())]
        words += [variant for word in words for variant in _dictionary_variants(word)]
        self._folded = {TypedText(word).folded for word in words}
        self.keys = {spelling_key(word) for word in words}
        patterns = map(_pattern, sorted(self._folded, key=lambda word: (-len(word), word)))
        self._pattern = re.compile("|".join(patterns) or "(?!)")

    def find(self, message: TypedText) -> list[tuple[int, int]]:
        """Each place that spells the word, whether or not it is a whole word there."""
        found = self._pattern.finditer(message.folded)
        return [match.span() for match in found if not self.is_another_word(match[0])]

    def is_another_word(self, folded: str) -> bool:
        """ビール is not ビル drawn out."""
        if folded in self._folded or spelling_key(folded) in self.keys:
            return False
        entries = lookup(re.sub("ー+", "ー", folded))
        return any(Tag.COMMON_ENTRY in entry.tags or entry.frequency >= 3 for entry in entries)


@lru_cache(maxsize=256)
def spellings_for(given: tuple[str, ...]) -> Spellings:
    return Spellings(given)


def _pattern(folded: str) -> str:
    """Matches the word with any spelling of each sound, and any sound drawn out."""
    bare = re.sub(_SEPARATOR, "", folded) or folded
    sounds = [_STANDS_FOR.get(sound, sound) for sound in re.findall(f"{_SOUND.pattern}|(?s:.)", bare)]
    parts = []
    for index, sound in enumerate(sounds):
        before = sounds[index - 1][-1] if index else ""
        last = index == len(sounds) - 1
        if sound == "ー" or sound in _lengtheners(before):
            if last and len(sounds) >= _SHORTEST_WITHOUT_FINAL_MARK:
                parts.append(f"[ー{_lengtheners(before)}]?")
            else:
                parts.append(f"ー{{0,20}}[ー{_lengtheners(before)}]{'' if last else '{1,9}+ー{0,20}+'}")
                parts[-1] = parts[-1].removeprefix("ー{0,20}")
            continue
        group = next((group for group in _SOUNDS if group[0] == sound), [sound])
        stress = "ー{0,20}+" if index and sounds[index - 1] != "ー" else ""
        gap = f"{_SEPARATOR}?" if index else ""
        parts.append(f"{stress}{gap}(?:{'|'.join(map(re.escape, sorted(group, key=len, reverse=True)))})")
    return "".join(parts)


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
    return [variant for variant in found if len(variant) > 1]


@cache
def _short_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for row in rows("short_forms"):
        for word in row:
            forms.setdefault(spelling_key(word), []).extend(row)
    return forms


@cache
def _homophones() -> frozenset[str]:
    return folded_words("homophones")
