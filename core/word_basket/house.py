"""Word Basket under a chat's house rules, which only change the deal."""

from msgspec.structs import replace

from core.game import Context, Step
from core.house import House
from core.moves import PlayerId
from core.word_basket.rules import WordBasket
from core.word_basket.state import SHORTEST_WORD, Basket

CHILDRENS_SHORTEST_WORD = 2


def shortest_word(house: House) -> int:
    return CHILDRENS_SHORTEST_WORD if house.children else SHORTEST_WORD


class HouseWordBasket(WordBasket):
    def start(self, context: Context) -> Step[Basket]:
        dealt = super().start(context)
        return Step(replace(dealt.state, shortest=shortest_word(context.notebook.house)), dealt.news)

    def hand_size(self, player: PlayerId, context: Context) -> int:
        is_handicapped = context.notebook.house.handicap and player in context.last_winners
        return super().hand_size(player, context) + is_handicapped
