"""Tells another spelling of a topic from a second word on the same line."""

import re

from core.japanese.dictionary import Tag, lookup
from core.japanese.kana import fold, is_kana, sound_key
from core.japanese.tagger import tokenize
from core.topics.built_in import spellings_of
from webhook.packs.looks import built_in

_LONG_WORD = 6  # so long that no other word differs from it by a ー or a ッ
_FAMILIAR = 3.5


def is_spelling(other: str, topic: str) -> bool:
    """Only what can be shown to be the same word, or that word cut short."""
    if _sound(other) in map(_sound, spellings_of(topic)):
        return True
    if other.isascii() and _sound(other) == _sound(_in_latin_letters(topic)):
        return True
    own = [entry for entry in lookup(topic) if entry.spelling == topic] or lookup(topic)
    if any(entry.id == each.id or entry.reading == each.reading for entry in lookup(other) for each in own):
        return True
    short, long = sorted((other, topic), key=len)
    # マグ is short for マグカップ, but ハンモックカフェ is not long for the topic ハンモック.
    only_grows = short == topic and long.startswith(short) and not _is_abbreviation(short)
    return not only_grows and _is_cut_from(short, long)


def _is_cut_from(short: str, long: str) -> bool:
    """タナスペ from タナカスペシャル, but not メロン from メロンパン, which is a word of its own."""
    kana, whole = (fold(word).replace("ー", "").replace("っ", "") for word in (short, long))
    rest = iter(whole)
    if not is_kana(short) or len(kana) < 2 or kana[:2] != whole[:2] or not all(each in rest for each in kana):
        return False
    if built_in(short) or len(long) - len(short) < 2:
        return False
    entries = [entry for entry in lookup(short) if entry.spelling == short]
    if not long.startswith(short):
        return not entries or _is_abbreviation(short)
    if _is_abbreviation(short):
        return not lookup(long.removeprefix(short))  # パワハラ is not short for パワハラメール
    return not any(Tag.COMMON_ENTRY in entry.tags or entry.frequency >= _FAMILIAR for entry in entries)


def _is_abbreviation(word: str) -> bool:
    return any(Tag.ABBREVIATION in entry.tags for entry in lookup(word) if entry.spelling == word)


def _in_latin_letters(word: str) -> str:
    return "".join(token.lemma.partition("-")[2] or token.surface for token in tokenize(word))


def _sound(word: str) -> str:
    sound = sound_key(re.sub(r"\W", "", fold(word)))
    return re.sub("[ーっ]", "", sound).replace("や", "あ") if len(sound) >= _LONG_WORD else sound
