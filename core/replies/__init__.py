"""The words and cards of the chat and the table. `render.py` turns a step's news into one reply."""
