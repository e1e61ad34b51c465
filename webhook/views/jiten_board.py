"""Bob Jiten's turn, tie and result, in Flex."""

from typing import NamedTuple

from core.bob_jiten.state import AnsweredWrongly, Entry, Guest, Jiten, Round, Tie, TopicDrawn, TopicEnded
from core.moves import PlayerId
from webhook.chat import Json
from webhook.views import flex, results
from webhook.views.names import one_line
from webhook.views.scene import Scene, Screen

COLOR = "#2B5FAD"
TITLE = "ボブジテン"
# Each guest's announcement and rule.
GUESTS = {
    Guest.TONY: ("トニーが来た", "助詞は禁止。単語を並べるだけで説明してね"),
    Guest.CHRIS: ("クリスが来た", "1回の説明は3語までにしてね"),
    Guest.EMILY: ("エミリーが来た", "色の言葉は禁止だよ"),
}

WHO_GUESTS_ARE = {
    Guest.TONY: "トニーはボブの友だち。日本語は単語しかわからないんだ",
    Guest.CHRIS: "クリスはボブの友だち。長い話が苦手なんだ",
    Guest.EMILY: "エミリーはボブの友だち。色の名前をまだ知らないんだ",
}
_FIRST_TIME = "答えは{}、いつでもどうぞ。説明にカタカナ語が出たら「カタカナ」と指摘しよう。"
_TIE_RULE = "同点なら、アメリカの近くに住んでいる人の勝ち！2分以内に都道府県を送ってね（保存はしないよ）"
_MAX_SLIPS_SHOWN = 12


class Tally(NamedTuple):
    """What a turn's card says about how the game stands, which depends on how it is scored."""

    title: str
    progress: str
    scores: Json
    alt_lines: list[str]
    # Filled with how many answers each guesser has.
    first_time: str
    buttons: tuple[Json, ...]


def board(scene: Scene[Jiten], lines: list[str], tally: Tally | None = None) -> list[Json]:
    game = scene.game
    if game.round is None:
        return [*_news(scene, lines), *([_tie(scene, game.tie)] if game.tie else [])]
    cards = [_turn(scene, game.round, tally or _boxed_tally(scene, game.round))]
    if scene.has(TopicDrawn) and scene.screen.may_mention:
        cards.insert(0, flex.mention(game.round.explainer, "説明してね！"))
    return [*_news(scene, lines), *cards]


def result(scene: Scene[Jiten], lines: list[str]) -> list[Json]:
    game = scene.game
    scores = [results.ranked_scores(scene, game.scores, {})]
    card = results.result_card(
        scene, TITLE, COLOR, game.winners, [], scores, results.score_lines(scene, game.scores)
    )
    return [*_news(scene, lines), *dictionary(game.entries), card]


def dictionary(entries: tuple[Entry, ...]) -> list[Json]:
    """The evening's own dictionary: each topic with the clue that got it."""
    defined = [(one_line(entry.word), one_line(entry.clue.text)) for entry in entries if entry.clue]
    slips = list(dict.fromkeys(one_line(slip.text) for entry in entries for slip in entry.slips))
    if not defined and not slips:
        return []
    body = [
        flex.column([flex.bold(word, "sm", COLOR), flex.text(clue or "…", "xs", wrap=True)])
        for word, clue in defined
    ]
    alt_lines = ["きょうのボブジテン", *(f"【{word}】{clue}" for word, clue in defined)]
    if slips:
        missed = "、".join(slips[:_MAX_SLIPS_SHOWN]) + ("…" if len(slips) > _MAX_SLIPS_SHOWN else "")
        body.append(flex.panel([flex.note("見逃された言葉"), flex.text(missed, wrap=True)], flex.SHADE))
        alt_lines.append(f"見逃された言葉は {missed}")
    return [flex.card(alt_lines, body, flex.title_bar("きょうのボブジテン", COLOR, f"{len(defined)}語"))]


def award(scene: Scene[Jiten], player: PlayerId, label: str) -> Json:
    return flex.says(f"正解 {scene.name(player)}", label)


