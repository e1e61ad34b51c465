"""Learns from JMdict's own compounds which words begin and end them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from core.japanese.dictionary import Pos, Tag
from core.japanese.kana import fold, voiced
from tools.indexing.jmdict import Article

_PART = Pos.NOUN | Pos.SUFFIX | Pos.PREFIX | Pos.NO_ADJECTIVE | Pos.NA_ADJECTIVE


class Part(NamedTuple):
    entry: int
    reading: str


@dataclass
class Compounding:
    leads: Counter[Part] = field(default_factory=Counter)
    ends: Counter[Part] = field(default_factory=Counter)
    ends_voiced: Counter[Part] = field(default_factory=Counter)
    transparent: set[int] = field(default_factory=set)  # compounds of two common words

    def rows(self) -> Iterator[tuple[int, str, int, int, int]]:
        for part in sorted(self.leads.keys() | self.ends.keys()):
            yield *part, self.leads[part], self.ends[part], self.ends_voiced[part]


def study_compounds(articles: Sequence[Article]) -> Compounding:
    parts: dict[str, set[Part]] = defaultdict(set)
    common = set()
    for article in articles:
        if article.pos & _PART and Tag.ARCHAIC not in article.tags:
            for form in article.forms:
                if form.spelling or (form.kana == article.headword and len(form.kana) > 1):
                    part = Part(article.id, form.reading)
                    parts[fold(form.written)].add(part)
                    if Tag.COMMON in form.tags and Pos.NOUN in article.main_pos:
                        common.add(part)

    found = Compounding()
    for article in articles:
        if Pos.NOUN not in article.main_pos:
            continue
        word, reading = fold(article.headword), article.forms[0].reading
        for cut in range(1, len(word)):
            for first, last in product(parts.get(word[:cut], ()), parts.get(word[cut:], ())):
                as_is = reading == first.reading + last.reading
                if not as_is and reading != first.reading + voiced(last.reading):
                    continue
                if first in common and last in common:
                    found.transparent.add(article.id)
                # Two lone kanji (電車) make a word, but show no pattern that people extend.
                if len(word) - cut > 1 or cut > 1:
                    found.leads[first] += 1
                if cut > 1:
                    found.ends[last] += 1
                    found.ends_voiced[last] += not as_is
    return found
