"""The words of a message that could be an answer: the topic, and any other loanword."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from core.japanese.analysis import BORROWED, Analysis, Piece, Role
from core.japanese.analysis.lattice import SUSPICION
from core.japanese.clues.loanwords import spot_loanwords
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.findings import Reason
from core.japanese.guesses import wrapping
from core.japanese.guesses.boundaries import WRAPPED, is_a_piece, word_holding
from core.japanese.guesses.near_misses import is_garbled
from core.japanese.guesses.spellings import Place, Spellings
from core.japanese.guesses.wrapping import CLAUSE, LEADS, REACH, clause_after, clause_before, is_wrapped
from core.japanese.kana import KATAKANA_RUN, fold, is_hiragana, is_katakana

_MOST = 3  # of each sort; only a long message has more, and the first answer is the one that counts
_TYPO = {3: 62, 4: 50, 5: 40}  # costs, by length: short talk is like a topic by chance (こわー, タワー)
_OR = re.compile("または|もしくは|あるいは|それとも|それか|or|and|と|や|も")
_ASKS_ABOUT_A_KIND = re.compile(".+[色系製味用型式風語人名感]")  # ピンク色？ is a question
_PREDICATES = re.compile("[だやなねよ]|じゃ|です|っす")


class Candidate(NamedTuple):
    start: int
    end: int
    is_topic: bool
    is_last: bool
    lead: str  # its clause before it, back to the previous candidate
    tail: str  # its clause after it, up to the next candidate
    tail_pieces: list[Piece]
    rest: str  # what follows it, across clauses and in hiragana


def find_candidates(message: Analysis, topic: Spellings, excused: bytearray) -> list[Candidate]:
    """In order, without overlaps."""
    text, misspelt = message.text, list(islice(_misspelt(message, topic), 1))
    # The ちょこ of ちょこたーと is no short form.
    spelt = [p for p in topic.find(message)[:_MOST] if not _overlaps(p, misspelt) or is_wrapped(text, *p)]
    # A change of script shows where a word starts and ends, so only hiragana has to earn its place.
    expected = [(*place, WRAPPED * is_hiragana(text[slice(*place)])) for place in spelt]
    pieces = message.expecting(expected, SUSPICION) if spelt else message.suspected
    found = {}
    for place in spelt:
        if whole := word_holding(message, pieces, topic, place):
            found[whole] = whole == place
    # Without the topic, only a word that is offered matters, and most long messages are spared the search.
    may_offer = spelt or len(text) <= REACH or any(_ends_a_clause(message, piece) for piece in pieces)
    loanwords = _other_loanwords(message) if may_offer else ()
    others = (place for place in loanwords if not all(excused[slice(*place)]))
    for place in (*misspelt, *islice(others, _MOST)):
        if place not in spelt and not _overlaps(place, found):
            found[place] = topic.is_said_as(text[slice(*place)])

    places, candidates = sorted(found), []
    for index, (start, end) in enumerate(places):
        floor = places[index - 1].end if index else 0
        ceiling = places[index + 1].start if index + 1 < len(places) else len(text)
        lead, tail = clause_before(text[floor:start], start - floor), clause_after(text[:ceiling], end)
        within = [piece for piece in pieces if end <= piece.start < end + len(tail)]
        tail = "か" if ceiling < len(text) and _OR.fullmatch(text, end, ceiling) else tail
        is_last, rest = index + 1 == len(places), message.folded[end : end + REACH]
        candidates.append(Candidate(start, end, found[places[index]], is_last, lead, tail, within, rest))
    return candidates


def _overlaps(place: Place, others: Iterable[Place]) -> bool:
    return any(place.start < end and start < place.end for start, end in others)


def _ends_a_clause(message: Analysis, piece: Piece) -> bool:
    foreign = piece.kind == BORROWED or (not piece.word and piece.role is Role.NOUN)
    return foreign and wrapping.is_empty_tail(clause_after(message.text, piece.end))


def _misspelt(message: Analysis, topic: Spellings) -> Iterator[Place]:
    """No dictionary has めろんぱそ or ラクビー, so only its wrapping and its script show where it stands."""
    text, runs = message.text, KATAKANA_RUN.findall(message.text)
    for clause in CLAUSE.finditer(text) if len(text) <= REACH else ():
        for start in range(*clause.span()):
            # A typo leaves the first or second kana in place, which spares most of the search.
            begins = not set(topic.main[:2]).isdisjoint(message.folded[start : start + 2])
            for end in range(min(clause.end(), start + len(topic.main) + 2), start + 2, -1) if begins else ():
                word, at, cost = text[start:end], Place(start, end), _TYPO.get(end - start, WRAPPED)
                is_typo = (word in runs or is_hiragana(word)) and is_garbled(word, topic)
                if is_typo and is_wrapped(text, *at) and (word in runs or is_a_piece(message, at, cost)):
                    yield at


def _other_loanwords(message: Analysis) -> Iterator[Place]:
    text = message.text
    for start, end, reason, sure, source in spot_loanwords(message):
        word = text[start:end]
        if is_hiragana(word):
            native = any(Tag.COMMON_ENTRY in e.tags and not is_katakana(e.kana) for e in lookup(word))
            if word in LEADS or not (sure or (is_wrapped(text, start, end) and not native)):  # そーだ
                continue
        offers = sure or reason is not Reason.LATIN
        if reason is Reason.MIXED:  # 消しゴム, but not ミスった
            offers = any(Pos.NOUN in e.pos for e in lookup(word)) and not _ASKS_ABOUT_A_KIND.fullmatch(word)
        is_talk = wrapping.is_talk(fold(source if reason is Reason.MIXED else word))
        if offers and not is_talk and not _is_a_comment(word, clause_after(text, end)):
            yield Place(start, end)


def _is_a_comment(word: str, rest: str) -> bool:
    """Topics are nouns, so ゴージャスだね and オフコース are no answers. ライトかな may be one."""
    entries = [entry for entry in lookup(word) if Tag.KATAKANA in entry.tags]  # リッチ is not 立地
    exclaims = Pos.INTERJECTION | Pos.NA_ADJECTIVE | Pos.ADVERB
    no_noun = all(entry.main_pos & exclaims and Pos.NOUN not in entry.pos for entry in entries)
    describes = any(Pos.NA_ADJECTIVE in entry.main_pos for entry in entries[:1]) and _PREDICATES.match(rest)
    return bool(entries and (no_noun or describes))
