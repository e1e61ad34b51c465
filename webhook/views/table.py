"""The table in words: the lobby, comings and goings, and what every result shares."""

from typing import Any

from core.game import Happening
from core.table.state import Befriended, Closed, EndAsked, Erased, Joined, Left, Opened, Recapped, Stopped
from webhook.chat import Json
from webhook.views import flex, house
from webhook.views.scene import Hosted, Scene

WITHOUT_A_TABLE: dict[type[Happening], str] = {
    Closed: "募集をやめたよ。また呼んでね",
    Erased: "このトークの記録をぜんぶ消したよ",
}


def tell(happening: Happening, scene: Scene[Any], hosted: Hosted) -> str:
    match happening:
        case Joined(player) if scene.game is None:
            return f"{scene.san(player)}が参加！{_head_count(scene, hosted)}"
        case Joined(player):
            return f"{scene.san(player)}が参加！{hosted.view.welcome(player, scene)}"
        case Befriended(player):
            return f"{scene.san(player)}がボブの親友！最初に説明してね"
        case Left(player):
            return f"{scene.san(player)}が抜けたよ"
        case EndAsked(player):
            return f"{scene.san(player)}がここで終わりたいって。よければ、もう1人「終了」と送ってね"
        case Stopped(too_few):
            return "人数が足りなくなったので、ここまで" if too_few else "ここで終了。おつかれさま！"
        case Opened() | Recapped() | Closed():
            return ""
    return "" if scene.game is None else hosted.view.tell(happening, scene)


def show(scene: Scene[Any], hosted: Hosted, lines: list[str]) -> list[Json]:
    if scene.game is None:
        return [_lobby(scene, hosted)]
    return (hosted.view.result if scene.table.is_over else hosted.view.board)(scene, lines)


def _head_count(scene: Scene[Any], hosted: Hosted) -> str:
    seated = len(scene.table.seats)
    short = hosted.rules.min_players - seated
    return f"いま{seated}人。" + (f"あと{short}人で遊べるよ" if short > 0 else "そろったら「開始」")


def _lobby(scene: Scene[Any], hosted: Hosted) -> Json:
    view, rules = hosted.view, hosted.rules
    players = "、".join(map(scene.name, scene.table.seats))
    how = "遊ぶ人は「参加」、そろったら「開始」と送ってね。"
    if rules.has_best_friend:
        how += "最初に説明したい人は「親友」。"
    in_force = house.in_force(scene.notebook.house)
    house_rules = [f"設定は「{in_force}」"] if in_force else []
    seated = [
        flex.note(f"参加者 {len(scene.table.seats)}人"),
        flex.bold(players, "md", wrap=True),
    ]
    body = [
        flex.text(view.pitch, wrap=True),
        flex.panel(seated, flex.WHITE),
        *map(flex.note, (how, *house_rules)),
        flex.buttons(flex.button(flex.says("参加"), view.color), flex.button(flex.says("開始"), view.color)),
        flex.buttons(
            flex.button(flex.says("ルール")),
            flex.button(flex.says("設定")),
            flex.button(flex.says("終了", "やめる")),
        ),
        *scene.screen.friend_button(),
    ]
    header = flex.title_bar(hosted.title, view.color, f"{rules.min_players}〜{rules.max_players}人")
    return flex.card(
        [f"「{hosted.title}」をやる人、集まれ！", f"参加者は {players}", how, *house_rules], body, header
    )
