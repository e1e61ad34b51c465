"""Bob's tables. Those in generated/ are written by `python -m tools.study` and `tools.thesaurus`."""
