"""Analyses what Bob knows into the tables that he loads: `python -m tools.study`.

Doing this at start-up would take seconds and page in nearly all of the analyser's dictionary.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from core.games.bob.guesser.names import stem_of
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
from core.games.bob.guesser.thesaurus import headword
from core.games.bob.ladder import bobs_clues
from core.japanese.kana import is_hiragana, normalize
from core.topics.built_in import Topic, built_in_topics, read_rows

DATA = Path(__file__).parents[1] / "core" / "games" / "bob" / "data"
GENERATED = DATA / "generated"

# How well a term marks a topic, by where it stands.
NAME = 1.15
FIRST_WORD = 1.0
LATE_WORD = 0.78
FADING = 0.88  # from the first word towards the late ones, at each place
OTHER_NAME = 0.8
SENSE = 0.8
GENUS = 0.8  # the noun that a sense ends in
OTHER_WORD = 0.7
CLUES = (0.5, 0.6, 0.7)
CATEGORY = 0.55
KIND = 0.7
PART = 0.78  # a word inside a phrase, as a share of the phrase
ONE_KANJI = 0.35  # a kanji inside a word, likewise
REPEAT = 0.12  # the share that each further mention adds
DEFINING_WORDS = 8  # a topic is of a kind when a member stands this early
LONGEST_GENUS = 4  # in characters
# How surely a word names a topic, by where it stands.
NAMED_IN = {"knowledge.tsv": 1.0, "definitions.tsv": 0.9}
ITSELF = 1.3  # the thesaurus has discounted it already


def tables() -> dict[str, str]:
    """The text of each generated file, by name."""
    terms: defaultdict[str, dict[str, float]] = defaultdict(dict)
    names: defaultdict[str, dict[str, float]] = defaultdict(dict)
    readings: defaultdict[str, set[str]] = defaultdict(set)
    phrases = {}
    for place, topic in enumerate(built_in_topics()):
        number = str(place)
        texts = list(_weighted_texts(topic))
        for term, weight in _term_weights(texts).items():
            terms[term][number] = weight
        for name, sureness in _names(topic):
            names[name].setdefault(number, sureness)
        phrases[number] = "".join(
            dict.fromkeys(f"+{'+'.join(each)}+" for text, _ in texts if len(each := _terms(text)) > 1)
        )
        for text, _ in texts:
            _note_readings(text, readings)
    synonyms: defaultdict[str, set[str]] = defaultdict(set)
    for line in (DATA / "synonyms.txt").read_text("utf-8").splitlines():
        group = {term for text in line.split() if (term := _whole_term(text))}
        for term in group:
            synonyms[term] |= group - {term}
        for text in line.split():
            _note_readings(text, readings)

    def commonest_first(term: str) -> tuple[int, str]:
        return -len(terms.get(term, ())).bit_length(), term

    return {
        "terms.tsv": table_text({term: by_weight(fits) for term, fits in terms.items()}),
        "names.tsv": table_text({name: by_weight(topics) for name, topics in names.items()}),
        "phrases.tsv": table_text(phrases),
        "readings.tsv": table_text(
            {key: " ".join(sorted(each, key=commonest_first)) for key, each in readings.items()}
        ),
        "synonyms.tsv": table_text({term: " ".join(sorted(others)) for term, others in synonyms.items()}),
    }


def table_text(rows: Mapping[str, str]) -> str:
    """As the guesser's `Table` reads it."""
    return "".join(f"{key}\t{value}\n" for key, value in sorted(rows.items()) if value)


def by_weight(weights: Mapping[str, float]) -> str:
    groups = defaultdict(list)
    for member, weight in weights.items():
        groups[5 * round(weight * 20)].append(member)
    return ";".join(f"{weight} {' '.join(groups[weight])}" for weight in sorted(groups, reverse=True))


def _names(topic: Topic) -> Iterator[tuple[str, float]]:
    """The topic is one of them, for the thesaurus to lead to."""
    yield topic.word, ITSELF
    for table, sureness in NAMED_IN.items():
        for name in _table(table)[topic.word]["names"].split():
            yield from ((key, sureness) for key in (headword(name), stem_of(name)) if key)


def _weighted_texts(topic: Topic) -> Iterator[tuple[str, float]]:
    row, defined = _table("knowledge.tsv")[topic.word], _table("definitions.tsv")[topic.word]
    names, words = row["names"].split(), row["words"].split()
    for name in names:
        yield name, NAME
    for place, word in enumerate(words):
        yield word, LATE_WORD + (FIRST_WORD - LATE_WORD) * FADING**place
    for name in defined["names"].split():
        yield name, OTHER_NAME
    senses = defined["senses"].split()
    for sense in senses:
        yield sense, SENSE
        if genus := _genus(sense):
            yield genus, GENUS
    for word in defined["words"].split():
        yield word, OTHER_WORD
    yield from zip(bobs_clues()[topic.word], CLUES, strict=True)
    yield topic.category, CATEGORY
    for kind, members in _kinds().items():
        if members.intersection(names + words[:DEFINING_WORDS]) or _genus(senses[0]) in members:
            yield kind, KIND


def _genus(sense: str) -> str:
    """What a definition says that it is a kind of: the nouns that end it."""
    text, words = normalize(sense), _words(sense)
    last = (word for word in (*compounds_of(words), *words) if word.nominal and word.end == len(text))
    return next((text[word.start :] for word in last if len(word.term) <= LONGEST_GENUS), "")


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
            readings[reading].add(word.term)


@cache
def _words(text: str) -> list[Word]:
    return words_of(normalize(text))


@cache
def _kinds() -> dict[str, set[str]]:
    return {kind: set(row["members"].split()) for kind, row in _table("kinds.tsv").items()}


@cache
def _table(name: str) -> dict[str, dict[str, str]]:
    """Its rows, by their first column."""
    return {next(iter(row.values())): row for row in read_rows(DATA / name)}


if __name__ == "__main__":
    for name, text in tables().items():
        (GENERATED / name).write_text(text, "utf-8", newline="\n")
