"""Loads the dictionaries and word lists, so that the first player does not wait for them."""

from core.japanese.clues.colours import find_colours
from core.japanese.clues.loanwords import find_loanwords
from core.japanese.clues.particles import find_particles
from core.japanese.clues.reactions import is_reaction
from core.japanese.guesses import judge_guess
from core.japanese.vocabulary import everyday_words
from core.japanese.words import judge_word


def warm_up() -> None:
    # An unknown word with kanji in it passes through every stage of the referee.
    judge_word("猫電庫ぬぽ")
    everyday_words("あ")
    clue = "赤い珈琲とメガネとげーむの天ぷら"
    for rule in (find_loanwords, find_particles, find_colours, is_reaction):
        rule(clue)
    judge_guess("もしかしてびーるかな", ["ワイン"])
