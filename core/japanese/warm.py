"""Loads the dictionaries and word lists, so that the first player does not wait for them."""

from core.japanese.vocabulary import everyday_words
from core.japanese.words import judge_word


def warm_up() -> None:
    # An unknown word with kanji in it passes through every stage of the referee.
    judge_word("猫電庫ぬぽ")
    everyday_words("あ")
