"""The words of a message that could be an answer: the topic, and any other loanword."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Pos, lookup
from core.japanese.findings import Reason
from core.japanese.fragments import is_listed
from core.japanese.kana import to_hiragana
from core.japanese.loanwords import Spot, spot_loanwords
from core.japanese.spellings import Spellings
from core.japanese.typed_text import HIRAGANA, KANJI, TypedText
from core.japanese.whole_words import REACH, Place, around, clause_after, clause_before, in_an_answer
from core.japanese.wrapping import is_empty_lead, is_empty_tail

_LEAST_MARGIN = 0.0  # a loanword in hiragana is no surprise when it is all that the message says
_OR = re.compile("または|もしくは|あるいは|それとも|それか|or|and|と|や|も")
_ASKS_ABOUT_A_KIND = re.compile(".+[色系製味用型式風語人名感]")  # ピンク色？ is a question


class Candidate(NamedTuple):
    start: int
    end: int
    is_topic: bool
    is_last: bool
    lead: str  # its clause before it, back to the previous candidate
    tail: str  # its clause after it, up to the next candidate
    rest: str  # what follows it, across clauses


def find_candidates(message: TypedText, topic: Spellings) -> list[Candidate]:
    """In order, without overlaps."""
    spelt = set(topic.find(message))
    # A long message without the topic is nearly always talk, and not worth a search of its hiragana.
    others = list(_other_loanwords(message, in_hiragana=bool(spelt) or len(message.text) <= REACH))
    topics = set(in_an_answer(message, topic))
    topics -= {place for place in topics if _is_engulfed(message, place, others)}
    topics.update(p for p in others if p not in spelt and topic.is_slurred_as(message.text[slice(*p)]))
    taken = {index for place in topics for index in range(*place)}
    free = (place for place in others if taken.isdisjoint(range(*place)))
    places = sorted(
        (*topics, *(_with_its_noun(message, place) if place in spelt else place for place in free))
    )

    text, candidates = message.text, []
    for index, place in enumerate(places):
        floor = places[index - 1].end if index else 0
        ceiling = places[index + 1].start if index + 1 < len(places) else len(text)
        lead, tail = clause_before(text[floor : place.start]), clause_after(text[place.end : ceiling])
        if ceiling < len(text) and _OR.fullmatch(text, place.end, ceiling):
            tail = "か"
        candidates.append(
            Candidate(
                *place, place in topics, place is places[-1], lead, tail, text[place.end : place.end + REACH]
            )
        )
    return candidates


def _is_engulfed(message: TypedText, place: Place, others: list[Place]) -> bool:
    """The ぷりん of すぷりんぐ and the しぇいく of しぇいくすぴあ. ぱんだ is too close to call here."""
    index = bisect_right(others, place.start, key=lambda other: other.start) - 1
    if index < 0 or others[index].end < place.end:
        return False
    outer = others[index]
    word = message.text[outer.start : outer.end]
    is_a_word = word == to_hiragana(word) or bool(lookup(word))
    return is_a_word and (outer.start < place.start or outer.end > place.end + 2)


def _with_its_noun(message: TypedText, place: Place) -> Place:
    """The topic with a noun before it is another answer, even one that no dictionary has: 抹茶プリン."""
    noun = re.search(f"[{KANJI}]+[きしげ]?$", message.text[max(place.start - 4, 0) : place.start])
    return Place(place.start - len(noun[0]), place.end) if noun else place


def _other_loanwords(message: TypedText, *, in_hiragana: bool) -> Iterator[Place]:
    for spot in spot_loanwords(message, _LEAST_MARGIN if in_hiragana else None):
        if not message.ignores(spot.start, spot.end) and _could_be_a_topic(message, spot):
            yield Place(spot.start, spot.end)


def _could_be_a_topic(message: TypedText, spot: Spot) -> bool:
    word = message.text[spot.start : spot.end]
    before, _, after = around(message, Place(spot.start, spot.end))
    if _is_a_comment(word, after):
        return False
    if re.fullmatch(f"[{HIRAGANA}ー]+", word):
        likely = spot.sure or (is_empty_lead(before) and len(before) != 1 and is_empty_tail(after))
        if not likely or is_listed(word, "answer_leads"):  # そーだ
            return False
    if spot.reason is Reason.MIXED:  # not ミスった
        is_noun = any(Pos.NOUN in entry.pos for entry in lookup(word))
        return is_noun and not _ASKS_ABOUT_A_KIND.fullmatch(word) and not _is_talk(to_hiragana(spot.source))
    return (spot.sure or spot.reason is not Reason.LATIN) and not _is_talk(to_hiragana(word).lower())


def _is_a_comment(word: str, rest: str) -> bool:
    """Topics are nouns, so ゴージャスだね and オフコース are no answers. ライトかな may be one."""
    entries = lookup(word)
    exclaims = Pos.INTERJECTION | Pos.NA_ADJECTIVE | Pos.ADVERB
    if entries and all(entry.main_pos & exclaims and Pos.NOUN not in entry.pos for entry in entries):
        return True
    commented = rest.startswith(("だ", "や", "な", "じゃ", "です", "っす", "ね", "よ"))
    return commented and any(Pos.NA_ADJECTIVE in entry.main_pos for entry in entries[:1])


def _is_talk(word: str) -> bool:
    """ナイス, drawn out or not, and what players build from such words: ヒントプリーズ, ナイスアイデア."""
    talk = folded_words("talk_loanwords")
    forms = {word, re.sub("ー+", "ー", word), word.rstrip("ーっぁぃぅぇぉw")}
    if forms & talk or word.startswith("ないす") or word.endswith(("ひんと", "たいむ")):
        return True
    if lookup(word):
        return False
    return word.replace("ー", "") in talk or any(
        word[:cut] in talk and word[cut:].rstrip("ー") in talk | {""} for cut in range(2, min(len(word), 12))
    )
