"""The words of a message that could be an answer: the topic, and any other loanword."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.findings import Reason
from core.japanese.fragments import is_listed
from core.japanese.hidden_loanwords import katakana_names
from core.japanese.kana import is_hiragana, to_hiragana, to_katakana
from core.japanese.loanwords import Spot, spot_loanwords
from core.japanese.spellings import Spellings
from core.japanese.tagger import tokenize
from core.japanese.typed_text import HIRAGANA, KANJI, TypedText
from core.japanese.whole_words import REACH, Place, around, clause_after, clause_before, in_an_answer
from core.japanese.wrapping import closes, is_empty_lead, is_empty_tail

_LEAST_MARGIN = 0.0  # a loanword in hiragana is no surprise when it is all that the message says
_IN_USE = 2.5  # rarer words of three kana are spelt by chance
_WRAPPING = ("answer_leads", "answer_endings", "answer_fillers")
_OR = re.compile("または|もしくは|あるいは|それとも|それか|or|and|と|や|も")
_ASKS_ABOUT_A_KIND = re.compile(".+[色系製味用型式風語人名感]")  # ピンク色？ is a question
_CALLS = ("ひんと", "たいむ", "すとっぷ", "ちゃんす", "ぷりーず")  # whatever ends in one is a call too
_PREDICATES = re.compile("[だやなねよ]|じゃ|です|っす")
_EXCLAIMS = re.compile(
    "(?:だ|や|じゃ|です|っす)(?:わ|[なねの][ーぁぇあえう])[ーぁw笑]*"
)  # やな alone ends a guess
_ABSTRACT = re.compile("-.+(?:ism|ity|ness|gia|ous|ful)$")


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
    grown = {place: _with_a_loanword_beside(message, place) for place in topics}
    compounds = {whole for place, whole in grown.items() if whole != place}
    topics = {place for place in topics if grown[place] not in compounds}
    taken = {index for place in topics | compounds for index in range(*place)}
    free = (place for place in others if taken.isdisjoint(range(*place)))
    places = sorted(
        (
            *topics,
            *compounds,
            *(_with_its_noun(message, place) if place in spelt else place for place in free),
        )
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


def _with_a_loanword_beside(message: TypedText, place: Place) -> Place:
    """Hiragana shows no edges, so look for a loanword that the topic runs into: ちょこばなな."""
    before, _, after = around(message, place)
    left = next(
        (before[cut:] for cut in range(len(before)) if _adjoins(before[cut:], before[:cut], is_empty_lead)),
        "",
    )
    right = next(
        (
            after[:cut]
            for cut in range(len(after), 0, -1)
            if _adjoins(after[:cut], after[cut:], is_empty_tail)
        ),
        "",
    )
    return Place(place.start - len(left), place.end + len(right))


@lru_cache(maxsize=1024)
def _adjoins(word: str, beyond: str, is_wrapping: Callable[[str], bool]) -> bool:
    """Whether this neighbour of the topic is a loanword in hiragana, with only wrapping beyond it."""
    if len(word) < 2 or not is_hiragana(word):
        return False
    everyday = word in folded_words("everyday_loanwords") or word in katakana_names()
    entries = [entry for entry in lookup(word) if Tag.KATAKANA in entry.tags and Pos.NOUN in entry.main_pos]
    if not (everyday or entries) or not is_wrapping(beyond) or _is_talk(word) or is_listed(word, *_WRAPPING):
        return False
    if len(word) < 5 and (is_wrapping(word) or closes(word + beyond)):  # だんす is also だ + ん + す
        return len(word) > 2 and (everyday or any(entry.common for entry in entries))
    return (
        everyday or len(word) > 3 or (len(word) == 3 and any(entry.frequency >= _IN_USE for entry in entries))
    )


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
    entries = [entry for entry in lookup(word) if Tag.KATAKANA in entry.tags]  # リッチ is not 立地
    exclaims = Pos.INTERJECTION | Pos.NA_ADJECTIVE | Pos.ADVERB
    if entries and all(entry.main_pos & exclaims and Pos.NOUN not in entry.pos for entry in entries):
        return True
    if entries and Pos.NA_ADJECTIVE in entries[0].main_pos:
        return bool(_PREDICATES.match(rest))
    return bool(_EXCLAIMS.fullmatch(rest)) and _names_a_quality(word)


def _names_a_quality(word: str) -> bool:
    """Going by the analyser's part of speech, or by the foreign word's own suffix: nostalgia, reality."""
    return any(
        "形状詞" in token.pos1 + token.pos3 or _ABSTRACT.search(token.lemma)
        for token in tokenize(to_katakana(word))[-1:]
    )


def _is_talk(word: str) -> bool:
    """ナイス, drawn out or not, and what players build from such words: ヒントプリーズ, ナイスアイデア."""
    talk = folded_words("talk_loanwords")
    forms = {word, re.sub("ー+", "ー", word), word.rstrip("ーっぁぃぅぇぉw")}
    if forms & talk or word.startswith("ないす") or any(form.endswith(_CALLS) for form in forms):
        return True
    if lookup(word):
        return False
    return word.replace("ー", "") in talk or any(
        word[:cut] in talk and word[cut:].rstrip("ー") in talk | {""} for cut in range(2, min(len(word), 12))
    )
