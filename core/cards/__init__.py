"""What a game may say, as plain data. `webhook/` draws it."""
