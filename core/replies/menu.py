"""The menu, and the greeting that offers a little of it."""

from typing import Any, Literal

from core.cards.messages import Card, Title
from core.cards.parts import Box, Button, Part, abreast, column, in_rows, note, panel, paragraph, small_print
from core.cards.view import Screen
from core.game import Games, Rules

COLOR = "#B4532A"

_GREETING = "こんにちは、ことばこです！言葉遊びの進行と審判をするよ。"
_QUIET = "ふだんは静かにしているよ。遊ぶときは「ことばこ」と呼んでね。"
_INVITE = "ここでは1人で遊べるよ。みんなで遊ぶなら、グループに招待してね。"
_PRIVACY = (
    "雑談は保存しないよ（説明中の人の発言は別）。名前と遊びの記録は24時間以内、設定や単語帳は使わなくなって1年で消えるよ。"
    "戦績は頼んだ人の分だけ（1年）。"
)
_TOOLS = ("ルール", "設定", "順位", "戦績", "ヘルプ")
_MAX_GAMES_IN_A_GREETING = 4


def menu(games: Games, screen: Screen, waiting: Rules[Any] | None, *, greets: bool) -> Card:
    listed = (game for game in games.values() if game.is_listed)
    playable = [
        game
        for game in listed
        if not screen.is_private or games[game.meant("", None, is_private=True)].min_players == 1
    ]
    leading = [game for game in playable if game.leads_menu]
    others = _alike([game.title for game in playable if not game.leads_menu])
    opening = [*([_GREETING] if greets else []), *([_INVITE] if screen.is_private else [])]
    opening += [f"「{waiting.title}」が途中だよ。戻るなら「続きから」"] if waiting else []
    body: list[Part] = [*map(paragraph, opening), *([Button("続きから", color=COLOR)] if waiting else [])]
    lines = [*opening, "何して遊ぶ？" + "か".join(f"「{game.title}」" for game in leading) + "と送ってね。"]
    if greets:
        closing = [] if screen.is_private else [_QUIET]
        solo = _alike([game.title for game in playable if not game.leads_menu and game.min_players == 1])
        body += [*_first_games(leading, solo if screen.is_private else []), *map(note, closing)]
        body.append(small_print(_PRIVACY))
        lines += [*(closing or ["ほかの遊びは「ことばこ」"]), _PRIVACY]
    else:
        heading = "ほかにも" if screen.is_private else "1人や2人でも"
        body += [
            *map(_leading_game, leading),
            panel(small_print(heading), *_small_games(others), gap="sm", padding=6),
            abreast(*(Button(tool, size="xs") for tool in _TOOLS)),
        ]
        lines += [
            f"{heading} " + "".join(f"「{title}」" for alike in others for title in alike),
            "ほかに " + "".join(f"「/{tool}」" for tool in _TOOLS),
        ]
    return Card(lines, body, Title("ことばこ", COLOR))


def in_private(title: str, screen: Screen) -> Card:
    line = f"「{title}」は1対1のトークで遊べるよ。そこで「{title}」と送ってね"
    return Card([line], [paragraph(line), *screen.link("1対1で遊ぶ", title, COLOR)])


def _leading_game(game: Rules[Any]) -> Box:
    label = game.title if game.is_daily else f"{game.title}（{game.min_players}人〜）"
    start = Button(game.title, label, game.view.color)
    return column(start, small_print(game.view.pitch.partition("。")[0]), gap="xs")


def _first_games(leading: list[Rules[Any]], others: list[list[str]]) -> list[Box]:
    """Of several strengths, the middle one."""
    buttons = [Button(game.title, color=game.view.color) for game in leading]
    buttons += [_other_game(alike[len(alike) // 2], "sm") for alike in others]
    return in_rows([*buttons[:_MAX_GAMES_IN_A_GREETING], Button("ことばこ", "ほかの遊び")], 2)


def _alike(titles: list[str]) -> list[list[str]]:
    """Titles that differ only in their last word, such as the robot's strengths, go together."""
    alike: dict[str, list[str]] = {}
    for title in titles:
        alike.setdefault(title.split()[0], []).append(title)
    return list(alike.values())


def _small_games(others: list[list[str]]) -> list[Box]:
    single = [_other_game(alike[0]) for alike in others if len(alike) == 1]
    return [*in_rows(single, 2), *(abreast(*map(_other_game, alike)) for alike in others if len(alike) > 1)]


def _other_game(title: str, size: Literal["sm", "xs"] = "xs") -> Button:
    return Button(title, title.replace("対戦 ", " "), size=size)
