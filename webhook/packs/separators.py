"""The marks that separate words within a cell, and when they only join the parts of one."""

import re
from collections.abc import Callable

from core.japanese.kana import is_katakana
from core.japanese.tagger import tokenize
from core.topics.own import without_notes
from webhook.packs.choice import LIST_LENGTH
from webhook.packs.looks import (
    Look,
    are_of_a_kind,
    built_in,
    is_common_loanword,
    is_kind,
    is_known,
    is_sentence,
    look_of,
)
from webhook.packs.marks import NEXT_ITEM
from webhook.packs.records import CIRCLED

# A mark between two Latin letters or digits is part of a word: A/Bテスト, 12:30. So is that of Re:ゼロ.
_PAIR = re.compile(
    r"(?<=[」』])(?=\w)|(?<!^[A-Z][a-z])(?<!\d(?=:\d)):|\s*(?:=>?|->|[→←⇒]|\.{3,}|\s[-–—―~〜]+\s)\s*"
)
_LIST = re.compile(
    rf"[、;|\t\n。{CIRCLED}{NEXT_ITEM}]|(?<![A-Za-z\d])[,/]|[,/](?![A-Za-z\d])|(?<=[」』])\s*(?=[「『])"
    r"|(?<=[ァ-ヶー])(?:や|とか|[\U0001f000-\U0001faff]+)(?=[ァ-ヶ])|\s・"
)
_DASH = re.compile(r"(?<=[ァ-ヶー])(?:[-_+~〜]+|\s?or\s?)(?=[ァ-ヶ])")
_JOINT = re.compile(rf"・|(?<=[ァ-ヶー])と(?=[ァ-ヶ])|{_DASH.pattern}")
BRACKETS = re.compile(r"(?:[(\[{【〔〈《]|(?<=\w)[<「『])([^)\]}】〕〉》>」』]*)[)\]}】〕〉》>」』]")
AND_SO_ON = re.compile(r"(?<=[ァ-ヶー])[\s、,・]*(?:など(?:など)?|等々?|とか|ほか|他|(?i:etc))\W*$")
QUOTED = re.compile("[「『][^「『]*[」』]")
_LATIN_PART = re.compile(r"[A-Za-z\d.+-]*(?:[A-Za-z\d][A-Z]|[A-Za-z]\d+)[A-Za-z\d]*|[A-Za-z]")
_LINKS = re.compile("[A-Z]|オブ|ザ|アンド|トゥー?|イン|オン|フォー|ア|ラ|ル|レ|デ|ド|ダ|ディ|フォン|ヴァン")


def first_word(text: str) -> str:
    """Enough of a field to tell what it looks like."""
    if is_katakana(text):
        return text
    text = without_asides(text)
    if is_sentence(AND_SO_ON.sub("", text)) and not _PAIR.search(text):
        return text
    words = [word for part in split_pair(text) for item in split_list(part) for word in split_at_spaces(item)]
    return bare(next((word for word in words if look_of(bare(word)) is Look.TOPIC), "".join(words[:1])))


def is_list(text: str) -> bool:
    words = words_in(without_asides(text))
    return not _PAIR.search(text) and sum(look_of(word) is Look.TOPIC for word in words) >= LIST_LENGTH


def may_be_two(word: str) -> bool:
    """Two everyday loanwords that no dictionary joins, as in ピザ・パスタ."""
    pieces = _JOINT.split(word)
    return len(pieces) == 2 and all(map(is_common_loanword, pieces)) and not is_known("".join(pieces))


def words_in(text: str) -> list[str]:
    return [each for item in split_list(text) for word in split_at_spaces(item) for each in _dotted(word)]


def split_pair(text: str) -> list[str]:
    return _pieces(_PAIR.split(text), text)


def split_list(text: str) -> list[str]:
    return _pieces(_LIST.split(AND_SO_ON.sub("", text)), text)


def split_at_spaces(text: str) -> list[str]:
    pieces = _pieces(AND_SO_ON.sub("", text).split(), text)
    # Japanese is often spaced from a Latin name or code within a word: iPhone ケース.
    return [text] if len(pieces) == 2 and _LATIN_PART.fullmatch(pieces[0]) else pieces


def splitter_at_joints(texts: list[str]) -> Callable[[str], list[str]]:
    """Two words go the way of the file: ラザニア・パスタ is a list among lists, and a name among names."""
    jointed = [text for text in texts if _JOINT.search(text)]
    lists = sum(len(_dotted(text)) > 1 for text in jointed)
    if 3 * lists > len(texts):
        return _joined
    if 5 * lists > len(jointed):
        return _dotted
    return lambda text: _joined(text) if len(_JOINT.split(text)) >= LIST_LENGTH else [text]


def _dotted(text: str) -> list[str]:
    """・ and と join the parts of one name, unless they are too many or too much alike for that."""
    pieces = _JOINT.split(text)
    is_apart = len(pieces) >= LIST_LENGTH or are_of_a_kind(pieces) or bool(_DASH.search(text))
    is_labelled = len(pieces) > 1 and is_kind(pieces[0]) and built_in(pieces[1])
    return _joined(text) if is_apart or is_labelled else [text]


def _joined(text: str) -> list[str]:
    pieces = _JOINT.split(AND_SO_ON.sub("", text))
    is_name = any(map(_LINKS.fullmatch, pieces)) or all(map(_is_part_of_a_name, pieces))
    return [text] if is_name else _pieces(pieces, text)


def _is_part_of_a_name(word: str) -> bool:
    return is_katakana(word) and not built_in(word) and tokenize(word)[0].pos3 == "人名"


def _pieces(pieces: list[str], text: str) -> list[str]:
    """A word that the dictionary has is one word, however it is written: アイス クリーム."""
    pieces = [piece.strip() for piece in pieces if re.search(r"\w", piece)]
    if len(pieces) < 2 or QUOTED.fullmatch(text):
        return [text]
    return [text] if not re.search("[:、,;/→]", text) and is_known("".join(pieces)) else pieces


def without_asides(text: str) -> str:
    """Only those that cannot hold the topic: what follows a colon or an arrow may."""
    rest = re.sub(r"※.*|\s#.*", "", BRACKETS.sub(" ", text), flags=re.DOTALL).strip()
    return re.sub(" +", " ", rest) or text


def bare(word: str) -> str:
    return re.sub(r"^\W+|\W+$", "", without_notes(AND_SO_ON.sub("", word))) or word
