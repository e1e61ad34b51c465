"""ふたりでボブジテン in words and cards."""

from core.cards.messages import Message
from core.cards.names import quoted
from core.cards.parts import Part, column, headline, note
from core.cards.results import result_card
from core.cards.view import Scene
from core.house import House
from core.news import Happening

from ..cards import COLOR, with_dictionary
from ..jiten import board
from ..jiten.cards import JitenView
from ..jiten.state import AnsweredWrongly, Ending, Jiten, TopicEnded

_HOW_TO_PLAY = """\
【ふたりでボブジテン】
交代でお題を説明して、10問のうち何問伝わるか挑戦しよう。

・説明にカタカナ語が入ると、ことばこが笛を吹いて次のお題へ
・答えは{answers}
・お題は説明する人にだけ届く（1対1のトークで「お題」と送っても見られる）

「パス」次のお題へ
「正解」説明する人が、おしい答えを正解にする"""
_FIRST_TIME = "答えは{}。説明にカタカナ語が入ると、ことばこが笛を吹くよ。"
# From how many right answers.
_VERDICTS = {10: "パーフェクト！以心伝心だね", 8: "息ぴったり！", 5: "いいコンビ！", 0: "のびしろたっぷり！"}


class DuoView(JitenView):
    pitch = "交代で説明して、10問のうち何問伝わるか、ふたりで協力しよう。"
    score_unit = "問"

    def how_to_play(self, house: House) -> str:
        return _HOW_TO_PLAY.format(answers="何度でも" if house.relaxed else "1問につき1回")

    def tell(self, happening: Happening, scene: Scene[Jiten]) -> str:
        round_ = scene.game.round
        match happening:
            case AnsweredWrongly(player) if round_ and len(scene.news) == 1 and player not in round_.spent:
                return "おしい！もう一度答えられるよ"
            case TopicEnded(Ending.GUESSED, word):
                return f"⭕ 正解！お題は{quoted(word)}"
            case TopicEnded(Ending.NOBODY, word):
                return f"お題は{quoted(word)}でした"
        return super().tell(happening, scene)

    def board(self, scene: Scene[Jiten], lines: list[str]) -> list[Message]:
        game = scene.game
        progress, score = f"第{len(game.entries) + 1}問 / {game.length}", _score_line(game)
        # Its heading gives the score, so all that is left to show is that the one answer has gone.
        spent: list[Part] = [
            note(f"回答済み {scene.name(who)}") for who in (game.round.spent if game.round else ())
        ]
        tally = board.Tally(
            f"{progress}・{game.shared_score}問正解",
            spent,
            [progress, score],
            _FIRST_TIME,
            (scene.button("パス"),),
        )
        return board.in_play(scene, lines, tally)

    def result(self, scene: Scene[Jiten], lines: list[str]) -> list[Message]:
        game = scene.game
        verdict = next(words for least, words in _VERDICTS.items() if game.shared_score >= least)
        said = [_score_line(game), *([verdict] if len(game.entries) >= game.length else [])]
        details: list[Part] = [column(*(headline(line, COLOR) for line in said)), *board.late_award(scene)]
        card = result_card(scene, scene.title, COLOR, details, said, lines)
        return [with_dictionary(card, game.entries)]


def _score_line(game: Jiten) -> str:
    return f"ふたりで：{game.shared_score}問"
