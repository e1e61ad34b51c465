"""Word Basket in words."""

from core.cards.messages import Message
from core.cards.names import one_line, quoted
from core.cards.parts import Button
from core.cards.view import Scene, View
from core.house import House
from core.moves import ROBOT, PlayerId
from core.news import Happening, News, Notice
from core.notebook import Notebook

from . import board
from .judging import as_a_play
from .plays import shortest_word
from .state import (
    Basket,
    Caught,
    Declared,
    EndedOnN,
    HandReset,
    Offered,
    Played,
    Refusal,
    RobotPassed,
    Throw,
)

_HOW_TO_PLAY = """\
【ワードバスケット】
順番なしの早いもの勝ちしりとり。先に手札をなくした人の勝ち！

・場の文字で始まり、手札の文字で終わる名詞を送る（場が「き」で「こ」を持っていたら「きんこ」）
・{shortest}文字以上。最後の1枚は{last}文字以上
・「さ行」はさ〜そのどれでも。「5」「6」「7+」はその文字数ならOK
・゛゜は気にしない。終わりの「ー」は母音（ユーザー→あ）
・「ん」で終わったら{n}{house}

「リセット」手札を全部かえる（1枚増える）
「リーチ」残り1枚で宣言。忘れた人には「リーチ忘れ」
「ヒント」場が30秒動かないとき
「認める」「異議」あやしい言葉をみんなで決める
「今のなし」最後の1手を戻す"""

_HOW_THE_ROBOT_PLAYS = """

【ロボ対戦】
だれかが出すたびに、ロボも1回だけ動くよ。
「パス」ロボに先をゆずる"""


class BasketView(View[Basket]):
    color = board.COLOR
    pitch = "早いもの勝ちのしりとり。場の文字で始まり、手札の文字で終わる言葉を送ろう。"

    def tell(self, happening: Happening, scene: Scene[Basket]) -> str:
        match happening:
            case EndedOnN(player, word, drew):
                return f"{quoted(word)}は「ん」で終わり！{scene.san(player)}、{_penalty(drew)}"
            case Caught(player, drew):
                return f"リーチ忘れ！{scene.san(player)}、{_penalty(drew)}"
            case HandReset(player):
                return f"{scene.san(player)}がリセット（手札は1枚ふえる）"
            case Declared(player):
                return f"{scene.san(player)}、リーチ！"
            case Offered(throw):
                word = board.with_reading(throw)
                return f"{scene.san(throw.player)}の「{word}」は名詞の辞書にないよ。ありなら「認める」"
            case RobotPassed():
                return f"{scene.name(ROBOT)}は思いつかないので、パス"
        return ""

    def answers(self, news: News, scene: Scene[Basket]) -> list[Button]:
        match news:
            case Offered(Throw(word=word)) | Notice(Refusal.AWAITS_APPROVAL | Refusal.WHICH_TO_APPROVE, word):
                return [scene.button(f"認める {one_line(word)}", "認める")]
            case Notice(Refusal.WHICH_TO_OBJECT_TO) if scene.disputable:
                return [scene.button("異議", about=scene.disputable)]
            case Notice(Refusal.HAS_LEFT):
                return [scene.button("参加")]
        return []

    def how_to_play(self, house: House) -> str:
        extras = [
            (house.relaxed, "のんびり：同じ人が続けて出せるのは10分後"),
            (house.handicap, "ハンデ：前の回の勝者は手札が1枚多い"),
        ]
        shortest = shortest_word(house)
        settings = "".join(f"\n・{rule}" for is_on, rule in extras if is_on)
        penalty = "やり直し" if house.children or house.relaxed else "1枚引く"
        return _HOW_TO_PLAY.format(shortest=shortest, last=shortest + 1, n=penalty, house=settings)

    def variations(self, scene: Scene[None]) -> list[Button]:
        return [scene.button("ライブ")]

    def ruling(self, text: str, notebook: Notebook) -> list[str]:
        return [f"・{board.TITLE} {as_a_play(text, notebook)}"]

    def prompt(self, scene: Scene[Basket]) -> str:
        return f"「{scene.game.field}」で始まる名詞を送ってね。"

    def welcome(self, player: PlayerId, scene: Scene[Basket]) -> str:
        return f"手札は「{' '.join(scene.game.hands[player].cards)}」、場は「{scene.game.field}」"

    def board(self, scene: Scene[Basket], lines: list[str]) -> list[Message]:
        return board.in_play(scene, lines)

    def result(self, scene: Scene[Basket], lines: list[str]) -> list[Message]:
        return board.result(scene, lines)


class RobotView(BasketView):
    pitch = "ロボとワードバスケット。場の文字で始まり、手札の文字で終わる言葉を送ろう。"

    def how_to_play(self, house: House) -> str:
        return super().how_to_play(house) + _HOW_THE_ROBOT_PLAYS

    def speaker(self, scene: Scene[Basket]) -> str:
        movers = (
            news.throw.player if isinstance(news, Played) else news.player
            for news in scene.news
            if isinstance(news, Played | HandReset)
        )
        return scene.name(ROBOT) if ROBOT in movers or scene.has(RobotPassed) else ""


def _penalty(drew: int) -> str:
    return "1枚引いたよ" if drew else "引くカードがなくて助かったね"
