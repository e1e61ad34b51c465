"""Word Basket's question: is this message a noun, and how is it read?"""

import re
from dataclasses import dataclass, replace

from core.japanese.dictionary import lookup, sounding_like
from core.japanese.kana import fold, is_kana, normalize
from core.japanese.reading import guess_readings, unique
from core.japanese.words import nouns
from core.japanese.words.compounds import find_compound
from core.japanese.words.dressing import undrawn, undress
from core.japanese.words.nouns import FAMILIAR, Noun, familiarity, find_noun
from core.japanese.words.numerals import find_number_word
from core.japanese.words.phrases import WordKind, is_chat_phrase, kind_of_entry, kind_of_phrase, listed_kind

__all__ = ["Word", "WordKind", "is_chat_phrase", "judge_word"]

_LONGEST_MESSAGE, _LONGEST_WORD = 100, 30
_DRAWN_OUT = re.compile("(?<![ァ-ヶ])ー|[ぁぃぅぇぉ]|[ーっッ]$")


@dataclass(frozen=True)
class Word:
    text: str  # undressed, for showing
    readings: tuple[str, ...]  # in hiragana with ー kept, likeliest first
    kind: WordKind
    common: bool  # a common dictionary word, which cannot be objected to


def judge_word(text: str) -> Word:
    if len(text) > _LONGEST_MESSAGE:
        return Word(normalize(text[:_LONGEST_MESSAGE]), (), WordKind.TALK, common=False)
    pieces, gloss, has_pause, has_feeling = undress(text)
    bare = "".join(pieces)
    if not 0 < len(bare) <= _LONGEST_WORD:
        return Word(bare, (), WordKind.TALK, common=False)
    # 織田 信長 is one name, but "ねこ いぬ" is no attempt at a word, and "あ、いす" is no ice cream.
    is_broken = has_pause and (len(bare) < 7 or not find_noun(bare))
    word = _not_a_noun(bare, WordKind.TALK) if is_broken else _judge(bare)
    if len(pieces) > 1 and word.kind is not WordKind.NOUN:
        return Word(" ".join(pieces), word.readings, WordKind.TALK, common=False)
    word = _with_gloss(word, gloss) if gloss and is_kana(gloss) != is_kana(bare) else word
    # きんこ笑 is a play, but むずかしい笑 and 最悪ー are remarks.
    is_a_remark = word.kind is WordKind.INFLECTED or is_chat_phrase(word.text)
    if is_a_remark and (has_feeling or _DRAWN_OUT.search(bare)):
        return replace(word, kind=WordKind.TALK)
    return word


def _with_gloss(word: Word, gloss: str) -> Word:
    """市場（いちば） picks a reading, and たかい（他界） picks a word. Any other aside changes nothing."""
    reading, written = (fold(gloss), word) if is_kana(gloss) else (fold(word.text), _look_up(gloss))
    known = [entry.reading for entry in lookup(written.text) if familiarity(entry)] if written else []
    if written and reading in (*written.readings, *known):
        return replace(written, readings=(reading,))
    if word is written and word.kind is WordKind.UNKNOWN:
        return replace(word, readings=unique([reading, *word.readings]))
    return word


def _judge(text: str) -> Word:
    if word := _look_up(text) or _look_up_as_heard(text):
        return word
    # A kanji numeral may only start a name (十勝牛乳), but digits always count something.
    counted = find_number_word(text)
    noun = None if counted and text[0].isdigit() else nouns.find_unlisted(text) or find_compound(text)
    return _weigh(text, noun.also(counted) if noun else counted)


def _look_up(text: str) -> Word | None:
    """The ruling, if a dictionary or one of our lists has the text just as it is."""
    if kind := listed_kind(text):
        return _not_a_noun(text, kind)
    noun = find_noun(text)
    if noun and text[0].isdigit():
        noun = noun.also(find_number_word(text))
    if not nouns.is_childs_word(text) and (rival := nouns.rival_of(text, noun)):
        return _not_a_noun(text, kind_of_entry(rival))
    return _weigh(text, noun) if noun else None


def _look_up_as_heard(text: str) -> Word | None:
    """The word behind a drawn-out ending (きんこー), or a long vowel typed the other way (ひこーき)."""
    shorter = undrawn(text)
    heard = {form: kana for kana in filter(is_kana, (text, *shorter[-1:])) for form in sounding_like(kana)}
    heard |= {form: form for form in shorter}
    heard.pop(fold(text), None)
    ranked = sorted(((_likelihood(shown, form), shown, form) for form, shown in heard.items()), reverse=True)
    words = [replace(word, text=shown) for odds, shown, form in ranked if odds and (word := _look_up(form))]
    if not words:
        return None
    best = words[0]
    if len(best.text) < 3 and kind_of_phrase(text, None):
        return _not_a_noun(text, WordKind.TALK)  # あつっ, whatever noun is left of it
    # Nobody can tell whether きんこー is きんこ or きんこう, so it may be played as either.
    meant = [word for word in words if word.common][:2] if best.common else [best]
    readings = unique(reading for word in meant for reading in word.readings)
    return replace(best, text=min((word.text for word in meant), key=len), readings=readings)


def _likelihood(shown: str, form: str) -> float:
    """Zero if the form is no word, or one so rare and short that some respelling was bound to hit it."""
    noun = find_noun(form)
    known = max([noun.familiarity if noun else 0, *map(familiarity, lookup(form))])
    known = max(known, FAMILIAR * is_chat_phrase(form))
    is_distinct = len(form) > 4 or not is_kana(form) or (shown == form and len(form) > 2)
    if known < FAMILIAR and not (noun and is_distinct):
        return 0
    # What is too short to play comes last: ばたーー is butter rather than a 端.
    return 1 + known + (10 if len(form) > 2 else 0)


def _weigh(text: str, noun: Noun | None) -> Word:
    """A noun that is not familiar gives way to a phrase: あるかな is not アルカナ."""
    kind = None if noun and noun.familiarity >= FAMILIAR else kind_of_phrase(text, noun)
    if noun and not kind:
        return Word(text, noun.readings, WordKind.NOUN, noun.common)
    return _not_a_noun(text, kind or WordKind.UNKNOWN)


def _not_a_noun(text: str, kind: WordKind) -> Word:
    entries = lookup(text)
    readings = unique(entry.reading for entry in [e for e in entries if e.common] or entries[:1])
    return Word(text, readings or guess_readings(text, kind is not WordKind.UNKNOWN), kind, common=False)
