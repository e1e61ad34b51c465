"""ボブに説明, in Bob's own voice."""

from core.cards.messages import Card, Message, Title
from core.cards.names import quoted
from core.cards.parts import ALERT, WHITE, announcement, bold, column, headline, note, row
from core.cards.view import Scene
from core.news import Happening, Secret

from ..cards import COLOR, InBobsVoice, scored_result, with_dictionary
from ..fouls import explain
from .state import MESSAGES, TOPICS, BobGuessed, Lesson, TopicLost, Whistled

_WRONG = (
    "わかった、{}だ！…ちがうの？",
    "もしかして{}？…ちがうかあ",
    "きっと{}！…ちがうの？",
    "{}のことかな？…あれ、ちがった？",
)
_RIGHT = ("わかった、{}だ！", "それは{}だね！", "ああ、{}のことか！", "なるほど、{}だね！")
_FIRST_TIME = (
    "ぼくはお題を知らないよ。カタカナ語なしで説明してね（使うと0点）。3回まで聞くけど、早いほど高得点。"
    "伝わるたびに、禁止の言葉がふえるよ！"
)
_HOW_TO_PLAY = """\
【ボブに説明】
お題をカタカナ語なしで説明して、ボブに当てさせよう。ぜんぶで5問。

・1問につき3回まで。1回めで伝わったら3点、2回めは2点、3回めは1点
・伝わるたびに、次のお題で禁止の言葉がふえる。うっかり使っても、言い直せばだいじょうぶ
・カタカナ語を使うと、そのお題は0点

「パス」次のお題へ"""


def _barred_lines(words: str) -> list[str]:
    return [f"禁止：{words}"] if words else []


class LessonView(InBobsVoice[Lesson]):
    pitch = "お題をカタカナ語なしで説明して、ボブに当てさせよう。"
    rules_text = _HOW_TO_PLAY

    def tell(self, happening: Happening, scene: Scene[Lesson]) -> str:
        game = scene.game
        clues_heard = len(game.attempt.clues) if game.attempt else 0
        # So that he does not repeat himself.
        turn = scene.opened_at + len(game.entries) + clues_heard
        more = f"\nもっと教えて（あと{MESSAGES - clues_heard}回）" if clues_heard else ""
        match happening:
            case BobGuessed(word, points) if points:
                return f"⭕ {_RIGHT[turn % len(_RIGHT)].format(quoted(word))}（{points}点）"
            case BobGuessed(word) if word:
                return _WRONG[turn % len(_WRONG)].format(quoted(word)) + more
            case BobGuessed():
                return f"うーん、まだわからないな{more}"
            case TopicLost(word, was_passed=False):
                return f"{quoted(word)}だったのか！むずかしいね"
            case TopicLost():
                return "パスだね"
            case Whistled(finding):
                return f"❌ ピピーッ！{explain(finding)}"
        return ""

    def secret(self, secret: Secret) -> list[str]:
        return [*super().secret(secret), *_barred_lines(secret.detail)]

    def prompt(self, scene: Scene[Lesson]) -> str:
        attempt = scene.game.attempt
        return f"{quoted(attempt.topic.word)}がどんなものか、言葉で教えてね。" if attempt else ""

    def board(self, scene: Scene[Lesson], lines: list[str]) -> list[Message]:
        game, attempt = scene.game, scene.game.attempt
        if attempt is None:
            return []
        barred = _barred_lines("、".join(attempt.barred))
        first_time = [] if game.entries else [_FIRST_TIME]
        progress = f"第{len(game.entries) + 1}問 / {TOPICS}・{game.score}点"
        tries = [f"説明はあと{MESSAGES - len(attempt.clues)}回"] if attempt.clues else []
        topic = column(
            headline(attempt.topic.word, WHITE), color=COLOR, radius=8, padding=3, is_centred=True, share=4
        )
        body = [
            *map(announcement, lines),
            *map(note, first_time),
            row(topic, scene.button("パス"), gap="sm"),
            *(bold(line, color=ALERT, wrap=True) for line in barred),
            *map(note, tries),
        ]
        alt_lines = [*lines, progress, f"お題：{attempt.topic.word}", *barred, *tries, *first_time]
        return [Card(alt_lines, body, Title(scene.title, COLOR, progress))]

    def result(self, scene: Scene[Lesson], lines: list[str]) -> list[Message]:
        game = scene.game
        card = scored_result(scene, {game.teacher: game.score}, lines, most=TOPICS * MESSAGES)
        return [with_dictionary(card, game.entries)]
