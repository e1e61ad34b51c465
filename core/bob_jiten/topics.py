"""The built-in topics, and the clues that Bob gives when he explains."""

import csv
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

import msgspec

from core.japanese.kana import fold


class Topic(msgspec.Struct, frozen=True, omit_defaults=True):
    """A word to explain. `others` are its other spellings and its short or long forms, never synonyms."""

    word: str
    others: tuple[str, ...] = ()
    level: int = 2
    category: str = ""

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.word, *self.others)


@cache
def built_in_topics() -> tuple[Topic, ...]:
    return tuple(
        Topic(row["word"], tuple(row["others"].split()), int(row["level"]), row["category"])
        for row in _rows("topics.tsv")
    )


@cache
def categories() -> tuple[str, ...]:
    return tuple(dict.fromkeys(topic.category for topic in built_in_topics()))


def spellings_of(word: str) -> tuple[str, ...]:
    """`word`, then the other spellings of the built-in topic that it names in any kana, width or case."""
    topic = _topics_by_spelling().get(fold(word))
    known = topic.spellings if topic else ()
    return tuple(dict.fromkeys((word, *known)))


@cache
def bobs_clues() -> Mapping[str, tuple[str, str, str]]:
    """Three clues by topic word, each more telling than the last."""
    return MappingProxyType(
        {row["word"]: (row["first"], row["second"], row["third"]) for row in _rows("clues.tsv")}
    )


@cache
def _topics_by_spelling() -> dict[str, Topic]:
    return {fold(spelling): topic for topic in built_in_topics() for spelling in topic.spellings}


def _rows(name: str) -> list[dict[str, str]]:
    text = (files("core.bob_jiten") / "data" / name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines(), delimiter="\t", restval=""))
