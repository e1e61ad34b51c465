"""ボブに説明, in Bob's own voice."""

from typing import Any

from core.cards.messages import Card, Message, Title, plain
from core.cards.names import quoted
from core.cards.parts import GOLD, WHITE, Button, announcement, headline, note, panel
from core.cards.view import Scene, View
from core.games.bob.cards import BOB, COLOR, GUESTS, WHO_GUESTS_ARE, dictionary, scored_result
from core.games.bob.findings import explain
from core.games.bob.lesson.state import TOPICS, BobGuessed, Lesson, TopicLost, Whistled
from core.house import House
from core.news import Happening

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


class LessonView(View[Lesson]):
    color = COLOR
    pitch = "お題をカタカナ語なしで説明して、ボブに当てさせよう。"

    def how_to_play(self, house: House) -> str:
        return _HOW_TO_PLAY

    def speaker(self, scene: Scene[Any]) -> str:
        return BOB

    def tell(self, happening: Happening, scene: Scene[Lesson]) -> str:
        game = scene.game
        # So that he does not repeat himself.
        turn = scene.opened_at + len(game.entries) + (len(game.attempt.clues) if game.attempt else 0)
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

    def board(self, scene: Scene[Lesson], lines: list[str]) -> list[Message]:
        game, attempt = scene.game, scene.game.attempt
        if attempt is None:
            return []
        visit = [*GUESTS[attempt.guest], WHO_GUESTS_ARE[attempt.guest]] if attempt.guest else []
        first_time = [] if game.entries else [_FIRST_TIME]
        progress = f"第{len(game.entries) + 1}問 / {TOPICS}・{game.score}点"
        body = [
            *map(announcement, lines),
            *map(note, first_time),
            *([panel(*map(announcement, visit), color=GOLD)] if visit else []),
            panel(headline(attempt.topic.word, WHITE), color=COLOR),
            Button("パス"),
        ]
        alt_lines = [*lines, progress, f"お題：{attempt.topic.word}", *visit, *first_time]
        return [Card(alt_lines, body, Title(scene.title, COLOR, progress))]

    def result(self, scene: Scene[Lesson], lines: list[str]) -> list[Message]:
        game = scene.game
        return [*plain(lines), *dictionary(game.entries), scored_result(scene, {game.teacher: game.score})]
