"""The table in words: the lobby, and comings and goings."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from core.capabilities import HasLength, HidesAnswers
from core.cards.messages import Message, plain
from core.cards.names import NO_NAME, label, needs_pointing_out, told_apart
from core.cards.parts import Button, Link
from core.cards.view import HAND_LINK, Scene, Screen
from core.chat.state import Chat
from core.game import Game, Games, Rules
from core.moves import Command, PlayerId
from core.news import MAIN, Happening, News, Notice, Replaced, shows_table
from core.phrasing.counts import asking_for
from core.replies import requests
from core.replies.lobby import how_long, lobby, what_next
from core.table.news import (
    AgeChosen,
    Befriended,
    Closed,
    Declined,
    Ended,
    Erased,
    Forgot,
    Joined,
    Left,
    LengthChosen,
    Opened,
    Recapped,
    Requested,
    Shortened,
    Stopped,
    TableNote,
    TookBack,
    WonEarlier,
)
from core.table.state import Table
from core.table.subjects import numbered, this_game, this_turn
from core.table.taking_back import target

_AT_ANY_TABLE_OR_NONE: dict[type[Happening], str] = {
    Closed: "募集をやめたよ。また呼んでね",
    Erased: "このトークの記録をぜんぶ消したよ",
    Forgot: "まる1日来ていない人は、抜けたことにしたよ",
    Declined: "わかった、そのまま続けよう",
    Replaced: "見えてしまったお題は取りかえるね",
    Opened: "",
    Recapped: "",
    Ended: "",
}


class Seen(NamedTuple):
    """A table that is being told of. Only the scene is for its game's view."""

    table: Table
    rules: Rules[Any]
    scene: Scene[Any]


def seen(chat: Chat, slot: str, news: tuple[News, ...], games: Games, screen: Screen) -> Seen | None:
    if (table := chat.tables.get(slot)) is None:
        return None
    rules, winners, names = games[table.kind], table.winners(games), table.names
    if others := [who for who in chat.people_today if who not in names]:
        everyone = told_apart((*names.values(), *(chat.people_today[who].name or NO_NAME for who in others)))
        names |= dict(zip(others, everyone[len(names) :], strict=True))
    house = (
        table.house_rules(chat.notebook, games)
        if slot == MAIN and not table.is_over
        else chat.notebook_in_play.house
    )
    game = public(table, games)
    subject, word = this_game(table, is_daily=rules.is_daily), target(table, Command.OBJECT)
    scene = Scene(
        game,
        rules.title,
        table.seats,
        names,
        chat.wins_today,
        winners,
        table.is_over and not table.is_finished(games),
        table.opened_at,
        subject,
        this_turn(table, is_daily=rules.is_daily),
        numbered(subject, word.serial) if word else "",
        house,
        news,
        screen,
    )
    return Seen(table, rules, scene)


def public(table: Table, games: Games) -> Game | None:
    rules = games[table.kind]
    return rules.public(table.game) if table.game and isinstance(rules, HidesAnswers) else table.game


