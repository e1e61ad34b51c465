"""Kana arithmetic: scripts, rows, sounds, and the kana that a word starts and ends on."""

import re
import unicodedata

KANJI = "一-鿿㐀-䶿々〆"
KATAKANA = "ァ-ヺ"
HIRAGANA = "ぁ-ゖ"
LETTER = f"{HIRAGANA}{KATAKANA}ー{KANJI}A-Za-z0-9"
KATAKANA_RUN = re.compile(f"[{KATAKANA}][{KATAKANA}ー]+")
_ROWS = "あいうえお かきくけこ さしすせそ たちつてと なにぬねの はひふへほ まみむめも やゆよ らりるれろ"
ROWS = {row[0]: row for row in _ROWS.split()}
_VOWEL_OF = {kana: vowel for row in ROWS.values() for kana, vowel in zip(row, "あいうえお", strict=False)}
_VOWEL_OF |= {"ゆ": "う", "よ": "お", "わ": "あ"}
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_TO_KATAKANA = {hiragana: katakana for katakana, hiragana in _TO_HIRAGANA.items()}
_TO_LARGE = str.maketrans("ぁぃぅぇぉっゃゅょゎゕゖゐゑを", "あいうえおつやゆよわかけいえお")
_NEEDS_MENDING = re.compile("[\x00\ud800-\udfff゛゜]")
_HAS_KATAKANA = re.compile("[ァ-ヶ]")
_KANA = re.compile("[ぁ-ゖァ-ヶー]+")
_MARKS = {"゛": "\u3099", "゜": "\u309a"}
_PAIRS = "ゔぁ/ば ゔぃ/び ゔぇ/べ ゔぉ/ぼ ゔゅ/びゅ ゔ/ぶ ぢ/じ づ/ず ぁ/あ ぃ/い ぅ/う ぇ/え ぉ/お"
_ONE_SOUND = dict(pair.split("/") for pair in _PAIRS.split())
_SPELT_TWO_WAYS = re.compile("|".join(_ONE_SOUND))
_LENGTHENED_BY = {"あ": "あ", "い": "い", "う": "う", "え": "えい", "お": "おう"}


def normalize(text: str) -> str:
    """One width and one encoding per character: ﾊﾞﾀｰ and ハ゛ター become バター."""
    return unicodedata.normalize("NFKC", _NEEDS_MENDING.sub(lambda found: _MARKS.get(found[0], " "), text))


def to_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA) if _HAS_KATAKANA.search(text) else text


def to_katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def fold(text: str) -> str:
    """The same string for every kana, width and case that the text could be typed in."""
    return to_hiragana(normalize(text)).casefold()


def plain(kana: str) -> str:
    """The card that one hiragana counts as: ぱ is は, and ょ is よ."""
    return unicodedata.normalize("NFD", kana)[:1].translate(_TO_LARGE)


def unvoiced(reading: str) -> str:
    return "".join(map(plain, reading))


def voiced(reading: str) -> str:
    """The reading as it may sound at the end of a compound: はこ becomes ばこ."""
    joined = unicodedata.normalize("NFC", reading[:1] + "\u3099")
    return joined + reading[1:] if len(joined) == 1 and "か" <= joined <= "ぼ" else reading


def is_kana(text: str) -> bool:
    return _KANA.fullmatch(text) is not None


def is_hiragana(text: str) -> bool:
    return is_kana(text) and not _HAS_KATAKANA.search(text)


def is_katakana(text: str) -> bool:
    return is_kana(text) and text == to_katakana(text)


def first_kana(reading: str) -> str:
    return plain(reading[:1])


def last_kana(reading: str) -> str:
    """The card that a hiragana reading ends on. A final ー is its vowel: ばたー ends on あ."""
    stem = reading.rstrip("ー")
    last = plain(stem[-1:])
    return last if stem == reading else _VOWEL_OF.get(last, last)


def sound_key(folded: str) -> str:
    """Equal for hiragana that sound the same: ひこうき and ひこーき, ゔぁいおりん and ばいおりん."""
    key = ""
    for kana in _SPELT_TWO_WAYS.sub(lambda found: _ONE_SOUND[found[0]], folded):
        if key.endswith("ー"):
            key += kana.strip("ー")
        else:
            key += "ー" if kana in _LENGTHENED_BY.get(last_kana(key[-1:] + "ー"), "") else kana
    return key
