"""What Bob knows, loaded from the tables that `python -m tools.study` and `tools.thesaurus` generate."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from core.topics.built_in import Topic, built_in_topics

from .. import data
from .table import Table


class Memory(NamedTuple):
    topics: dict[str, Topic]  # by its place in the list, which is how the tables name it
    terms: Table  # the topics that a term fits, and how well
    names: Table  # the topics that a word is a name for, and how surely
    phrases: Table  # of a topic, each as +首+長い+
    readings: Table  # the terms that are read so, commonest first
    synonyms: Table
    thesaurus: Table  # the terms, names and topics that a dictionary's headword is like, and how much


@cache
def memory() -> Memory:
    topics = {str(number): topic for number, topic in enumerate(built_in_topics())}
    return Memory(topics, *(Table(_lines(name)) for name in Memory._fields[1:]))


def _lines(name: str) -> Iterator[bytes]:
    with (files(data) / "generated" / f"{name}.tsv").open("rb") as lines:
        yield from (line for line in lines if not line.startswith(b"#"))
