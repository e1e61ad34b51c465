"""The many ways to spell one loanword."""

import re
from functools import cache, lru_cache
from itertools import islice, pairwise, product
from typing import NamedTuple

from core.japanese.analysis import analyse
from core.japanese.analysis.text import TypedText
from core.japanese.dictionary import Pos, Tag, lookup, other_names, variants
from core.japanese.guesses import names
from core.japanese.kana import KANJI, is_kana, is_katakana, last_kana, sound_key, to_hiragana, to_katakana
from core.japanese.tagger import tokenize
from core.japanese.word_lists import listed, rows
from core.japanese.words.nouns import find_name, find_noun

_SOUNDS = {group[0]: group for group in rows("spellings", "sounds")}
_STANDS_FOR = {spelling: sound for sound, group in _SOUNDS.items() for spelling in group}
_SOUND = re.compile("|".join(sorted(_STANDS_FOR, key=len, reverse=True)))
_LENGTHENERS = {"あ": "あぁ", "い": "いぃ", "う": "うぅ", "え": "えぇいぃ", "お": "おぉうぅ"}
_SEPARATOR = "[ ・='’-]"
_LONG_WORD = 5  # コンピュータ is コンピューター, but ドラマ is not ドラマー
_MOST_COMBINATIONS = 24
_ATEJI = re.compile(f"[{KANJI}]+")  # its native reading is no answer: 蕃茄 is also ばんか
_LARGE = str.maketrans("ゃゅょ", "やゆよ")


class Place(NamedTuple):
    start: int
    end: int


@lru_cache(maxsize=1024)
def spelling_key(word: str) -> str:
    """Equal for spellings of one word: ヴァイオリン and バイオリン, コンピュータ and コンピューター."""
    folded = re.sub(_SEPARATOR, "", TypedText(word).folded.strip()).replace("ふぉん", "ほん")
    if "ー" not in folded and folded in listed("spellings", "look-alikes"):
        return folded
    key = sound_key(folded.replace("ってぃ", "てぃ").translate(_LARGE))
    return key.removesuffix("ー") if len(key) >= _LONG_WORD else key


class Spellings:
    """One word's spellings: those given, the dictionary's, and its short and long forms."""

    def __init__(self, given: tuple[str, ...]) -> None:
        words = [word for word in (TypedText(word).text.strip()[:60] for word in given) if word]
        self._word = "".join(words[:1])
        self.main, self._kind = to_hiragana(self._word), names.kind_of_name(self._word)
        words += [*_short_forms().get(spelling_key(self._word), ()), *names.surname(self._word)]
        self.usual = {to_hiragana(word) for word in words if len(word) > 3} | {self.main}
        loanwords = [word for word in words if word == self._word or not _ATEJI.fullmatch(word)]
        words += [form for word in loanwords for form in _dictionary_variants(word, self._word)]
        words += _spelt_by_parts(self._word)
        self._forms = {re.sub(_SEPARATOR, "", to_hiragana(word)) for word in words}
        self._keys, self._slurred = set(map(spelling_key, words)), set(map(_slurred, words))
        swaps = (("", ""), ("ほん", "ふぉん"), ("ふぉん", "ほん"))
        folded = {TypedText(word).folded.replace(*swap) for word in words if word for swap in swaps}
        patterns = map(_pattern, sorted(folded, key=lambda word: (-len(word), word)))
        self.pattern = re.compile("|".join(patterns) or "(?!)")

    def find(self, message: TypedText) -> list[Place]:
        """Each place that spells the word, whether or not it is a whole word there. ビールビール is one."""
        places: list[Place] = []
        for match in self.pattern.finditer(message.folded):
            bar = "ー" * message.folded.startswith("ー", match.end())  # オーケー is no オケ
            if not self.is_another_word(message.text[match.start() : match.end()] + bar):
                repeated = places and places[-1].end == match.start() and len(match[0]) > 2
                places.append(Place(places.pop().start if repeated else match.start(), match.end()))
        return [Place(*names.whole_name(message.text, *place, self._kind)) for place in places]

    def is_another_word(self, text: str, *, however_rare: bool = False) -> bool:
        """Whether the dictionary has the text as a different word: ビール is not ビル drawn out."""
        text = re.sub("ー+", "ー", text)
        # A change of script ends a word (プリンと is no プリント), unless it is listed so: ピザまん.
        mixed = to_hiragana(text) != text != to_katakana(text)
        entries = [entry for entry in lookup(text) if not mixed or entry.spelling == text]
        if not (entries or is_katakana(text)) or re.sub(_SEPARATOR, "", to_hiragana(text)) in self._forms:
            return False
        if spelling_key(text) in self._keys:  # カレイ is a fish, but けいき a child's ケーキ
            return any(e.spelling == text and (text != e.reading or text == e.headword) for e in entries)
        is_common = any(Tag.COMMON_ENTRY in entry.tags for entry in entries)
        if is_common or spelling_key(text.removesuffix("ー")) in self._keys:
            return is_common  # マントー is マント drawn out before it is a bun
        rivals = (e.frequency >= 3 or (however_rare and Pos.NOUN in e.pos) for e in entries)
        is_an_entry = any(entry.kana == text for entry in entries)
        return any(rivals) or (is_katakana(text) and (is_an_entry or bool(find_name(text))))

    def is_said_as(self, text: str) -> bool:
        """Whether the text is the word and no other, though slurred (ホットドック) or clipped (カモフラ)."""
        if spelling_key(text) in self._keys:
            return not self.is_another_word(text)
        if 2 < len(text) < len(self.main) - 1 and self.main.startswith(to_hiragana(text)):
            origin = _english(text)  # the analyser knows that キャミ is a camisole
            return origin == _english(self._word) if origin else len(text) == 4 and not find_noun(text)
        return _slurred(text) in self._slurred and not any(e.frequency or e.common for e in lookup(text))


