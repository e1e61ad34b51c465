"""Is this an answer, and is it right?"""

from core.japanese.guesses.ruling import Guess, Verdict, judge_guess
from core.japanese.guesses.slips import mentions_word, repeats_word
from core.japanese.guesses.spellings import spelling_key

__all__ = ["Guess", "Verdict", "judge_guess", "mentions_word", "repeats_word", "spelling_key"]
