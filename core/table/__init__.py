"""What every game's table shares: the lobby, seats, leaving and ending."""
