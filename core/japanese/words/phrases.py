"""What a text is when it is no known noun: talk, a verb or an adjective, or a word to put to the table."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from core.japanese.analysis import Piece, Role, analyse
from core.japanese.dictionary import Entry, Pos, Tag
from core.japanese.kana import fold, is_hiragana, is_katakana
from core.japanese.word_lists import listed
from core.japanese.words.nouns import Noun, is_childs_word

_NOISE = re.compile(
    r"""[ーっんぁぃぅぇぉゃゅょ].*     # no word starts so
    | .*(.)\1\1.* | (..)\2\2+.?       # かかかかか
    | [あうえおわ][はひふへほ]{2,}[ーっ]*  # laughs
    | [あうえおわぎきひ][あうえおわゃーっぁぃぅぇぉ]+ん?  # cries
    | [ -~]+  # letters and digits alone
    """,
    re.VERBOSE,
)
_LONGEST_UNKNOWN_WORD, _TOO_LONG_FOR_CHANCE = 15, 5
# What a phrase may cost in the analysis. Hiragana always has some reading, but a forced one costs more.
_ANY_PHRASE, _EACH_KANA, _EACH_OTHER_WORD = 50, 18, 35
_LESS_WITH_NO_PREDICATE, _LESS_FOR_A_RIVAL = 30, 10
_NOMINAL = (Role.NOUN, Role.PREFIX, Role.SUFFIX)
_BOUND = {Role.PARTICLE, Role.AUXILIARY}


class WordKind(Enum):
    NOUN = auto()  # taken without a vote, length and ん aside
    UNKNOWN = auto()  # no phrase, but obscure, in no dictionary or only arguably a noun: offered to the table
    INFLECTED = auto()  # a bare verb or adjective
    TALK = auto()  # a greeting, a remark, a sentence or noise


def listed_kind(text: str) -> WordKind | None:
    key = fold(text)
    if key in listed("chat_phrases", "arguable"):
        return WordKind.UNKNOWN
    # ばいばーい is drawn out, but an early ー makes another word: ホーラ is no ほら.
    is_talk = is_chat_phrase(key) or ("ー" in key[3:-1] and is_chat_phrase(key.replace("ー", "")))
    return WordKind.TALK if is_talk and not is_childs_word(key) else None


def is_chat_phrase(text: str) -> bool:
    return fold(text) in listed("chat_phrases", "talk", "arguable")


def kind_of_entry(entry: Entry) -> WordKind:
    """People could argue for what is also listed as a noun (無理やり), or is little known (いなせ)."""
    pieces = analyse(entry.headword).pieces
    if entry.main_pos & (Pos.VERB | Pos.ADJECTIVE) or (pieces[1:] and _is_one_predicate(pieces)):
        return WordKind.INFLECTED
    if entry.main_pos & (Pos.INTERJECTION | Pos.PRONOUN) or Tag.MIMETIC in entry.tags:
        return WordKind.TALK
    is_kana_adverb = Pos.ADVERB in entry.main_pos and is_hiragana(entry.headword)  # なかなか
    if is_katakana(entry.headword) or (Pos.NOUN in entry.main_pos and not is_kana_adverb):
        return WordKind.UNKNOWN
    if Pos.NA_ADJECTIVE in entry.main_pos and Pos.ADVERB not in entry.main_pos:
        return WordKind.INFLECTED if entry.common and Pos.NOUN not in entry.pos else WordKind.UNKNOWN
    return WordKind.TALK if entry.common or _has_grammar(pieces) else WordKind.UNKNOWN  # 仕事帰り


def kind_of_phrase(text: str, rival: Noun | None) -> WordKind | None:
    """None unless the text reads better as a phrase than as this noun, or as one that nobody has listed."""
    if not rival and (len(text) > _LONGEST_UNKNOWN_WORD or _NOISE.fullmatch(fold(text)) or _is_chat(text)):
        return WordKind.TALK
    if is_katakana(text):
        return None  # nobody chats in katakana alone, and ヘンデル only happens to end like 呼んでる
    analysis = analyse(text)
    pieces = analysis.pieces
    converted = [piece for piece in pieces if not is_hiragana(analysis.spelling(piece))]
    if converted and rival and (rival.familiarity or _is_nominal(pieces[-1])):
        return None
    # A long phrase seldom spells a word by chance, and a noun with a particle is little of a phrase.
    says_little = all(piece.role in (*_NOMINAL, Role.PARTICLE) for piece in pieces)
    if rival and rival.familiarity and len(text) + says_little >= _TOO_LONG_FOR_CHANCE:
        return None
    budget = _ANY_PHRASE + sum(
        piece.cost + _EACH_OTHER_WORD if piece in converted else _EACH_KANA * (piece.end - piece.start)
        for piece in pieces
    )
    budget -= _LESS_WITH_NO_PREDICATE * _is_nominal(pieces[-1])
    budget -= _LESS_FOR_A_RIVAL * (2 + int(rival.familiarity)) if rival else 0
    # Kanji keep the analysis on track, so where they lead it can be believed.
    if not (_has_grammar(pieces) and (analysis.cost <= budget or 2 * len(converted) >= len(pieces))):
        return None
    return WordKind.INFLECTED if _is_one_predicate(pieces) else WordKind.TALK


def could_name_a_thing(text: str) -> bool:
    """Whether a phrase is built as a name might be (もみじのは, たこやきや), rather than as a remark."""
    pieces = analyse(text).pieces
    if not pieces or is_chat_phrase(text) or _is_chat(text) or _NOISE.fullmatch(fold(text)):
        return False
    *rest, last = pieces
    things = [piece for piece in pieces if _is_nominal(piece) and piece.kind.pos1 != "形状詞"]
    if not rest:
        # 色々, but not なかなか.
        return last.role is Role.MODIFIER and not any(map(is_hiragana, text))
    if last in things:
        is_a_remark = any(each.role is Role.AUXILIARY or each.kind.pos1 == "代名詞" for each in rest)
        return not is_a_remark and (is_hiragana(text) or pieces[0].role is not Role.MODIFIER)
    # One kana at the end reads as a particle, but after の it is a noun, and や is a shop.
    is_a_noun = last.end - last.start == 1 and (rest[-1].kind.lemma == "の" or text[-1] == "や")
    return is_a_noun and pieces[0] in things and all(p in things or p.kind.lemma == "の" for p in rest)


def _has_grammar(pieces: Sequence[Piece]) -> bool:
    """行きつけの店 has too little to be a remark, and 明日仕事 has enough."""
    others = [piece for piece in pieces if not _is_nominal(piece)]
    if len(others) == 1 and others[0].kind.lemma == "の" and others[0] in pieces[1:-1]:
        others = []
    return bool(others or (pieces[1:] and pieces[0].kind.pos2 == "副詞可能"))


def _is_nominal(piece: Piece) -> bool:
    """A verb's bare stem is as good as a noun: 焼き, 入れ."""
    kind = piece.kind
    if piece.role in _NOMINAL:
        return kind.pos1 != "代名詞" and kind.pos2 not in ("助動詞語幹", "形状詞的")  # 〜そう, 〜すぎ
    return (kind.pos1, kind.form) == ("動詞", "連用形")


def _is_one_predicate(pieces: Sequence[Piece]) -> bool:
    """In any form (たべたくない, きれいな, 勉強した), but not as a reply (たのしいです)."""
    first, *rest = pieces[1:] if pieces[1:] and pieces[1].kind.lemma == "為る" else pieces
    return (first.role is Role.PREDICATE or first.kind.pos1 == "形状詞") and all(
        (piece.role is Role.AUXILIARY and piece.kind.lemma != "です")
        or piece.kind.lemma in ("て", "ば")
        or piece.kind.pos2 in ("非自立可能", "助動詞語幹")
        for piece in rest
    )


def _is_chat(text: str) -> bool:
    """One of our phrases with more after it, as the analysis knows little slang: まじ+かよ, ごめん+ごめん."""
    key = fold(text).rstrip("ーっ")
    rests = (key[cut:] for cut in range(2, len(key) + 1) if is_chat_phrase(key[:cut]))
    return any(is_chat_phrase(r) or {p.role for p in analyse("本当" + r).pieces[1:]} <= _BOUND for r in rests)
