"""The likeliest path through the words that a message could hold."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from core.japanese.analysis.edges import Edge, Edges
from core.japanese.analysis.model import BORROWED, STOP, Kind, Role, model
from core.japanese.analysis.text import TypedText
from core.japanese.dictionary import Pos, lookup
from core.japanese.kana import is_kana

# Added for a loanword in hiragana: by a ruling that looks for one, and by one that has no reason to.
SUSPICION, DISGUISE = 5, 19
_BEAM, _PATHS_KEPT, _CONTEXT = 40, 4, 10
# Spares most look-ups: a compound's other half is no particle or ending.
_ENDS_A_HALF = re.compile(r"(?<=\w)(?<![をがにはでともや])(?<![ぁ-ゖ]の)")
_STARTS_A_HALF = re.compile(
    r"(?![をがにはでともへやだなねよ]|の[^一-鿿]|から|って|みたい|し[てたま]|す[るれ])\w"
)
WORDS = Pos.NOUN | Pos.NA_ADJECTIVE | Pos.NO_ADJECTIVE | Pos.VERB | Pos.ADJECTIVE

_Nouns = Sequence[tuple[int, int, int]]  # where each starts and ends, and its cost
_Path = tuple[int, int, "tuple[Edge, _Path] | None"]  # its cost, its last kind, and how it got there


class Piece(NamedTuple):
    start: int
    end: int
    number: int  # of its kind, in the model
    cost: int
    disguised: bool = False  # a loanword that is not typed in katakana
    word: str = ""  # the model's word in hiragana, or the analyser's lemma; empty if neither knows it

    @property
    def kind(self) -> Kind:
        return model().kinds[self.number]

    @property
    def role(self) -> Role:
        return self.kind.role


class Analysis(TypedText):
    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self._edges = Edges(self)
        self.cost, self.suspected = self._search(SUSPICION, (), 0, len(self.text))
        self.pieces = self.suspected  # the likeliest reading, which covers the whole text
        # A path with no disguise on it stays the best when disguises cost more.
        if any(piece.disguised for piece in self.suspected):
            self.cost, self.pieces = self._search(DISGUISE, (), 0, len(self.text))

    @cached_property
    def joints(self) -> set[int]:
        """Where its words start and end."""
        return {0, *(piece.end for piece in self.pieces)}

    def spelling(self, piece: Piece) -> str:
        return self.text[piece.start : piece.end]

    def expecting(self, nouns: _Nouns, disguise: int = DISGUISE) -> list[Piece]:
        """The likeliest reading for someone who expects a loanword at each of these places."""
        # Nothing far from them can change, so only their surroundings are read again.
        first = max(at for at in self.joints if at <= max(nouns[0][0] - _CONTEXT, 0))
        last = min(at for at in self.joints if at >= min(nouns[-1][1] + _CONTEXT, len(self.text)))
        between = self._search(disguise, nouns, first, last)[1]
        return sorted([*between, *(p for p in self.pieces if p.end <= first or p.start >= last)])

    def word_around(self, start: int, end: int) -> tuple[int, int]:
        """The longest dictionary word that this stretch makes with whole neighbours: 消しゴム, 男の子."""
        text, joints = self.text, self.joints
        firsts = joints.intersection(range(start - 3, start)) if _ENDS_A_HALF.match(text, start) else ()
        lasts = joints.intersection(range(end + 1, end + 4)) if _STARTS_A_HALF.match(text, end) else ()
        for first, last in product((*sorted(firsts), start), (*sorted(lasts, reverse=True), end)):
            word = text[first:last]
            # テレビか is only how テレビ化 is read, but あんパン and イラつく are written so.
            usual = not is_kana(word) or first < start - 1 or last > end + 1 or word.endswith(("る", "い"))
            entries = lookup(word) if (first, last) != (start, end) and word.isalnum() else ()
            if any((e.spelling if usual else e.headword) == word and e.main_pos & WORDS for e in entries):
                return first, last
        return start, end

    def _search(self, disguise: int, nouns: _Nouns, first: int, last: int) -> tuple[int, list[Piece]]:
        cost_after, stop, leaving = model().cost_after, model().number[STOP], self._edges.leaving[:last]
        for start, end, cost in nouns:
            noun = (start, end, model().number[BORROWED], cost, False, self.folded[start:end])
            leaving[start] = leaving[start] + self._edges.with_stretch(noun)
        paths: dict[int, list[_Path]] = {first: [(0, stop, None)]}
        for start, edges in enumerate(leaving[first:], first):
            if not (arrived := paths.pop(start, None)):
                continue
            if len(arrived) > 1:
                arrived.sort(key=itemgetter(0))
                limit = arrived[0][0] + _BEAM
                arrived = [path for path in arrived[:_PATHS_KEPT] if path[0] < limit]
            for edge in edges:
                after, least = cost_after[edge[2]], 1 << 30
                for path in arrived:
                    if (cost := path[0] + after[path[1]]) < least:
                        least, before = cost, path
                least += edge[3] + edge[4] * disguise
                paths.setdefault(edge[1], []).append((least, edge[2], (edge, before)))
        ended = ((cost + cost_after[stop][kind], step) for cost, kind, step in paths[len(leaving)])
        (total, step), pieces = min(ended, key=itemgetter(0)), []
        while step:
            pieces.append(Piece(*step[0]))
            step = step[1][2]
        return total, pieces[::-1]


analyse = lru_cache(maxsize=16)(Analysis)  # remembered, as one message gets several rulings
