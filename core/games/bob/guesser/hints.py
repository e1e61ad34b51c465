"""A player's message as hints: each word, with the terms in Bob's memory that it may stand for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.japanese.kana import is_kana, normalize

from .memory import memory
from .terms import KANJI, NOT, Word, compounds_of, is_denied, is_negated, plain_reading, words_of
from .thesaurus import words_like

# How surely a word stands for another term.
HOMOPHONE = 0.9
SYNONYM = 0.7
SHARED_KANJI = 0.4
OPPOSITE = 0.3
# How much a hint counts, where a plain word is 1.
LAST_NOUN = 1.3  # what it is a kind of: 髪を乾かす機械
COMPOUND = 0.4
RECUT = 0.7
DENIED = -0.6  # takes this share off the score of a topic that the word fits

_KANA_RUN = re.compile("[ぁ-ゖー]{3,}")
_LONGEST_READING = 12
# Set phrases whose words would otherwise pass for hints.
_ASIDE = re.compile(
    r"""(?:ちょっと|ちょい)まって | 待って | もう(?:一回|一度|いっかい|ちょい) | (?:頑張|がんば)(?:れ|って)
    | [何な]ん?[てと][い言ゆ](?:う|います|えば|ったら) | [何な]ん?(?:だっけ|だろう?)
    | [でま]しょうか? | どうしよう | (?<=[なたういる])かんじ | ありがとう | おねがい
    | (?:英語|外来語|横文字|片仮名|かたかな)(?:で|に)(?=[何言い]|なん|する) | 言い換え | 別の言い方 | 別名
    | (?:ないと|なきゃ|なければ|なくては)(?:いけ|なら)ない""",
    re.VERBOSE,
)


class Hint(NamedTuple):
    term: str
    meanings: dict[str, float]  # how surely the word stands for each term
    force: float  # below zero when the player ruled it out


def without_asides(message: str) -> str:
    return _ASIDE.sub("、", normalize(message))


def hints_in(text: str) -> list[Hint]:
    """The text is from `without_asides`."""
    words = words_of(text)
    compounds = [word for word in compounds_of(words) if _is_known(word.term) or words_like(word.term)]
    recut = []
    for found in _known_readings(text):
        if any(word.covers(found) for word in (*words, *compounds)):
            continue
        touched = [word for word in words if word.start < found.end and found.start < word.end]
        if all(found.covers(word) for word in touched):
            words = sorted({*words, found}.difference(touched), key=lambda word: word.start)
        else:
            recut.append(found)
    last_noun = [word for word in words[-1:] if word.nominal]
    others = words[: len(words) - len(last_noun)]
    forces = ((others, 1.0), (last_noun, LAST_NOUN), (compounds, COMPOUND), (recut, RECUT))
    return [hint for group, force in forces for word in group for hint in _hints(word, text, force)]


def _hints(word: Word, text: str, force: float) -> Iterator[Hint]:
    meanings = _meanings(word, in_kana=is_kana(text[word.start : word.end]))
    ruled_out = Hint(word.term, {word.term: 1}, DENIED * min(force, 1))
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
    meanings = dict.fromkeys(known.readings.get(plain_reading(word)).split() if in_kana else (), HOMOPHONE)
    meanings[word.term] = 1
    like = {term: likeness * SYNONYM for term, likeness in words_like(word.term).items()}
    is_new = not _is_known(word.term)
    # A new word has no synonyms of its own, so it borrows those of the words like it.
    for term, sureness in (like | meanings if is_new else meanings).items():
        for synonym in known.synonyms.get(term).split():
            like[synonym] = max(like.get(synonym, 0), sureness * SYNONYM)
    kanji = dict.fromkeys(KANJI.findall(word.term), SHARED_KANJI) if is_new and not in_kana else {}
    return kanji | like | meanings


def _known_readings(text: str) -> Iterator[Word]:
    """Words that Bob knows, found by sound alone: the analyser often cuts hiragana in the wrong places."""
    readings = memory().readings
    for run in _KANA_RUN.finditer(text):
        reached = 0
        for start in range(*run.span()):
            ends = range(min(run.end(), start + _LONGEST_READING), max(start + 2, reached), -1)
            if reading := next((text[start:end] for end in ends if readings.get(text[start:end])), ""):
                reached = start + len(reading)
                yield Word(readings.get(reading).split()[0], start, reached, reading, nominal=True)


def _is_known(term: str) -> bool:
    return bool(memory().terms.get(term) or memory().synonyms.get(term))
