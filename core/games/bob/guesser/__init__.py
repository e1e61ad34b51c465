"""Bob guesses a built-in topic from a description. He never knows which topic was dealt."""

from core.games.bob.guesser.ranking import best_guesses, warm_up

__all__ = ["best_guesses", "warm_up"]
