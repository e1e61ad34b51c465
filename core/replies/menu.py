"""The menu, which is also the greeting."""

from typing import Any

from core.cards.messages import Card, Title
from core.cards.parts import Box, Button, abreast, column, in_rows, note, panel, paragraph, small_print
from core.cards.view import Screen
from core.game import Games, Rules

COLOR = "#B4532A"

_GREETING = "こんにちは、ことばこです！言葉遊びの進行と審判をするよ。"
_QUIET = "ふだんは静かにしているから、遊びたいときは「ことばこ」と呼んでね。"
_INVITE = "ワードバスケットとボブジテンは、グループに招待して遊んでね。ここでは1人で遊べるよ。"
_PRIVACY = (
    "雑談は保存しないよ。名前と遊びの記録は24時間以内、設定や単語帳は使わなくなって1年で消えるよ。"
    "戦績を残すのは、頼んだ人の分だけ（1年）。"
)
_BUTTONS_IN_A_ROW = 2


def menu(games: Games, screen: Screen, waiting: Rules[Any] | None, *, greets: bool) -> Card:
    opening = [*([_GREETING] if greets else []), *([_INVITE] if screen.is_private else [])]
    opening += [f"「{waiting.title}」が途中だよ。戻るなら「続きから」"] if waiting else []
    closing = [_QUIET] if greets and not screen.is_private else []
    privacy = [_PRIVACY] if greets else []
    playable = [game for game in games.values() if game.min_players == 1 or not screen.is_private]
    leading = [game for game in playable if game.leads_menu]
    others = [game.title for game in playable if not game.leads_menu]
    tools = ("ルール", "設定", "戦績", "ヘルプ")
    body = [
        *map(paragraph, opening),
        *([Button("続きから", color=COLOR)] if waiting else []),
        *map(_leading_game, leading),
        panel(small_print("1人や2人でも"), *_small_games(others), gap="sm"),
        abreast(*(Button(tool, size="xs") for tool in tools)),
        *map(note, closing),
        *map(small_print, privacy),
    ]
    lines = [
        *opening,
        "何して遊ぶ？" + "か".join(f"「{game.title}」" for game in leading) + "と送ってね。",
        "1人や2人でも " + "".join(f"「/{title}」" for title in others),
        "ほかに " + "".join(f"「/{tool}」" for tool in tools),
        *closing,
        *privacy,
    ]
    return Card(lines, body, Title("ことばこ", COLOR))


def in_private(title: str, screen: Screen) -> Card:
    line = f"「{title}」は1対1のトークで遊べるよ。そこで「{title}」と送ってね"
    return Card([line], [paragraph(line), *screen.link("1対1で遊ぶ", title, COLOR)])


def _leading_game(game: Rules[Any]) -> Box:
    label = game.title if game.is_daily else f"{game.title}（{game.min_players}人〜）"
    start = Button(game.title, label, game.view.color)
    return column(start, small_print(game.view.pitch.partition("。")[0]), gap="xs")


def _small_games(titles: list[str]) -> list[Box]:
    """Titles that differ only in their last word, such as the robot's strengths, share a row."""
    alike: dict[str, list[str]] = {}
    for title in titles:
        alike.setdefault(title.split()[0], []).append(title)
    single = [Button(each[0], size="xs") for each in alike.values() if len(each) == 1]
    shared = (each for each in alike.values() if len(each) > 1)
    return [
        *in_rows(single, _BUTTONS_IN_A_ROW),
        *(
            abreast(*(Button(title, title.replace("対戦", ""), size="xs") for title in each))
            for each in shared
        ),
    ]
