"""Analyses what Bob knows into the tables that he loads: `python -m tools.study`.

Doing this at start-up would take seconds and page in nearly all of the analyser's dictionary.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from core.games.bob.guesser.memory import FULL_WEIGHT
from core.games.bob.guesser.terms import (
    KANJI,
    NOT,
    Word,
    compounds_of,
    is_denied,
    is_negated,
    plain_reading,
    words_of,
)
from core.games.bob.ladder import bobs_clues
from core.japanese.kana import is_hiragana, normalize
from core.topics.built_in import Topic, built_in_topics

DATA = Path(__file__).parents[1] / "core" / "games" / "bob" / "data"
GENERATED = DATA / "generated"

# How well a term marks a topic, by where it stands.
NAME = 1.4
FIRST_WORD = 1.0
LATE_WORD = 0.78
FADING = 0.88  # from the first word towards the late ones, at each place
CLUES = (0.5, 0.6, 0.7)
CATEGORY = 0.55
KIND = 0.8
PART = 0.78  # a word inside a phrase, as a share of the phrase
ONE_KANJI = 0.35  # a kanji inside a word, likewise
REPEAT = 0.12  # the share that each further mention adds
DEFINING_WORDS = 8  # a topic is of a kind when a member stands this early


def tables() -> dict[str, str]:
    """The text of each generated file, by name."""
    knowledge = {row["word"]: row for row in _table("knowledge.tsv")}
    topics = ["topic\tterms by weight\tphrases"]
    readings: defaultdict[str, set[str]] = defaultdict(set)
    uses: Counter[str] = Counter()
    for topic in built_in_topics():
        texts = list(_weighted_texts(topic, knowledge[topic.word]))
        weights = _term_weights(texts)
        uses.update(weights.keys())
        by_weight = defaultdict(list)
        for term, weight in sorted(weights.items(), key=lambda item: -item[1]):
            by_weight[5 * round(weight * FULL_WEIGHT / 5)].append(term)
        groups = ";".join(f"{weight} {' '.join(terms)}" for weight, terms in by_weight.items())
        phrases = dict.fromkeys(f"+{'+'.join(terms)}+" for text, _ in texts if len(terms := _terms(text)) > 1)
        topics.append(f"{topic.word}\t{groups}\t{''.join(phrases)}")
        for text, _ in texts:
            _note_readings(text, readings)
    synonyms: defaultdict[str, set[str]] = defaultdict(set)
    for line in (DATA / "synonyms.txt").read_text("utf-8").splitlines():
        group = {term for text in line.split() if (term := _whole_term(text))}
        for term in group:
            synonyms[term] |= group - {term}
        for text in line.split():
            _note_readings(text, readings)
    # Commonest first, which is how a reading with several meanings is taken.
    terms = ["term\treadings\tsynonyms"] + [
        f"{term}\t{' '.join(sorted(readings[term]))}\t{' '.join(sorted(synonyms[term]))}"
        for term in sorted({*readings, *synonyms}, key=lambda term: (-uses[term].bit_length(), term))
    ]
    return {"topics.tsv": "\n".join(topics) + "\n", "terms.tsv": "\n".join(terms) + "\n"}


def _weighted_texts(topic: Topic, row: dict[str, str]) -> Iterator[tuple[str, float]]:
    names, words = row["names"].split(), row["words"].split()
    for name in names:
        yield name, NAME
    for place, word in enumerate(words):
        yield word, LATE_WORD + (FIRST_WORD - LATE_WORD) * FADING**place
    yield from zip(bobs_clues()[topic.word], CLUES, strict=True)
    yield topic.category, CATEGORY
    for kind, members in _kinds().items():
        if members.intersection(names + words[:DEFINING_WORDS]):
            yield kind, KIND


def _term_weights(texts: list[tuple[str, float]]) -> dict[str, float]:
    found = defaultdict(list)
    for text, weight in texts:
        terms = _terms(text)
        for term in terms:
            found[term].append(weight if len(terms) == 1 else min(weight, FIRST_WORD) * PART)
        for compound in compounds_of(_words(text)):
            found[compound.term].append(weight)
    weights = {term: max(each) + REPEAT * min(2, sum(each) - max(each)) for term, each in found.items()}
    for term, weight in tuple(weights.items()):
        for kanji in KANJI.findall(term) if weight >= LATE_WORD and NOT not in term else ():
            weights[kanji] = max(weights.get(kanji, 0), min(weight, 1) * ONE_KANJI)
    return weights


def _terms(text: str) -> list[str]:
    text = normalize(text)
    return [NOT * (is_negated(word, text) or is_denied(word, text)) + word.term for word in _words(text)]


def _whole_term(text: str) -> str:
    """The one term that spans the text's words, if there is one."""
    words = _words(text)
    spanning = (
        w for w in (*words, *compounds_of(words)) if (w.start, w.end) == (words[0].start, words[-1].end)
    )
    return next((word.term for word in spanning), "")


def _note_readings(text: str, readings: defaultdict[str, set[str]]) -> None:
    words = _words(text)
    for word in (*words, *compounds_of(words)):
        reading = plain_reading(word)
        if len(reading) > 1 and is_hiragana(reading):
            readings[word.term].add(reading)


@cache
def _words(text: str) -> list[Word]:
    return words_of(normalize(text))


@cache
def _kinds() -> dict[str, set[str]]:
    return {row["kind"]: set(row["members"].split()) for row in _table("kinds.tsv")}


def _table(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((DATA / name).read_text("utf-8").splitlines(), delimiter="\t"))


if __name__ == "__main__":
    for name, text in tables().items():
        (GENERATED / name).write_text(text, "utf-8", newline="\n")
