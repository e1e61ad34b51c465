"""Answers: right, wrong, or only talk.

Find the words that could be an answer, then ask whether the rest of the message says anything of its
own. Missing a right answer robs a player and so does charging one for small talk, so the topic gets
the benefit of the doubt and any other word does not.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from core.japanese.analysis import Analysis, Role, analyse, squash
from core.japanese.dictionary import lookup
from core.japanese.guesses import wrapping
from core.japanese.guesses.candidates import Candidate, find_candidates
from core.japanese.guesses.near_misses import is_near
from core.japanese.guesses.spellings import Place, spellings_for
from core.japanese.guesses.wrapping import ASIDE, CLAUSE, EMPTY, LEADS, REACH, closes, denies, is_empty_tail
from core.japanese.kana import LETTER, is_hiragana
from core.japanese.words.nouns import find_name

_DECLARED = re.compile(f"(?:答え?|こたえ|正解|せいかい)(?:は|わ|(?= ?:))[ー :、,.「『]*([{LETTER}]+)")
_NO_ANSWER = re.compile(
    "何|な[にん]|ど[れこ]|誰|まだ|秘密|ひみつ|内緒|ないしょ|後|あと|[一ひ0-9]|不明|謎|[こそあ]れ|もう|[わ分]か|さっき"
)
# クリスマスの？
_ONLY_MENTIONS = re.compile("((とか)?の(やつ|もの|仲間|なかま)?|系|関係|関連)(です)?(か[なね]?)?[ーぁ]*")
_BETWEEN_CHOICES = re.compile(r"(?:か[なも]?|または|もしくは|あるいは|それとも|それか|or|いや|[\Wー])*")
_LITTLE = 12  # letters, besides the words offered
_ANNOUNCES_A_GUESS = re.compile("もしかして|ひょっとして|[わ分]か(?:った|りました)")
# Frames of conversation, with _ for the word. They are guesses only when announced as such.
_CONVERSATION = re.compile(
    r"_(?:ですかー*[。!](?!.*\?)|な?[んの]です|\w*[でま]すよ?ね(?!\?))"  # taking up another's word
    r"|_って(?:な[んに]|何|ど)|(?:[あどな]ん?の|どんな|なんて)_"  # asking about it
    r"|_とか(?:[。、.]|は|です|でしょう|どうです)|_だと(?!思|おも)"  # giving an example
    r"|(?:(?:私|わたし|僕|自分|うち)[はも]|(?:はい|いえ)、)_です"  # replying to a question
    r"|_です(?:[よね]ー*(?:[。、]|$)|ー*[。、]|かね[。、!])"  # stating it, politely and flatly
    r"|_\w*(?:(?:やって|して)ま[すし]|ですが|するんですか)"  # a sentence that fillers happen to spell
)


class Verdict(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    CHAT = "chat"


@dataclass(frozen=True)
class Guess:
    verdict: Verdict
    word: str  # the answer without its wrapping; empty for chat
    near: bool = False  # wrong, but the explainer may want to allow it: 抹茶パフェ for パフェ


def judge_guess(text: str, spellings: Sequence[str], ignoring: Iterable[str] = ()) -> Guess:
    """Rule on a guesser's message. `spellings` starts with the topic; words in `ignoring` are only talk."""
    message, topic = analyse(text), spellings_for(tuple(spellings))
    excused = message.covered_by(ignoring)
    candidates = find_candidates(message, topic, excused)
    offered = [c for c in candidates if _is_offered(message, c) and not _calls(message, c, excused)]

    def wrong(start: int, end: int) -> Guess:
        return Guess(Verdict.WRONG, message.as_typed(start, end), is_near(message.text[start:end], topic))

    declared = _declared_noun(message)
    if declared and not all(excused[slice(*declared)]) and not (offered and offered[0].start < declared.end):
        return wrong(*declared)
    if not offered:
        return Guess(Verdict.CHAT, "")
    first = offered[0]
    if first.is_topic:
        return Guess(Verdict.CORRECT, message.as_typed(first.start, first.end))
    guess = wrong(first.start, first.end)
    # Naming the topic second makes the first word an answer, however it was put.
    meant = declared or any(other.is_topic for other in offered)
    meant = meant or (guess.near and not ASIDE.search(first.rest))
    return guess if meant or _is_plain_answer(message, first, candidates) else Guess(Verdict.CHAT, "")


