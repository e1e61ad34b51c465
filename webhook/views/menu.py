"""The menu, which is also the greeting."""

from webhook.chat import Json
from webhook.views import flex
from webhook.views.scene import Hosted, Screen

COLOR = "#B4532A"

_GREETING = "こんにちは、ことばこです！言葉遊びの進行と審判をするよ。"
_QUIET = "ふだんは静かにしているから、遊びたいときは「ことばこ」と呼んでね。"
_INVITE = "ワードバスケットとボブジテンは、グループに招待して遊んでね。ここでは1人で遊べるよ。"
_PRIVACY = (
    "雑談は保存しないよ。名前と遊びの記録は24時間以内、設定や単語帳は使わなくなって1年で消えるよ。"
    "戦績を残すのは、頼んだ人の分だけ（1年）。"
)
_BUTTONS_IN_A_ROW = 2


def boxed_games(screen: Screen) -> list[Hosted]:
    return [game for game in screen.hosted.values() if game.rules.is_boxed and not game.rules.runs_beside]


def menu(screen: Screen, waiting: Hosted | None = None, *, greets: bool = False) -> Json:
    opening = [*([_GREETING] if greets else []), *([_INVITE] if screen.is_private else [])]
    opening += [f"「{waiting.title}」が途中だよ。戻るなら「続きから」"] if waiting else []
    closing = [_QUIET] if greets and not screen.is_private else []
    games = [game for game in screen.hosted.values() if game.rules.min_players == 1 or not screen.is_private]
    leading = [game for game in games if game.rules.is_boxed]
    others = [game for game in games if not game.rules.is_boxed]
    tools = ("ルール", "設定", "戦績", "ヘルプ")
    body = [
        *(flex.text(line, wrap=True) for line in opening),
        *([flex.button(flex.says("続きから"), COLOR)] if waiting else []),
        *map(_leading_game, leading),
        flex.panel([flex.small_print("1人や2人でも"), *_small_games(others)], flex.WHITE, spacing="sm"),
        flex.buttons(*(flex.button(flex.says(tool), size="xs") for tool in tools)),
        *map(flex.note, closing),
        *([flex.small_print(_PRIVACY)] if greets else []),
    ]
    alt_lines = [
        *opening,
        "何して遊ぶ？" + "か".join(f"「{game.title}」" for game in leading) + "と送ってね。",
        "1人や2人でも " + "".join(f"「/{game.title}」" for game in others),
        "ほかに " + "".join(f"「/{tool}」" for tool in tools),
        *closing,
        *([_PRIVACY] if greets else []),
    ]
    return flex.card(alt_lines, body, flex.title_bar("ことばこ", COLOR))


def in_private(game: Hosted, screen: Screen) -> Json:
    line = f"「{game.title}」は1対1のトークで遊べるよ。そこで「{game.title}」と送ってね"
    return flex.card(
        [line], [flex.text(line, wrap=True), *screen.private_chat_button(game.title, "1対1で遊ぶ", COLOR)]
    )


def _leading_game(game: Hosted) -> Json:
    rules = game.rules
    label = game.title if rules.runs_beside else f"{game.title}（{rules.min_players}人〜）"
    start = flex.button(flex.says(game.title, label), game.view.color)
    return flex.column([start, flex.small_print(game.view.pitch.partition("。")[0])], spacing="xs")


def _small_games(games: list[Hosted]) -> list[Json]:
    """Games that differ only in their title's last word, such as the strengths, share a row."""
    families: dict[str, list[Hosted]] = {}
    for game in games:
        families.setdefault(game.title.split()[0], []).append(game)
    single = [flex.says(each[0].title) for each in families.values() if len(each) == 1]
    rows = [single[at : at + _BUTTONS_IN_A_ROW] for at in range(0, len(single), _BUTTONS_IN_A_ROW)]
    rows += [
        [flex.says(game.title, game.title.replace("対戦", "")) for game in each]
        for each in families.values()
        if len(each) > 1
    ]
    return [flex.buttons(*(flex.button(action, size="xs") for action in row)) for row in rows]
