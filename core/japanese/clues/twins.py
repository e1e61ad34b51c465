"""Native words that a loanword also spells: タイ is a fish and a country."""

import re

from core.japanese.analysis import Analysis
from core.japanese.analysis.model import kinds_of
from core.japanese.analysis.text import KATAKANA_RUN
from core.japanese.dictionary import Entry, lookup
from core.japanese.kana import is_hiragana, is_kana, to_hiragana, to_katakana
from core.japanese.lists import listed, rows
from core.japanese.tags import Pos, Tag

_ENDS_DRAWN_OUT = re.compile(r"ー++(?:[w笑]|(?![\w?]))")


def may_be_native(clue: Analysis, start: int, end: int) -> bool:
    """Whether the clue leaves it open. A sign in kana must be a whole word: はなす holds no はな."""
    word, nearby = to_katakana(clue.text[start:end]), clue.text[max(start - 30, 0) : end + 30]
    native, borrowed = (_signs(word, section) for section in ("native signs", "borrowed signs"))

    def shows(signs: list[str]) -> bool:
        return any(s in nearby and (not is_kana(s) or s in map(clue.spelling, clue.pieces)) for s in signs)

    if native or borrowed:
        return shows(native) or (bool(borrowed) and not shows(borrowed))
    if is_hiragana(stem := clue.text[start:end].rstrip("ー")):
        # The analysis has weighed its twins, but any predicate may end a clause drawn out: すきー, ふりー.
        ends = _ENDS_DRAWN_OUT.match(clue.text, start + len(stem))
        return bool(ends) and any(kind.pos1 not in ("名詞", "代名詞") for kind in kinds_of(stem))
    return _has_a_twin(word) and clue.word_around(start, end) == (start, end)


def is_written_in_kana(word: str) -> bool:
    """Whether people write a whole noun so: カメ and ひとつ, but not サッカ for 作家."""
    return to_hiragana(word) in listed("origins", "native") or any(
        Tag.ABBREVIATION not in e.tags and (e.kana == word or (Tag.USUALLY_KANA in e.tags and e.frequency))
        for e in _nouns(word)
    )


def _signs(word: str, section: str) -> list[str]:
    return [sign for words, *signs in rows("origins", section) if word in words.split(",") for sign in signs]


def _has_a_twin(word: str) -> bool:
    """One that the dictionary writes in katakana too (ボラ), or a short one that is commoner (シン, 芯)."""
    loans = [e for e in _nouns(word) if e.tags & Tag.LOANWORD or KATAKANA_RUN.search(e.headword)]
    rare = len(word) == 2 and not any(entry.common for entry in loans)
    natives = (entry for entry in _nouns(word) if entry not in loans and Tag.KATAKANA not in entry.tags)
    twins = (e.kana == word or (rare and e.tags & (Tag.COMMON | Tag.USUALLY_KANA)) for e in natives)
    return any(twins) and to_hiragana(word) not in listed("origins", "everyday", "borrowed")


def _nouns(word: str) -> list[Entry]:
    return [entry for entry in lookup(word) if Pos.NOUN in entry.main_pos and Tag.ARCHAIC not in entry.tags]
