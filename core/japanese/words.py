"""Word Basket's question: is this message a noun, and how is it read?"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from core.japanese.compounds import find_compound
from core.japanese.dictionary import Entry, Pos, Tag, lookup
from core.japanese.dressing import undress
from core.japanese.grammar import is_inflected, is_predicate
from core.japanese.kana import fold, is_kana, normalize
from core.japanese.nouns import (
    FAMILIAR,
    Noun,
    familiarity,
    find_noun,
    find_partly_in_kana,
    is_listed,
    is_noun,
    unique,
)
from core.japanese.phrases import is_chat_phrase, is_made_of_chat, is_noise, is_sentence
from core.japanese.reading import guess_readings
from core.japanese.respelling import respellings, shortenings

_LONGEST_MESSAGE = 100
_LONGEST_WORD = 30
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
    pieces, gloss = undress(text)
    bare = "".join(pieces)
    if not 0 < len(bare) <= _LONGEST_WORD:
        return Word(bare, (), WordKind.TALK, common=False)
    word = _judge(bare)
    if len(pieces) > 1 and (word.kind is not WordKind.NOUN or not find_noun(bare)):
        # 織田 信長 is one name, but "ねこ、いぬ" is no attempt at a word.
        is_name = word.kind in (WordKind.NOUN, WordKind.UNKNOWN) and "・" in normalize(text)
        return word if is_name else Word(" ".join(pieces), word.readings, WordKind.TALK, common=False)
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
    if is_inflected(text):
        return _not_a_noun(text, WordKind.INFLECTED)
    return _look_up_as_heard(text) or _analyse(text)


def _look_up(text: str) -> Word | None:
    key = fold(text)
    if is_chat_phrase(key):
        return _not_a_noun(text, WordKind.TALK)
    noun = find_noun(text)
    rival = max(_rivals(text), key=familiarity, default=None)
    if noun and not (rival and _outweighs(rival, noun, text)):
        if noun.familiarity >= FAMILIAR or not _reads_as_talk(text):
            return _noun(text, noun)
    elif rival and (noun or not _is_accidental(rival, text)):
        return _not_a_noun(text, WordKind.INFLECTED if rival.main_pos & _INFLECTING else WordKind.TALK)
    return None


def _rivals(text: str) -> list[Entry]:
    """The other words that the text could be. An affix is none, as nobody says one alone."""
    affix = Pos.PREFIX | Pos.SUFFIX | Pos.NO_ADJECTIVE | Pos.NUMBER
    return [entry for entry in lookup(text) if entry.main_pos not in affix and not is_noun(entry)]


def _is_accidental(rival: Entry, text: str) -> bool:
    """A few hiragana that spell some rare verb are more likely a noun that the dictionary lacks."""
    is_short_hiragana = len(text) < 5 and is_kana(text) and text == fold(text)
    return (
        is_short_hiragana
        and familiarity(rival) < 2
        and not rival.tags & (Tag.SLANG | Tag.DIALECT | Tag.MIMETIC)
    )


def _outweighs(rival: Entry, noun: Noun, text: str) -> bool:
    """かえる is a frog to a player hunting for nouns, but たかい is not 他界."""
    nouns = [entry for entry in lookup(text) if is_noun(entry)]
    if is_listed(text) or any(Tag.BASIC in entry.tags for entry in nouns):
        return False
    if text != fold(text) and noun.common:
        return False
    if noun.common:
        return (
            familiarity(rival) > noun.familiarity + 0.7
            and rival.main_pos != Pos.GRAMMAR
            or familiarity(rival) > 5
        )
    return familiarity(rival) > min(noun.familiarity, FAMILIAR)


def _reads_as_talk(text: str) -> bool:
    """A rare noun gives way to a phrase that sounds the same, as short ones often do."""
    if text != fold(text) or len(text) > 5:
        return False
    return is_made_of_chat(text) or is_predicate(text)


def _look_up_as_heard(text: str) -> Word | None:
    """The word behind a drawn-out ending (きんこー), or a long vowel typed the other way (ひこーき)."""
    shorter = shortenings(text)
    heard = [(form, form) for form in shorter]
    if is_kana(text):
        heard += [(shown, form) for shown in (text, *shorter[-1:]) for form in respellings(fold(shown))]
    best, best_strength = None, (False, 0.0)
    for shown, form in heard:
        noun = find_noun(form)
        known = max([noun.familiarity if noun else 0, *map(familiarity, lookup(form))])
        is_distinct = len(form) > 4 or not is_kana(form) or (shown == form and len(form) > 2)
        strength = (len(form) > 2, FAMILIAR if is_chat_phrase(fold(form)) and not known else known)
        if (strength[1] >= FAMILIAR or (noun and is_distinct)) and strength > best_strength:
            if word := _look_up(form):
                best, best_strength = replace(word, text=shown), strength
    # あつっ and ねむー are adjectives cut short, whatever noun is left of them.
    if (
        best
        and len(best.text) < 3
        and (
            any(e.common and Pos.ADJECTIVE in e.pos for e in lookup(best.text + "い"))
            or is_made_of_chat(fold(text))
        )
    ):
        return _not_a_noun(text, WordKind.TALK)
    return best


def _analyse(text: str) -> Word:
    readings = guess_readings(text)
    if is_noise(fold(text)) or is_made_of_chat(fold(text)):
        return Word(text, readings, WordKind.TALK, common=False)
    if noun := (not is_kana(text) and find_partly_in_kana(text, readings)) or find_compound(text):
        return _noun(text, noun)
    return Word(text, readings, WordKind.TALK if is_sentence(text) else WordKind.UNKNOWN, common=False)


def _noun(text: str, noun: Noun) -> Word:
    return Word(text, noun.readings, WordKind.NOUN, noun.common)


def _not_a_noun(text: str, kind: WordKind) -> Word:
    readings = unique(entry.reading for entry in lookup(text) if entry.common)
    return Word(text, readings or guess_readings(text), kind, common=False)
