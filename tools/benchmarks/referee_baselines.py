"""The two obvious ways to referee without a dictionary, for comparison."""

import re
import unicodedata
from functools import cache

import pykakasi

from core.topics.built_in import spellings_of
from tools.benchmarks.referee_measures import Method

KATAKANA = re.compile("[ァ-ヶ][ァ-ヶー]*")
HIRAGANA = re.compile("[ぁ-ゖー]+")


def _first_katakana(text: str) -> str:
    found = KATAKANA.search(unicodedata.normalize("NFKC", text))
    return found[0] if found else ""


@cache
def _converter() -> pykakasi.kakasi:
    return pykakasi.kakasi()  # type: ignore[no-untyped-call]


def _reading(text: str) -> str:
    # Symbols go first, because pykakasi repeats the word before an emoji.
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))
    return "".join(part["hira"] for part in _converter().convert(letters))


# Any katakana is a loanword, and a message's first run of it is the answer.
KATAKANA_REGEX = Method(
    "Katakana regex",
    has_loanword=lambda text: bool(_first_katakana(text)),
    is_right=lambda text, topic: _first_katakana(text) in spellings_of(topic),
    is_answer=lambda text, _topic: bool(_first_katakana(text)),
)

# Whatever can be read is a word, and a message that reads like the topic is right.
PYKAKASI_ONLY = Method(
    "pykakasi only",
    takes_word=lambda text: bool(HIRAGANA.fullmatch(_reading(text))),
    readings=lambda text: (_reading(text),),
    is_right=lambda text, topic: _reading(text) in map(_reading, spellings_of(topic)),
)
