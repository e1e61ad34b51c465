"""The many ways to spell one loanword."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice, pairwise, product
from typing import NamedTuple

from core.japanese.analysis import analyse
from core.japanese.analysis.text import HIRAGANA, KATAKANA, TypedText
from core.japanese.dictionary import lookup, variants
from core.japanese.kana import is_kana, last_kana, to_hiragana
from core.japanese.lists import rows
from core.japanese.respelling import sound_key
from core.japanese.tagger import tokenize
from core.japanese.tags import Pos, Tag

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
_LENGTHENERS = {"あ": "あぁ", "い": "いぃ", "う": "うぅ", "え": "えぇいぃ", "お": "おぉうぅ"}
_SEPARATOR = "[ ・=-]"
_LONG_WORD = 5  # コンピュータ is コンピューター, but ドラマ is not ドラマー
_MOST_COMBINATIONS = 24
_LARGE = str.maketrans("ゃゅょ", "やゆよ")


class Place(NamedTuple):
    start: int
    end: int


@lru_cache(maxsize=1024)
def spelling_key(word: str) -> str:
    """Equal for spellings of one word: ヴァイオリン and バイオリン, コンピュータ and コンピューター."""
    folded = re.sub(_SEPARATOR, "", TypedText(word).folded.strip()).replace("ふぉん", "ほん")
    if "ー" not in folded and folded in _look_alikes():
        return folded
    key = sound_key(folded.replace("ってぃ", "てぃ").translate(_LARGE))
    return key.removesuffix("ー") if len(key) >= _LONG_WORD else key


class Spellings:
    """One word's spellings: those given, the dictionary's, and its short and long forms."""

    def __init__(self, given: Iterable[str]) -> None:
        words = [word for word in (TypedText(word).text.strip()[:60] for word in given) if word]
        words += [form for word in words[:1] for form in _short_forms().get(spelling_key(word), ())]
        self.main = to_hiragana(words[0]) if words else ""
        self.usual = frozenset(map(to_hiragana, words))
        words += [
            *(form for word in words for form in _dictionary_variants(word)),
            *_spelt_by_parts("".join(words[:1])),
        ]
        self._keys, self._slurred = set(map(spelling_key, words)), set(map(_slurred, words))
        swaps = (("", ""), ("ほん", "ふぉん"), ("ふぉん", "ほん"))
        folded = {TypedText(word).folded.replace(*swap) for word in words for swap in swaps}
        patterns = map(_pattern, sorted(folded, key=lambda word: (-len(word), word)))
        self.pattern = re.compile("|".join(patterns) or "(?!)")

    def find(self, message: TypedText) -> list[Place]:
        """Each place that spells the word, whether or not it is a whole word there. ビールビール is one."""
        places: list[Place] = []
        for match in self.pattern.finditer(message.folded):
            bar = "ー" * message.folded.startswith("ー", match.end())  # オーケー is no オケ
            if not self.is_another_word(match[0] + bar):
                repeated = places and places[-1].end == match.start() and len(match[0]) > 2
                places.append(Place(places.pop().start if repeated else match.start(), match.end()))
        return places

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
        rivals = (e.frequency >= 3 or (however_rare and Pos.NOUN in e.pos) for e in entries)
        return not drawn_out and any(rivals)

    def is_said_as(self, text: str) -> bool:
        """Whether the text is the word, or the word as some slur it (プラネタリューム) and no other."""
        slurred = _slurred(text) in self._slurred and not any(e.frequency or e.common for e in lookup(text))
        return slurred or spelling_key(text) in self._keys


@lru_cache(maxsize=256)
def spellings_for(given: tuple[str, ...]) -> Spellings:
    return Spellings(given)


def _spelt_by_parts(word: str) -> list[str]:
    """A spelling that is right alone is right in a compound: 珈琲メーカー, 苺ミルク, ユーエスビーメモリ."""
    parts = [token.surface for token in tokenize(word)]
    if len(parts) < 2 and not lookup(word):
        parts = [word[piece.start : piece.end] for piece in analyse(word).pieces]
    if len(parts) < 2 and not word.isupper():
        return []
    return ["".join(each) for each in islice(product(*map(_forms_of_a_part, parts)), _MOST_COMBINATIONS)]


def _forms_of_a_part(part: str) -> list[str]:
    if re.fullmatch("[A-Z]{1,5}", part):
        return [part, "".join(map(dict(rows("spellings", "letters")).__getitem__, part))]
    forms = [form for form in _short_forms().get(spelling_key(part), ()) if part not in form]
    forms += _dictionary_variants(part, shortest=1) if len(part) > 1 or not is_kana(part) else ()
    return [*dict.fromkeys(map(to_hiragana, (part, *(form for form in forms if not form.islower()))))]


def _slurred(word: str) -> str:
    word = to_hiragana(word)
    for careful, slurred in rows("spellings", "slurs"):
        word = word.replace(careful, slurred)
    return spelling_key(word).removesuffix("ー")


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


def _dictionary_variants(word: str, shortest: int = 2) -> list[str]:
    """Other spellings of the word's main entry, and the foreign word that it came from (beer)."""
    entries = [entry for entry in lookup(word) if entry.spelling == word]
    own = [entry for entry in entries if to_hiragana(entry.headword) == to_hiragana(word)] or entries
    found = [variant for entry in own[:1] for variant in variants(entry.id)]
    found += [entry.reading for entry in own[:1]]
    tokens = tokenize(word)
    found += re.findall("-([A-Za-z]{3,})", tokens[0].lemma) if len(tokens) == 1 else []
    rival = spelling_key(_look_alikes().get(to_hiragana(word), ""))
    # A lone kanji is more often its native self: 米 is rice before it is メートル.
    return [variant for variant in found if len(variant) >= shortest and spelling_key(variant) != rival]


@cache
def _look_alikes() -> dict[str, str]:
    pairs = [[to_hiragana(word) for word in pair] for pair in rows("spellings", "look-alikes")]
    return {word: other for pair in pairs for word, other in (pair, pair[::-1])}


@cache
def _short_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for row in (*rows("spellings", "short forms"), *rows("origins", "ateji")):
        for word in row:
            forms.setdefault(spelling_key(word), []).extend(row)
    return forms
