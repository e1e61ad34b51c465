"""Bob guesses by weighing every built-in topic against a description. He never knows which was dealt."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from heapq import nlargest
from itertools import pairwise
from math import log

from .hints import Hint, hints_in
from .memory import FULL_WEIGHT, memory

MESSAGES_HEARD = 5
CHARACTERS_HEARD = 120
HINTS_HEARD = 40
ENOUGH = 1.5  # about one word as broad as 食べ物
SHORTLIST = 40
PHRASE_BONUS = 1.5
LEVEL_DISCOUNT = 0.1


def best_guesses(clues: Sequence[str], wrong: Collection[str] = (), count: int = 3) -> list[str]:
    """Built-in topics that fit the clues, best first and none in `wrong`. Empty with nothing to go on."""
    known = memory()
    heard = [hint for clue in clues[-MESSAGES_HEARD:] for hint in hints_in(clue[:CHARACTERS_HEARD])]
    # A word counts once, as it was last said: a player may take it back.
    hints = [*{hint.term: hint for hint in heard}.values()][-HINTS_HEARD:]
    scores: defaultdict[int, float] = defaultdict(float)
    affirmed = [hint for hint in hints if hint.force > 0]
    for hint in affirmed:
        fits = _fits(hint)
        rarity = log(1 + len(known.topics) / (1 + sum(fits.values())))
        for topic, fit in fits.items():
            scores[topic] += hint.force * rarity * fit
    for hint in hints:
        if hint.force < 0:
            for topic, fit in _fits(hint).items():
                scores[topic] *= 1 + hint.force * min(fit, 1)
    open_topics = (t for t, score in scores.items() if score >= ENOUGH and known.topics[t] not in wrong)
    shortlist = nlargest(max(count, SHORTLIST), open_topics, key=scores.__getitem__)
    pairs = [(f"+{a}+{b}+", f"+{b}+{a}+") for a, b in pairwise(hint.term for hint in affirmed)]
    for topic in shortlist:
        phrases = known.phrases[topic]
        scores[topic] += PHRASE_BONUS * sum(one in phrases or other in phrases for one, other in pairs)
        scores[topic] *= 1 - LEVEL_DISCOUNT * known.levels[topic]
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
