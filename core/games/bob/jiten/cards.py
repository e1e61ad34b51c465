"""Bob Jiten in words."""

from core.cards.messages import Message
from core.cards.names import one_line, quoted
from core.cards.parts import Button
from core.cards.view import Scene, View
from core.house import House, in_force
from core.moves import PlayerId
from core.news import Happening, News, Secret
from core.notebook import Notebook

from ..cards import COLOR, GUESTS
from ..fouls import explain
from ..judging import as_a_clue
from ..state import Guest
from . import board
from .state import (
    AnsweredWrongly,
    CallPutToTable,
    CallRejected,
    Ending,
    GaveUp,
    HomeNamed,
    Jiten,
    JitenWon,
    TopicEnded,
    WhoseAnswer,
)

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
「スキップ」説明する人が3分いないとき
「あと3問」短くして、勝者を決める
「今のなし」最後の1手を戻す"""


class JitenView(View[Jiten]):
    color = COLOR
    pitch = "カタカナ語を、カタカナ語なしで説明しよう。当てた人にも、説明した人にも1点。"

    def tell(self, happening: Happening, scene: Scene[Jiten]) -> str:
        match happening:
            case TopicEnded():
                return _topic_ended(happening, scene)
            case AnsweredWrongly(player):
                return f"{scene.san(player)}、ざんねん！ちがうよ{_if_nobody_can_answer(scene)}"
            case GaveUp(player):
                return f"{scene.san(player)}は降参{_if_nobody_can_answer(scene)}"
            case CallPutToTable(finding=finding):
                return f"{explain(finding)}。反則だと思う人は、1分以内に「認める」"
            case CallRejected(player, lost_answer):
                cost = "回答" if lost_answer else "指摘"
                concede = "" if scene.has(TopicEnded) else "（説明した人が「認める」なら成立）"
                verdict = "反則は見つからないよ（もとが日本語ならセーフ）。"
                return f"{verdict}{scene.san(player)}は、このお題ではもう{cost}できないよ{concede}"
            case HomeNamed(player) if scene.game.tie:
                return f"{scene.san(player)}、受け付けたよ"
            case JitenWon(by_distance=True):
                return "アメリカにいちばん近いのは…"
        return ""

    def answers(self, news: News, scene: Scene[Jiten]) -> list[Button]:
        match news:
            case AnsweredWrongly(player) if not scene.has(TopicEnded):
                return [scene.button(f"正解 {scene.name(player)}", "おまけで正解")]
            case CallPutToTable(player) | CallRejected(player) if not scene.has(TopicEnded):
                return [scene.button(f"認める {scene.name(player)}", "反則と認める")]
            case WhoseAnswer(players=players, turn=turn):
                about = f"{scene.this_game}・{turn}"
                return [scene.button(f"正解 {name}", name, about=about) for name in map(scene.name, players)]
        return []

    def how_to_play(self, house: House) -> str:
        settings = f"\n\nいまの設定は「{in_force(house)}」" if in_force(house) else ""
        return (_HOW_TO_PLAY.replace("1回だけ", "何度でも") if house.relaxed else _HOW_TO_PLAY) + settings

    def ruling(self, text: str, notebook: Notebook) -> list[str]:
        return as_a_clue(text)

    def secret(self, secret: Secret) -> list[str]:
        guest = GUESTS[Guest(secret.detail)] if secret.detail else ()
        return [f"お題：{one_line(secret.word)}", *guest, "グループに戻って、カタカナ語なしで説明してね"]

    def prompt(self, scene: Scene[Jiten]) -> str:
        return self.welcome("", scene) + "。" if scene.game.round else ""

    def welcome(self, player: PlayerId, scene: Scene[Jiten]) -> str:
        round_ = scene.game.round
        return f"いまは、{scene.san(round_.explainer)}が説明中" if round_ else ""

    def board(self, scene: Scene[Jiten], lines: list[str]) -> list[Message]:
        return board.in_play(scene, lines)

    def result(self, scene: Scene[Jiten], lines: list[str]) -> list[Message]:
        return board.result(scene, lines)


def _if_nobody_can_answer(scene: Scene[Jiten]) -> str:
    round_ = scene.game.round
    is_held_open = round_ and {round_.explainer, *round_.spent} >= set(scene.seats)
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
