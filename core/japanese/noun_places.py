"""Places where only a noun can stand, so that a native twin is not meant: くらすのみんな, ほっとがある."""

import re
from collections.abc import Sequence

from core.japanese.dictionary import Pos, lookup
from core.japanese.lexicon import Role
from core.japanese.pieces import Piece

_CASE_PARTICLES = ("が", "を", "の", "で", "より")
_COMPARISON = re.compile("と(?:おなじ|おんなじ|同じ|いっしょ|一緒|に[てた]|似)")
# Things are compared by size and weight, and deeds are not: のばすよりちいさい, but のばすよりかんたん.
_BY_SIZE = re.compile(
    "より(?:おおき|大き|ちいさ|小さ|ちっちゃ|でか|ひろ|広|せま|狭|おも|重|かる|軽|ひく|低)い"
)
_SOUND_IN_N = re.compile("ん(?![とっ])")  # it would need と to describe a verb: ぼたんとおちる
_SUBJECT_MAMA = re.compile("まま[がのとはもを]")


def needs_a_noun(text: str, pieces: Sequence[Piece], start: int, end: int) -> bool:
    """Whether the native reading in `pieces` puts a verb or an adverb here, where it cannot stand."""
    index = next((index for index, piece in enumerate(pieces) if piece.end == end), None)
    if index is None or index + 1 == len(pieces):
        return False
    earlier, twin, later = pieces[:index], pieces[index], pieces[index + 1 :]
    particle = _spelling(text, later[0]) if later[0].role is Role.PARTICLE else ""
    if twin.role is Role.MODIFIER:
        bare_sound = not particle and _SOUND_IN_N.match(text, end - 1)
        return twin.start == start and bool(particle in _CASE_PARTICLES or bare_sound)
    if twin.start == start and _SUBJECT_MAMA.match(text, start):  # the native まま leans on the word before
        return not earlier or _ends_a_phrase(text, earlier[-1])
    if twin.role is not Role.PREDICATE:
        return False
    if text[twin.start : start] == "の":  # the verb has swallowed a particle: ようちえんのばす
        return bool(earlier and earlier[-1].role is Role.NOUN and _BY_SIZE.match(text, end))
    if twin.start != start or (earlier and not _leads_to_a_noun(text, earlier[-1])):
        return False
    if particle == "の":  # a verb takes this の only to end a clause: くらすのがすき, くらすのたいへん
        return len(later) > 1 and _is_only_a_thing(text, later[1])
    return bool(_COMPARISON.match(text, end) or _BY_SIZE.match(text, end))


def may_have_lost_its_particle(pieces: Sequence[Piece], end: int) -> bool:
    """Whether a verb or an adjective comes straight after the noun that ends here: ちょこたべたい."""
    following = (piece for piece in pieces if piece.start >= end and piece.role is not Role.PREFIX)
    piece = next(following, None)
    return bool(piece and piece.role is Role.PREDICATE)


def _ends_a_phrase(text: str, piece: Piece) -> bool:
    """きょう and ぼくは do. その, ぬれた and くつの lead on."""
    if piece.role is Role.PARTICLE:
        return _spelling(text, piece) not in ("の", "が", "な")
    return bool(piece.token and piece.token.pos3 == "副詞可能")


def _leads_to_a_noun(text: str, piece: Piece) -> bool:
    """となりの and おなじ do. After もりで or たのしく, a verb is expected."""
    token = piece.token
    adnominal = token and (token.pos1 == "連体詞" or token.conjugation.startswith("連体"))
    return bool(adnominal) or _spelling(text, piece) == "の"


def _is_only_a_thing(text: str, piece: Piece) -> bool:
    """A noun that could not be the comment on a clause, as すき and むり are."""
    entries = lookup(_spelling(text, piece))
    describes = any(entry.common and Pos.NA_ADJECTIVE in entry.pos for entry in entries)
    return piece.role in (Role.NOUN, Role.PREFIX) and not describes


def _spelling(text: str, piece: Piece) -> str:
    return text[piece.start : piece.end]
