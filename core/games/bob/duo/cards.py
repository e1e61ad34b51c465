"""ふたりでボブジテン in words and cards."""

from core.cards.messages import Message
from core.cards.names import quoted
from core.cards.parts import Part, announcement, column, headline, note
from core.cards.results import result_card, with_leavers
from core.cards.view import Scene
from core.house import House
from core.news import Happening

from ..cards import COLOR, earned_title, with_dictionary
from ..jiten import board
from ..jiten.cards import JitenView
from ..jiten.state import PARTNERS_ANSWERS, AnsweredWrongly, Ending, Jiten, TopicEnded

_HOW_TO_PLAY = """\
【ふたりでボブジテン】
交代でお題を説明して、何点とれるか挑戦しよう。ふつうは10問。

・{answers}
・説明にカタカナ語が入ると、ことばこが笛を吹いて次のお題へ
・お題は説明する人にだけ届く（1対1のトークで「お題」と送っても見られる）

「パス」次のお題へ
「正解」説明する人が、おしい答えを正解にする"""
_THREE_ANSWERS = "答えは3回まで。1回めで当たれば3点、2回めは2点、3回めは1点"
_ANY_NUMBER = "答えは何度でも。当たれば3点"
_WHISTLE = "。説明にカタカナ語が入ると、ことばこが笛を吹くよ。"
_TITLES = {100: "以心伝心", 80: "息ぴったり", 50: "いいコンビ", 0: "のびしろコンビ"}


class DuoView(JitenView):
    pitch = "交代で説明して、何点とれるか、ふたりで挑戦しよう。"
    score_unit = "問"

    def how_to_play(self, house: House) -> str:
        return _HOW_TO_PLAY.format(answers=_answers(house))

    def tell(self, happening: Happening, scene: Scene[Jiten]) -> str:
        round_ = scene.game.round
        match happening:
            case AnsweredWrongly() if scene.has(TopicEnded):
                return ""
            case AnsweredWrongly(is_free=True) if round_ and round_.answers and round_.answers[-1].is_near:
                return "おしい！いまのは数えないから、もう一度どうぞ"
            case AnsweredWrongly(is_free=True):
                return "ちがうよ。もう一度どうぞ"
            case AnsweredWrongly(player) if round_ and player not in round_.spent:
                return f"ちがうよ。答えはあと{PARTNERS_ANSWERS - round_.misses}回"
            case TopicEnded(Ending.GUESSED, word, misses=misses):
                return f"⭕ 正解！お題は{quoted(word)}（{PARTNERS_ANSWERS - misses}点）"
            case TopicEnded(Ending.NOBODY, word):
                return f"ざんねん！お題は{quoted(word)}でした"
        return super().tell(happening, scene)

    def board(self, scene: Scene[Jiten], lines: list[str]) -> list[Message]:
        game, round_ = scene.game, scene.game.round
        progress = f"第{len(game.entries) + 1}問 / {game.limit}"
        left = 0 if round_ is None or round_.spent else PARTNERS_ANSWERS - round_.misses
        notes = [f"このトークの最高は{game.to_beat}点"] if game.to_beat else []
        notes += [f"答えはあと{left}回"] if left < PARTNERS_ANSWERS else []
        tally = board.Tally(
            f"{progress}・{game.shared_points}点",
            [*map(note, notes)],
            [progress, _score_line(game), f"いま{game.shared_points}点", *notes],
            _answers(game.house) + _WHISTLE,
            (scene.button("パス"),),
        )
        return board.in_play(scene, lines, tally)

    def result(self, scene: Scene[Jiten], lines: list[str]) -> list[Message]:
        game = scene.game
        points, most = game.shared_points, PARTNERS_ANSWERS * game.limit
        names = "と".join(map(scene.name, with_leavers(scene, game.scores).seats))
        verdict = [] if scene.was_stopped else [earned_title(_TITLES, points, most), _against_the_best(game)]
        score = f"{points}点" if scene.was_stopped else f"{points}点 / {most}点"
        details: list[Part] = [
            column(note(f"{names}・{game.shared_score}問正解", align="center"), headline(score, COLOR)),
            *map(announcement, verdict),
            *board.late_award(scene),
        ]
        said = [_score_line(game), f"{names}で{score}", *verdict]
        return [with_dictionary(result_card(scene, scene.title, COLOR, details, said, lines), game.entries)]


def _answers(house: House) -> str:
    return _ANY_NUMBER if house.relaxed else _THREE_ANSWERS


def _score_line(game: Jiten) -> str:
    return f"ふたりで：{game.shared_score}問"


def _against_the_best(game: Jiten) -> str:
    if game.shared_points == PARTNERS_ANSWERS * game.limit:
        return "🎉 満点！"
    if not game.to_beat:
        return f"次は{game.shared_points}点をこえよう"
    if game.shared_points > game.to_beat:
        return f"🎉 記録更新！これまでの最高は{game.to_beat}点"
    return f"このトークの最高は{game.to_beat}点"