def tell(happening: Happening, at: Seen | None, games: Games) -> str:
    if isinstance(happening, WonEarlier):
        return f"前の回の結果だよ\n優勝：{'、'.join(happening.names)}"
    if type(happening) in _AT_ANY_TABLE_OR_NONE or at is None:
        return _AT_ANY_TABLE_OR_NONE.get(type(happening), "")
    table, rules, scene = at
    match happening:
        case Joined(player) if table.game is None:
            count = f"いま{len(table.seats)}人"
            return f"{scene.san(player)}が参加！{count}。{what_next(rules, scene)}{_shown_as(player, scene)}"
        case Joined(player):
            welcome = rules.view.welcome(player, scene) if happening is scene.news[-1] else ""
            return f"{scene.san(player)}が参加！{welcome}{_shown_as(player, scene)}"
        case AgeChosen(player, is_child=True):
            return f"{scene.san(player)}はこどもルール！言葉は1文字短くてOK、「ん」の罰はなし、お題はかんたん"
        case AgeChosen(player):
            return f"{scene.san(player)}はおとなのルール"
        case Befriended(player):
            return f"{scene.san(player)}がボブの親友！最初に説明してね"
        case LengthChosen() if isinstance(rules, HasLength):
            return f"この回は{how_long(rules, scene.house, table.length)}"
        case Shortened(1):
            return "このお題で最後にするね"
        case Shortened(left):
            return f"いまのお題を入れて、{asking_for(left)}にするね"
        case Left(player):
            return f"{scene.san(player)}が抜けたよ"
        case Requested(serial) if table.request and table.request.serial == serial:
            return requests.question(table.request, table, scene, games)
        case Requested():
            return ""
        case TookBack(undone, is_objection):
            what = requests.named(undone, scene)
            return f"異議が通ったよ。{what}は取り消し" if is_objection else f"{what}を取り消したよ"
        case Stopped(too_few):
            return "人数が足りなくなったので、ここまで" if too_few else "ここで終了。おつかれさま！"
    return "" if table.game is None else rules.view.tell(happening, scene)


def answers(news: News, at: Seen, games: Games) -> Sequence[Button | Link]:
    match news:
        case Joined(player) if at.table.has_pages(games) and player not in at.table.passes:
            return [] if shows_table(at.scene.news) else at.scene.screen.link(*HAND_LINK, at.rules.view.color)
        case Requested(serial) if (request := at.table.request) and request.serial == serial:
            return requests.answers(request, at.table, at.scene, games)
        case Notice(about=TableNote.NOT_THE_LAST) if change := target(at.table, news.detail):
            word = requests.word_for(news.detail, at.table, games)
            return [at.scene.button(word, about=numbered(at.scene.this_game, change.serial))]
        case Notice(about=TableNote.CARRY_ON | TableNote.UNKNOWN_COMMAND) if not at.scene.screen.is_private:
            return _likeliest(at)
        case Notice(about=TableNote.TOO_FEW):
            return [
                at.scene.button(f"開始 {way.title}", way.title)
                for way in games.instead_of(at.rules, len(at.table.seats))
            ]
    return [] if at.table.game is None else at.rules.view.answers(news, at.scene)


def _likeliest(at: Seen) -> list[Button]:
    """For someone whom the bot has not understood."""
    if at.table.game is None:
        return [at.scene.button("参加", about=at.scene.this_game), at.scene.button("開始")]
    last = [numbered(at.scene.this_game, change.serial) for change in at.table.history[-1:]]
    undo = [at.scene.button("今のなし", about=subject) for subject in last]
    return [Button("状況"), *(undo or [Button("ルール")])]


def show(at: Seen, lines: list[str]) -> list[Message]:
    table, rules, scene = at
    if table.game is None:
        undone = [each.undone for each in scene.news if isinstance(each, TookBack)]
        is_one_seat = len(scene.news) == len(undone) and all(deed.is_own_affair for deed in undone)
        return [
            *plain(lines if undone or scene.has(WonEarlier) else []),
            *([] if is_one_seat else [lobby(rules, scene, table.length)]),
        ]
    return (rules.view.result if table.is_over else rules.view.board)(scene, lines)


def in_character(messages: list[Message], at: Seen) -> list[Message]:
    speaker = at.rules.view.speaker(at.scene)
    return [replace(message, speaker=speaker) for message in messages] if speaker else messages


def points_out_sender(scene: Scene[Any]) -> bool:
    """The line that tells someone their label quotes their message, as a namesake is reading it too."""
    sender = scene.screen.sender
    return Joined(sender) in scene.news and needs_pointing_out(scene.name(sender))


def _shown_as(player: PlayerId, scene: Scene[Any]) -> str:
    name = scene.name(player)
    return f"\n名前は「{label(name)}」と表示するね" if needs_pointing_out(name) else ""
