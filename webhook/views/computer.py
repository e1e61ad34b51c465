"""Word Basket against the computer, in words."""

from core.game import Happening
from core.moves import COMPUTER, PlayerId
from core.word_basket.computer import ComputerPassed
from core.word_basket.state import Basket, HandReset, Played
from webhook.views.scene import Scene
from webhook.views.word_basket import WordBasketView

_HOW_THE_COMPUTER_PLAYS = """

【ロボ対戦】
だれかが出すたびに、ロボも1回だけ動くよ。
「パス」ロボに先をゆずる"""


class ComputerView(WordBasketView):
    pitch = "ロボとワードバスケット。場の文字で始まり、手札の文字で終わる言葉を送ろう。"
    how_to_play = WordBasketView.how_to_play + _HOW_THE_COMPUTER_PLAYS
    commands = (*WordBasketView.commands, "パス")

    def speaker(self, scene: Scene[Basket]) -> str:
        movers = (
            news.throw.player if isinstance(news, Played) else news.player
            for news in scene.news
            if isinstance(news, Played | HandReset)
        )
        return scene.name(COMPUTER) if COMPUTER in movers or scene.has(ComputerPassed) else ""

    def players(self, scene: Scene[Basket]) -> tuple[PlayerId, ...]:
        return (COMPUTER, *scene.table.seats)

    def tell(self, happening: Happening, scene: Scene[Basket]) -> str:
        if isinstance(happening, ComputerPassed):
            return f"{scene.name(COMPUTER)}は思いつかないので、パス"
        return super().tell(happening, scene)
