"""The words of a message that could be an answer: the topic, and any other loanword."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Pos, lookup
from core.japanese.findings import Reason
from core.japanese.kana import to_hiragana
from core.japanese.loanwords import Spot, spot_loanwords
from core.japanese.spellings import Spellings
from core.japanese.typed_text import TypedText
from core.japanese.whole_words import REACH, Place, clause_after, clause_before, in_an_answer
from core.japanese.wrapping import is_listed

_OR = re.compile("または|もしくは|あるいは|それとも|それか|or|and|と|や|も")
_ASKS_ABOUT_A_KIND = re.compile(".+[色系製味用型式風語人]")  # ピンク色？ is a question


class Candidate(NamedTuple):
    start: int
    end: int
    is_topic: bool
    lead: str  # its clause before it, back to the previous candidate
    tail: str  # its clause after it, up to the next candidate
    rest: str  # what follows it, across clauses


def find_candidates(message: TypedText, topic: Spellings) -> list[Candidate]:
    """In order, without overlaps."""
    topics = set(in_an_answer(message, topic))
    taken = {index for place in topics for index in range(*place)}
    others = (place for place in _other_loanwords(message) if taken.isdisjoint(range(*place)))
    places = sorted((*topics, *others))

    text, candidates = message.text, []
    for index, place in enumerate(places):
        floor = places[index - 1].end if index else 0
        ceiling = places[index + 1].start if index + 1 < len(places) else len(text)
        lead, tail = clause_before(text[floor : place.start]), clause_after(text[place.end : ceiling])
        if ceiling < len(text) and _OR.fullmatch(text, place.end, ceiling):
            tail = "か"
        candidates.append(Candidate(*place, place in topics, lead, tail, text[place.end : place.end + REACH]))
    return candidates


def _other_loanwords(message: TypedText) -> Iterator[Place]:
    for spot in spot_loanwords(message):
        if not message.ignores(spot.start, spot.end) and _could_be_a_topic(message, spot):
            yield Place(spot.start, spot.end)


def _could_be_a_topic(message: TypedText, spot: Spot) -> bool:
    word = message.text[spot.start : spot.end]
    if spot.reason is Reason.HIRAGANA and (not spot.sure or is_listed(word, "answer_leads")):  # そーだ
        return False
    if spot.reason is Reason.MIXED:  # not ミスった
        is_noun = any(Pos.NOUN in entry.pos for entry in lookup(word))
        return is_noun and not _ASKS_ABOUT_A_KIND.fullmatch(word)
    return (spot.sure or spot.reason is not Reason.LATIN) and not _is_talk(to_hiragana(word).lower())


def _is_talk(word: str) -> bool:
    """ナイス, drawn out or not, and what players build from such words: ヒントプリーズ, ナイスアイデア."""
    talk = folded_words("talk_loanwords")
    forms = {word, re.sub("ー+", "ー", word), word.rstrip("ーっぁぃぅぇぉw")}
    if forms & talk or word.startswith("ないす") or word.endswith("ひんと"):
        return True
    if lookup(word):
        return False
    return word.replace("ー", "") in talk or any(
        word[:cut] in talk and word[cut:].rstrip("ー") in talk | {""} for cut in range(2, min(len(word), 12))
    )
