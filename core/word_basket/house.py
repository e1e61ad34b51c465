"""Word Basket under a chat's house rules, which only change the deal."""

from msgspec.structs import replace

from core.game import Context, Step
from core.word_basket.dealing import HAND_SIZE, deal
from core.word_basket.rules import WordBasket
from core.word_basket.state import Basket, Dealt

CHILDRENS_SHORTEST_WORD = 2


class HouseWordBasket(WordBasket):
    def start(self, context: Context) -> Step[Basket]:
        house = context.notebook.house
        handicapped = context.last_winners if house.handicap else ()
        game = deal({player: HAND_SIZE + (player in handicapped) for player in context.seats}, context)
        if house.children:
            game = replace(game, shortest=CHILDRENS_SHORTEST_WORD)
        return Step(game, (Dealt(),))
