"""Links JMdict's native words to those that Bob knows, by the English glosses that they share.

`python -m tools.thesaurus`, after `python -m tools.study`. It needs the build requirement jamdict-data.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from heapq import nlargest
from math import sqrt
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.kana import is_katakana
from core.topics.built_in import built_in_topics
from tools.indexing.jmdict import Article, read_articles
from tools.study import GENERATED, by_weight, table_text

CREDIT = """\
# Derived from JMdict (April 2021), the property of the Electronic Dictionary Research and Development Group,
# under its licence (CC BY-SA 4.0): https://www.edrdg.org/edrdg/licence.html
"""

LATER_SENSE = 0.75  # each sense counts this much of the one before
LATER_GLOSS = 0.8  # likewise within a sense
NARROWER = 0.45  # an instruction manual is a manual
LEAST_LIKENESS = 0.3
MOST_WORDS = 9
MOST_TOPICS = 3

_ASIDE = re.compile(r"\([^()]*\)|^(?:an?|the) ")
_MEANINGFUL = Pos.NOUN | Pos.VERB | Pos.ADJECTIVE | Pos.NA_ADJECTIVE | Pos.NO_ADJECTIVE


class Sense(NamedTuple):
    weight: float
    glosses: dict[str, float]  # of unit length, so that a product is a cosine


class Targets:
    """Words to link to, found by their glosses."""

    def __init__(self, words: Iterable[tuple[str, Article]], *, narrower: float) -> None:
        """`narrower` is how much a gloss counts for its last word alone."""
        self._narrower = narrower
        self._by_article: defaultdict[int, list[str]] = defaultdict(list)
        self._by_gloss: defaultdict[str, list[tuple[str, Sense]]] = defaultdict(list)
        for word, article in words:
            self._by_article[article.id].append(word)
            for sense in _senses(article):
                for gloss in sense.glosses:
                    self._by_gloss[gloss].append((word, sense))

    def nearest(self, article: Article, count: int) -> dict[str, float]:
        like = dict.fromkeys(self._by_article.get(article.id, ()), 1.0)
        for sense in _senses(article):
            glosses = _last_nouns(sense, self._narrower) | sense.glosses
            for word, other in (each for gloss in glosses for each in self._by_gloss.get(gloss, ())):
                cosine = sum(weight * other.glosses.get(gloss, 0) for gloss, weight in glosses.items())
                like[word] = max(like.get(word, 0), sense.weight * other.weight * sqrt(min(cosine, 1)))
        near = sorted(word for word in like if like[word] >= LEAST_LIKENESS)
        return {word: round(like[word], 1) for word in nlargest(count, near, key=like.__getitem__)}


def links(articles: Mapping[int, Article]) -> dict[str, dict[str, float]]:
    """By headword, how like it is to the nearest topics, and to the nearest words that Bob knows."""
    topics = Targets(((word, articles[entry]) for word, entry in _topic_entries()), narrower=NARROWER)
    words = Targets(((word, articles[entry]) for word, entry in _word_entries()), narrower=0)
    found = {}
    for article in filter(_is_native, articles.values()):
        found[article.headword] = like = topics.nearest(article, MOST_TOPICS)
        if like or _is_in_use(article):
            like |= words.nearest(article, MOST_WORDS)
            like.pop(article.headword, None)
    return found


def header() -> str:
    """The credit, and a mark of the topics, so that a test without JMdict can tell that one was added."""
    spellings = " ".join(sorted(each for topic in built_in_topics() for each in topic.spellings))
    return f"{CREDIT}# Topics: {crc32(spellings.encode()):08x}\n"


def _topic_entries() -> Iterator[tuple[str, int]]:
    for topic in built_in_topics():
        entries = (entry for spelling in topic.spellings for entry in lookup(spelling))
        loanwords = {entry.id for entry in entries if Tag.KATAKANA in entry.tags}
        yield from ((topic.word, entry) for entry in loanwords)


def _word_entries() -> Iterator[tuple[str, int]]:
    tables = ((GENERATED / f"{name}.tsv").read_text("utf-8") for name in ("terms", "names", "synonyms"))
    for word in {row.partition("\t")[0] for table in tables for row in table.splitlines()}:
        if not is_katakana(word):
            yield from ((word, entry.id) for entry in lookup(word)[:1])


def _is_native(article: Article) -> bool:
    """Of several that share a headword, only the commonest counts: Bob looks up no other."""
    entries = lookup(article.headword)
    return (
        bool(entries and article.pos & _MEANINGFUL)
        and entries[0].id == article.id
        and not any(map(is_katakana, article.headword.replace("ー", "")))
    )


def _is_in_use(article: Article) -> bool:
    return lookup(article.headword)[0].frequency > 0 or any(Tag.LISTED in form.tags for form in article.forms)


def _last_nouns(sense: Sense, share: float) -> dict[str, float]:
    return {
        gloss.rpartition(" ")[2]: weight * share
        for gloss, weight in reversed(sense.glosses.items())
        if not gloss.startswith("to ") and " of " not in gloss
    }


def _senses(article: Article) -> Iterator[Sense]:
    for rank, glosses in enumerate(article.glosses):
        plain = dict.fromkeys(
            " ".join(_ASIDE.sub("", gloss.lower()).replace("-", " ").split()) for gloss in glosses
        )
        weights = {gloss: LATER_GLOSS**place for place, gloss in enumerate(plain) if gloss}
        length = sqrt(sum(weight**2 for weight in weights.values()))
        yield Sense(LATER_SENSE**rank, {gloss: weight / length for gloss, weight in weights.items()})


def main() -> None:
    import jamdict_data  # here, so that the tests can do without it

    database = Path(jamdict_data.JAMDICT_DB_PATH)
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as source:
        found = links({article.id: article for article in read_articles(source)})
    text = table_text({word: by_weight(like) for word, like in found.items()})
    (GENERATED / "thesaurus.tsv").write_text(header() + text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
