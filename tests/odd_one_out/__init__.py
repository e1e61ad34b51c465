"""A tiny game, to prove that one is a folder, a view and a line: a secret each, then a vote."""
