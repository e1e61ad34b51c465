"""The public name of `clues/colours.py`."""

from core.japanese.clues.colours import find_colours as find_colours
