"""The public name of `clues/word_count.py`."""

from core.japanese.clues.word_count import find_extra_words as find_extra_words
