"""ボブに説明, in Bob's own voice."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from core.bob_guesses.rules import MAX_CLUE_LENGTH, TOPICS, BobGuessed, Lesson, Refusal, TopicLost, Whistled
from core.game import Happening
from webhook.chat import Json
from webhook.views import flex, results
from webhook.views.jiten_board import COLOR, GUESTS, WHO_GUESTS_ARE, dictionary
from webhook.views.names import quoted
from webhook.views.rulings import explain
from webhook.views.scene import GameView, Scene

TITLE = "ボブに説明"

_NOTICES: Mapping[Enum, str] = {Refusal.TOO_LONG: f"長くて覚えきれないよ。{MAX_CLUE_LENGTH}文字までにしてね"}
_WRONG = (
    "わかった、{}だ！…ちがうの？",
    "もしかして{}？…ちがうかあ",
    "じゃあ{}！…これもちがう？",
    "{}のことかな？…あれ、ちがった？",
)
_RIGHT = ("わかった、{}だ！", "それは{}だね！", "ああ、{}のことか！", "なるほど、{}だね！")
_FIRST_TIME = "ぼくはお題を知らないよ。カタカナ語なしで説明してね。3回まで聞くけど、早く伝わるほど高得点！"
_HOW_TO_PLAY = """\
【ボブに説明】
お題をカタカナ語なしで説明して、ボブに当てさせよう。ぜんぶで5問。

・1問につき3回まで。1回めで伝わったら3点、2回めは2点、3回めは1点
・カタカナ語を使うと、そのお題は0点
・トニーの回は、助詞なしで単語を並べるだけ

「パス」次のお題へ"""


class BobGuessesView(GameView[Lesson]):
    color = COLOR
    pitch = "お題をカタカナ語なしで説明して、ボブに当てさせよう。"
    how_to_play = _HOW_TO_PLAY
    notices = _NOTICES

    def speaker(self, scene: Scene[Any]) -> str:
        return "ボブ"

    def tell(self, happening: Happening, scene: Scene[Lesson]) -> str:
        game = scene.game
        # So that he does not repeat himself.
        turn = scene.table.opened_at + len(game.entries) + (len(game.attempt.clues) if game.attempt else 0)
        match happening:
            case BobGuessed(word, points) if points:
                return f"⭕ {_RIGHT[turn % len(_RIGHT)].format(quoted(word))}（{points}点）"
            case BobGuessed(word):
                guess = (
                    _WRONG[turn % len(_WRONG)].format(quoted(word)) if word else "うーん、まだわからないな"
                )
                is_open = game.attempt and game.attempt.clues
                return guess + (
                    f"\nもっと教えて（あと{game.attempt.points}回）" if game.attempt and is_open else ""
                )
            case TopicLost(word, was_passed=False):
                return f"{quoted(word)}だったのか！むずかしいね"
            case TopicLost():
                return "パスだね"
            case Whistled(finding):
                return f"❌ ピピーッ！{explain(finding)}"
        return ""

    def prompt(self, scene: Scene[Lesson]) -> str:
        attempt = scene.game.attempt
        return f"{quoted(attempt.topic.word)}がどんなものか、言葉で教えてね。" if attempt else ""

    def board(self, scene: Scene[Lesson], lines: list[str]) -> list[Json]:
        game, attempt = scene.game, scene.game.attempt
        if attempt is None:
            return []
        visit = [*GUESTS[attempt.guest], WHO_GUESTS_ARE[attempt.guest]] if attempt.guest else []
        first_time = [] if game.entries else [_FIRST_TIME]
        progress = f"第{len(game.entries) + 1}問 / {TOPICS}・{game.score}点"
        body = [
            *(flex.bold(line, wrap=True) for line in lines),
            *map(flex.note, first_time),
            *([flex.panel([flex.bold(line, wrap=True) for line in visit], results.GOLD)] if visit else []),
            flex.panel([flex.headline(attempt.topic.word, flex.WHITE)], COLOR),
            flex.button(flex.says("パス")),
        ]
        alt_lines = [*lines, progress, f"お題：{attempt.topic.word}", *visit, *first_time]
        return [flex.card(alt_lines, body, flex.title_bar(TITLE, COLOR, progress))]

    def result(self, scene: Scene[Lesson], lines: list[str]) -> list[Json]:
        game = scene.game
        scores = {game.teacher: game.score}
        winners = (game.teacher,) if game.score and len(game.entries) == TOPICS else ()
        details = [results.ranked_scores(scene, scores, {})] if scene.table.seats else []
        card = results.result_card(
            scene, TITLE, COLOR, winners, [], details, results.score_lines(scene, scores)
        )
        return [*([flex.plain(lines)] if lines else []), *dictionary(game.entries), card]
