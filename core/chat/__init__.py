"""A chat, its tables, and the commands that need no table. `respond.py` is the one entry to the rules."""