def _is_offered(message: Analysis, candidate: Candidate) -> bool:
    """The generous test: the word is not denied, and its clause says nothing about it."""
    tail = candidate.tail
    leads_on = wrapping.LEADS_ON.fullmatch(tail) and not candidate.is_last
    if denies(candidate.rest) or leads_on or _ONLY_MENTIONS.fullmatch(tail):
        return False
    if closes(tail) or is_empty_tail(tail) or wrapping.OR_ANOTHER.fullmatch(tail):
        return True
    # Hiragana that runs on into other words is too easily an accident: ぼーとしてる.
    plain = not is_hiragana(message.text[candidate.start : candidate.end]) or not is_hiragana(tail[:2])
    says_more = any(wrapping.says_something(message, piece) for piece in candidate.tail_pieces)
    return candidate.is_topic and plain and not (says_more or wrapping.LINK.match(squash(tail)))


def _calls(message: Analysis, candidate: Candidate, excused: bytearray) -> bool:
    """A name that spells the topic wins alone or put as a guess, but はると、わかる？ calls the player."""
    start, end = candidate[:2]
    if not all(excused[start:end]) or closes(candidate.tail):
        return False
    before, after = CLAUSE.findall(message.text, 0, start), CLAUSE.findall(message.text, end)
    return any(map(squash, after)) or not all(map(LEADS.make_up, before))


def _is_plain_answer(message: Analysis, first: Candidate, candidates: Sequence[Candidate]) -> bool:
    """The strict test: the message offers the word, or a few to choose from, and says nothing else."""
    words = candidates[candidates.index(first) :]
    if ASIDE.search(first.rest) or not _stand_alone(message, words):
        return False
    text, last = message.text, words[-1]
    if _ANNOUNCES_A_GUESS.search(text):
        return True
    if len("".join(CLAUSE.findall(f"{text[: first.start]} {text[last.end :]}"))) > _LITTLE:
        return False
    # A brand or a title that is only stated (Zoomです) replies to some other question.
    word = text[first.start : first.end]
    if last.tail.startswith(("で", "とか")) and (word.isascii() or not (lookup(word) or find_name(word))):
        return False
    return not _CONVERSATION.search(f"{text[: first.start][-REACH:]}_{last.rest}")


def _stand_alone(message: Analysis, words: Sequence[Candidate]) -> bool:
    """Whether there is only wrapping around these words, and perhaps a reason before them."""
    text, first, last = message.text, words[0], words[-1]
    if not all(_BETWEEN_CHOICES.fullmatch(text, one.end, other.start) for one, other in pairwise(words)):
        return False
    if not LEADS.make_up(wrapping.without_reasoning(first.lead)) or not is_empty_tail(last.tail):
        return False
    before = [] if first.lead.endswith("なくて") else CLAUSE.findall(text, 0, first.start - len(first.lead))
    clauses = [clause for clause in before if not wrapping.LEADS_ON.fullmatch(clause)]
    clauses += CLAUSE.findall(text, last.end + len(last.tail))
    # Hiragana is left to the lists, since the analysis reads dialect badly: ダムかしら, チケットたい.
    after = (p for p in message.pieces if p.start >= last.end and not is_hiragana(message.spelling(p)))
    return all(map(_says_nothing, clauses)) and not any(wrapping.says_something(message, p) for p in after)


def _says_nothing(clause: str) -> bool:
    """Fillers can spell a polite sentence too: そうなんですね."""
    return len(clause) < 2 or (EMPTY.make_up(clause) and "です" not in clause)


def _declared_noun(message: Analysis) -> Place | None:
    """The noun after 答えは, which is an answer even if it is native."""
    declared = _DECLARED.search(message.text)
    if not declared or _NO_ANSWER.match(declared[1]):
        return None
    clause, start = declared[1][:40], declared.start(1)
    first = end = 0
    for piece in analyse(clause).pieces:
        if first == end and 1 < piece.end < len(clause) and LEADS.make_up(clause[: piece.end]):
            first = end = piece.end
        elif piece.role in (Role.NOUN, Role.PREFIX, Role.SUFFIX):
            end = piece.end
        else:
            break
    rest = message.folded[start + end : start + end + REACH]
    if end == first or denies(rest) or ASIDE.search(rest) or not is_empty_tail(clause[end:]):
        return None
    return Place(start + first, start + end)
