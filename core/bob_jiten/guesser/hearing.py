"""A player's message as hints: each word, with the terms in Bob's memory that it may stand for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.bob_jiten.guesser.memory import memory
from core.bob_jiten.guesser.terms import NOT, Word, compounds_of, is_denied, is_negated, words_of
from core.japanese.kana import is_kana, normalize, to_hiragana
from core.japanese.tagger import tokenize

SYNONYM = 0.6
HOMOPHONE = 0.8
SHARED_KANJI = 0.4
OPPOSITE = 0.3
COMPOUND = 0.6
DENIED = -0.4
_KANA_RUN = re.compile("[ぁ-ゖー]{3,}")
_KANJI = re.compile("[一-鿿]")
_LONGEST_READING = 12


class Hint(NamedTuple):
    term: str
    meanings: dict[str, float]  # how surely the word stands for each term
    force: float  # below zero when the player ruled it out


def hints_in(message: str) -> list[Hint]:
    text = normalize(message)
    words = _mended(words_of(text), text)
    compounds = [word for word in compounds_of(words) if _is_known(word.term)]
    return [_hint(word, text, 1) for word in words] + [_hint(word, text, COMPOUND) for word in compounds]


def _hint(word: Word, text: str, force: float) -> Hint:
    known = memory()
    meanings = {}
    surface = text[word.start : word.end]
    if is_kana(surface):
        reading = to_hiragana(surface) if word.nominal else "".join(t.reading for t in tokenize(word.term))
        meanings = dict.fromkeys(known.by_reading.get(reading, ()), HOMOPHONE)
    meanings[word.term] = 1
    for term, sureness in tuple(meanings.items()):
        for synonym in known.synonyms.get(term, ()):
            meanings[synonym] = max(meanings.get(synonym, 0), sureness * SYNONYM)
    if not is_kana(surface):
        for kanji in _KANJI.findall(word.term):
            meanings.setdefault(kanji, SHARED_KANJI)
    if is_denied(word, text):
        return Hint(NOT + word.term, {word.term: 1}, DENIED * force)
    if is_negated(word, text):
        negated = {NOT + term: sureness for term, sureness in meanings.items()}
        return Hint(NOT + word.term, {word.term: OPPOSITE, **negated}, force)
    return Hint(word.term, {NOT + word.term: OPPOSITE, **meanings}, force)


def _mended(words: list[Word], text: str) -> list[Word]:
    """The analyser cuts hiragana in the wrong places, so a known reading overrules the pieces inside it."""
    for found in _known_readings(text):
        overlapped = [word for word in words if word.start < found.end and found.start < word.end]
        if all(found.start <= w.start and w.end <= found.end and w[1:3] != found[1:3] for w in overlapped):
            words = [*(word for word in words if word not in overlapped), found]
    return sorted(words, key=lambda word: word.start)


def _known_readings(text: str) -> Iterator[Word]:
    by_reading = memory().by_reading
    for run in _KANA_RUN.finditer(text):
        start = run.start()
        while start < run.end():
            ends = range(min(run.end(), start + _LONGEST_READING), start + 2, -1)
            if reading := next((text[start:end] for end in ends if text[start:end] in by_reading), ""):
                yield Word(by_reading[reading][0], start, start + len(reading), reading, True)
            start += len(reading) or 1


def _is_known(term: str) -> bool:
    return term in memory().postings or term in memory().synonyms
