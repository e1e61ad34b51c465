"""The words of a message that could be an answer: the topic, and any other loanword."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from core.japanese.analysis import Analysis, Piece, Role
from core.japanese.analysis.fragments import squash
from core.japanese.analysis.lattice import SUSPICION
from core.japanese.analysis.model import BORROWED
from core.japanese.analysis.text import HIRAGANA, KATAKANA
from core.japanese.clues.loanwords import spot_loanwords
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.findings import Reason
from core.japanese.guesses.slips import is_spelt_on_purpose
from core.japanese.guesses.spellings import Place, Spellings
from core.japanese.guesses.wrapping import (
    CLAUSE,
    EMPTY,
    ENDINGS,
    LEADS,
    REACH,
    clause_after,
    clause_before,
    closes,
    is_empty_tail,
    is_wrapped,
    says_something,
)
from core.japanese.kana import is_hiragana, is_katakana, to_hiragana
from core.japanese.lists import listed

# The topic's cost in hiragana. Any other everyday loanword costs about 50.
_INTRODUCED, _CLEARLY_OFFERED, _WRAPPED, _AMONG_TALK, _RESPELT = -15, 0, 18, 42, 32
_FAMILIAR = 48
_MOST = 4  # of each sort; only a long message has more, and the first answer is the one that counts
_KATAKANA_RUN = re.compile(f"(?:[{KATAKANA}ー]|・(?=[{KATAKANA}]))*")
_OR = re.compile("または|もしくは|あるいは|それとも|それか|or|and|と|や|も")
_ASKS_ABOUT_A_KIND = re.compile(".+[色系製味用型式風語人名感]")  # ピンク色？ is a question
_CALLS = ("ひんと", "たいむ", "すとっぷ", "ちゃんす", "ぷりーず")  # whatever ends in one is a call too
_PREDICATES = re.compile("[だやかなねよわ]|じゃ|です|っす")


class Candidate(NamedTuple):
    start: int
    end: int
    is_topic: bool
    is_last: bool
    lead: str  # its clause before it, back to the previous candidate
    tail: str  # its clause after it, up to the next candidate
    tail_pieces: list[Piece]
    rest: str  # what follows it, across clauses


def find_candidates(message: Analysis, topic: Spellings, excused: bytearray) -> list[Candidate]:
    """In order, without overlaps."""
    text, spelt = message.text, topic.find(message)[:_MOST]
    # A change of script shows where a word starts and ends, so only hiragana has to earn its place.
    expected = [(*place, _WRAPPED * is_hiragana(text[slice(*place)])) for place in spelt]
    pieces = message.expecting(expected, SUSPICION) if spelt else message.suspected
    found = {}
    for place in spelt:
        if whole := _word_holding(message, pieces, topic, place):
            found[whole] = whole == place
    others = (place for place in _other_loanwords(message) if not all(excused[slice(*place)]))
    for place in (*_misspelt(text, topic), *islice(others, _MOST)):
        if place not in spelt and not any(place.start < end and start < place.end for start, end in found):
            found[place] = topic.is_slurred_as(text[slice(*place)])

    places, candidates = sorted(found), []
    for index, (start, end) in enumerate(places):
        floor = places[index - 1].end if index else 0
        ceiling = places[index + 1].start if index + 1 < len(places) else len(text)
        lead, tail = clause_before(text[floor:start], start - floor), clause_after(text[:ceiling], end)
        within = [piece for piece in pieces if end <= piece.start < end + len(tail)]
        tail = "か" if ceiling < len(text) and _OR.fullmatch(text, end, ceiling) else tail
        is_topic, is_last = found[places[index]], index + 1 == len(places)
        candidates.append(
            Candidate(start, end, is_topic, is_last, lead, tail, within, text[end : end + REACH])
        )
    return candidates


def _word_holding(message: Analysis, pieces: list[Piece], topic: Spellings, place: Place) -> Place | None:
    """The topic, or the compound that it is part of (缶ビール), or None if it is spelt by chance."""
    text, (start, end) = message.text, place
    if text[start:end].isascii():
        joined = re.match("[A-Za-z]", text[start - 1 : start]) or re.match("(?i)w*+[a-z]", text[end:])
        return None if joined else place
    if is_hiragana(text[start]):
        if longer := _longer_word(text, topic, place):
            return longer if any(Tag.KATAKANA in e.tags for e in lookup(text[slice(*longer)])) else None
        if not is_spelt_on_purpose(message, place, _cost_in_hiragana(text, topic, place)):
            return None
    if (run := _katakana_around(text, place)) != place:
        return run
    first, last = message.word_around(start, end)
    if (first, last) != place and topic.is_another_word(text[first:last], however_rare=True):
        return Place(first, last)
    for piece in reversed([piece for piece in pieces if piece.end <= start][-3:]):
        # Any kana can be cut into fillers, so a familiar noun comes first: もも is not も + も.
        familiar = piece.role is Role.NOUN and len(piece.word) > 1 and piece.cost < _FAMILIAR
        free = not familiar and LEADS.make_up(clause_before(text, start))
        if piece.end == start and not free and _leads(message, piece):
            start = piece.start
    for piece in [piece for piece in pieces if piece.start >= end][:3]:
        if piece.start == end and _follows(message, piece):
            end = piece.end
    return Place(start, end)


def _cost_in_hiragana(text: str, topic: Spellings, place: Place) -> int:
    """The more its clause looks like an answer, the less of a surprise the topic is."""
    tail = clause_after(text, place.end)
    respelt = _RESPELT * (not topic.is_usual(text[slice(*place)]))  # そうだね is seldom ソーダ
    if not is_wrapped(text, *place) or tail == "と":  # いやほんと
        return respelt + _AMONG_TALK
    if closes(tail) or not squash(tail):
        return respelt + (_INTRODUCED if len(clause_before(text, place.start)) > 3 else _CLEARLY_OFFERED)
    return respelt + _WRAPPED


def _longer_word(text: str, topic: Spellings, place: Place) -> Place | None:
    """ぱんだ is a panda and でびる a devil, though ぱんだよ is bread: the better wrapped reading wins."""
    start, end = place
    lead, tail = clause_before(text, start), clause_after(text, end)
    spans = [(first, end) for first in range(start - min(len(lead), 6), start)]
    spans += [(start, last) for last in range(end + 1, end + min(len(tail), 6) + 1)]
    for first, last in (*spans, (start - len(lead), end + len(tail))):
        rest = text[last : end + len(tail)]
        ends_well = last == end or not rest.strip("ーっw") or (closes(rest) and not rest.startswith("と"))
        if ends_well and LEADS.make_up(text[start - len(lead) : first]):
            # びるだ is ビル before it is a builder. Slighter endings do not outweigh even a rare word: ちぇすと.
            clear = first == start and last - end < 3 and _PREDICATES.match(tail) and is_empty_tail(tail)
            clear = (clear and last - first < 7) or (last == end and len(lead) > 1 and LEADS.make_up(lead))
            if topic.is_another_word(text[first:last], however_rare=not clear):
                return Place(first, last)
    return None


def _katakana_around(text: str, place: Place) -> Place:
    """Wrapping may be typed in katakana too (ビールデス), but little of it: any word can be cut into fillers."""
    start, end = place
    left = _katakana_at(text[max(start - REACH, 0) : start][::-1])[::-1].lstrip("ー")
    right = _katakana_at(text[end : end + REACH])
    if is_hiragana(text[start]) or (
        len(squash(left)) > 1 and left in LEADS and not lookup(left + text[start:end])
    ):
        left = ""
    slight = len(squash(right)) < 3 or right in ENDINGS
    wraps = slight and (is_empty_tail(right) or is_empty_tail(clause_after(text, end)))
    if is_hiragana(text[start:end]) or (wraps and not (squash(right) and lookup(text[start:end] + right))):
        right = ""
    return Place(start - len(left), end + len(right))


def _katakana_at(text: str) -> str:
    run = _KATAKANA_RUN.match(text)
    return run[0] if run else ""


def _leads(message: Analysis, piece: Piece) -> bool:
    """A noun or a verb stem makes a compound of the next word: 缶ビール and 焼きプリン, but not 絶対ビール."""
    word, kind = message.spelling(piece), piece.kind
    if kind == BORROWED:
        return not _is_talk(piece.word) and word not in LEADS
    if word in listed("answers", "guessing") or word.isascii() or (len(word) > 1 and word in EMPTY):
        return False
    if piece.role is Role.PREDICATE:
        return kind.pos1 == "動詞" and kind.form == "連用形" and len(word) > 1
    free = (kind.pos2 == "副詞可能" and word not in "春夏秋冬朝昼夜") or kind.pos1 == "代名詞"
    return piece.role in (Role.NOUN, Role.PREFIX, Role.SUFFIX) and not free


def _follows(message: Analysis, piece: Piece) -> bool:
    word = message.spelling(piece)
    if piece.kind == BORROWED:
        rest = clause_after(message.text, piece.start)
        return (
            not _is_talk(piece.word)
            and rest not in LEADS
            and word not in LEADS
            and not (len(word) < 3 and is_empty_tail(rest))
        )
    thing = piece.kind.pos1 in ("名詞", "接尾辞") and piece.kind.pos2 in ("一般", "名詞的", "助数詞可能")
    return (
        thing
        and says_something(message, piece)
        and not is_empty_tail(clause_after(message.text, piece.start))
    )


def _misspelt(text: str, topic: Spellings) -> Iterator[Place]:
    """No dictionary has めろんぱそ or らいじゃけ, so in hiragana only its wrapping shows where it stands."""
    for clause in CLAUSE.finditer(text) if len(text) <= REACH else ():
        for start in range(*clause.span()):
            if re.match(f"[{HIRAGANA}]{{4}}|..ー.|.ー..", text[start:]) and LEADS.make_up(
                clause_before(text, start)
            ):
                ends = (end for end in range(clause.end(), start + 3, -1) if is_wrapped(text, start, end))
                places = (Place(start, end) for end in ends if is_hiragana(text[start:end]))
                yield from (place for place in places if topic.is_garbled_as(text[slice(*place)]))


def _other_loanwords(message: Analysis) -> Iterator[Place]:
    text = message.text
    for spot in spot_loanwords(message):
        word, after = text[spot.start : spot.end], clause_after(text, spot.end)
        if is_hiragana(word):
            native = any(Tag.COMMON_ENTRY in e.tags and not is_katakana(e.kana) for e in lookup(word))
            if word in LEADS or not (spot.sure or (is_wrapped(text, *spot[:2]) and not native)):  # そーだ
                continue
        if spot.reason is Reason.MIXED:  # not ミスった
            is_noun = any(Pos.NOUN in entry.pos for entry in lookup(word))
            offers = (
                is_noun and not _ASKS_ABOUT_A_KIND.fullmatch(word) and not _is_talk(to_hiragana(spot.source))
            )
        else:
            offers = (spot.sure or spot.reason is not Reason.LATIN) and not _is_talk(
                to_hiragana(word).lower()
            )
        if offers and not _is_a_comment(word, after):
            yield Place(spot.start, spot.end)


def _is_a_comment(word: str, rest: str) -> bool:
    """Topics are nouns, so ゴージャスだね and オフコース are no answers. ライトかな may be one."""
    entries = [entry for entry in lookup(word) if Tag.KATAKANA in entry.tags]  # リッチ is not 立地
    exclaims = Pos.INTERJECTION | Pos.NA_ADJECTIVE | Pos.ADVERB
    if entries and all(entry.main_pos & exclaims and Pos.NOUN not in entry.pos for entry in entries):
        return True
    return bool(
        entries
        and all(Pos.NA_ADJECTIVE in entry.main_pos for entry in entries)
        and _PREDICATES.match(rest)
        and rest[0] != "か"
    )


def _is_talk(word: str) -> bool:
    """ナイス, drawn out or not, and what players build from such words: ヒントプリーズ, ナイスアイデア."""
    talk = listed("answers", "talk")
    forms = {word, re.sub("ー+", "ー", word), word.rstrip("ーっぁぃぅぇぉw")}
    if forms & talk or word.startswith("ないす") or any(form.endswith(_CALLS) for form in forms):
        return True
    halves = ((word[:cut], word[cut:].rstrip("ー")) for cut in range(2, min(len(word), 12)))
    return not lookup(word) and (word.replace("ー", "") in talk or any(map(talk.issuperset, halves)))
