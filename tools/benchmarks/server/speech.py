"""What the simulated players can say: thousands of different things, so that no cache flatters the bot."""

from collections import defaultdict
from functools import cache
from itertools import product

from core.games import load_games
from core.games.word_basket.commands import WORDINGS
from core.games.word_basket.deck import KANA, Card, cards_for
from core.hearing.lexicon import command_named
from core.japanese.vocabulary import EverydayWord, everyday_words
from core.japanese.words import WordKind, judge_word
from core.phrasing.grammar import says
from core.phrasing.spelling import clauses

_GAMES = load_games()
_OPENERS = ("", "え、", "いや", "ちょっと待って、", "そういえば", "ごめん、", "てか", "あー")
_REMARKS = """
今日の晩ごはん何にする 全然思いつかないんだけど 明日って何時に集合だっけ それは早すぎるでしょ
電車が遅れてるみたい さっきのは惜しかったね お風呂に入ってくる コンビニで何か買っていくよ
週末は雨が降るらしい 手札が悪すぎる 来週のテストやばいかも もう眠くなってきた
"""
_ENDINGS = ("", "！", "？", "笑", "w", "…", "😂", "〜")

# Each has a loanword in it, which is stored until the game ends in case nobody calls it.
CLUES = ("休みの日にみんなでテレビを見ながら使うもの", "駅前のデパートでよく見かける、あの有名なやつ")


@cache
def chatter() -> tuple[str, ...]:
    remarks = map("".join, product(_OPENERS, _REMARKS.split(), _ENDINGS))
    return tuple(text for text in remarks if judge_word(text).kind is WordKind.TALK)


@cache
def plays() -> dict[tuple[str, Card], list[EverydayWord]]:
    """Everyday nouns in their usual spelling, by first kana and a card that they can spend."""
    found = defaultdict(list)
    for first in KANA:
        for word in everyday_words(first):
            judged = judge_word(word.text)
            is_plain = judged.kind is WordKind.NOUN and judged.readings == (word.reading,)
            if is_plain and not _is_command(word.text) and "りーち" not in word.reading:
                for card in cards_for(word.reading):
                    found[first, card].append(word)
    return dict(found)


def _is_command(text: str) -> bool:
    """By name, or as a way of saying one: 手がかり asks for a hint when one is due."""
    phrased = (says(clauses(text), wording, is_fresh=True) for wording in WORDINGS)
    return command_named(text, _GAMES) is not None or any(phrased)
