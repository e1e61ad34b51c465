"""Word Basket's cards, and the words that can spend them."""

import unicodedata
from collections import Counter
from functools import cache

UNKNOWN = "?"
_ROWS = "あいうえお かきくけこ さしすせそ たちつてと なにぬねの はひふへほ まみむめも やゆよ らりるれろ"
ROWS = {f"{row[0]}行": row for row in _ROWS.split()}
WILDS = ("5", "6", "7+")
DECK = Counter([*"".join(ROWS.values()), "わ", "わ", *ROWS, *WILDS, *WILDS])
_LARGE = str.maketrans("ぁぃぅぇぉっゃゅょゎ", "あいうえおつやゆよわ")


@cache
def kana(character):
    return unicodedata.normalize("NFD", character)[0].translate(_LARGE)


@cache
def ending(word):
    last = kana(word.rstrip("ー")[-1])
    # HIRAGANA LETTER TA ends in its vowel.
    return "あいうえお"["AIUEO".index(unicodedata.name(last)[-1])] if word.endswith("ー") else last


def accepts(card, one_kana):
    return one_kana in ROWS.get(card, card)


def card_for(word, cards, *, for_children=False):
    """The least flexible card that the word can spend, if any."""
    if len(word) < 3 - for_children + (len(cards) == 1) or (last := ending(word)) == "ん":
        return None
    wild = "7+" if len(word) >= 7 else str(len(word))
    fitting = [card for card in cards if card == wild or accepts(card, last)]
    return min(fitting, key=lambda card: (card in WILDS, card in ROWS), default=None)
