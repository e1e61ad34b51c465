"""The marks around and between words: numbers, bullets, notes and separators."""

import re

from core.japanese.kana import KATAKANA_RUN
from webhook.packs.looks import category_of, is_kind, is_known, is_loanword

_NUMBER = r"(?: \d{1,4} (?:-\d+)? | [一二三四五六七八九十]+ )"
_NUMBERING = re.compile(
    rf"""(?: (?: Q | No | 問題? | その | お題 )? ❶
    | [(\[【<〈]? (?: Q | No | 第 | 問題? | お題 )? [. ]? (?: {_NUMBER} (?:問目?)? | [a-zア-コ] ) [)\]】>〉]
    | (?: Q | 問題? | その | お題 ) [. ]* {_NUMBER} (?! [\d一-鿿] )
    | 第? \ ? {_NUMBER} \ ? (?: 問目? | [番つ個枚回日][目め] )
    | (?: No[. ]* | A | \# )? {_NUMBER} [位番]? (?: [.:、] (?! \d+[ァ-ヶ] | \d[一-鿿] ) | [\s・] )
    | [a-zア-コ] [.:、] | [ア-コ] \s
    ) [\s.:、,)=-]*""",
    re.VERBOSE | re.IGNORECASE,
)
_BULLET = re.compile(r"(?:\[[ x✓✔]?\]|[〇ー]|\*(?!\*)|[^\w(\[{【〔〈《<「『※*\"\x00-\x1f])+\s*")
_NOTE = re.compile(r"(?<=.)(?:[(\[【〔〈《<][^)\]】〕〉》>]{0,99}+[)\]】〕〉》>]|(?:※|\s#).*)", re.DOTALL)
_AND_SO_ON = re.compile(r"(?<=[ァ-ヶー])\W*(?:(?:など)+|等々?|とか|ほか|他|(?i:etc))\W*$")
# Between Latin letters or digits a mark is part of a word: Re:ゼロ, A/Bテスト, 1,000円カット.
_SIDES = re.compile(r"(?<!^Re):|=>?|->|[→←⇒「」『』【】〔〕《》\[\]()]|\.{2,}|\s[-–—―~〜>]+\s")
_WORDS = re.compile(r"[\s、;|。❶\U0001f000-\U0001faff]|(?<![A-Z\d])[,/]|[,/](?![A-Z\d])")
JOINT = re.compile(r"・|(?<=[ァ-ヶー])(?:とか?|や|[^\w&×]+|_)(?=[ァ-ヶ一-鿿])")
QUOTED = re.compile("[「『][^「『]*[」』]")


def unmark(text: str) -> tuple[str, str]:
    """A sign that is the same for every item of one list, and the text without its mark."""
    sign = "【" if text.startswith(tuple("【[<〈《〔(")) else ""
    if bullet := _BULLET.match(text):
        sign, text = "・" if text[0] in "・•‣◦·*+〇□☐☑✓✔✅[ー–—−‐-" else text[0], text[bullet.end() :]
    if (number := _NUMBERING.match(text)) and not is_known(text.replace(".", "")):  # J.リーグ
        sign, text = "1", text[number.end() :]
    return sign if text else "", text


def set_numbers_apart(texts: list[str]) -> list[str]:
    """1ピザ is numbered and 2ショット is not: only a count that runs through the list can tell."""
    count, numbered, spaced = 0, 0, list(texts)
    for at, text in enumerate(texts):
        # People skip a number, repeat one, or start again under a heading.
        start = rf"0*({count + 1}|{count + 2}|{count or 1}|1)\.?(?=[\dA-Zァ-ヶ一-鿿])"
        if not is_known(text) and (number := re.match(start, text)):
            spaced[at] = text if _NUMBERING.match(text) else f"❶{text[number.end() :]}"
            count, numbered = int(number[1]), numbered + 1
    return spaced if 4 * numbered > 3 * len(texts) and count > 1 else texts


def bare(text: str) -> str:
    return _AND_SO_ON.sub("", unmark(_NOTE.sub("", text).strip())[1]).strip(" 、,。❶☆★■◆●~〜=-")


def sides_of(text: str) -> list[str]:
    outside = _NOTE.sub("", text)
    # After a category, brackets may hold topics instead of a note: スポーツ(テニス、ゴルフ).
    inside = text.removeprefix(outside).strip("()")
    text = text if is_kind(outside) and _are_topics(inside, under=outside) else outside
    return [text] if QUOTED.fullmatch(text) else [s for s in _SIDES.split(text) if re.search(r"\w", s)]


def _are_topics(text: str, *, under: str) -> bool:
    """A list is. One word under a category that could itself be the topic must be one of ours."""
    is_a_word = KATAKANA_RUN.match(text) and is_known(text)
    is_one = category_of(text) if KATAKANA_RUN.search(under) else is_a_word
    return bool(is_one or re.search(r"[ァ-ヶー][、,\s/]+[ァ-ヶ]", text))


def words_in(text: str) -> list[str]:
    """A word that the dictionary has is one word, however it is spaced: アイス クリーム."""
    words = [word for part in _WORDS.split(bare(text)) if re.search(r"\w", word := bare(part))]
    is_one = QUOTED.fullmatch(text) or (words[1:] and "、" not in text and is_known("".join(words)))
    return ["".join(words)] if is_one else words


def main_word(text: str) -> str:
    """Enough of a cell to tell what it looks like."""
    words = [word for side in sides_of(text) for word in words_in(side)]
    return next(filter(is_loanword, words), "".join(words[:1]))
