"""Weighing every topic against the hints."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from heapq import nlargest
from itertools import pairwise
from math import log

from core.bob_jiten.guesser.hearing import Hint, hints_in
from core.bob_jiten.guesser.memory import FULL_WEIGHT, memory

MESSAGES_HEARD = 5
CHARACTERS_HEARD = 200
HINTS_HEARD = 60
SHORTLIST = 40
PHRASE = 1.5
LEVEL = 0.1
RARITY = 1.0
ENOUGH = 1.5


def best_guesses(clues: Sequence[str], wrong: Collection[str] = (), count: int = 3) -> list[str]:
    """Built-in topics that fit the clues, best first and none in `wrong`. Empty with nothing to go on."""
    known = memory()
    heard = [hint for clue in clues[-MESSAGES_HEARD:] for hint in hints_in(clue[:CHARACTERS_HEARD])]
    scores: defaultdict[int, float] = defaultdict(float)
    for hint in [*{hint.term: hint for hint in heard}.values()][-HINTS_HEARD:]:
        fits = _fits(hint)
        rarity = log(1 + len(known.topics) / (1 + sum(fits.values()))) ** RARITY
        for topic, fit in fits.items():
            scores[topic] += hint.force * rarity * fit
    open_topics = (t for t, score in scores.items() if score >= ENOUGH and known.topics[t] not in wrong)
    shortlist = nlargest(max(count, SHORTLIST), open_topics, key=scores.__getitem__)
    pairs = {(f"+{a.term}+{b.term}+", f"+{b.term}+{a.term}+") for a, b in pairwise(heard[-HINTS_HEARD:])}
    for topic in shortlist:
        phrases = known.phrases[topic]
        scores[topic] += PHRASE * sum(forward in phrases or backward in phrases for forward, backward in pairs)
        scores[topic] *= 1 - LEVEL * known.priors[topic]
    return [known.topics[topic] for topic in nlargest(count, shortlist, key=scores.__getitem__)]


def warm_up() -> None:
    """Loads Bob's knowledge, so that the first player does not wait for it."""
    best_guesses(["黄色いくだもの"])


def _fits(hint: Hint) -> dict[int, float]:
    """By topic, its best match among the hint's meanings: one word counts once."""
    fits: dict[int, float] = {}
    for term, sureness in hint.meanings.items():
        numbers = iter(memory().postings.get(term, ()))
        for topic, weight in zip(numbers, numbers, strict=True):
            fit = sureness * weight / FULL_WEIGHT
            if fit > fits.get(topic, 0):
                fits[topic] = fit
    return fits
