"""The public name of `clues/reactions.py`."""

from core.japanese.clues.reactions import is_reaction as is_reaction
