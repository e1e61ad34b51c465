"""The table around any game: lobby, seats, ending, sleeping and rematch."""
