"""The words that come to mind first for a topic, which Bob bars as the game goes on."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import groupby

from core.japanese.clues.loanwords import find_loanwords
from core.japanese.dictionary import lookup
from core.japanese.tagger import Token, tokenize
from core.topics.built_in import read_rows

from .. import data
from ..guesser.terms import words_of
from .barring import barred_in

_NOUN_PARTS = {"名詞", "接頭辞", "接尾辞"}


def obvious_words(topic: str, count: int) -> tuple[str, ...]:
    """Its native names, then its most defining words: `count` of them, if he knows so many."""
    chosen: list[str] = []
    for word in (word for phrase in _phrases()[topic].split() for word in _words_in(phrase)):
        if len(chosen) == count:
            break
        if words_of(word) and not barred_in(word, chosen) and not find_loanwords(word):
            # 料理 bars 料理人 too, so the card needs only the one.
            chosen = [*(earlier for earlier in chosen if not barred_in(earlier, [word])), word]
    return tuple(chosen)


@cache
def _phrases() -> Mapping[str, str]:
    return {row["word"]: f"{row['names']} {row['words']}" for row in read_rows(files(data) / "knowledge.tsv")}


def _words_in(phrase: str) -> Iterator[str]:
    """As a dictionary has them: 動物園で飼われる gives 動物園 and 飼う, and 公開日記 gives 公開 and 日記."""
    tokens = tokenize(phrase)
    if lookup(phrase) and not any(token.pos1 in ("助詞", "助動詞") for token in tokens):
        yield phrase
        return
    meaningful = {word.start for word in words_of(phrase)}
    for is_noun, run in groupby(tokens, key=lambda token: token.pos1 in _NOUN_PARTS):
        if is_noun:
            parts = [token.surface for token in run]
            yield from _nouns_in(parts) or ["".join(parts)]
        else:
            yield from filter(lookup, (_dictionary_form(token) for token in run if token.start in meaningful))


def _nouns_in(parts: list[str]) -> list[str]:
    """The longest that the dictionary has. A lone kanji would mislead: 蒼玉 is no reason to bar 玉."""
    for end in range(len(parts), 0, -1):
        if len(noun := "".join(parts[:end])) > 1 and lookup(noun):
            return [noun, *_nouns_in(parts[end:])]
    return _nouns_in(parts[1:]) if parts else []


def _dictionary_form(token: Token) -> str:
    """In its own spelling, which the analyser's is often not: it has 撮って under 取る."""
    if not token.conjugation or token.conjugation.startswith(("終止形", "連体形")):
        return token.surface
    lemma = token.lemma.partition("-")[0]
    forms = (stem + lemma[-1] for stem in (token.surface[:-1], token.surface))
    return next((form for form in forms if [each.lemma for each in tokenize(form)] == [token.lemma]), lemma)
