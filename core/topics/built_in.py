"""The topics that come with the bot."""

import csv
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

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
        for row in read_rows(files(__package__) / "topics.tsv")
    )


@cache
def categories() -> tuple[str, ...]:
    return tuple(dict.fromkeys(topic.category for topic in built_in_topics()))


def topic_named(word: str) -> Topic | None:
    """By any of its spellings, in any kana, width or case."""
    return _topics_by_spelling().get(fold(word))


def spellings_of(word: str) -> tuple[str, ...]:
    """`word`, then the other spellings of the built-in topic that it names."""
    topic = topic_named(word)
    known = topic.spellings if topic else ()
    return tuple(dict.fromkeys((word, *known)))


@cache
def _topics_by_spelling() -> dict[str, Topic]:
    return {fold(spelling): topic for topic in built_in_topics() for spelling in topic.spellings}


def read_rows(table: Traversable) -> list[dict[str, str]]:
    return list(csv.DictReader(table.read_text("utf-8").splitlines(), delimiter="\t", restval=""))
