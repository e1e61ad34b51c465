"""ふたりでボブジテン in words and Flex."""

from core.bob_jiten.state import AnsweredWrongly, Ending, Jiten, TopicEnded
from core.duo.rules import shared_score
from core.game import Happening
from core.house import House
from webhook.chat import Json
from webhook.views import flex, jiten_board, results
from webhook.views.bob_jiten import BobJitenView
from webhook.views.names import quoted
from webhook.views.scene import Scene

TITLE = "ふたりでボブジテン"

_HOW_TO_PLAY = """\
【ふたりでボブジテン】
交代でお題を説明して、10問のうち何問伝わるか挑戦しよう。

・説明にカタカナ語が入ると、ことばこが笛を吹いて次のお題へ
・答えは{answers}
・お題は説明する人にだけ届く（1対1のトークで「お題」と送っても見られる）

「パス」次のお題へ
「正解」説明する人が、おしい答えを正解にする"""
# From how many right answers.
_VERDICTS = {10: "パーフェクト！以心伝心だね", 8: "息ぴったり！", 5: "いいコンビ！", 0: "のびしろたっぷり！"}


class DuoView(BobJitenView):
    pitch = "交代で説明して、10問のうち何問伝わるか、ふたりで協力しよう。"
    how_to_play = _HOW_TO_PLAY.format(answers="1問につき1回")
    score_unit = "問"

    def rules(self, house: House) -> str:
        return _HOW_TO_PLAY.format(answers="何度でも") if house.relaxed else self.how_to_play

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

    def board(self, scene: Scene[Jiten], lines: list[str]) -> list[Json]:
        game = scene.game
        progress = f"第{len(game.entries) + 1}問 / {game.length}"
        tally = jiten_board.Tally(
            TITLE,
            progress,
            flex.bold(_score_line(game), align="center"),
            [progress, _score_line(game)],
            "答えは{}。説明にカタカナ語が入ると、ことばこが笛を吹くよ。",
            (flex.button(flex.says("パス")),),
        )
        return jiten_board.board(scene, lines, tally)

    def result(self, scene: Scene[Jiten], lines: list[str]) -> list[Json]:
        game = scene.game
        is_played_out = len(game.entries) >= game.length
        verdict = next(words for least, words in _VERDICTS.items() if shared_score(game) >= least)
        said = [_score_line(game), *([verdict] if is_played_out else [])]
        details = [flex.headline(line, jiten_board.COLOR) for line in said]
        card = results.result_card(scene, TITLE, jiten_board.COLOR, game.winners, [], details, said)
        return [*([flex.plain(lines)] if lines else []), *jiten_board.dictionary(game.entries), card]


def _score_line(game: Jiten) -> str:
    return f"ふたりで：{shared_score(game)}問"
