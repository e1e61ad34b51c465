"""Word Basket under a chat's house rules, which only change the deal."""

from msgspec.structs import replace

from core.game import Context, Step
from core.house import House
from core.word_basket.dealing import HAND_SIZE, deal
from core.word_basket.rules import WordBasket
from core.word_basket.state import SHORTEST_WORD, Basket, Dealt

CHILDRENS_SHORTEST_WORD = 2


def shortest_word(house: House) -> int:
    return CHILDRENS_SHORTEST_WORD if house.children else SHORTEST_WORD


class HouseWordBasket(WordBasket):
    def start(self, context: Context) -> Step[Basket]:
        house = context.notebook.house
        handicapped = context.last_winners if house.handicap else ()
        game = deal({player: HAND_SIZE + (player in handicapped) for player in context.seats}, context)
        return Step(replace(game, shortest=shortest_word(house)), (Dealt(),))
