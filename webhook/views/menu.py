"""The menu, which is also the greeting."""

from webhook.chat import Json
from webhook.views import flex
from webhook.views.scene import Hosted, Screen

COLOR = "#B4532A"

_GREETING = "こんにちは、ことばこです！言葉遊びの進行と審判をするよ。"
_QUIET = "ふだんは静かにしているから、遊びたいときは「ことばこ」と呼んでね。"
_INVITE = "みんなで遊ぶときは、グループに招待してね。"
_PRIVACY = "会話は保存しないよ。名前と遊びの記録は24時間以内に消え、認めた言葉などは1年残るよ。"


def main_games(screen: Screen) -> list[Hosted]:
    return list(screen.hosted.values())


def menu(screen: Screen, *, greets: bool) -> Json:
    opening = [_GREETING] if greets else []
    closing = [_INVITE if screen.is_private else _QUIET] if greets or screen.is_private else []
    games = main_games(screen)
    body = [
        *(flex.text(line, wrap=True) for line in opening),
        *map(_game, games),
        flex.buttons(flex.button(flex.says("ルール")), flex.button(flex.says("ヘルプ"))),
        *(flex.note(line) for line in closing),
        *([flex.note(_PRIVACY)] if greets else []),
    ]
    choices = "か".join(f"「{game.title}」" for game in games)
    return flex.card(
        [*opening, f"何して遊ぶ？{choices}と送ってね。", *closing], body, flex.title_bar("ことばこ", COLOR)
    )


def _game(game: Hosted) -> Json:
    players = f"{game.rules.min_players}〜{game.rules.max_players}人"
    start = flex.button(flex.says(game.title), game.view.color)
    return flex.column([start, flex.note(f"{game.view.pitch}（{players}）")], spacing="sm")
