"""The table in words: the lobby, comings and goings, and what every result shares."""

from typing import Any

from core.game import Happening, News, Notice
from core.moves import PlayerId
from core.table.leaving import may_end_alone
from core.table.state import (
    AgeChosen,
    Befriended,
    Closed,
    EndAsked,
    Erased,
    Forgot,
    Joined,
    Left,
    Opened,
    Recapped,
    Stopped,
    TableNote,
    TodayShown,
)
from webhook.chat import Json
from webhook.views import flex, house, names
from webhook.views.scene import Hosted, Scene

_AT_ANY_TABLE_OR_NONE: dict[type[Happening], str] = {
    Closed: "募集をやめたよ。また呼んでね",
    Erased: "このトークの記録をぜんぶ消したよ",
    Forgot: "まる1日来ていない人は、抜けたことにしたよ",
    Opened: "",
    Recapped: "",
    TodayShown: "",
}


def tell(happening: Happening, scene: Scene[Any] | None, hosted: Hosted | None) -> str:
    if type(happening) in _AT_ANY_TABLE_OR_NONE or scene is None or hosted is None:
        return _AT_ANY_TABLE_OR_NONE.get(type(happening), "")
    match happening:
        case Joined(player) if scene.game is None:
            return f"{scene.san(player)}が参加！{_head_count(scene, hosted)}{_shown_as(player, scene)}"
        case Joined(player):
            welcome = hosted.view.welcome(player, scene) if happening is scene.news[-1] else ""
            return f"{scene.san(player)}が参加！{welcome}{_shown_as(player, scene)}"
        case AgeChosen(player, is_child=True):
            return f"{scene.san(player)}はこどもルール！言葉は1文字短くてOK、「ん」の罰はなし、お題はかんたん"
        case AgeChosen(player):
            return f"{scene.san(player)}はおとなのルール"
        case Befriended(player):
            return f"{scene.san(player)}がボブの親友！最初に説明してね"
        case Left(player):
            return f"{scene.san(player)}が抜けたよ"
        case EndAsked(player, starts_over):
            wish, word = ("最初からやり直したい", "最初から") if starts_over else ("ここで終わりたい", "終了")
            alone = "（だれもいなければ、自分でもう一度）" if may_end_alone(scene.table) else ""
            return f"{scene.san(player)}が{wish}って。よければ、もう1人「{word}」と送ってね{alone}"
        case Stopped(too_few):
            return "人数が足りなくなったので、ここまで" if too_few else "ここで終了。おつかれさま！"
    return "" if scene.game is None else hosted.view.tell(happening, scene)


def buttons(news: News, scene: Scene[Any], hosted: Hosted) -> list[Json]:
    match news:
        case EndAsked(starts_over=starts_over):
            return [flex.says("続き", "続ける"), flex.says("最初から" if starts_over else "終了")]
        case Notice(about=TableNote.RESUME_OR_START_OVER):
            return [flex.says("続きから"), flex.says("最初から")]
        case Notice(about=TableNote.TOO_FEW):
            seated = len(scene.table.seats)
            fitting = (game for game in scene.screen.hosted.values() if game.suits(seated, hosted))
            return [flex.says(f"開始 {game.title}", game.title) for game in fitting]
    return [] if scene.game is None else hosted.view.buttons(news, scene)


def show(scene: Scene[Any], hosted: Hosted, lines: list[str]) -> list[Json]:
    if scene.game is None:
        return [_lobby(scene, hosted)]
    return (hosted.view.result if scene.table.is_over else hosted.view.board)(scene, lines)


def points_out_speaker(scene: Scene[Any]) -> bool:
    """The line that tells someone their label quotes their message, as a namesake is reading it too."""
    speaker = scene.screen.speaker
    return Joined(speaker) in scene.news and names.needs_pointing_out(scene.name(speaker))


def _shown_as(player: PlayerId, scene: Scene[Any]) -> str:
    name = scene.name(player)
    return f"\n名前は「{names.label(name)}」と表示するね" if names.needs_pointing_out(name) else ""


def _head_count(scene: Scene[Any], hosted: Hosted) -> str:
    seated = len(scene.table.seats)
    short = hosted.rules.min_players - seated
    return f"いま{seated}人。" + (f"あと{short}人で遊べるよ" if short > 0 else "そろったら「開始」")


def _lobby(scene: Scene[Any], hosted: Hosted) -> Json:
    view, rules = hosted.view, hosted.rules
    players = "、".join(map(scene.name, scene.table.seats))
    how = "遊ぶ人は「参加」、そろったら「開始」と送ってね。"
    if not scene.notebook.house.relaxed:
        how += "1日かけて遊ぶなら「のんびり」。"
    if rules.has_best_friend:
        how += "最初に説明したい人は「親友」。"
    in_force = house.in_force(scene.notebook.house)
    notes = [how, f"設定は「{in_force}」"] if in_force else [how]
    opener = scene.screen.speaker
    if scene.has(Opened) and (label := names.label(scene.name(opener))) != scene.name(opener):
        notes.append(f"{scene.san(opener)}は「{label}」と表示するね")
    seated = [
        flex.note(f"参加者 {len(scene.table.seats)}人"),
        flex.bold(players, "md", wrap=True),
    ]
    body = [
        flex.text(view.pitch, wrap=True),
        flex.panel(seated, flex.WHITE),
        *map(flex.note, notes),
        flex.buttons(flex.button(flex.says("参加"), view.color), flex.button(flex.says("開始"), view.color)),
        flex.buttons(
            flex.button(flex.says("ルール")),
            *([] if scene.notebook.house.relaxed else [flex.button(flex.says("のんびり"))]),
            flex.button(flex.says("設定")),
            flex.button(flex.says("終了", "やめる")),
        ),
        flex.buttons(flex.button(flex.says("こどもで参加"), size="xs"), *scene.screen.friend_button()),
    ]
    header = flex.title_bar(hosted.title, view.color, f"{rules.min_players}〜{rules.max_players}人")
    return flex.card([f"「{hosted.title}」をやる人、集まれ！", f"参加者は {players}", *notes], body, header)
