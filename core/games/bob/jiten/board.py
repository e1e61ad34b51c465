"""Bob Jiten's turn and its tie."""

from typing import NamedTuple

from core.cards.messages import Card, Mention, Message, Title, plain
from core.cards.names import label, one_line
from core.cards.parts import ALERT, Button, Part, abreast, headline, note, paragraph
from core.cards.results import ranked_scores, score_lines
from core.cards.view import Scene

from ..cards import COLOR, GUESTS, WHO_GUESTS_ARE, scored_result, visitor, with_dictionary
from .state import AnsweredWrongly, Ending, Jiten, Round, Tie, TopicDrawn, TopicEnded

_FIRST_TIME = "答えはカタカナ語で、{}。説明にカタカナ語が出たら「カタカナ」と指摘しよう。"
_ASK_FOR_THE_TOPIC = "お題は1対1のトークで「お題」と送ってね"
_TIE_RULE = "同点なら、アメリカの近くに住んでいる人の勝ち！2分以内に都道府県を送ってね（保存はしないよ）"


class Tally(NamedTuple):
    """What a turn's card says about how the game stands, which depends on how it is scored."""

    progress: str
    scores: list[Part]
    lines: list[str]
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
    card = scored_result(scene, scene.game.scores, buttons=late_award(scene))
    return [*announce(scene, lines), with_dictionary(card, scene.game.entries)]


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
    roughly = "" if game.limit else "くらい"
    left = "最後のお題！" if game.is_last_topic else f"あと{game.topics_left}問{roughly}"
    return Tally(
        left if game.limit else f"残り{len(game.pile)}枚・{left}",
        [ranked_scores(scene, game.scores, round_.spent)],
        [
            f"残り：{len(game.pile)}枚",
            *([left] if game.is_last_topic or game.limit else []),
            *score_lines(scene, game.scores),
        ],
        _FIRST_TIME.format("何度でも" if game.house.relaxed else "1人1回"),
        (scene.button("カタカナ", "カタカナ！", color=ALERT), scene.button("パス")),
    )


def _turn(scene: Scene[Jiten], round_: Round, tally: Tally) -> Card:
    game, screen, guest = scene.game, scene.screen, round_.card.guest
    explainer = scene.name(round_.explainer)
    hows = _how_to_see_the_topic(scene, round_)
    # The button says this, but not to a notification or a screen reader.
    briefly = [_ASK_FOR_THE_TOPIC] if round_.explainer in round_.introduces else []
    visit = [*GUESTS[guest]] if guest else []
    if guest and guest in round_.introduces:
        visit.append(WHO_GUESTS_ARE[guest])
    first_time = [tally.first_time] if game.draws == 1 else []
    # Chat at a quiet table may have pushed the fullest out of the latest.
    given = [
        *([fullest] if (fullest := round_.latest_clue) and fullest not in round_.clues else []),
        *round_.clues,
    ]
    clues = [f"{explainer}「{one_line(clue.text)}」" for clue in given]
    body = [
        *late_award(scene),
        *tally.scores,
        *map(note, first_time),
        *([visitor(*visit)] if visit else []),
        *map(paragraph, clues),
        *screen.link("お題を見る（1対1で「お題」）", "お題", COLOR),
        *map(note, hows),
        abreast(*tally.buttons, scene.button("スキップ")),
    ]
    lines = [f"出題：{explainer}", *visit, *clues, *tally.lines, *(hows or briefly), *first_time]
    return Card(lines, body, Title(f"出題：{label(explainer)}", COLOR, tally.progress))


def _how_to_see_the_topic(scene: Scene[Jiten], round_: Round) -> list[str]:
    """In full for the first topic, and when the table is asked for while a new explainer has yet to begin.

    A push to someone who is no friend succeeds and delivers nothing, so none is said to have arrived.
    """
    bot_id = scene.screen.bot_id
    if not bot_id:
        return [_ASK_FOR_THE_TOPIC]
    seems_lost = not scene.has(TopicDrawn) and round_.explainer in round_.introduces
    if round_.first_clue_at is not None or not (scene.game.draws == 1 or seems_lost):
        return []
    on_a_pc = f"PCでは、ことばこ（{bot_id}）との1対1のトークで「お題」と送ってね。"
    return [f"「お題を見る」を押して、そのまま送信してね。{on_a_pc}"]


def _tie(scene: Scene[Jiten], tie: Tie) -> Card:
    names = "、".join(map(scene.name, tie.players))
    body = [
        *late_award(scene),
        ranked_scores(scene, scene.game.scores, tie.answered),
        headline(names, COLOR),
        paragraph(_TIE_RULE),
        note("2分たったら、だれかが話したときに結果を出すよ。"),
    ]
    lines = [f"同点：{names}", *score_lines(scene, scene.game.scores), _TIE_RULE]
    return Card(lines, body, Title(scene.title, COLOR, "同点！"))
