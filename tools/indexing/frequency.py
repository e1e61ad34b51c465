"""How often words are used, from wordfreq. JMdict's own tags only tell common words from all the rest."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import wordfreq

from core.japanese.dictionary import Tag
from core.japanese.kana import is_hiragana
from tools.indexing.jmdict import Article, Form


@cache
def counted_words() -> dict[str, float]:
    """Zipf frequency by spelling: 3 is once in a million words, and each step is ten times more."""
    return {word: round(math.log10(f) + 9, 1) for word, f in wordfreq.get_frequency_dict("ja").items()}


def zipf(spelling: str) -> float:
    return counted_words().get(spelling.casefold(), 0)


def entry_frequencies(articles: Sequence[Article]) -> dict[int, float]:
    """A spelling's count goes to the entries with the best claim on it: 猫 to ねこ, not to ねこま."""
    claims = defaultdict(list)
    for article in articles:
        for form in article.forms:
            claims[form.written].append((_claim(article, form), article, form))
    frequencies = dict.fromkeys((article.id for article in articles), 0.0)
    for spelling, claimants in claims.items():
        if frequency := zipf(spelling):
            best = max(claim for claim, _, _ in claimants)
            is_undisputed = len(spelling) > 2 and len(claimants) == 1  # ささみ can only be 笹身
            for claim, article, form in claimants:
                if claim == best and (_is_written_so(article, form) or (is_undisputed and frequency < 4)):
                    frequencies[article.id] = max(frequencies[article.id], frequency)
    return frequencies


def _claim(article: Article, form: Form) -> tuple[bool, ...]:
    return (
        Tag.COMMON in form.tags and _is_written_so(article, form),
        Tag.COMMON_ENTRY in article.tags,
        Tag.ARCHAIC not in article.tags,
        _is_written_so(article, form),
    )


def _is_written_so(article: Article, form: Form) -> bool:
    """こうか is counted often, but that says nothing of 硬貨."""
    return form.written == article.headword or not (is_hiragana(form.written) or Tag.IRREGULAR in form.tags)
