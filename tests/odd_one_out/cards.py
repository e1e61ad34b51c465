from core.cards.messages import Card, Message, Title
from core.cards.parts import abreast, paragraph
from core.cards.results import result_card
from core.cards.view import Scene, View
from core.house import House
from core.news import Happening

from .state import Suspects, Voted


class SuspectsView(View[Suspects]):
    color = "#555555"
    pitch = "1人だけちがう言葉の人を当てよう。"

    def how_to_play(self, house: House) -> str:
        return f"【仲間はずれ】\n{self.pitch}決めたら「みおがあやしい」のように送ってね"

    def tell(self, happening: Happening, scene: Scene[Suspects]) -> str:
        return f"{scene.san(happening.voter)}が投票" if isinstance(happening, Voted) else ""

    def board(self, scene: Scene[Suspects], lines: list[str]) -> list[Message]:
        lines = [*lines, "だれがあやしい？"]
        suspects = (scene.button(f"あやしい {name}", name) for name in map(scene.name, scene.seats))
        return [Card(lines, [*map(paragraph, lines), abreast(*suspects)], Title(scene.title, self.color))]

    def result(self, scene: Scene[Suspects], lines: list[str]) -> list[Message]:
        return [result_card(scene, scene.title, self.color, [], [], lines)]
