"""The many ways to spell one loanword."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from core.japanese.clue_lists import rows
from core.japanese.dictionary import Entry, Tag, lookup, variants
from core.japanese.kana import last_kana, to_hiragana
from core.japanese.lexicon import NOMINAL
from core.japanese.tagger import tokenize
from core.japanese.typed_text import HIRAGANA, KATAKANA, TypedText

# Each group is one sound. The first spelling stands for it.
_SOUNDS = [
    group.split("/")
    for line in (
        "ば/ゔぁ び/ゔぃ ぶ/ゔ べ/ゔぇ ぼ/ゔぉ びゅ/ゔゅ じ/ぢ ず/づ てぃ/ってぃ/てい でぃ/でい",
        "あ/ぁ い/ぃ う/ぅ え/ぇ お/ぉ や/ゃ ゆ/ゅ よ/ょ",
    )
    for group in line.split()
]
_STANDS_FOR = {spelling: group[0] for group in _SOUNDS for spelling in group}
_SOUND = re.compile("|".join(sorted(_STANDS_FOR, key=len, reverse=True)))
# Sounds that loanwords waver between, as they stand in a key.
_SLURS = {
    "ゆー": "う",
    "いや": "いあ",
    "てぃ": "ち",
    "でぃ": "じ",
    "じえ": "ぜ",
    "しえ": "せ",
    "ふお": "ほ",
    "うお": "お",
    "っど": "っと",
    "っぐ": "っく",
    "っじ": "っち",
    "っつ": "つ",
}
_SLUR = re.compile("|".join(_SLURS))
_LENGTHENERS = {"あ": "あぁ", "い": "いぃ", "う": "うぅ", "え": "えぇいぃ", "お": "おぉうぅ"}
_SEPARATOR = "[ ・=-]"
_LONG_WORD = 5  # コンピュータ is コンピューター, but ドラマ is not ドラマー


@lru_cache(maxsize=1024)
def spelling_key(word: str) -> str:
    """Equal for spellings of one word: ヴァイオリン and バイオリン, コンピュータ and コンピューター."""
    folded = re.sub(_SEPARATOR, "", TypedText(word).folded.strip()).replace("ふぉん", "ほん")
    if "ー" not in folded and folded in _look_alikes():
        return folded
    key = ""
    for kana in _SOUND.sub(lambda sound: _STANDS_FOR[sound[0]], folded):
        lengthens = kana == "ー" or (key[-1:] != "ー" and kana in _lengtheners(key[-1:]))
        if not (lengthens and key.endswith("ー")):
            key += "ー" if lengthens else kana
    return key.removesuffix("ー") if len(key) >= _LONG_WORD else key


class Spellings:
    """One word's spellings: those given, the dictionary's, and its short and long forms."""

    def __init__(self, given: Iterable[str]) -> None:
        words = [word for word in (TypedText(word).text.strip()[:60] for word in given) if word]
        words += [form for word in words[:1] for form in _short_forms().get(spelling_key(word), ())]
        words += [variant for word in words for variant in _dictionary_variants(word)]
        self._keys = {spelling_key(word) for word in words}
        self._slurred = set(map(_slurred, self._keys))
        folded = {TypedText(word).folded for word in words}
        folded |= {
            word.replace(*swap) for word in folded for swap in (("ほん", "ふぉん"), ("ふぉん", "ほん"))
        }
        patterns = map(_pattern, sorted(folded, key=lambda word: (-len(word), word)))
        self._pattern = re.compile("|".join(patterns) or "(?!)")

    def find(self, message: TypedText) -> list[tuple[int, int]]:
        """Each place that spells the word, whether or not it is a whole word there."""
        found = self._pattern.finditer(message.folded)
        return [match.span() for match in found if not self.is_another_word(match[0])]

    def is_another_word(self, text: str, *, however_rare: bool = False) -> bool:
        """Whether the dictionary has the text as a different word: ビール is not ビル drawn out."""
        text = re.sub("ー+", "ー", text)
        # A change of script ends a word (プリンと is no プリント), unless it is listed so: ピザまん.
        mixed = re.search(f"[{HIRAGANA}]", text) and re.search(f"[{KATAKANA}]", text)
        entries = [entry for entry in lookup(text) if not mixed or entry.spelling == text]
        if not entries or spelling_key(text) in self._keys:
            return False
        if any(Tag.COMMON_ENTRY in entry.tags for entry in entries):
            return True
        # マントー is マント drawn out before it is a bun.
        drawn_out = spelling_key(text.removesuffix("ー")) in self._keys
        return not drawn_out and any(
            _is_familiar(entry) or (however_rare and bool(entry.main_pos & NOMINAL)) for entry in entries
        )

    def is_slurred_as(self, text: str) -> bool:
        """Whether the text is the word as some people say it (プラネタリューム), and no word of its own."""
        alike = _slurred(spelling_key(text)) in self._slurred
        return alike and not any(entry.frequency or entry.common for entry in lookup(text))


@lru_cache(maxsize=256)
def spellings_for(given: tuple[str, ...]) -> Spellings:
    return Spellings(given)


def _is_familiar(entry: Entry) -> bool:
    """Frequent, or in use and plain from its halves: パトロールカー."""
    return entry.frequency >= 3 or (entry.frequency > 0 and Tag.COMPOUND | Tag.KATAKANA in entry.tags)


def _slurred(key: str) -> str:
    return _SLUR.sub(lambda sound: _SLURS[sound[0]], key).removesuffix("ー")


def _pattern(folded: str) -> str:
    """Matches the word with any spelling of each sound, and any sound drawn out."""
    bare = re.sub(_SEPARATOR, "", folded) or folded
    sounds = [_STANDS_FOR.get(sound, sound) for sound in re.findall(f"{_SOUND.pattern}|(?s:.)", bare)]
    pattern = _any_spelling(sounds[0]).replace("ってぃ|", "")
    # Every repeat is possessive, so that no topic and no message can make the match backtrack.
    for index, (before, sound) in enumerate(pairwise(sounds), start=1):
        marks = f"ー{_lengtheners(before[-1])}"
        following = sounds[index + 1 :]
        if sound not in marks:
            pattern += f"ー{{0,20}}+{_SEPARATOR}?{_any_spelling(sound)}"
        elif following:
            pattern += f" ?[{marks}]" + f"[{marks}]{{0,20}}+" * (following[0] not in marks)
        else:
            pattern += f"[{marks}]" + "?" * (len(sounds) >= _LONG_WORD - 1)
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
    rival = spelling_key(_look_alikes().get(to_hiragana(word), ""))
    # A lone kanji is more often its native self: 米 is rice before it is メートル.
    return [variant for variant in found if len(variant) > 1 and spelling_key(variant) != rival]


@cache
def _look_alikes() -> dict[str, str]:
    pairs = [[to_hiragana(word) for word in pair] for pair in rows("look_alikes")]
    return {word: other for pair in pairs for word, other in (pair, pair[::-1])}


@cache
def _short_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for row in (*rows("short_forms"), *rows("ateji")):
        for word in row:
            forms.setdefault(spelling_key(word), []).extend(row)
    return forms
