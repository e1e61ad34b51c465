"""Tells another spelling of a topic from a second word, typed on the same line by mistake."""

from core.japanese.dictionary import lookup
from core.japanese.kana import fold
from core.japanese.respelling import sound_key
from core.japanese.tags import Tag
from core.topics.built_in import spellings_of


def is_another_word(other: str, topic: str) -> bool:
    """Only a word that the dictionary has can be told: a group's own nickname for the topic cannot."""
    entries = lookup(other)
    if not entries or other.isascii() or _sound(other) in map(_sound, spellings_of(topic)):
        return False
    if any(entry.id == own.id or entry.reading == own.reading for entry in entries for own in lookup(topic)):
        return False
    short, long = sorted((other, topic), key=len)
    rest = long.removeprefix(short) if long.startswith(short) else long.removesuffix(short)
    if rest != long and (len(short) > 4 or (len(rest) > 1 and lookup(rest))):
        return False  # カレー and カレーライス, but not パン and パンダ
    is_short_form = not lookup(short) or any(Tag.ABBREVIATION in entry.tags for entry in lookup(short))
    return not (is_short_form and fold(short)[:2] in fold(long))


def _sound(word: str) -> str:
    return sound_key(fold(word)).removesuffix("ー")
