"""A player's message as hints: each word, with the terms in Bob's memory that it may stand for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.japanese.kana import is_kana, normalize

from .memory import memory
from .terms import KANJI, NOT, Word, compounds_of, is_denied, is_negated, plain_reading, words_of

# How surely a word stands for another term.
HOMOPHONE = 0.9
SYNONYM = 0.7
SHARED_KANJI = 0.4
OPPOSITE = 0.3
# How much a hint counts, where a plain word is 1.
COMPOUND = 0.6
RECUT = 0.7
DENIED = -0.6  # takes this share off the score of a topic that the word fits

_KANA_RUN = re.compile("[ぁ-ゖー]{3,}")
_LONGEST_READING = 12
# Set phrases whose words would otherwise pass for hints.
_ASIDE = re.compile(
    r"""(?:ちょっと|ちょい)まって | 待って | もう(?:一回|一度|いっかい|ちょい) | (?:頑張|がんば)(?:れ|って)
    | [何な]ん?[てと][い言ゆ](?:う|います|えば|ったら) | [何な]ん?(?:だっけ|だろう?)
    | [でま]しょうか? | どうしよう | (?<=[なたういる])かんじ | ありがとう | おねがい
    | (?:ないと|なきゃ|なければ|なくては)(?:いけ|なら)ない""",
    re.VERBOSE,
)


class Hint(NamedTuple):
    term: str
    meanings: dict[str, float]  # how surely the word stands for each term
    force: float  # below zero when the player ruled it out


def hints_in(message: str) -> list[Hint]:
    text = _ASIDE.sub("、", normalize(message))
    words = words_of(text)
    compounds = [word for word in compounds_of(words) if _is_known(word.term)]
    recut = []
    for found in _known_readings(text):
        if any(_covers(word, found) for word in (*words, *compounds)):
            continue
        touched = [word for word in words if word.start < found.end and found.start < word.end]
        if all(_covers(found, word) for word in touched):
            words = sorted({*words, found}.difference(touched), key=lambda word: word.start)
        else:
            recut.append(found)
    forces = ((words, 1.0), (compounds, COMPOUND), (recut, RECUT))
    return [hint for group, force in forces for word in group for hint in _hints(word, text, force)]


def _hints(word: Word, text: str, force: float) -> Iterator[Hint]:
    meanings = _meanings(word, in_kana=is_kana(text[word.start : word.end]))
    ruled_out = Hint(word.term, {word.term: 1}, DENIED * force)
    if is_denied(word, text):
        yield ruled_out
    elif is_negated(word, text):
        negated = {NOT + term: sureness for term, sureness in meanings.items()}
        # 甘くない rules out what is sweet, but 飛べない is said of things that have to do with flying.
        if not word.nominal and word.term.endswith("い"):
            yield from (Hint(NOT + word.term, negated, force), ruled_out)
        else:
            yield Hint(NOT + word.term, {word.term: OPPOSITE, **negated}, force)
    else:
        yield Hint(word.term, {NOT + word.term: OPPOSITE, **meanings}, force)


def _meanings(word: Word, *, in_kana: bool) -> dict[str, float]:
    known = memory()
    meanings = dict.fromkeys(known.by_reading.get(plain_reading(word), ()) if in_kana else (), HOMOPHONE)
    meanings[word.term] = 1
    for term, sureness in tuple(meanings.items()):
        for synonym in known.synonyms.get(term, ()):
            meanings[synonym] = max(meanings.get(synonym, 0), sureness * SYNONYM)
    if not in_kana and not _is_known(word.term):
        meanings |= dict.fromkeys(KANJI.findall(word.term), SHARED_KANJI)
    return meanings


def _known_readings(text: str) -> Iterator[Word]:
    """Words that Bob knows, found by sound alone: the analyser often cuts hiragana in the wrong places."""
    by_reading = memory().by_reading
    for run in _KANA_RUN.finditer(text):
        reached = 0
        for start in range(*run.span()):
            ends = range(min(run.end(), start + _LONGEST_READING), max(start + 2, reached), -1)
            if reading := next((text[start:end] for end in ends if text[start:end] in by_reading), ""):
                reached = start + len(reading)
                yield Word(by_reading[reading][0], start, reached, reading, nominal=True)


def _covers(outer: Word, inner: Word) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _is_known(term: str) -> bool:
    return term in memory().postings or term in memory().synonyms
