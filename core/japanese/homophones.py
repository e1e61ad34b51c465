"""Kana often spell both a noun and something else. Which did the player mean?

They are hunting for nouns, so a well-known one wins: かえる is a frog. But たかい is not 他界.
"""

from core.japanese.dictionary import Entry, Pos, Tag, lookup
from core.japanese.grammar import is_predicate
from core.japanese.kana import is_hiragana
from core.japanese.nouns import FAMILIAR, Noun, familiarity, is_noun
from core.japanese.phrases import is_drawn_out_phrase, is_made_of_chat

# Nobody says one of these alone, so they rival nothing.
_AFFIXES = Pos.PREFIX | Pos.SUFFIX | Pos.NO_ADJECTIVE | Pos.NUMBER
_CHATTY = Tag.SLANG | Tag.DIALECT | Tag.MIMETIC
# A noun this familiar is no accident, however the same kana could be parsed.
_SAFE_BY_LENGTH = {2: FAMILIAR, 3: FAMILIAR, 4: 2.8, 5: 1.8}


def winning_rival(text: str, noun: Noun | None) -> Entry | None:
    """The verb, adjective or other word that the text is likelier to be than this noun."""
    others = [entry for entry in lookup(text) if not is_noun(entry) and entry.main_pos not in _AFFIXES]
    if not others:
        return None
    rival = max(others, key=familiarity)
    wins = _outweighs(rival, noun, text) if noun else not _is_accidental(rival, text)
    return rival if wins else None


def sounds_like_talk(text: str, noun: Noun) -> bool:
    """A rare noun gives way to a phrase, as short ones often must: あるかな is not アルカナ."""
    if noun.familiarity >= FAMILIAR:
        return False
    if is_hiragana(text) and noun.familiarity < _SAFE_BY_LENGTH.get(len(text), 0):
        return is_made_of_chat(text) or is_predicate(text)
    return len(text) > 3 and is_drawn_out_phrase(text)


def _outweighs(rival: Entry, noun: Noun, text: str) -> bool:
    if not noun.common:
        return familiarity(rival) > min(noun.familiarity, FAMILIAR)
    if not is_hiragana(text):
        return False
    nouns = [entry for entry in lookup(text) if is_noun(entry)]
    if any(Tag.BASIC in entry.tags for entry in nouns):
        # Only a word a hundred times as frequent beats a basic noun: かんたん is not 感嘆.
        return rival.frequency > max(FAMILIAR, *(entry.frequency for entry in nouns)) + 2
    return familiarity(rival) > noun.familiarity + (1 if rival.main_pos == Pos.GRAMMAR else 0.7)


def _is_accidental(rival: Entry, text: str) -> bool:
    """A few hiragana that spell some rare verb are more likely a noun that the dictionary lacks."""
    return is_hiragana(text) and len(text) < 5 and familiarity(rival) < 2 and not rival.tags & _CHATTY
