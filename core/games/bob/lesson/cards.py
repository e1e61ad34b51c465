"""ボブに説明, in Bob's own voice."""

from core.cards.messages import Card, Message, Title
from core.cards.names import quoted
from core.cards.parts import WHITE, announcement, column, headline, note, row
from core.cards.view import Scene
from core.news import Happening

from ..cards import COLOR, GUESTS, WHO_GUESTS_ARE, InBobsVoice, scored_result, visitor, with_dictionary
from ..fouls import explain
from .state import MESSAGES, TOPICS, BobGuessed, Lesson, TopicLost, Whistled

_WRONG = (
    "わかった、{}だ！…ちがうの？",
    "もしかして{}？…ちがうかあ",
    "きっと{}！…ちがうの？",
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
        tries = [f"説明はあと{MESSAGES - len(attempt.clues)}回"] if attempt.clues else []
        topic = column(
            headline(attempt.topic.word, WHITE), color=COLOR, radius=8, padding=3, is_centred=True, share=4
        )
        body = [
            *map(announcement, lines),
            *map(note, first_time),
            *([visitor(*visit)] if visit else []),
            row(topic, scene.button("パス"), gap="sm"),
            *map(note, tries),
        ]
        alt_lines = [*lines, progress, f"お題：{attempt.topic.word}", *tries, *visit, *first_time]
        return [Card(alt_lines, body, Title(scene.title, COLOR, progress))]

    def result(self, scene: Scene[Lesson], lines: list[str]) -> list[Message]:
        game = scene.game
        card = scored_result(scene, {game.teacher: game.score}, lines, most=TOPICS * MESSAGES)
        return [with_dictionary(card, game.entries)]
