"""Other ways to type the same sounds: ひこーき for ひこうき, きんこぉー for きんこ."""

import re
from itertools import islice, product

from core.japanese.kana import last_kana

_MOST_RESPELLINGS = 36
_LONG_VOWELS = {"あ": "ーあ", "い": "ーい", "う": "ーう", "え": "ーいえ", "お": "ーうお"}
_ALIKE = {
    "ぢ": "じ",
    "づ": "ず",
    "じ": "ぢ",
    "ず": "づ",
    "ゔ": "ぶ",
    "ゔぁ": "ば",
    "ゔぃ": "び",
    "ゔぇ": "べ",
    "ゔぉ": "ぼ",
}
_SMALL_VOWELS = str.maketrans("ぁぃぅぇぉ", "あいうえお")
_SOUND = re.compile("ゔ[ぁぃぇぉ]|ー+|.")


def respellings(key: str) -> list[str]:
    """Hiragana spellings that sound like this one, which is left out."""
    choices = []
    vowel = ""
    for sound in _SOUND.findall(key):
        large = sound[0].translate(_SMALL_VOWELS)
        lengthens = large in _LONG_VOWELS.get(vowel, "")
        alike = [*_LONG_VOWELS[vowel]] if lengthens else [_ALIKE.get(sound, sound.translate(_SMALL_VOWELS))]
        choices.append(dict.fromkeys([sound, *alike]))
        vowel = "" if lengthens else last_kana(sound + "ー")
    return ["".join(sounds) for sounds in islice(product(*choices), 1, _MOST_RESPELLINGS)]


def shortenings(text: str) -> list[str]:
    """What a drawn-out word may be, longest first: ばたーーっ is ばたー or ばた."""
    stem = text.rstrip("ーっッぁぃぅぇぉァィゥェォ")
    # きんこおおお
    stem = re.sub(r"([あいうえおアイウエオ])\1{2,}$", r"\1", stem) if stem == text else stem
    forms = [text[: len(stem) + 1], stem, stem[:-1] if text.endswith(stem[-1:] * 3) else ""]
    return [form for form in dict.fromkeys(forms) if form and form != text]


_PAIRS = "ゔぁ/ば ゔぃ/び ゔぇ/べ ゔぉ/ぼ ゔゅ/びゅ ゔ/ぶ ぢ/じ づ/ず ぁ/あ ぃ/い ぅ/う ぇ/え ぉ/お"
_ONE_SOUND = dict(pair.split("/") for pair in _PAIRS.split())
_SPELT_TWO_WAYS = re.compile("|".join(_ONE_SOUND))
_LENGTHENED_BY = {"あ": "あ", "い": "い", "う": "う", "え": "えい", "お": "おう"}


def sound_key(folded: str) -> str:
    """Equal for hiragana that sound the same: ひこうき and ひこーき, ゔぁいおりん and ばいおりん."""
    key = ""
    for kana in _SPELT_TWO_WAYS.sub(lambda found: _ONE_SOUND[found[0]], folded):
        if kana != "ー" and (
            key.endswith("ー") or kana not in _LENGTHENED_BY.get(last_kana(key[-1:] + "ー"), "")
        ):
            key += kana
        elif not key.endswith("ー"):
            key += "ー"
    return key
