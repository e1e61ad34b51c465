"""Builds the dictionary index. It runs at install time only and is not part of the wheel."""
