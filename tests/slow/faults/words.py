"""The words that the simulated players know, in kana so that each has one reading."""

from functools import cache

from core.games import load_games
from core.games.bob.ladder import bobs_clues
from core.hearing.lexicon import command_named
from core.japanese.clues.reactions import is_reaction
from core.japanese.clues.remarks import is_remark
from core.japanese.vocabulary import everyday_words
from core.japanese.words import WordKind, judge_word
from tests.slow.faults import phrases
from tests.slow.faults.model.cards import ROWS, kana

_GAMES = load_games()
_ENDING_ON_N = """
あんぱん いんげん うどん えほん おでん かばん きりん くれよん けっこん こばん さぼてん しんぶん すいせん
せっけん そろばん たんさん ちきん つうしん てっぱん とらんぽりん なんもん にんじん ねだん のれん はんぺん
ひこうせん ふとん ぺんぎん ぼたん まらそん みかん むげん めろん もくたん やかん ゆうびん ようかん らいおん
りぼん れもん ろうじん わごん
"""


@cache
def words_on(field):
    return _plain(word.reading for first in ROWS.get(field, field) for word in everyday_words(first))


@cache
def blunders_on(field):
    """Each costs a card every time that it is applied, which makes a second time visible."""
    return _plain(word for word in _ENDING_ON_N.split() if kana(word[0]) in ROWS.get(field, field))


@cache
def made_up_word(field, last, filler):
    """One that the bot puts to the table, if this is one."""
    word = f"{ROWS.get(field, field)[0]}{phrases.MADE_UP}{filler}{last}"
    judged = judge_word(word)
    return word if judged.kind is WordKind.UNKNOWN and tuple(judged.readings) == (word,) else None


def telling_clue(topic):
    """Bob's own last clue, which he is likely to understand."""
    clue = bobs_clues().get(topic, (phrases.CLUE,))[-1]
    return phrases.CLUE if is_reaction(clue) or is_remark(clue) else clue


def _plain(words):
    return tuple(word for word in dict.fromkeys(words) if _is_only_a_noun(word))


def _is_only_a_noun(word):
    judged = judge_word(word)
    is_noun = judged.kind is WordKind.NOUN and tuple(judged.readings) == (word,)
    return is_noun and command_named(word, _GAMES) is None and "りーち" not in word
