"""What a chat's or a host's own topic must be like to be playable."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from core.bob_jiten.topics import Topic
from core.japanese.guesses import Verdict, judge_guess
from core.japanese.kana import normalize, to_katakana
from core.japanese.reactions import is_reaction

MAX_TOPIC_LENGTH = 20
MAX_OTHER_SPELLINGS = 8

_HIRAGANA_ONLY = re.compile("[ぁ-ゖー]+")
_KATAKANA = re.compile("[ァ-ヺ][ァ-ヺー]")


class TopicProblem(Enum):
    EMPTY = auto()
    TOO_LONG = auto()
    TOO_MANY_SPELLINGS = auto()
    NOT_KATAKANA = auto()
    UNANSWERABLE = auto()


def make_topic(
    word: str, others: Iterable[str] = (), level: int = 2, category: str = ""
) -> Topic | TopicProblem:
    """A topic has katakana in it, since guessers' native words are talk and cost them nothing."""
    word = _tidy(word)
    if _HIRAGANA_ONLY.fullmatch(word):
        word = to_katakana(word)
    spellings = tuple(dict.fromkeys(other for other in map(_tidy, others) if other not in ("", word)))
    if not word:
        return TopicProblem.EMPTY
    if max(map(len, (word, *spellings))) > MAX_TOPIC_LENGTH:
        return TopicProblem.TOO_LONG
    if len(spellings) > MAX_OTHER_SPELLINGS:
        return TopicProblem.TOO_MANY_SPELLINGS
    if not _KATAKANA.search(word):
        return TopicProblem.NOT_KATAKANA
    topic = Topic(word, spellings, level, category)
    if is_reaction(word) or judge_guess(word, topic.spellings).verdict is not Verdict.CORRECT:
        return TopicProblem.UNANSWERABLE
    return topic


def _tidy(spelling: str) -> str:
    return " ".join(normalize(spelling).split()).strip("「」『』\"'")
