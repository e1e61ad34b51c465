"""Word Basket in words."""

from collections.abc import Mapping
from enum import Enum

from core.game import Happening, News
from core.house import House
from core.moves import PlayerId
from core.word_basket.plays import shortest_word
from core.word_basket.state import (
    Advice,
    Basket,
    Caught,
    Declared,
    EndedOnN,
    HandReset,
    Objected,
    Offered,
    Refusal,
    TakenBack,
)
from webhook.chat import Json
from webhook.views import basket_board, flex
from webhook.views.names import quoted
from webhook.views.scene import GameView, Scene

_NOTICES: Mapping[Enum, str] = {
    Refusal.TOO_SHORT: "{word}は短いよ。{detail}文字以上でね",
    Refusal.LAST_TOO_SHORT: "最後の1枚は{detail}文字以上でね",
    Refusal.NO_MATCHING_CARD: "{word}の終わりは「{detail}」。合うカードが手札にないよ",
    Refusal.CARD_NOT_HELD: "「{detail}」は手札にないよ",
    Refusal.CARD_DOES_NOT_FIT: "{word}では「{detail}」は出せないよ",
    Refusal.ENDS_ON_N: "{word}は「ん」で終わっちゃうよ。ほかの言葉にしよう",
    Refusal.REPEATED: "{word}は自分が前に出した言葉。続けては使えないよ",
    Refusal.BARRED: "{word}は異議が通ったので、この回は使えないよ",
    Refusal.NOT_A_NOUN: "{word}は名詞じゃないよ",
    Refusal.WILD_ON_TOP: "数字のカードは場にできないよ。ほかのを選んでね",
    Refusal.NOT_ON_LAST_CARD: "リーチは残り1枚のときだよ",
    Refusal.TOO_SOON_TO_CATCH: "リーチ忘れを言えるのは、出してから10秒後だよ",
    Refusal.NOBODY_TO_CATCH: "リーチ忘れの人はいないよ",
    Refusal.NOTHING_TO_APPROVE: "いま認める言葉はないよ",
    Refusal.OWN_WORD: "自分の言葉は、ほかの人に決めてもらってね",
    Refusal.NOTHING_TO_OBJECT_TO: "異議を言えるのは、最後の言葉が出てから1分までだよ",
    Refusal.COMMON_WORD: "{word}は辞書にあるふつうの言葉だから、ありだよ",
    Refusal.NO_CARDS_TO_DEAL: "配るカードが足りないよ。少し進んだら、また「参加」してね",
    Refusal.TOO_SOON_FOR_HINT: "ヒントはあと{detail}秒待ってね",
    Advice.HINT: "ヒントは{word}。{detail}文字だよ",
    Advice.RESET_IS_WISE: "ことばこも思いつかないよ。「リセット」がよさそう",
    Refusal.TWICE_RUNNING: "のんびり中だよ。ほかの人が出すか、あと{detail}分たったらどうぞ",
    Refusal.WRONG_START: "{word}は出せないよ。いまの場は「{detail}」",
    Refusal.NOT_A_WORD: "{word}は名詞に見えないので、おしゃべりだと思ったよ",
    Refusal.AWAITS_APPROVAL: "{word}は、ほかの人の「認める」を待っているよ",
    Refusal.NOBODY_TO_ASK: "{word}は辞書にないよ。ほかの言葉でどうぞ",
}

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
「認める」「異議」あやしい言葉をみんなで決める"""


def _how_to_play(house: House) -> str:
    extras = [
        (house.relaxed, "のんびり：同じ人が続けて出せるのは10分後"),
        (house.handicap, "ハンデ：前の回の勝者は手札が1枚多い"),
    ]
    shortest = shortest_word(house)
    in_force = "".join(f"\n・{rule}" for is_on, rule in extras if is_on)
    return _HOW_TO_PLAY.format(
        shortest=shortest, last=shortest + 1, n="やり直し" if house.children else "1枚引く", house=in_force
    )


class WordBasketView(GameView[Basket]):
    color = basket_board.COLOR
    pitch = "早いもの勝ちのしりとり。場の文字で始まり、手札の文字で終わる言葉を送ろう。"
    how_to_play = _how_to_play(House())
    notices = _NOTICES
    # The same buttons on every board, so that none hints that someone has forgotten リーチ.
    commands: tuple[str, ...] = ("リセット", "リーチ", "ヒント")

    def players(self, scene: Scene[Basket]) -> tuple[PlayerId, ...]:
        return scene.table.seats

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
                word = basket_board.with_reading(throw)
                return f"{scene.san(throw.player)}の「{word}」は名詞の辞書にないよ。ありなら「認める」"
            case Objected(throw):
                return f"{quoted(throw.word)}に異議！もう1人が「異議」と送ると取り消しだよ"
            case TakenBack(throw):
                return f"異議が通ったよ。{quoted(throw.word)}は取り消し"
        return ""

    def buttons(self, news: News, scene: Scene[Basket]) -> list[Json]:
        match news:
            case Offered():
                return [flex.says("認める")]
            case Objected():
                return [flex.says("異議")]
        return []

    def rules(self, house: House) -> str:
        return self.how_to_play.replace(_how_to_play(House()), _how_to_play(house))

    def prompt(self, scene: Scene[Basket]) -> str:
        return f"「{scene.game.field}」で始まる名詞を送ってね。"

    def welcome(self, player: PlayerId, scene: Scene[Basket]) -> str:
        return f"手札は「{' '.join(scene.game.hands[player].cards)}」、場は「{scene.game.field}」"

    def board(self, scene: Scene[Basket], lines: list[str]) -> list[Json]:
        return basket_board.board(scene, lines, self.players(scene), self.commands)

    def result(self, scene: Scene[Basket], lines: list[str]) -> list[Json]:
        return basket_board.result(scene, lines, self.players(scene))


def _penalty(drew: int) -> str:
    return "1枚引いたよ" if drew else "引くカードがなくて助かったね"