spellings_for = lru_cache(maxsize=256)(Spellings)


def _spelt_by_parts(word: str) -> list[str]:
    """A spelling that is right alone is right in a compound: 珈琲メーカー, 苺ミルク, ユーエスビーメモリ."""
    parts = [token.surface for token in tokenize(word)]
    if len(parts) < 2 and not lookup(word):
        parts = [word[piece.start : piece.end] for piece in analyse(word).pieces]
    if len(parts) < 2 and not word.isupper():
        return []
    forms = ["".join(each) for each in islice(product(*map(_forms_of_a_part, parts)), _MOST_COMBINATIONS)]
    english = [part if part.isascii() else _english(part) for part in parts if part != "・"]
    return forms + ["".join(english)] * all(english)


def _forms_of_a_part(part: str) -> list[str]:
    if re.fullmatch("[A-Z]{1,5}", part):
        return [part, "".join(map(dict(rows("spellings", "letters")).__getitem__, part))]
    forms = [form for form in _short_forms().get(spelling_key(part), ()) if part not in form]
    forms += _dictionary_variants(part, part, shortest=1) if len(part) > 1 or not is_kana(part) else ()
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
        marks = "ー" + _LENGTHENERS.get(last_kana(before[-1] + "ー"), "")
        following = sounds[index + 1 :]
        if sound not in marks:
            pattern += f"ー{{0,20}}+{_SEPARATOR}?{_any_spelling(sound)}"
        elif following:
            pattern += f"{_SEPARATOR}?[{marks}]" + f"[{marks}]{{0,20}}+" * (following[0] not in marks)
        else:
            pattern += f"[{marks}]" + "?" * (len(sounds) >= _LONG_WORD - 1)
    return pattern + "(?:e?s)?" * (bare.isascii() and len(bare) > 3)


def _any_spelling(sound: str) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(_SOUNDS.get(sound, [sound]), key=len, reverse=True)))})"


def _dictionary_variants(word: str, topic: str, shortest: int = 2) -> list[str]:
    """The other spellings and names of the word's main entry, and the foreign word that it came from."""
    entries = [entry for entry in lookup(word) if entry.spelling == word]
    own = [entry for entry in entries if to_hiragana(entry.headword) == to_hiragana(word)] or entries
    found = [form for entry in own[:1] for form in variants(entry.id)]
    found += other_names(own[0].id) if own and word == topic else ()
    found = [form for form in found if not _is_unlike(form, word)] + [_english(word)] * (word == topic)
    # A lone kanji is more often its native self: 米 is rice before it is メートル.
    return [form for form in found if len(form) >= max(shortest, 3 * form.islower())]


def _is_unlike(form: str, word: str) -> bool:
    """Two words, though one entry may lump them together: ビバ and ビーバー, レコーダー and リコーダー."""
    origins = {_english(form)[:5], _english(word)[:5]} - {""}
    paired = listed("spellings", "look-alikes").issuperset(map(to_hiragana, (form, word)))
    return (paired or len(origins) > 1) and spelling_key(form) != spelling_key(word)


def _english(word: str) -> str:
    """The foreign word that the analyser sees in it, if any."""
    tokens = tokenize(word)
    origin = re.search("-([A-Za-z]+(?:[ -][A-Za-z]+)*)", tokens[0].lemma) if len(tokens) == 1 else None
    return origin[1].lower() if origin else ""


@cache
def _short_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for row in (*rows("spellings", "short forms"), *rows("origins", "ateji")):
        for word in row:
            forms.setdefault(spelling_key(word), []).extend(row)
    return forms
