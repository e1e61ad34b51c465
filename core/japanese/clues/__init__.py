"""Is this clue a foul? Loanwords are on every card, and Tony, Chris and Emily each bar something more."""
