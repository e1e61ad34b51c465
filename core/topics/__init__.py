"""Loanwords to explain or guess: ours, a host's and a chat's own. Any game may deal them."""
