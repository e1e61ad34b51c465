"""What a chat's or a host's own topic must be like to be playable."""

import re
from collections.abc import Iterable
from enum import Enum

from msgspec.structs import replace

from core.japanese.guesses import Verdict, judge_guess
from core.japanese.kana import KATAKANA_RUN, fold, normalize, to_katakana
from core.japanese.words import is_chat_phrase
from core.notebook import Notebook
from core.topics.built_in import Topic, spellings_of

MAX_TOPIC_LENGTH = 20
MAX_OTHER_SPELLINGS = 8
MAX_OWN_TOPICS = 100

_HIRAGANA_ONLY = re.compile("[ぁ-ゖー]+")
_MAY_BE_TALK = re.compile(r"(?=.*[ぁ-ゖ]).*[^\w・&]")
# In brackets, closed or not, or after a mark that no word holds: バス(乗り物), コート※服のほう, バス→乗り物.
_NOTE = re.compile(
    r"""(?: [(\[{【〔〈《] | (?<=\w)[<「『] ) [^)\]}】〕〉》>」』]* .?
    | (?: [※→←⇒] | \.\.\. | \ [-\#] | (?<=[ァ-ヶー]) : ) .*""",
    re.DOTALL | re.VERBOSE,
)
_NATIVE_WORD_SET_APART = re.compile("[-~〜 ][ぁ-ゖ一-鿿]")
_WITHIN_ITS_MARKS = re.compile(r"\w(?:.*\w)?")


class TopicProblem(Enum):
    EMPTY = "お題が空です"
    TOO_LONG = f"お題と別の書き方は、それぞれ{MAX_TOPIC_LENGTH}文字までです"
    TOO_MANY_SPELLINGS = f"別の書き方は{MAX_OTHER_SPELLINGS}個までです"
    NOT_KATAKANA = "お題はカタカナの入った言葉にしてください"
    UNANSWERABLE = "あいづちと区別できないので、お題にできません"
    SEVERAL_WORDS = "お題は空白や記号で区切らずに書いてください。注は（）に入れると省きます"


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
    if not KATAKANA_RUN.search(word):
        return TopicProblem.NOT_KATAKANA
    if _NATIVE_WORD_SET_APART.search(word):
        return TopicProblem.SEVERAL_WORDS  # バス 乗り物 has a note, but ライト 兄弟 has none
    if is_chat_phrase(word) or not _can_be_answered(word):
        return TopicProblem.UNANSWERABLE
    return Topic(word, spellings, level, category)


def without_notes(text: str) -> str:
    """A writer's reminder of which sense is meant, which no guesser would type. 【バス】 is no note."""
    return _NOTE.sub("", text).strip() or (text if text.startswith(("【", "[")) else "")


def _can_be_answered(word: str) -> bool:
    """Asking takes milliseconds, too long for a whole pack, so only what may be a sentence is asked about."""
    return not _MAY_BE_TALK.match(word) or judge_guess(word, [word]).verdict is Verdict.CORRECT


def with_topic(notebook: Notebook, topic: Topic) -> Notebook | None:
    """None if the chat has all it may. A word that is on our list too brings its spellings along."""
    others = without_topic(notebook, topic.word).own_topics
    if len(others) >= MAX_OWN_TOPICS:
        return None
    spellings = tuple(dict.fromkeys((*topic.spellings, *spellings_of(topic.word))))
    return replace(notebook, own_topics=(*others, spellings))


def without_topic(notebook: Notebook, word: str) -> Notebook:
    key = fold(_tidy(word))
    return replace(
        notebook, own_topics=tuple(own for own in notebook.own_topics if fold(_tidy(own[0])) != key)
    )


def _tidy(spelling: str) -> str:
    word = _WITHIN_ITS_MARKS.search(" ".join(without_notes(normalize(spelling)).split()))
    return word[0] if word else ""
