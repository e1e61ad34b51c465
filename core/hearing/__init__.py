"""A message and the open questions become a command, a move or talk. `hear.py` is the way in."""
