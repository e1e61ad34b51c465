"""Bob Jiten's turn and its tie."""

from typing import NamedTuple

from core.cards.messages import Card, Mention, Message, Title, plain
from core.cards.names import one_line
from core.cards.parts import ALERT, GOLD, Button, Part, Text, abreast, bold, headline, note, panel, paragraph
from core.cards.results import ranked_scores, score_lines
from core.cards.view import Scene, Screen

from ..cards import COLOR, GUESTS, WHO_GUESTS_ARE, dictionary, scored_result
from .state import AnsweredWrongly, Ending, Jiten, Round, Tie, TopicDrawn, TopicEnded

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
        messages = [Mention(lines, game.round.explainer, "説明してね！", _quote(scene))]
    return [*messages, _turn(scene, game.round, tally or _tally_by_seat(scene, game.round))]


def result(scene: Scene[Jiten], lines: list[str]) -> list[Message]:
    return [*announce(scene, lines), *dictionary(scene.game.entries), scored_result(scene, scene.game.scores)]


def late_award(scene: Scene[Jiten]) -> list[Button]:
    """For the wrong answer that has just closed a topic."""
    ended = [each for each in scene.news if isinstance(each, TopicEnded)]
    missed = [each.player for each in scene.news if isinstance(each, AnsweredWrongly)]
    if not (missed and ended and ended[-1].ending is Ending.NOBODY and ended[-1].turn):
        return []
    about = f"{scene.this_game}・{ended[-1].turn}"
    return [scene.button(f"正解 {scene.name(missed[-1])}", "おまけで正解", about=about, size="xs")]


def announce(scene: Scene[Jiten], lines: list[str]) -> list[Message]:
    return plain(lines, _quote(scene))


def _quote(scene: Scene[Jiten]) -> str:
    """Of the answer or call that won, which settles a race in everyone's sight."""
    was_won = any(isinstance(each, TopicEnded) and each.scorer for each in scene.news)
    return scene.screen.quote if was_won else ""


def _tally_by_seat(scene: Scene[Jiten], round_: Round) -> Tally:
    game = scene.game
    left = "最後のお題！" if game.is_last_topic else f"あと{game.topics_left}問くらい"
    return Tally(
        f"残り{len(game.pile)}枚・{left}",
        ranked_scores(scene, game.scores, round_.spent),
        [f"残り：{len(game.pile)}枚", left, *score_lines(scene, game.scores)],
        _FIRST_TIME,
        (scene.button("カタカナ", "カタカナ！", color=ALERT), scene.button("パス")),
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
    clues = [f"{explainer}「{one_line(clue.text)}」" for clue in round_.clues]
    body = [
        *late_award(scene),
        tally.scores,
        *map(note, first_time),
        *([_guest(*visit)] if visit else []),
        panel(note("説明する人", align="center"), headline(explainer, COLOR), padding=6),
        *map(note, clues),
        *screen.link("お題を見る（1対1で「お題」）", "お題", COLOR),
        *map(note, hows),
        abreast(*tally.buttons, scene.button("スキップ")),
    ]
    lines = [f"出題：{explainer}", *visit, *clues, *tally.lines, *hows, *first_time]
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
