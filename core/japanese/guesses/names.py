"""A person or a place by a fuller or a shorter name: トーマス・エジソン, ナイル川, ダヴィンチ."""

import re

from core.japanese.dictionary import Tag, lookup, query
from core.japanese.kana import KANJI, KATAKANA
from core.japanese.tagger import tokenize
from core.japanese.word_lists import rows

_NAME_RUN = re.compile(f"[{KATAKANA}ー・=. A-Z]{{0,40}}")
_TITLES = {kind: "|".join(titles) for kind, *titles in rows("spellings", "titles")}
_PART = re.compile(f"[{KATAKANA}ー]+|[A-Z]")


def kind_of_name(word: str) -> str:
    """人名, 地名 or 国, in the analyser's terms. Any other word has another kind, or none."""
    token, *more = tokenize(word) or tokenize("。")
    is_a_noun = any(entry.common and Tag.PROPER not in entry.tags for entry in lookup(word))  # ルビー
    return "" if more or is_a_noun else "国" if token.pos4 == "国" else token.pos3


def whole_name(text: str, start: int, end: int, kind: str) -> tuple[int, int]:
    """This stretch with the given names and the title that belong to a name of this kind."""
    if kind == "人名":
        runs = (_NAME_RUN.match(side) for side in (text[max(start - 40, 0) : start][::-1], text[end:]))
        left, right = (run[0].rstrip("・=. ") if run else "" for run in runs)
        given = _PART.findall(left[::-1])
        # Before a dot even a noun is a name (マハトマ・), but ゴッホ・ピカソ is two guesses.
        if given and not query("SELECT 1 FROM surnames WHERE name = ?", given[0]):
            start -= len(left) * (left.startswith(("・", "=")) or _is_a_name(given[0]))
        end += len(right) * all(_is_a_name(part) and not lookup(part) for part in _PART.findall(right))
    title = kind in _TITLES and re.match(f"(?:{_TITLES[kind]}){{1,2}}(?![{KANJI}{KATAKANA}])", text[end:])
    return start, end + (title.end() if title else 0)


def surname(word: str) -> list[str]:
    """The end of a full name, unless that is a word of its own: マウス is not ミッキー・マウス."""
    first, *others = [token.surface for token in tokenize(word) if token.pos1 == "名詞"] or [""]
    return [last for last in others[-1:] if _is_a_name(first) and _is_a_name(last) and len(last) > 2]


def _is_a_name(part: str) -> bool:
    return all(token.pos3 == "人名" for token in tokenize(part))
