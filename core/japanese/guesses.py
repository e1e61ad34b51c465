"""Answers: right, wrong, or only talk.

Find the words that could be an answer, then ask whether the rest of the message says anything of its
own. Missing a right answer robs a player and so does charging one for small talk, so the topic gets
the benefit of the doubt and any other word does not.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from core.japanese.candidates import Candidate, find_candidates
from core.japanese.lexicon import Role
from core.japanese.pieces import read
from core.japanese.spellings import spelling_key, spellings_for
from core.japanese.typed_text import HIRAGANA, LETTER, TypedText
from core.japanese.whole_words import REACH, clause_after, in_a_clue, places_spelling, stands_as_an_answer
from core.japanese.wrapping import (
    closes,
    denies,
    has_content,
    is_an_aside,
    is_empty_clause,
    is_empty_lead,
    is_empty_tail,
    leads_on,
    offers_another,
    without_reasoning,
)

__all__ = ["Guess", "Verdict", "judge_guess", "mentions_word", "repeats_word", "spelling_key"]

_PLACES_TRIED = 10  # a call is short; this only bounds the work on a long message
_CLAUSE = re.compile(f"[{LETTER}]+")
_DECLARED = re.compile(f"(?:答え?|こたえ|正解|せいかい)(?:は|わ|(?= ?:))[ー :、,.「『]*([{LETTER}]+)")
_NO_ANSWER = re.compile(
    "何|なに|なん|どれ|どこ|誰|まだ|秘密|ひみつ|内緒|ないしょ|後|あと|[一ひ0-9]|不明|謎|[こそあ]れ|もう|[わ分]か"
    "|さっき"
)
_ACCUSATION = re.compile(
    "(?:って|と|とか|て|も|を|は|が)?(?:いま|今|さっき)?"
    "(?:(?:言|い|ゆ)(?:っ[たてちと]|う[たて]|いまし)|(?:使|つか)(?:っ[たてちと]|いまし|う[たて])|入って|はいって|あった|出た|書いて)"
    "|(?:って|は|も|が|それ)?(?:あうと|だめ|駄目|かたかな|外来語|英語|横文字|反則|ng|違反|助詞|色[だでやじ]|あかん|いいの|ええの)"
)
_CRY_OF_FOUL = re.compile("いま|今|さっき|あうと|かたかな|助詞|だめ|反則|ちょっと")


class Verdict(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    CHAT = "chat"


@dataclass(frozen=True)
class Guess:
    verdict: Verdict
    word: str  # the answer without its wrapping; empty for chat
    near: bool = False


def judge_guess(text: str, spellings: Sequence[str], ignoring: Iterable[str] = ()) -> Guess:
    """Rule on a guesser's message. `spellings` starts with the topic; words in `ignoring` are only talk."""
    message = TypedText(text, ignoring)
    candidates = find_candidates(message, spellings_for(tuple(spellings)))
    offered = [candidate for candidate in candidates if _is_offered(candidate)]
    declared = _declared_noun(message)
    if declared and not (offered and offered[0].start < declared[1]):
        return Guess(Verdict.WRONG, message.as_typed(*declared))
    if not offered:
        return Guess(Verdict.CHAT, "")
    first = offered[0]
    word = message.as_typed(first.start, first.end)
    if first.is_topic:
        return Guess(Verdict.CORRECT, word)
    # Naming the topic second makes the first word an answer, however it was put.
    if declared or any(other.is_topic for other in offered) or _is_plain_answer(first, message, candidates):
        return Guess(Verdict.WRONG, word)
    return Guess(Verdict.CHAT, "")


