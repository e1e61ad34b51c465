"""The public name of `clues/loanwords.py`."""

from core.japanese.clues.loanwords import find_loanwords as find_loanwords
