"""Bob guesses by weighing every built-in topic against a description. He never knows which was dealt."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from heapq import nlargest
from itertools import pairwise
from math import log

from .hints import Hint, hints_in, without_asides
from .memory import memory
from .names import namings_in

MESSAGES_HEARD = 5
CHARACTERS_HEARD = 120
HINTS_HEARD = 40
ENOUGH = 3.6  # about one word as broad as 食べ物
SHORTLIST = 40
PHRASE_BONUS = 1.0
LEVEL_DISCOUNT = 0.1
NAMING = 2.0  # what a message that is just a name adds, where a word is 1


def best_guesses(clues: Sequence[str], wrong: Collection[str] = (), count: int = 3) -> list[str]:
    """Built-in topics that fit the clues, best first and none in `wrong`. Empty with nothing to go on."""
    known = memory()
    texts = [without_asides(clue[:CHARACTERS_HEARD]) for clue in clues[-MESSAGES_HEARD:]]
    hints = _last_hints(texts)
    scores = _scores("".join(texts[-1:]), hints)
    open_topics = (t for t, score in scores.items() if score >= ENOUGH and known.topics[t].word not in wrong)
    shortlist = nlargest(max(count, SHORTLIST), open_topics, key=scores.__getitem__)
    affirmed = (hint.term for hint in hints if hint.force > 0)
    pairs = [(f"+{a}+{b}+", f"+{b}+{a}+") for a, b in pairwise(affirmed)]
    for topic in shortlist:
        phrases = known.phrases.get(topic)
        scores[topic] += PHRASE_BONUS * sum(one in phrases or other in phrases for one, other in pairs)
        scores[topic] *= 1 - LEVEL_DISCOUNT * known.topics[topic].level
    return [known.topics[topic].word for topic in nlargest(count, shortlist, key=scores.__getitem__)]


def warm_up() -> None:
    """Loads Bob's knowledge, so that the first player does not wait for it."""
    best_guesses(["黄色いくだもの"])


def _last_hints(texts: list[str]) -> list[Hint]:
    heard: list[Hint] = []
    for text in reversed(texts):
        if len({hint.term for hint in heard}) < HINTS_HEARD:
            heard[:0] = hints_in(text)
    # A word counts once, as it was last said: a player may take it back.
    return [*{hint.term: hint for hint in heard}.values()][-HINTS_HEARD:]


def _scores(latest: str, hints: list[Hint]) -> dict[str, float]:
    terms = memory().terms
    scores: defaultdict[str, float] = defaultdict(float)
    # An earlier message that is only a name was a first step (台所, then 洗う), or has been taken back.
    for naming in namings_in(latest):
        force = NAMING * naming.share**2 * _rarity(terms.weights(naming.name))
        for topic, sureness in naming.topics.items():
            scores[topic] = max(scores[topic], force * sureness)
    for hint in hints:
        if hint.force > 0:
            fits = terms.best_weights(hint.meanings)
            force = hint.force * _rarity(fits)
            for topic, fit in fits.items():
                scores[topic] += force * fit
    for hint in hints:
        if hint.force < 0:
            for topic, fit in terms.best_weights(hint.meanings).items():
                scores[topic] *= 1 + hint.force * min(fit, 1)
    return scores


def _rarity(fits: Mapping[str, float]) -> float:
    return 1 + log(1 + len(memory().topics) / (1 + sum(fits.values())))
