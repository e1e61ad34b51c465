"""Takes off what people put around a word in a chat: 「金庫」, きんこ！w, きんこ（金庫）, らーめん〜."""

import re
from typing import NamedTuple

from core.japanese.kana import fold, is_kana, normalize

_BARE = re.compile("(?!ー)[ぁ-ゖァ-ヶー一-鿿]+(?<!笑)")
# A dash of any sort, typed after a kana, is meant as ー.
_DASHES = re.compile("(?<=[ぁ-ゖァ-ヶー一-鿿])[-~〜〰‐‑‒–—―−─━]+")
_BRACKETS = re.compile(r"[(\[【〔《<]([^()\[\]【】〔〕《》<>]*)[)\]】〕》>]")
_PAUSE = re.compile(r"\w[、。,.!?\n]\W*\w")
_JAPANESE_WORD = re.compile("[ぁ-ゖァ-ヶー一-鿿々]{2,}|[一-鿿]")
_MOOD = re.compile("[笑爆泣汗涙怒照恥謎仮]|爆笑|苦笑|小声|震え声|わら|ワラ")
_LAUGHTER = re.compile(r"(?<![a-zA-Z])[wW]+$|(?<=..)(?<![爆苦微談失冷嘲])笑+$")
# Besides symbols and emoji, the letters that only faces use: (*´ω`*), (ﾟДﾟ), Σ, ℹ.
_DECORATION = re.compile("[^ぁ-ゖゝゞァ-ヶー々〆〇㐀-鿿豈-﫿\U00020000-\U0003ffffa-zA-Z0-9]+")
_FACE_WITH_ARM = re.compile(r"(?<=\))[ノシっつbvo/]+|[ヽ\\mo](?=\()|(?<=_\))m")
_THOUSANDS_COMMA = re.compile("(?<=[0-9]),(?=[0-9]{3})")
# NFKC would turn these into letters.
_LETTER_EMOJI = re.compile("[™ℹⓂ㊗㊙🈁-🉑]|.\ufe0f?\u20e3")


class Undressed(NamedTuple):
    pieces: tuple[str, ...]  # one, unless spaces or punctuation divide the text
    gloss: str  # another way to write it, given in brackets
    has_pause: bool = False  # the pieces are divided by more than spaces or ・
    has_feeling: bool = False  # laughter, an emoji, ！ and the like: more than quotes and a full stop


def undress(text: str) -> Undressed:
    if _BARE.fullmatch(text):
        return Undressed((text,), "")
    text = _DASHES.sub("ー", normalize(_LETTER_EMOJI.sub(" ", text)))
    text = _THOUSANDS_COMMA.sub("", _FACE_WITH_ARM.sub("", text))
    asides = [aside.strip() for aside in _BRACKETS.findall(text)]
    glosses = [aside for aside in asides if _JAPANESE_WORD.fullmatch(aside) and not _MOOD.fullmatch(aside)]
    pieces = _pieces(_BRACKETS.sub(" ", text))
    if not pieces:
        return Undressed(tuple(glosses[:1]), "")  # 【金庫】
    if len(pieces) == 2 and is_kana(pieces[0]) != is_kana(pieces[1]) and re.search("[=→/]", text):
        return Undressed(pieces[:1], pieces[1])  # きんこ=金庫
    has_feeling = not glosses and text.strip("「」『』\"' \n。.") != pieces[0]
    return Undressed(pieces, next(iter(glosses), ""), bool(pieces[1:] and _PAUSE.search(text)), has_feeling)


def undrawn(text: str) -> list[str]:
    """What a drawn-out word may be, longest first: ばたーーっ is ばたー or ばた."""
    stem = text.rstrip("ーっッぁぃぅぇぉァィゥェォ")
    if stem == text and text.endswith(text[-1] * 3) and fold(text[-1]) in "あいうえお":
        stem = text.rstrip(text[-1])  # きんこおおお
    return [form for form in dict.fromkeys((text[: len(stem) + 1], stem)) if form and form != text]


def _pieces(text: str) -> tuple[str, ...]:
    pieces = (_LAUGHTER.sub("", piece).lstrip("ー") for piece in _DECORATION.split(text))
    return tuple(piece for piece in pieces if piece and piece not in ("笑", "笑笑"))
