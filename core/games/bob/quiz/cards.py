"""ボブの出題 in words and cards."""

from core.cards.messages import Card, Message, Title
from core.cards.names import quoted
from core.cards.parts import announcement, note, row
from core.cards.results import ranked_scores, score_lines
from core.cards.view import Scene
from core.moves import PlayerId
from core.news import Happening

from ..cards import BOB, COLOR, InBobsVoice, scored_result, speech, speech_lines, with_dictionary
from ..ladder import CLUES
from .state import BobMissed, BobPassed, BobRevealed, Quiz

_FIRST_TIME = "カタカナ語で答えてね。説明1つにつき、答えは1回。"
_HOW_TO_PLAY = """\
【ボブの出題】
ボブが説明するカタカナ語を、早く当てよう。

・説明は3つまで。1つめで当てたら3点、2つめは2点、3つめは1点
・答えは、説明1つにつき1人1回
・全員がはずすと、次の説明へ

「ヒント」次の説明を聞く
「パス」この説明はあきらめる"""


class QuizView(InBobsVoice[Quiz]):
    pitch = "ボブが説明するカタカナ語を当てよう。早く当てるほど高得点。"
    rules_text = _HOW_TO_PLAY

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

    def board(self, scene: Scene[Quiz], lines: list[str]) -> list[Message]:
        game, question = scene.game, scene.game.question
        if question is None:
            return []
        number = len(game.entries) + 1
        intro = [_FIRST_TIME] if number == question.shown == 1 else []
        worth = note(
            f"説明 {question.shown}/{CLUES}（当てたら{question.points}点）", share=2, is_centred=True
        )
        hint = scene.button("ヒント", "答えを見る" if question.is_at_last_clue else "次の説明", size="xs")
        progress = f"第{number}問 / {game.length}"
        is_alone = len(scene.seats) == 1
        body = [
            *map(announcement, lines),
            *([] if is_alone else [ranked_scores(scene, game.scores, question.spent)]),
            *map(note, intro),
            speech(question.clues, COLOR),
            row(worth, hint),
        ]
        aside = f"{progress}・{game.scores[scene.seats[0]]}点" if is_alone else progress
        alt_lines = [
            *lines,
            *speech_lines(question.clues),
            f"出題：{BOB}",
            f"残り：{game.length - number}枚",
            *score_lines(scene, game.scores),
            *intro,
            f"当てたら{question.points}点。わからなければ「ヒント」",
        ]
        return [Card(alt_lines, body, Title(scene.title, COLOR, aside))]

    def result(self, scene: Scene[Quiz], lines: list[str]) -> list[Message]:
        game = scene.game
        card = scored_result(scene, game.scores, lines, most=game.length * CLUES)
        return [with_dictionary(card, game.entries)]
