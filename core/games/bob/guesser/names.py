"""The topics that a message calls by another name: 庭球, or 取説のこと."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.japanese.tagger import tokenize

from .memory import memory
from .terms import Word, is_denied, is_negated, words_of
from .thesaurus import headword, words_like

LONGEST_NAME = 7  # in tokens
LONGEST_NAMING = 24  # in meaningful characters: a longer message describes
LEAST_SHARE = 0.25
LIKE_A_NAME = 0.8
SAME_STEM = 0.5

_COMPOUND = re.compile("([一-鿿]{2,})[一-鿿]")


class Naming(NamedTuple):
    name: str
    topics: dict[str, float]  # how surely it names each
    share: float  # of the message's meaningful characters: 建物 names less in 本を借りる建物 than alone


def namings_in(text: str) -> Iterator[Naming]:
    meaningful = {place for word in words_of(text) for place in range(word.start, word.end)}
    if not 0 < len(meaningful) <= LONGEST_NAMING:
        return
    for run in _runs(text):
        share = len(meaningful.intersection(range(run.start, run.end))) / len(meaningful)
        if share < LEAST_SHARE or is_denied(run, text) or is_negated(run, text):
            continue
        if topics := _named_by(run.term):
            yield Naming(run.term, topics, share)


def stem_of(name: str) -> str:
    """The key that 設計士 shares with 設計者. Empty for a word too short to have one."""
    return f"{compound[1]}*" if (compound := _COMPOUND.fullmatch(name)) else ""


def _runs(text: str) -> Iterator[Word]:
    tokens = tokenize(text)
    for index, first in enumerate(tokens):
        for last in tokens[index : index + LONGEST_NAME]:
            if not last.surface.isalnum():
                break
            yield Word(text[first.start : last.end], first.start, last.end, "", nominal=True)


def _named_by(name: str) -> dict[str, float]:
    like = {word: likeness * LIKE_A_NAME for word, likeness in words_like(name).items()}
    keys = {**like, stem_of(name): SAME_STEM, headword(name): 1}
    return memory().names.best_weights(keys)
