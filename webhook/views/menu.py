"""The menu, which is also the greeting."""

from webhook.chat import Json
from webhook.views import flex
from webhook.views.scene import Hosted, Screen

COLOR = "#B4532A"

_GREETING = "こんにちは、ことばこです！言葉遊びの進行と審判をするよ。"
_QUIET = "ふだんは静かにしているから、遊びたいときは「ことばこ」と呼んでね。"
_INVITE = "ワードバスケットとボブジテンは、グループに招待して遊んでね。ここでは1人で遊べるよ。"
_PRIVACY = "雑談は保存しないよ。名前と遊びの記録は24時間以内、設定や単語帳は使わなくなって1年で消えるよ。"


def boxed_games(screen: Screen) -> list[Hosted]:
    return [game for game in screen.hosted.values() if game.rules.is_boxed]


def menu(screen: Screen, waiting: Hosted | None = None, *, greets: bool = False) -> Json:
    opening = [*([_GREETING] if greets else []), *([_INVITE] if screen.is_private else [])]
    opening += [f"「{waiting.title}」が途中だよ。戻るなら「続きから」"] if waiting else []
    closing = [_QUIET] if greets and not screen.is_private else []
    boxed = [] if screen.is_private else boxed_games(screen)
    others = [game for game in screen.hosted.values() if not game.rules.is_boxed]
    tools = ("ルール", "設定", "ヘルプ") if screen.is_private else ("ルール", "設定", "お題追加", "ヘルプ")
    body = [
        *(flex.text(line, wrap=True) for line in opening),
        *([flex.button(flex.says("続きから"), COLOR)] if waiting else []),
        *map(_boxed_game, boxed),
        flex.panel(_small_games(others), flex.WHITE, spacing="md", paddingAll="8px"),
        flex.buttons(*(flex.button(flex.says(tool), size="xs") for tool in tools)),
        *map(flex.note, closing),
        *([flex.small_print(_PRIVACY)] if greets else []),
    ]
    alt_lines = [
        *opening,
        *(
            ["何して遊ぶ？" + "か".join(f"「{game.title}」" for game in boxed) + "と送ってね。"]
            if boxed
            else []
        ),
        "1人からでも " + "".join(f"「/{game.title}」" for game in others),
        "ほかに " + "".join(f"「/{tool}」" for tool in tools),
        *closing,
    ]
    return flex.card(alt_lines, body, flex.title_bar("ことばこ", COLOR))


def _boxed_game(game: Hosted) -> Json:
    players = f"{game.rules.min_players}〜{game.rules.max_players}人"
    start = flex.button(flex.says(game.title), game.view.color)
    return flex.column([start, flex.note(f"{game.view.pitch}（{players}）")], spacing="sm")


def _small_games(games: list[Hosted]) -> list[Json]:
    """Games that differ only in their title's last word, such as the strengths, share a row."""
    rows: dict[str, list[Hosted]] = {}
    for game in games:
        rows.setdefault(game.title.split()[0], []).append(game)
    return [
        flex.column(
            [
                flex.note(f"{name if len(row) > 1 else row[0].view.pitch}（1人から）"),
                flex.buttons(*(flex.button(flex.says(g.title, g.title.split()[-1])) for g in row)),
            ],
            spacing="sm",
        )
        for name, row in rows.items()
    ]
