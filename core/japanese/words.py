"""Word Basket's question: is this message a noun, and how is it read?"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from core.japanese.compounds import find_compound, find_polite_form
from core.japanese.dictionary import Pos, lookup
from core.japanese.dressing import undress
from core.japanese.grammar import is_inflected
from core.japanese.homophones import sounds_like_talk, winning_rival
from core.japanese.kana import fold, is_kana, normalize
from core.japanese.nouns import (
    FAMILIAR,
    Noun,
    familiarity,
    find_in_analyser,
    find_noun,
    find_partly_in_kana,
    is_listed,
    unique,
)
from core.japanese.phrases import is_chat_phrase, is_made_of_chat, is_noise, is_sentence
from core.japanese.reading import guess_readings
from core.japanese.respelling import respellings, shortenings

__all__ = ["Word", "WordKind", "is_chat_phrase", "judge_word"]

_LONGEST_MESSAGE = 100
_LONGEST_WORD = 30
_LONGEST_COINAGE = 11  # past this, whatever reads as a sentence is one
_INFLECTING = Pos.VERB | Pos.ADJECTIVE | Pos.NA_ADJECTIVE


class WordKind(Enum):
    NOUN = auto()  # taken without a vote, length and ん aside
    UNKNOWN = auto()  # not in the dictionary, or too obscure, yet no phrase: offered to the table
    INFLECTED = auto()  # a verb or an adjective
    TALK = auto()  # a greeting, a chat phrase, a sentence or noise


@dataclass(frozen=True)
class Word:
    text: str  # undressed, for showing
    readings: tuple[str, ...]  # in hiragana with ー kept, likeliest first
    kind: WordKind
    common: bool  # a common dictionary word, which cannot be objected to


def judge_word(text: str) -> Word:
    if len(text) > _LONGEST_MESSAGE:
        return Word(normalize(text[:_LONGEST_MESSAGE]), (), WordKind.TALK, common=False)
    pieces, gloss, has_pause = undress(text)
    bare = "".join(pieces)
    if not 0 < len(bare) <= _LONGEST_WORD:
        return Word(bare, (), WordKind.TALK, common=False)
    word = _judge(bare)
    # 織田 信長 is one name, but "ねこ いぬ" is no attempt at a word, and "あ、いす" is no ice cream.
    if len(pieces) > 1 and (word.kind is not WordKind.NOUN or (has_pause and len(bare) < 7)):
        return Word(" ".join(pieces), word.readings, WordKind.TALK, common=False)
    return _with_gloss(word, _judge(gloss)) if 0 < len(gloss) <= _LONGEST_WORD else word


def _with_gloss(word: Word, gloss: Word) -> Word:
    """市場（いちば） picks a reading, and たかい（他界） picks a word. Any other aside changes nothing."""
    kana, written = (word, gloss) if is_kana(word.text) else (gloss, word)
    if not is_kana(kana.text) or is_kana(written.text):
        return word
    reading = fold(kana.text)
    entries = [entry for entry in lookup(written.text) if entry.reading == reading and familiarity(entry)]
    if entries or reading in written.readings:
        return replace(written, readings=(reading,))
    if word is written and word.kind is WordKind.UNKNOWN:
        return replace(word, readings=unique([reading, *word.readings]))
    return word


def _judge(text: str) -> Word:
    if word := _look_up(text):
        return word
    if len(text) > _LONGEST_COINAGE and is_sentence(text):
        return _not_a_noun(text, WordKind.TALK)
    if is_inflected(text):
        return _not_a_noun(text, WordKind.INFLECTED)
    return _look_up_as_heard(text) or _analyse(text)


def _look_up(text: str) -> Word | None:
    """The ruling, if a dictionary or one of our lists has the text just as it is."""
    if is_chat_phrase(text):
        return _not_a_noun(text, WordKind.TALK)
    noun = find_noun(text)
    if not is_listed(text) and (rival := winning_rival(text, noun)):
        return _not_a_noun(text, WordKind.INFLECTED if rival.main_pos & _INFLECTING else WordKind.TALK)
    return _noun(text, noun) if noun and not sounds_like_talk(text, noun) else None


def _look_up_as_heard(text: str) -> Word | None:
    """The word behind a drawn-out ending (きんこー), or a long vowel typed the other way (ひこーき)."""
    if is_kana(text) and len(set(text) - {"ー"}) < 2:
        return None  # えええ
    shorter = shortenings(text)
    heard = [(form, form) for form in shorter]
    if is_kana(text):
        heard += [(shown, form) for shown in (text, *shorter[-1:]) for form in respellings(fold(shown))]
    ranked = sorted(((_likelihood(shown, form), shown, form) for shown, form in heard), reverse=True)
    words = [replace(word, text=shown) for odds, shown, form in ranked if odds and (word := _look_up(form))]
    if not words:
        return None
    best = words[0]
    if len(best.text) < 3 and (_is_clipped_adjective(best.text) or is_made_of_chat(text)):
        return _not_a_noun(text, WordKind.TALK)
    # Nobody can tell whether きんこー is きんこ or きんこう, so it may be played as either.
    nouns = [word for word in words if word.common] if best.common else [best]
    readings = unique(reading for word in nouns[:2] for reading in word.readings)
    return replace(best, text=min((word.text for word in nouns[:2]), key=len), readings=readings)


def _likelihood(shown: str, form: str) -> float:
    """Zero if the form is no word, or one so rare and short that some respelling was bound to hit it."""
    noun = find_noun(form)
    known = max(
        [noun.familiarity if noun else 0, FAMILIAR * is_chat_phrase(form), *map(familiarity, lookup(form))]
    )
    is_distinct = len(form) > 4 or not is_kana(form) or (shown == form and len(form) > 2)
    if known < FAMILIAR and not (noun and is_distinct):
        return 0
    # What is too short to play comes last: ばたーー is butter rather than a 端.
    return 1 + known + (10 if len(form) > 2 else 0)


def _is_clipped_adjective(stem: str) -> bool:
    """あつっ and ねむー, whatever noun is left of them."""
    return any(entry.common and Pos.ADJECTIVE in entry.pos for entry in lookup(stem + "い"))


def _analyse(text: str) -> Word:
    """The ruling on text that is in no dictionary."""
    if noun := find_polite_form(text):
        return _noun(text, noun)
    if is_noise(text) or is_made_of_chat(text):
        return _not_a_noun(text, WordKind.TALK)
    if noun := find_partly_in_kana(text) or find_in_analyser(text) or find_compound(text):
        return _noun(text, noun)
    if is_sentence(text):
        return _not_a_noun(text, WordKind.TALK)
    return Word(text, guess_readings(text), WordKind.UNKNOWN, common=False)


def _noun(text: str, noun: Noun) -> Word:
    return Word(text, noun.readings, WordKind.NOUN, noun.common)


def _not_a_noun(text: str, kind: WordKind) -> Word:
    readings = unique(entry.reading for entry in lookup(text) if entry.common)
    return Word(text, readings or guess_readings(text, one_will_do=True), kind, common=False)
