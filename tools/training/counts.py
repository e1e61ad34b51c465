"""Turns counts of words and of neighbouring kinds into costs."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from core.japanese.analysis.model import BORROWED, STOP, Kind, Sense
from core.japanese.word_lists import listed

# How often a word that is usually converted is left in hiragana, or put into katakana for effect.
LEFT_BESIDE_KANJI, LEFT_IN_KANA, IN_KATAKANA = 0.03, 0.5, 0.002
_BY_LENGTH = {1: 30, 2: 12, 3: 0, 4: -3, 5: -7}
_SMOOTHING = 3.0
_CLOSE_RIVAL = 25  # a sense that costs this much more than its word's best never wins, and only takes time


def cost(probability: float) -> int:
    return min(round(-10 * math.log10(probability)), 255)


def general(kind: Kind) -> Kind:
    return kind._replace(lemma="")


class Counts:
    def __init__(self) -> None:
        self.pairs: Counter[tuple[Kind, Kind]] = Counter()
        self.seen: Counter[Kind] = Counter()
        # By word and kind: uses in all, in hiragana, and in katakana.
        self.words: dict[tuple[str, Kind], list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])

    def add(self, word: str, kind: Kind, uses: float, hiragana: float = 0, katakana: float = 0) -> None:
        tally = self.words[word, kind]
        tally[:] = tally[0] + uses, tally[1] + uses * hiragana, tally[2] + uses * katakana

    def kinds(self) -> list[Kind]:
        kinds = {*self.seen, *map(general, self.seen), *(kind for _, kind in self.words)}
        return [STOP, *sorted(kinds - {STOP})]

    def costs_after(self, kinds: Sequence[Kind]) -> dict[Kind, bytes]:
        """Witten-Bell smoothing: an unseen pair is as likely as the pair of the kinds' general kinds."""
        following: dict[Kind, Counter[Kind]] = defaultdict(Counter)
        pooled: dict[Kind, Counter[Kind]] = defaultdict(Counter)
        for (before, kind), count in self.pairs.items():
            following[before][kind] += count
            pooled[general(before)][kind] += count
        total = self.seen.total()
        overall = {kind: (self.seen[kind] + 0.5) / total for kind in kinds}
        broad = {kind: _smoothed(pooled[kind], overall, 0.3) for kind in set(map(general, kinds))}
        rows = [_smoothed(following[before], broad[general(before)], _SMOOTHING) for before in kinds]
        return {kind: bytes(cost(row[kind]) for row in rows) for kind in kinds}

    def senses(self, kinds: Sequence[Kind]) -> dict[str, list[Sense]]:
        totals: dict[Kind, float] = defaultdict(float)
        for (_, kind), (uses, _, _) in self.words.items():
            totals[kind] += uses
        number = {kind: number for number, kind in enumerate(kinds)}
        senses = defaultdict(list)
        for (word, kind), (uses, hiragana, katakana) in self.words.items():
            typed = (
                hiragana + LEFT_BESIDE_KANJI * (uses - hiragana),
                hiragana + LEFT_IN_KANA * (uses - hiragana),
                katakana + IN_KATAKANA * (uses - katakana),
            )
            costs = [cost(each / totals[kind]) for each in typed]
            if kind == BORROWED:
                plain = cost(uses / totals[kind])
                costs = [plain + _for_length(word)] * 2 + [plain]
            senses[word].append(Sense(number[kind], *costs))
        prior = [cost((self.seen[kind] + 0.5) / self.seen.total()) for kind in kinds]
        for rivals in senses.values():
            limit = min(prior[sense.kind] + sense.all_in_kana for sense in rivals) + _CLOSE_RIVAL
            rivals[:] = sorted(
                sense
                for sense in rivals
                if prior[sense.kind] + sense.all_in_kana < limit or kinds[sense.kind] == BORROWED
            )
        return senses


def _for_length(word: str) -> int:
    """Words that the model lacks spell a short loanword by chance, and hardly ever a long one."""
    return 0 if word in listed("origins", "everyday") and len(word) < 3 else _BY_LENGTH.get(len(word), -10)


def _smoothed(seen: Counter[Kind], expected: dict[Kind, float], weight: float) -> dict[Kind, float]:
    spare = weight * (len(seen) + 1)
    total = seen.total() + spare
    return {kind: (seen[kind] + spare * share) / total for kind, share in expected.items()}
