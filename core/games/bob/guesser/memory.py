"""What Bob knows, loaded from the tables that `python -m tools.study` generates."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from sys import intern
from typing import NamedTuple

from core.topics.built_in import built_in_topics

from .. import data

FULL_WEIGHT = 100


class Memory(NamedTuple):
    topics: list[str]
    levels: list[int]
    phrases: list[str]  # by topic, each as +首+長い+
    postings: dict[str, "array[int]"]  # by term: a topic's number, its weight, the next topic's number...
    by_reading: dict[str, list[str]]
    synonyms: dict[str, list[str]]


@cache
def memory() -> Memory:
    levels = {topic.word: topic.level for topic in built_in_topics()}
    known = Memory([], [], [], {}, {}, {})
    postings: defaultdict[str, array[int]] = defaultdict(lambda: array("H"))
    for number, (topic, terms, phrases) in enumerate(_rows("topics.tsv")):
        known.topics.append(topic)
        known.levels.append(levels[topic])
        known.phrases.append(phrases)
        for group in terms.split(";"):
            weight, *members = group.split()
            for term in members:
                postings[intern(term)].extend((number, int(weight)))
    known.postings.update(postings)
    for term, readings, synonyms in _rows("terms.tsv"):
        for reading in readings.split():
            known.by_reading.setdefault(reading, []).append(intern(term))
        if synonyms:
            known.synonyms[intern(term)] = [*map(intern, synonyms.split())]
    return known


def _rows(name: str) -> Iterator[list[str]]:
    with (files(data) / "generated" / name).open(encoding="utf-8") as lines:
        next(lines)
        for line in lines:
            yield line.rstrip("\n").split("\t")
