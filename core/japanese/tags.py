"""What the dictionary index says about a word. The index stores these bits, so its builder shares them."""

from enum import IntFlag, auto


class Pos(IntFlag):
    """Parts of speech."""

    NOUN = auto()
    SURU = auto()  # 勉強(する)
    NO_ADJECTIVE = auto()  # 本当(の)
    NA_ADJECTIVE = auto()  # 静か(な)
    ADJECTIVE = auto()  # 高い
    VERB = auto()
    ADVERB = auto()
    PRONOUN = auto()
    NUMBER = auto()
    PREFIX = auto()
    SUFFIX = auto()  # counters too
    INTERJECTION = auto()
    EXPRESSION = auto()
    GRAMMAR = auto()  # particles, auxiliaries, conjunctions, この


class Tag(IntFlag):
    # Of one spelling with one reading
    COMMON = auto()  # on JMdict's main frequency lists
    LISTED = auto()  # on any of its frequency lists
    BASIC = auto()  # on its list of 10,000 basic words
    IRREGULAR = auto()  # outdated or mistaken
    # Of the whole entry
    COMMON_ENTRY = auto()  # some spelling is COMMON: 珈琲 is rare, but コーヒー is not
    LOANWORD = auto()  # has a source language or is a listed common loanword; most loanwords are neither
    KATAKANA = auto()  # its main reading is written in katakana alone: コーヒー, but also キラキラ
    KANA_ONLY = auto()  # has no other spelling
    MIMETIC = auto()
    # Of the entry's first sense
    USUALLY_KANA = auto()
    ABBREVIATION = auto()
    SLANG = auto()
    DIALECT = auto()
    ARCHAIC = auto()  # or obscure
    TECHNICAL = auto()
    PROPER = auto()  # glossed with a capital: ピカソ
    # Of any sense
    OFFENSIVE = auto()
    # Worked out by the builder
    MAIN_READING = auto()  # the first reading given for this spelling, or for the entry
    COMPOUND = auto()  # made of two common words, so people understand it however rare it is