def _news(scene: Scene[Jiten], lines: list[str]) -> list[Json]:
    """Quotes the answer or call that won, which settles a race in everyone's sight."""
    was_won = any(isinstance(news, TopicEnded) and news.scorer for news in scene.news)
    missed = [news.player for news in scene.news if isinstance(news, AnsweredWrongly)]
    if missed and scene.game.appealable:
        return [flex.question(lines, [award(scene, missed[-1], "おまけで正解（説明した人）")])]
    return [flex.plain(lines, scene.screen.quote_token if was_won else "")] if lines else []


def _boxed_tally(scene: Scene[Jiten], round_: Round) -> Tally:
    game = scene.game
    left = "最後のお題！" if game.is_last_topic else f"あと{game.topics_left}問くらい"
    call = flex.button(flex.says("カタカナ", "カタカナ！"), flex.ALERT)
    return Tally(
        TITLE,
        f"残り{len(game.pile)}枚・{left}",
        results.ranked_scores(scene, game.scores, dict.fromkeys(round_.spent, "回答済み")),
        [f"残り：{len(game.pile)}枚", left, *results.score_lines(scene, game.scores)],
        _FIRST_TIME,
        (call, flex.button(flex.says("パス"))),
    )


def _turn(scene: Scene[Jiten], round_: Round, tally: Tally) -> Json:
    game, screen = scene.game, scene.screen
    explainer = scene.name(round_.explainer)
    hows = [_how_to_see_the_topic(screen)] if round_.explainer in round_.introduces else []
    guest = round_.card.guest
    visit = (
        [*GUESTS[guest], *([WHO_GUESTS_ARE[guest]] if guest in round_.introduces else [])] if guest else []
    )
    first_time = (
        [tally.first_time.format("何度でも" if game.house.relaxed else "1人1回")] if game.draws == 1 else []
    )
    body = [
        tally.scores,
        *map(flex.note, first_time),
        *([_guest(*visit)] if visit else []),
        flex.panel(
            [flex.note("説明する人", align="center"), flex.headline(explainer, COLOR)],
            flex.WHITE,
            paddingAll="6px",
        ),
        *screen.private_chat_button("お題", "お題を見る（1対1で「お題」）", COLOR),
        *map(flex.note, hows),
        flex.buttons(
            *tally.buttons,
            flex.button(flex.says("スキップ")),
        ),
    ]
    alt_lines = [
        f"出題：{explainer}",
        *visit,
        *tally.alt_lines,
        *hows,
        *first_time,
    ]
    return flex.card(alt_lines, body, flex.title_bar(tally.title, COLOR, tally.progress))


def _how_to_see_the_topic(screen: Screen) -> str:
    """A push to someone who is no friend succeeds and delivers nothing, so none is said to have arrived."""
    bot = f"ことばこ（{bot_id}）" if (bot_id := screen.bot_id()) else "ことばこ"
    return f"「お題を見る」を押して、そのまま送信してね。PCでは、{bot}との1対1のトークで「お題」と送ってね。"


def _guest(announcement: str, *rule: str) -> Json:
    lines = [
        flex.bold(f"{announcement}！", "lg", flex.ALERT, align="center"),
        *(flex.text(line, "12px", align="center", wrap=True) for line in rule),
    ]
    return flex.panel(lines, results.GOLD)


def _tie(scene: Scene[Jiten], tie: Tie) -> Json:
    names = "、".join(map(scene.name, tie.players))
    body = [
        results.ranked_scores(scene, scene.game.scores, dict.fromkeys(tie.answered, "回答済み")),
        flex.headline(names, COLOR),
        flex.text(_TIE_RULE, wrap=True),
        flex.note("2分たったら、だれかが話したときに結果を出すよ。"),
    ]
    alt_lines = [f"同点：{names}", *results.score_lines(scene, scene.game.scores), _TIE_RULE]
    return flex.card(alt_lines, body, flex.title_bar(TITLE, COLOR, "同点！"))
