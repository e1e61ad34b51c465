"""Native words that a loanword also spells: タイ is a fish and a country, and すきー is 好き drawn out."""

import re

from core.japanese.analysis import BORROWED, Analysis, Piece
from core.japanese.analysis.model import model
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.kana import KATAKANA_RUN, is_kana, to_hiragana, to_katakana
from core.japanese.word_lists import listed, rows

_FAMILIAR, _UNUSUAL = 50, 32  # costs
_PAUSE = re.compile(r"ー*+(?:[w笑]|(?![\w?]))")


def shows(sense: str, clue: Analysis, start: int, end: int) -> bool:
    """Whether the clue has a sign of this sense. Two kana must be a whole word: はなす holds no はな."""
    word, nearby = to_katakana(clue.text[start:end]), clue.text[max(start - 30, 0) : end + 30]
    signs = (s for words, *row in rows("origins", f"{sense} signs") if word in words.split(",") for s in row)
    return any(s[2:] or not is_kana(s) or s in map(clue.spelling, clue.pieces) for s in signs if s in nearby)


def has_a_twin(word: str) -> bool:
    """One that the dictionary writes in katakana too (ボラ), or a short one that is commoner (シン, 芯)."""
    nouns = [entry for entry in lookup(word) if Pos.NOUN in entry.main_pos and Tag.ARCHAIC not in entry.tags]
    loans = [e for e in nouns if e.tags & (Tag.LOANWORD | Tag.KATAKANA) or KATAKANA_RUN.search(e.headword)]
    usual = Tag.COMMON | Tag.USUALLY_KANA if len(word) == 2 and not any(e.common for e in loans) else 0
    twins = (entry.kana == word or entry.tags & usual for entry in nouns if entry not in loans)
    has_signs = any(word in words.split(",") for words, *_ in rows("origins", "borrowed signs"))
    return any(twins) and (has_signs or to_hiragana(word) not in listed("origins", "everyday", "borrowed"))


def is_drawn_out(clue: Analysis, piece: Piece) -> bool:
    """Whether it is a familiar word but for the ー, as people draw one out: before a pause, or at its end."""
    senses = model().senses.get(piece.word.replace("ー", ""), ()) if "ー" in piece.word else ()
    native = any(s.all_in_kana < _FAMILIAR and model().kinds[s.kind] != BORROWED for s in senses)
    is_unusual = piece.word.endswith("ー") and piece.cost > _UNUSUAL  # かれー is still カレー
    return native and bool(is_unusual or _PAUSE.match(clue.text, piece.end))
