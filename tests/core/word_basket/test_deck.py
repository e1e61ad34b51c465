from collections import Counter
from random import Random

import pytest

from core.game import Context
from core.games.word_basket.attempts import parse_card
from core.games.word_basket.dealing import deal
from core.games.word_basket.deck import DECK, WILDS, cards_for
from core.notebook import Notebook


def test_the_sixty_cards_are_the_boxs():
    kana = "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわわ"
    rows = [f"{head}行" for head in "あかさたなはまやら"]
    assert Counter(DECK) == Counter([*kana, *rows, "5", "5", "6", "6", "7+", "7+"])
    assert len(DECK) == 60


@pytest.mark.parametrize(
    ("reading", "cards"),
    [
        ("きんこ", "こ か行"),
        ("ちくわ", "わ"),
        ("みずたまり", "り ら行 5"),
        ("きょうりゅう", "う あ行 6"),
        ("こんぴゅーたー", "あ あ行 7+"),
        ("じどうはんばいき", "き か行 7+"),
        ("らっかさん", ""),
    ],
)
def test_the_cards_that_a_word_can_spend(reading, cards):
    assert cards_for(reading) == tuple(cards.split())


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("サ", "さ"),
        ("ざ", "さ"),
        ("ｻ行", "さ行"),
        ("さぎょう", "さ行"),
        ("７", "7+"),
        ("ん", None),
        ("わ行", None),
        ("", None),
    ],
)
def test_naming_a_card(text, card):
    assert parse_card(text) == card


def test_the_first_field_is_turned_again_while_it_is_a_number_wild():
    games = [
        deal({"a": 5, "b": 5}, Context(0, Random(seed), ("a", "b"), {}, Notebook())) for seed in range(200)
    ]
    assert all(game.field == game.basket[-1] and game.field not in WILDS for game in games)
    assert all(card in WILDS for game in games for card in game.basket[:-1])
    assert any(len(game.basket) > 1 for game in games)
    assert any(game.field.endswith("行") for game in games)
