"""Answers: right, wrong, or only talk.

Find the words that could be an answer, then ask whether the rest of the message says anything of its
own. Missing a right answer robs a player and so does charging one for small talk, so the topic gets
the benefit of the doubt and any other word does not.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from core.japanese.candidates import Candidate, find_candidates
from core.japanese.pieces import Role, read
from core.japanese.spellings import spelling_key, spellings_for
from core.japanese.typed_text import LETTER, TypedText
from core.japanese.whole_words import REACH, in_a_clue, in_an_answer
from core.japanese.wrapping import (
    closes,
    denies,
    has_content,
    is_empty_clause,
    is_empty_lead,
    is_empty_tail,
    looks_back,
)

__all__ = ["Guess", "Verdict", "judge_guess", "mentions_word", "repeats_word", "spelling_key"]

_CLAUSE = re.compile(f"[{LETTER}]+")
_DECLARED = re.compile(f"(?:答え?|こたえ|正解|せいかい)(?:は|わ|(?= ?:))[ー :、,.「『]*([{LETTER}]+)")
_NO_ANSWER = re.compile(
    "何|なに|なん|どれ|どこ|誰|まだ|秘密|ひみつ|内緒|ないしょ|後|あと|[一ひ0-9]|不明|謎|[こそあ]れ|もう|さっき"
)
_REASONING = re.compile("^.+(?:から|なら|だったら|といえば|と言えば|ってことは|ということは|なくて|けど)")
_ACCUSATION = re.compile(
    "(?:って|と|とか|て|も|を|は|が)?(?:いま|今|さっき)?(?:言|い[っいう]|ゆ[っう]|使|つか[っい]|入っ|はいっ|あった|出た|でた|書い)"
    "|(?:って|は|も|が|それ)?(?:あうと|だめ|駄目|かたかな|外来語|英語|横文字|反則|ng|違反|助詞|色|あかん|なし|いいの|ええの|ありなの)"
)
_ACCUSATION_LEAD = re.compile("いま|今|さっき|あうと|かたかな|助詞|だめ|反則|ちょっと")


class Verdict(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    CHAT = "chat"


@dataclass(frozen=True)
class Guess:
    verdict: Verdict
    word: str  # the answer without its wrapping; empty for chat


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
    if _CLAUSE.fullmatch(target) and len(target) > 1:
        places = [(found.start, found.end) for found in in_an_answer(message, spellings_for((word,)))]
    else:
        places = []
    exact = [match.span() for match in re.finditer(re.escape(target), message.folded)]
    for start, end in (places + exact)[:20]:
        leads = _CLAUSE.findall(_ACCUSATION_LEAD.sub(" ", message.folded[:start]))
        tails = _CLAUSE.findall(message.folded[end:])
        if not all(map(is_empty_lead, leads)):
            continue
        if _ACCUSATION.match("".join(tails)):
            return True
        # A particle is too slight to stand among fillers: ね is in most of them.
        if (start, end) in places and all(map(is_empty_clause, tails)) and not denies(message.text[end:]):
            return True
        if not leads and not tails:
            return True
    return False


def mentions_word(text: str, spellings: Sequence[str]) -> str | None:
    """The spelling, as typed, with which a clue lets the topic slip: ぱん in 朝のぱん, but not in ぱんぱん."""
    clue = TypedText(text)
    found = in_a_clue(clue, spellings_for(tuple(spellings)))
    return clue.as_typed(found[0].start, found[0].end) if found else None


def _is_offered(candidate: Candidate) -> bool:
    """The generous test: the word is not denied, and its clause does not go on to say something about it."""
    if denies(candidate.rest):
        return False
    return closes(candidate.tail) or not has_content(candidate.tail)


def _is_plain_answer(first: Candidate, message: TypedText, candidates: Sequence[Candidate]) -> bool:
    """The strict test: nothing else is said in its clause, nor anywhere unless the clause is clearly a guess."""
    lead = first.lead if is_empty_lead(first.lead) else _REASONING.sub("", first.lead)
    asked = first.rest[len(first.tail) :].lstrip("!. ").startswith("?")
    if not is_empty_lead(lead) or not is_empty_tail(first.tail) or looks_back(first.rest):
        return False
    if first.tail.startswith("やろう") and not asked:  # ゲームやろう is an invitation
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
    if not declared or _NO_ANSWER.match(declared[1]) or is_empty_lead(declared[1]):
        return None
    clause, start = declared[1][:40], declared.start(1)
    first = end = 0
    for piece in read(clause).pieces:
        if first == end and piece.end > 1 and is_empty_lead(clause[: piece.end]):
            first = end = piece.end
        elif piece.role in (Role.NOUN, Role.PREFIX, Role.SUFFIX):
            end = piece.end
        else:
            break
    if (
        end > first
        and is_empty_tail(clause[end:])
        and not denies(message.text[start + end : start + end + REACH])
    ):
        return start + first, start + end
    return None
