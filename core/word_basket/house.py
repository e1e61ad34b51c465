"""Word Basket, under a name that it was released with."""

from core.word_basket.rules import WordBasket as HouseWordBasket

__all__ = ["HouseWordBasket"]
