"""Bob's own clues, in words and Flex."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from core.bob_jiten.bob_explains import CLUES, BobMissed, BobPassed, BobRevealed, Question, Quiz, Refusal
from core.game import Happening
from core.moves import PlayerId
from webhook.chat import Json
from webhook.views import flex, results
from webhook.views.jiten_board import COLOR, dictionary
from webhook.views.names import quoted
from webhook.views.scene import GameView, Scene

TITLE = "ボブの出題"

_NOTICES: Mapping[Enum, str] = {
    Refusal.OTHERS_ARE_THINKING: "まだ考えている人がいるよ。10秒たったら次へ行けるよ",
    Refusal.ALREADY_TRIED: "{word}はもう出たよ。ほかの答えをどうぞ",
    Refusal.NEARLY: "おしい！少し長いか短いか、1文字ちがいだよ",
}
_FIRST_TIME = "カタカナ語で答えてね。説明1つにつき、答えは1回。"
_HOW_TO_PLAY = """\
【ボブの出題】
ボブが説明するカタカナ語を、早く当てよう。

・説明は3つまで。1つめで当てたら3点、2つめは2点、3つめは1点
・答えは、説明1つにつき1人1回
・全員がはずすと、次の説明へ

「ヒント」次の説明を聞く
「パス」この説明はあきらめる"""


class BobExplainsView(GameView[Quiz]):
    color = COLOR
    pitch = "ボブが説明するカタカナ語を当てよう。早く当てるほど高得点。"
    how_to_play = _HOW_TO_PLAY
    notices = _NOTICES

    def speaker(self, scene: Scene[Any]) -> str:
        return "ボブ"

    def tell(self, happening: Happening, scene: Scene[Quiz]) -> str:
        match happening:
            case BobMissed(player, gave_up=False):
                return f"{scene.san(player)}、ちがうよ"
            case BobPassed(player) | BobMissed(player) if len(scene.news) == 1:
                return f"{scene.san(player)}はパス"
            case BobRevealed(word, scorer, points) if scorer:
                return f"⭕ 正解は{quoted(word)}！{scene.san(scorer)}に{points}点"
            case BobRevealed(word):
                return f"答えは{quoted(word)}でした"
        return ""

    def prompt(self, scene: Scene[Quiz]) -> str:
        return "答えはカタカナ語だよ。"

    def welcome(self, player: PlayerId, scene: Scene[Quiz]) -> str:
        return _FIRST_TIME

    def board(self, scene: Scene[Quiz], lines: list[str]) -> list[Json]:
        question = scene.game.question
        return [_question(scene, question, lines)] if question else []

    def result(self, scene: Scene[Quiz], lines: list[str]) -> list[Json]:
        game = scene.game
        scores = [results.ranked_scores(scene, game.scores, {})]
        score_lines = results.score_lines(scene, game.scores)
        card = results.result_card(scene, TITLE, COLOR, game.winners, lines, scores, score_lines)
        return [*dictionary(game.entries), card]


def _question(scene: Scene[Quiz], question: Question, lines: list[str]) -> Json:
    game = scene.game
    number = len(game.entries) + 1
    *earlier, latest = question.clues
    intro = [_FIRST_TIME] if number == 1 and not earlier else []
    speech = [
        flex.note(f"ボブの説明 {question.shown}/{CLUES}（当てたら{question.points}点）"),
        *(flex.text(clue, "xs", flex.MUTED, wrap=True) for clue in earlier),
        flex.bold(latest, "lg", COLOR, wrap=True),
    ]
    body = [
        *(flex.bold(line, wrap=True) for line in lines),
        results.ranked_scores(scene, game.scores, dict.fromkeys(question.spent, "回答済み")),
        *map(flex.note, intro),
        flex.button(flex.says("ヒント", "答えを見る" if question.shown == CLUES else "次の説明")),
        flex.panel(speech, flex.WHITE, spacing="sm"),
    ]
    alt_lines = [
        *lines,
        *(f"ボブ「{clue}」" for clue in question.clues),
        "出題：ボブ",
        f"残り：{game.length - number}枚",
        *results.score_lines(scene, game.scores),
        *intro,
        f"当てたら{question.points}点。わからなければ「ヒント」",
    ]
    return flex.card(alt_lines, body, flex.title_bar(TITLE, COLOR, f"第{number}問 / {game.length}"))
