"""Tony's card: the explainer may only line up words."""

import re
from collections.abc import Iterable, Iterator

from core.japanese.analysis import Analysis, Piece, Role, analyse
from core.japanese.analysis.lattice import WORDS
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.findings import Finding, Reason, Spot, findings
from core.japanese.kana import LETTER, to_hiragana
from core.japanese.word_lists import listed

_PHRASE = re.compile(f"[{LETTER}]+")
_LONE_PARTICLE = re.compile("[のをがにでともへ]|まで|より|とか|だけ|など|って|けど|[くぐ]らい")
_PARTICLE_OR_NOUN = re.compile("[はかねわやなさ]|から")  # alone, は and か may be 歯 and 蚊
_ENDS_A_NOUN = re.compile('[」』】)"”%\U0001f300-\U0001faff]')  # 「赤」の反対
_READ_AS_COPULA = ("で", "に", "なら", "やん", "じゃん", "やねん", "ばい")  # as the で of 海で often is


def find_particles(text: str, ignoring: Iterable[str] = ()) -> tuple[Finding, ...]:
    """Particles, which are sure, and endings that make a sentence without one (有名です), which are not."""
    clue = analyse(text)
    return findings(clue, _grammar(clue), ignoring)


def _grammar(clue: Analysis) -> Iterator[Spot]:
    starting_at = {piece.start: piece for piece in clue.pieces}
    for phrase in _PHRASE.finditer(clue.text):
        start, end = phrase.span()
        pieces = [starting_at[place] for place in range(start, end) if place in starting_at]
        attached = start and _ENDS_A_NOUN.match(clue.text, start - 1)
        if _LONE_PARTICLE.fullmatch(phrase[0]) or _PARTICLE_OR_NOUN.fullmatch(phrase[0]):
            yield Spot(start, end, Reason.PARTICLE, bool(attached or _LONE_PARTICLE.fullmatch(phrase[0])))
        elif len(pieces) > 1 and not _is_one_word(phrase[0]):
            skipped = 0 if attached else 2 if phrase[0].startswith(("でも", "では")) else 1
            spots = (_spot(clue, piece) for piece in pieces if piece.start >= start + skipped)
            yield from filter(None, spots)


def _is_one_word(phrase: str) -> bool:
    """かたて is a hand before it is 肩 + て. Adverbs and set phrases (一緒に) keep their particles."""
    return to_hiragana(phrase) in listed("guests", "fused") or any(
        Tag.LISTED in entry.tags or (entry.frequency and len(phrase) > 3)
        for entry in lookup(phrase)
        if entry.main_pos & WORDS and Pos.EXPRESSION not in entry.main_pos
    )


def _spot(clue: Analysis, piece: Piece) -> Spot | None:
    word, (start, end) = clue.spelling(piece), piece[:2]
    if piece.role is Role.PARTICLE or (piece.role is Role.AUXILIARY and word in _READ_AS_COPULA):
        first, last = clue.word_around(start, end) if word == "の" else (start, end)
        fused = first < start and end < last and _is_one_word(clue.text[first:last])  # 男の子
        return None if fused else Spot(start, end, Reason.PARTICLE, True)
    if piece.role is Role.AUXILIARY and piece.kind.lemma in ("だ", "です", "ます") and word != "な":
        return Spot(start, end, Reason.SENTENCE, False)
    return None
