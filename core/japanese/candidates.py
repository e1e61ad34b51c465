"""The words of a message that could be an answer: the topic as a whole word, and any other loanword."""

import re
from typing import NamedTuple

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.findings import Reason
from core.japanese.loanwords import spot_loanwords
from core.japanese.pieces import Role, read
from core.japanese.spellings import Spellings, spelling_key
from core.japanese.typed_text import HIRAGANA, KANJI, KATAKANA, LETTER, TypedText
from core.japanese.wrapping import closes, is_empty_clause, is_empty_lead, is_empty_tail

_REACH = 40  # how far from a word its wrapping is read
_LEAD = re.compile(f"[{LETTER}]*")
_KATAKANA_RUN = re.compile(f"[{KATAKANA}ー]*")
_HIRAGANA_RUN = re.compile(f"[{HIRAGANA}ー]*")
_LATIN_RUN = re.compile("[A-Za-z]*")


class Place(NamedTuple):
    start: int
    end: int


class Candidate(NamedTuple):
    start: int
    end: int
    is_topic: bool
    lead: str  # its clause before it, back to the previous candidate
    tail: str  # its clause after it, up to the next candidate
    rest: str  # what follows it, across clauses


def find_candidates(message: TypedText, topic: Spellings) -> list[Candidate]:
    places = dict.fromkeys(whole_words(message, topic), True)
    taken = {index for place in places for index in range(*place)}
    for spot in spot_loanwords(message):
        word = message.text[spot.start : spot.end]
        unconvincing = not spot.sure and spot.reason in (Reason.HIRAGANA, Reason.LATIN)
        if unconvincing or message.ignores(spot.start, spot.end) or _is_talk(word):
            continue
        if taken.isdisjoint(range(spot.start, spot.end)):
            places[Place(spot.start, spot.end)] = False

    ordered = sorted(places)
    candidates = []
    for index, (start, end) in enumerate(ordered):
        floor = ordered[index - 1].end if index else 0
        ceiling = ordered[index + 1].start if index + 1 < len(ordered) else len(message.text)
        lead = _run_before(_LEAD, message.text[max(floor, start - _REACH) : start])
        tail = _run_after(_LEAD, message.text[end : min(ceiling, end + _REACH)])
        if end + len(tail) == ceiling < len(message.text):
            # In ビールかワイン the tail only joins two answers; in チョコのアイス it makes a phrase.
            tail = re.sub("^(?:または|もしくは|あるいは|それとも|or|and|と|や)$", "か", tail)
        rest = message.text[end : end + _REACH]
        candidates.append(Candidate(start, end, places[Place(start, end)], lead, tail, rest))
    return candidates


def whole_words(message: TypedText, word: Spellings, *, in_clue: bool = False) -> list[Place]:
    """Where the message has the word itself, and not a longer one that holds it."""
    places: list[Place] = []
    for start, end in word.find(message):
        if places and places[-1].end == start and not in_clue:  # ビールビール
            start = places.pop().start
        places.append(Place(start, end))
    return [place for place in places if _is_whole(message, word, place, in_clue)]


def _is_whole(message: TypedText, word: Spellings, place: Place, in_clue: bool) -> bool:
    typed = message.text[place.start : place.end]
    before = _run_before(_LEAD, message.text[max(place.start - _REACH, 0) : place.start])
    after = _run_after(_LEAD, message.text[place.end : place.end + _REACH])
    if typed.isascii():
        return not _run_before(_LATIN_RUN, before) and not _run_after(_LATIN_RUN, after).strip("w")
    if not in_clue and _inside_a_longer_word(word, before, typed, after):
        return False
    if re.match(f"[{HIRAGANA}]", typed):
        return _stands_in_hiragana(before, typed, after, in_clue)
    left = _run_before(_KATAKANA_RUN, before).lstrip("ー")
    right = _run_after(_KATAKANA_RUN, after)
    if in_clue:
        return not left and not right.strip("ー")
    if (left and not is_empty_lead(left)) or (right and not is_empty_tail(right)):
        return False
    return not _makes_a_compound(before)


def _inside_a_longer_word(word: Spellings, before: str, typed: str, after: str) -> bool:
    """ぱんだ is a panda and 食パン a loaf, but パンだ and ぱんだよ are bread."""
    script = _HIRAGANA_RUN if re.match(f"[{HIRAGANA}]", typed[-1:].replace("ー", typed[0])) else _KATAKANA_RUN
    for size in range(1, min(len(_run_after(script, after)), 8) + 1):
        longer = typed + after[:size]
        if word.is_another_word(TypedText(longer).folded) and is_empty_tail(after[size:]):
            # The ending may begin inside the longer word, as だよ does.
            overlaps = script is _HIRAGANA_RUN and closes(after) and not closes(after[size:])
            if not overlaps or size == len(after):
                return True
    for size in range(1, min(len(before), 6) + 1):
        if not is_empty_lead(before) and any(Pos.NOUN in e.pos for e in lookup(before[-size:] + typed)):
            return spelling_key(before[-size:] + typed) not in word.keys
    return False


def _stands_in_hiragana(before: str, typed: str, after: str, in_clue: bool) -> bool:
    """Script shows no edges here, so the neighbours must: かれー is in おつかれー by chance."""
    if not in_clue and is_empty_lead(before):
        return True
    text = before + typed + after
    native = read(text)
    as_noun = read(before + "ペン" + after)
    edge = len(before)
    previous = next((piece for piece in as_noun.pieces if piece.end == edge), None)
    if not in_clue and previous and previous.role in (Role.NOUN, Role.PREFIX) and not is_empty_clause(before):
        return False
    return as_noun.cost + (1.0 if in_clue else -1.0) < native.cost or not (before or after) or len(text) < 0


def _makes_a_compound(before: str) -> bool:
    """Whether a noun or a verb stem stands right before the word: 缶ビール and 焼きプリン, but not 絶対ビール."""
    if is_empty_lead(before):
        return False
    pieces = read(before + "ペン").pieces
    previous = next((piece for piece in pieces if piece.end == len(before)), None)
    if not previous:
        return bool(re.search(f"[{KANJI}]$", before))
    word, token = before[previous.start :], previous.token
    if is_empty_clause(word) and not re.fullmatch(f"[{KANJI}]", word):
        return False
    if previous.role is Role.PREDICATE:
        return bool(token and token.pos1 == "動詞" and token.conjugation.startswith("連用"))
    adverbial = token and token.pos3 == "副詞可能" or token and token.pos1 == "代名詞"
    return previous.role in (Role.NOUN, Role.PREFIX, Role.SUFFIX) and not adverbial and word not in "笑草w"


def _is_talk(word: str) -> bool:
    """ナイス, ヒントプリーズ, ナイスアイデア, and verbs such as ミスった."""
    folded = TypedText(word).folded
    talk = folded_words("talk_loanwords")
    for bare in (
        folded,
        re.sub("ー+", "ー", folded),
        folded.rstrip("ーっぁぃぅぇぉw"),
        folded.replace("ー", ""),
    ):
        if bare in talk or bare.startswith("ないす") or bare.endswith("ひんと"):
            return True
    if lookup(word):
        return all(Pos.VERB in entry.pos or Pos.ADJECTIVE in entry.pos for entry in lookup(word))
    return any(folded[:cut] in talk and folded[cut:] in talk for cut in range(2, min(len(folded), 12)))


def _run_after(run: re.Pattern[str], text: str) -> str:
    match = run.match(text)
    return match[0] if match else ""


def _run_before(run: re.Pattern[str], text: str) -> str:
    return _run_after(run, text[::-1])[::-1]
