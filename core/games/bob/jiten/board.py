"""Bob Jiten's turn and its tie."""

from typing import NamedTuple

from core.cards.messages import Card, Mention, Message, Title, plain, question
from core.cards.parts import ALERT, GOLD, Button, Part, Text, abreast, bold, headline, note, panel, paragraph
from core.cards.results import ranked_scores, score_lines
from core.cards.view import Scene, Screen
from core.moves import PlayerId

from ..cards import COLOR, GUESTS, WHO_GUESTS_ARE
from .state import AnsweredWrongly, Jiten, Round, Tie, TopicDrawn, TopicEnded

_FIRST_TIME = "答えは{}、いつでもどうぞ。説明にカタカナ語が出たら「カタカナ」と指摘しよう。"
_TIE_RULE = "同点なら、アメリカの近くに住んでいる人の勝ち！2分以内に都道府県を送ってね（保存はしないよ）"


class Tally(NamedTuple):
    """What a turn's card says about how the game stands, which depends on how it is scored."""

    progress: str
    scores: Part
    lines: list[str]
    # Filled with how many answers each guesser has.
    first_time: str
    buttons: tuple[Button, ...]


def in_play(scene: Scene[Jiten], lines: list[str], tally: Tally | None = None) -> list[Message]:
    game, messages = scene.game, announce(scene, lines)
    if game.round is None:
        return [*messages, _tie(scene, game.tie)] if game.tie else messages
    if scene.has(TopicDrawn) and not scene.screen.is_private:
        messages.append(Mention(["説明してね！"], game.round.explainer))
    return [*messages, _turn(scene, game.round, tally or _tally_by_seat(scene, game.round))]


def award(scene: Scene[Jiten], player: PlayerId, label: str = "おまけで正解（説明した人）") -> Button:
    return Button(f"正解 {scene.name(player)}", label)


def announce(scene: Scene[Jiten], lines: list[str]) -> list[Message]:
    """Quotes the answer or call that won, which settles a race in everyone's sight."""
    was_won = any(isinstance(each, TopicEnded) and each.scorer for each in scene.news)
    missed = [each.player for each in scene.news if isinstance(each, AnsweredWrongly)]
    if missed and scene.game.appealable:
        return [question(lines, [award(scene, missed[-1])])]
    return plain(lines, scene.screen.quote if was_won else "")


def _tally_by_seat(scene: Scene[Jiten], round_: Round) -> Tally:
    game = scene.game
    left = "最後のお題！" if game.is_last_topic else f"あと{game.topics_left}問くらい"
    return Tally(
        f"残り{len(game.pile)}枚・{left}",
        ranked_scores(scene, game.scores, round_.spent),
        [f"残り：{len(game.pile)}枚", left, *score_lines(scene, game.scores)],
        _FIRST_TIME,
        (Button("カタカナ", "カタカナ！", ALERT), Button("パス")),
    )


def _turn(scene: Scene[Jiten], round_: Round, tally: Tally) -> Card:
    game, screen, guest = scene.game, scene.screen, round_.card.guest
    explainer = scene.name(round_.explainer)
    hows = [_how_to_see_the_topic(screen)] if round_.explainer in round_.introduces else []
    visit = [*GUESTS[guest]] if guest else []
    if guest and guest in round_.introduces:
        visit.append(WHO_GUESTS_ARE[guest])
    answers = "何度でも" if game.house.relaxed else "1人1回"
    first_time = [tally.first_time.format(answers)] if game.draws == 1 else []
    body = [
        tally.scores,
        *map(note, first_time),
        *([_guest(*visit)] if visit else []),
        panel(note("説明する人", align="center"), headline(explainer, COLOR), padding=6),
        *screen.link("お題を見る（1対1で「お題」）", "お題", COLOR),
        *map(note, hows),
        abreast(*tally.buttons, Button("スキップ")),
    ]
    lines = [f"出題：{explainer}", *visit, *tally.lines, *hows, *first_time]
    return Card(lines, body, Title(scene.title, COLOR, tally.progress))


def _how_to_see_the_topic(screen: Screen) -> str:
    """A push to someone who is no friend succeeds and delivers nothing, so none is said to have arrived."""
    bot = f"ことばこ（{screen.bot_id}）" if screen.bot_id else "ことばこ"
    return f"「お題を見る」を押して、そのまま送信してね。PCでは、{bot}との1対1のトークで「お題」と送ってね。"


def _guest(arrival: str, *rule: str) -> Part:
    lines = (Text(line, "12px", align="center", wrap=True) for line in rule)
    return panel(bold(f"{arrival}！", "lg", ALERT, align="center"), *lines, color=GOLD)


def _tie(scene: Scene[Jiten], tie: Tie) -> Card:
    names = "、".join(map(scene.name, tie.players))
    body = [
        ranked_scores(scene, scene.game.scores, tie.answered),
        headline(names, COLOR),
        paragraph(_TIE_RULE),
        note("2分たったら、だれかが話したときに結果を出すよ。"),
    ]
    lines = [f"同点：{names}", *score_lines(scene, scene.game.scores), _TIE_RULE]
    return Card(lines, body, Title(scene.title, COLOR, "同点！"))
