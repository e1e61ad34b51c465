"""Everyday words that a player could play: the source of hints, and of the robot's moves."""

from functools import cache
from math import ceil
from random import Random

from core.game import Context
from core.japanese.vocabulary import everyday_words
from core.moves import SECOND, PlayerId
from core.news import Step, inform, refuse

from .deck import cards_for, kana_of
from .plays import card_for
from .state import Advice, Basket, Refusal, Throw

HINT_AFTER = 30 * SECOND
HARDEST_LEVEL = 3

# Bounded by the size of the vocabulary.
_cards_for = cache(cards_for)


def playable(game: Basket, player: PlayerId, up_to_level: int) -> list[Throw]:
    words = (
        word for kana in kana_of(game.field) for word in everyday_words(kana) if word.level <= up_to_level
    )
    hand = set(game.hands[player].cards)
    fitting = (word for word in words if not hand.isdisjoint(_cards_for(word.reading)))
    tried = ((word, card_for(game, player, word.reading)) for word in fitting)
    return [Throw(player, word.text, word.reading, card) for word, card in tried if isinstance(card, str)]


def hint(game: Basket, player: PlayerId, context: Context) -> Step[Basket]:
    wait = game.field_since + HINT_AFTER - context.now
    if wait > 0:
        return refuse(game, Refusal.TOO_SOON_FOR_HINT, detail=str(ceil(wait / SECOND)))
    for level in range(1, HARDEST_LEVEL + 1):
        if throws := playable(game, player, level):
            # The same until the field moves, so that asking again reveals no more.
            reading = Random(game.field_since).choice(throws).reading
            return inform(game, Advice.HINT, reading[:2].ljust(len(reading), "○"), str(len(reading)))
    return inform(game, Advice.RESET_IS_WISE)
