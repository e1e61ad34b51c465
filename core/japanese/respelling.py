"""The one treatment of sounds that can be typed in two ways: long vowels, ヴ, ぢ and づ."""

import re

from core.japanese.kana import last_kana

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
