"""Bob Jiten in words."""

from collections.abc import Mapping
from enum import Enum

from core.bob_jiten.state import (
    AnsweredWrongly,
    CallPutToTable,
    CallRejected,
    CallUnheard,
    Ending,
    GaveUp,
    Guest,
    HomeNamed,
    Jiten,
    JitenWon,
    Refusal,
    TopicEnded,
)
from core.game import Happening, News, Notice, Secret
from core.house import House
from core.moves import PlayerId
from webhook.chat import Json
from webhook.views import flex, jiten_board
from webhook.views.house import in_force
from webhook.views.names import one_line, quoted
from webhook.views.rulings import explain
from webhook.views.scene import GameView, Scene

_NOTICES: Mapping[Enum, str] = {
    Refusal.ONE_ANSWER_EACH: "このお題ではもう答えられないよ。次のお題を待ってね",
    Refusal.SECOND_ANSWER: "2回めの答えは数えないよ。ほかの答えなら、それに返信して「正解」と送ってね",
    Refusal.NO_SUCH_ANSWER: "正解にできる回答がないよ。まだの人は「答えは〇〇」で答えてね",
    Refusal.TOO_SOON_TO_SKIP: "あと{detail}秒で飛ばせるよ",
    Refusal.NO_CLUE_YET: "まだ説明が始まっていないよ。あと{detail}秒たったら「スキップ」で次の人に回せるよ",
    Refusal.WHOSE_ANSWER: "だれの答えが正解？名前を教えてね",
    Refusal.EXPLAINER_ONLY: "「正解」を決めるのは説明する人だよ",
    Refusal.NO_CALL_TO_APPROVE: "いま認められる指摘はないよ",
    Refusal.BREAKING_TIE: "同点の人の都道府県を待っているよ（2分まで）",
}

_HOW_TO_PLAY = """\
【ボブジテン】
カタカナ語のお題を、カタカナ語なしで説明しよう。点がいちばん多い人の勝ち！

・お題は説明する人にだけ届く（1対1のトークで「お題」と送っても見られる）
・ほかの人は1回だけ答えられる。当てた人と説明した人に1点ずつ
・説明にカタカナ語が出たら「カタカナ」と指摘。先に言った人に1点（まちがえると回答できなくなる）
・トニーの回は、助詞なしで単語を並べるだけ

「パス」あきらめる
「正解」説明する人が、おしい答えを正解にする
「認める」あやしい指摘に賛成する
「スキップ」3分たったお題を飛ばす"""


class BobJitenView(GameView[Jiten]):
    color = jiten_board.COLOR
    pitch = "カタカナ語を、カタカナ語なしで説明しよう。当てた人にも、説明した人にも1点。"
    how_to_play = _HOW_TO_PLAY
    notices = _NOTICES

    def tell(self, happening: Happening, scene: Scene[Jiten]) -> str:
        match happening:
            case TopicEnded():
                return _topic_ended(happening, scene)
            case AnsweredWrongly(player):
                return f"{scene.san(player)}、ざんねん！ちがうよ{_if_nobody_can_answer(scene)}"
            case GaveUp(player):
                return f"{scene.san(player)}は降参{_if_nobody_can_answer(scene)}"
            case CallPutToTable(finding=finding):
                return f"{explain(finding)}。反則だと思う人は「認める」"
            case CallRejected(player, lost_answer):
                cost = "回答" if lost_answer else "指摘"
                concede = "" if scene.has(TopicEnded) else "（説明した人が「認める」なら成立）"
                verdict = "反則は見つからないよ（もとが日本語ならセーフ）。"
                return f"{verdict}{scene.san(player)}は、このお題ではもう{cost}できないよ{concede}"
            case CallUnheard():
                return "しばらく静かだったので、説明を聞いていなかったよ。反則なら、説明した人が「認める」"
            case HomeNamed(player):
                return f"{scene.san(player)}、受け付けたよ"
            case JitenWon(by_distance=True):
                return "アメリカにいちばん近いのは…"
        return ""

    def buttons(self, news: News, scene: Scene[Jiten]) -> list[Json]:
        round_ = scene.game.round
        match news:
            case AnsweredWrongly(player):
                return [jiten_board.award(scene, player, "おまけで正解（説明した人）")]
            case CallPutToTable():
                return [flex.says("認める", "反則と認める")]
            case CallRejected() | CallUnheard():
                return [flex.says("認める", "反則と認める（説明した人）")]
            case Notice(about=Refusal.WHOSE_ANSWER | Refusal.SECOND_ANSWER) if round_:
                answered = dict.fromkeys(each.player for each in (scene.game.appealable or round_).answers)
                return [
                    jiten_board.award(scene, who, scene.name(who))
                    for who in answered
                    if who in scene.table.seats
                ]
        return []

    def rules(self, house: House) -> str:
        settings = f"\n\nいまの設定は「{in_force(house)}」" if in_force(house) else ""
        return (
            self.how_to_play.replace("1回だけ", "何度でも") if house.relaxed else self.how_to_play
        ) + settings

    def secret(self, secret: Secret) -> list[str]:
        guest = jiten_board.GUESTS[Guest(secret.detail)] if secret.detail else ()
        return [f"お題：{one_line(secret.word)}", *guest, "グループに戻って、カタカナ語なしで説明してね"]

    def welcome(self, player: PlayerId, scene: Scene[Jiten]) -> str:
        round_ = scene.game.round
        return f"いまは{scene.san(round_.explainer)}が説明中" if round_ else ""

    def board(self, scene: Scene[Jiten], lines: list[str]) -> list[Json]:
        return jiten_board.board(scene, lines)

    def result(self, scene: Scene[Jiten], lines: list[str]) -> list[Json]:
        return jiten_board.result(scene, lines)


def _if_nobody_can_answer(scene: Scene[Jiten]) -> str:
    round_ = scene.game.round
    is_held_open = round_ and {round_.explainer, *round_.spent} >= set(scene.table.seats)
    return "\n答えが出そろったよ。説明した人は「正解」か「パス」を選んでね" if is_held_open else ""


def _topic_ended(ended: TopicEnded, scene: Scene[Jiten]) -> str:
    topic = f"お題は{quoted(ended.word)}"
    reveal = f"{topic}でした" if ended.word else "お題はだれかの身内ネタなので、内緒のまま取っておくね"
    scorer = scene.san(ended.scorer) if ended.scorer else ""
    match ended.ending:
        case Ending.GUESSED:
            line = f"⭕ 正解！{topic}。{scorer}と{scene.san(ended.explainer)}に1点ずつ"
        case Ending.FOUL:
            why = explain(ended.foul) if ended.foul else f"{scene.san(ended.explainer)}が認めたよ"
            line = f"❌ 反則！{why}。{scorer}に1点\n{reveal}"
        case Ending.WHISTLED if ended.foul:
            line = f"❌ 反則！{explain(ended.foul)}\n{reveal}"
        case Ending.NOBODY:
            line = f"正解者なし。{reveal}"
        case Ending.PASSED:
            line = f"{scene.san(ended.explainer)}がパス。{reveal}"
        case Ending.SKIPPED:
            line = f"{scene.san(ended.explainer)}の番をスキップ。{reveal}"
        case _:
            line = reveal
    if ended.slips:
        line += f"\n（じつは{''.join(map(quoted, ended.slips))}は反則だったよ）"
    return line
