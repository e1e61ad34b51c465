"""Counts the analysis's model from a chat corpus. Installing does not run it: the result is checked in."""
