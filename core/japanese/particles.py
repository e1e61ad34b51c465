"""Tony's card: the explainer may only line up words."""

import re
from collections.abc import Iterable, Iterator

from core.japanese.clue_lists import folded_words
from core.japanese.findings import Finding, Reason
from core.japanese.kana import to_hiragana
from core.japanese.pieces import Piece, Role, read
from core.japanese.typed_text import HIRAGANA, TypedText

# Alone, は, か and ね may be 歯, 蚊 and 根.
_LONE_PARTICLE = re.compile("[のをがにでともへ]|まで|より|とか|だけ|など|って|けど|[くぐ]らい")
_LONE_NOUN = re.compile("[はかねわやなさ]|から")
_SENTENCE_ENDINGS = ("だ", "です", "ます")


def find_particles(text: str, ignoring: Iterable[str] = ()) -> tuple[Finding, ...]:
    """Particles, which are sure, and endings that make a sentence without one (有名です), which are not."""
    clue = TypedText(text, ignoring)
    findings = (
        clue.finding(start, end, reason, sure=sure)
        for start, end, reason, sure in _grammar(clue)
        if not clue.ignores(start, end)
    )
    return tuple(dict.fromkeys(findings))


def _grammar(clue: TypedText) -> Iterator[tuple[int, int, Reason, bool]]:
    # Each listed word is read by itself, or the analyser would make a sentence of the list.
    for chunk in re.finditer(r"[^\W_]+", clue.text):
        word, offset = chunk[0], chunk.start()
        if not re.search(f"[{HIRAGANA}]", word):
            continue
        if _LONE_PARTICLE.fullmatch(word) or _LONE_NOUN.fullmatch(word):
            yield *chunk.span(), Reason.PARTICLE, not _LONE_NOUN.fullmatch(word)
            continue
        if to_hiragana(word) in folded_words("fused_words"):
            continue
        pieces = read(word).pieces
        for before, piece in zip(pieces, pieces[1:], strict=False):
            if _is_particle(word, before, piece):
                yield offset + piece.start, offset + piece.end, Reason.PARTICLE, True
            elif _ends_a_sentence(piece):
                yield offset + piece.start, offset + piece.end, Reason.SENTENCE, False


def _is_particle(text: str, before: Piece, piece: Piece) -> bool:
    # The analyser often takes the で of 海で for a form of だ.
    after_noun = before.role in (Role.NOUN, Role.SUFFIX)
    return piece.role is Role.PARTICLE or (after_noun and text[piece.start : piece.end] == "で")


def _ends_a_sentence(piece: Piece) -> bool:
    token = piece.token
    return bool(token and token.lemma in _SENTENCE_ENDINGS and token.surface not in ("な", "に"))