def repeats_word(text: str, word: str) -> bool:
    """Whether a guesser points at this word of a clue: ゲーム！, 「ゲームって言った」, ゲームはアウト."""
    message = TypedText(text)
    target = TypedText(word).folded.strip()
    if not target:
        return False
    if len(target) > 1 or not re.fullmatch(f"[{HIRAGANA}]", target):
        spellings = spellings_for((word,))
        places = places_spelling(message, spellings)[:_PLACES_TRIED] if _CLAUSE.search(target) else []
        if any(
            _points_at(message, *place) and stands_as_an_answer(message, spellings, place) for place in places
        ):
            return True
    # A particle is too slight to find among wrapping, so it must stand alone, or lead into an accusation.
    for place in islice(re.finditer(re.escape(target), message.folded), _PLACES_TRIED):
        before, after = message.folded[: place.start()], message.folded[place.end() :]
        if before.endswith(("「", "『")) or not _CLAUSE.search(_CRY_OF_FOUL.sub("", before)):
            rest = "".join(_CLAUSE.findall(after))
            if not rest.strip("ーっw") or (_ACCUSATION.match(rest) and not after.startswith("い")):
                return True
    return False


def _points_at(message: TypedText, start: int, end: int) -> bool:
    tails = _CLAUSE.findall(message.folded, end)
    if _ACCUSATION.match("".join(tails)):
        return True
    leads = _CLAUSE.findall(_CRY_OF_FOUL.sub(" ", message.folded[:start]))
    rest = message.text[end : end + REACH]
    wrapped = all(map(is_empty_lead, leads)) and all(map(is_empty_clause, tails))
    return wrapped and is_empty_tail(clause_after(rest)) and not denies(rest)


def mentions_word(text: str, spellings: Sequence[str]) -> str | None:
    """The topic as a clue let it slip, if it did: ぱん in 朝のぱん, but not in ぱんぱん."""
    clue = TypedText(text)
    found = in_a_clue(clue, spellings_for(tuple(spellings)))
    return clue.as_typed(found[0].start, found[0].end) if found else None


def _is_offered(candidate: Candidate) -> bool:
    """The generous test: the word is not denied, and its clause says nothing about it."""
    tail = candidate.tail
    if denies(candidate.rest) or (leads_on(tail) and not candidate.is_last):
        return False
    if closes(tail) or is_empty_tail(tail) or offers_another(tail):
        return True
    return candidate.is_topic and not has_content(tail)


def _is_plain_answer(first: Candidate, message: TypedText, candidates: Sequence[Candidate]) -> bool:
    """The strict test: its clause says nothing else, nor do the others unless it is clearly a guess."""
    lead = without_reasoning(first.lead)
    asked = first.rest[len(first.tail) :].lstrip("!. ").startswith("?")
    if not is_empty_lead(lead) or not is_empty_tail(first.tail) or is_an_aside(first.rest):
        return False
    if closes(first.tail) or asked or len(lead) > 2 or first.tail.startswith("だ"):
        return True
    if lead != first.lead:
        return first.lead.endswith("なくて")
    rest = list(message.text)
    for candidate in candidates:
        rest[candidate.start : candidate.end] = " " * (candidate.end - candidate.start)
    return all(len(clause) == 1 or is_empty_clause(clause) for clause in _CLAUSE.findall("".join(rest)))


def _declared_noun(message: TypedText) -> tuple[int, int] | None:
    """The noun after 答えは, which is an answer even if it is native."""
    declared = _DECLARED.search(message.text)
    if not declared or _NO_ANSWER.match(declared[1]):
        return None
    clause, start = declared[1][:40], declared.start(1)
    first = end = 0
    for piece in read(clause).pieces:
        if first == end and piece.end > 1 and is_empty_lead(clause[: piece.end]) and piece.end < len(clause):
            first = end = piece.end
        elif piece.role in (Role.NOUN, Role.PREFIX, Role.SUFFIX):
            end = piece.end
        else:
            break
    rest = message.text[start + end : start + end + REACH]
    if end == first or message.ignores(start + first, start + end) or denies(rest) or is_an_aside(rest):
        return None
    return (start + first, start + end) if is_empty_tail(clause[end:]) else None
