"""Finds what else JMdict calls a loanword: its short and long forms, and the English that it spells.

A shared gloss alone would bring in synonyms and kinds (ストール for スカーフ, 食パン for パン), so the two
words must also be built of the same kana.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, permutations

from core.japanese.dictionary import Pos, Tag
from core.japanese.kana import fold
from tools.indexing.frequency import zipf
from tools.indexing.jmdict import Article

_A_WORD_OF_ITS_OWN = 3.0  # a frequency: プロファイル is no spelling of プロフィール
_BORROWED = re.compile("[ァ-ヺー]{2}")
_ENGLISH = re.compile("(?:the )?([a-z][a-z' -]{1,28}[a-z])(?: \\(.*)?")
_UNSTEADY = re.compile("[ーっぁぃぅぇぉあいうえおやゆよ・]")  # what two spellings of a loanword differ in


def other_name_rows(articles: Sequence[Article]) -> Iterator[tuple[int, str]]:
    loanwords = [a for a in articles if _BORROWED.search(a.headword) and Pos.NOUN in a.pos]
    names: dict[int, set[str]] = defaultdict(set)
    for article, namesake in (*_abbreviations(loanwords), *_alike_in_meaning(loanwords)):
        # Two kana are short for too many things: タイ, パー.
        if len(namesake.headword) > 2:
            names[article.id].add(namesake.headword)
    for article in loanwords:
        if Tag.KATAKANA in article.tags and (english := _ENGLISH.fullmatch(article.glosses[0][0].lower())):
            names[article.id].add(english[1])
    return ((entry, name) for entry, each in names.items() for name in each)


def _abbreviations(loanwords: Sequence[Article]) -> Iterator[tuple[Article, Article]]:
    """Only by its first sense: ソフト is software before it is softball."""
    by_spelling: dict[str, Article] = {}
    for article in sorted(loanwords, key=lambda a: Tag.COMMON_ENTRY not in a.tags):
        for form in article.forms:
            by_spelling.setdefault(form.written, article)
    for short in (a for a in loanwords if Tag.ABBREVIATION in a.tags and by_spelling[a.headword] is a):
        longs = (by_spelling[word] for word in short.see_also if word in by_spelling)
        if long := next((long for long in longs if _is_within(short, long)), None):
            yield short, long
            yield from [(long, short)] if len(short.glosses) == 1 else []


def _alike_in_meaning(loanwords: Sequence[Article]) -> Iterator[tuple[Article, Article]]:
    """The second says nothing that the first does not: ダンスパーティー is a dance, but also a party."""
    by_gloss = defaultdict(list)
    for article in loanwords:
        by_gloss[article.glosses[0][0]].append(article)
    for group in by_gloss.values():
        for one, other in permutations(group, 2):
            says_no_more = set(chain(*other.glosses)) <= set(one.glosses[0])
            if says_no_more and _is_made_from(one.headword, other.headword):
                yield one, other


def _is_made_from(word: str, other: str) -> bool:
    """Respelt, cut short or said in full (郵便ポスト). One more kanji makes another thing: ロケット弾."""
    if _consonants(word).startswith(_consonants(other)):
        return zipf(other) < _A_WORD_OF_ITS_OWN
    return word in other and other[:-1] != word


def _is_within(short: Article, long: Article) -> bool:
    """Whether the long word has the short one's kana in order: スマホ and スマートホン."""
    letters = (iter(_consonants(form.written)) for form in long.forms)
    return any(all(kana in rest for kana in _consonants(short.headword)) for rest in letters)


def _consonants(word: str) -> str:
    folded = fold(word)
    return folded[0] + _UNSTEADY.sub("", folded[1:])
