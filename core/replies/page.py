"""One player's page: the table as they may see it, and the ruling on what they typed there."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from core.capabilities import PlaysOnPages
from core.cards.names import label
from core.cards.page import PlayerPage, Question, Seat
from core.cards.parts import Button
from core.cards.results import wins_line
from core.cards.view import Scene, Screen
from core.chat.state import Chat
from core.game import Games
from core.moves import Command, PlayerId
from core.news import MAIN, Happening, News, Notice
from core.replies import notices, requests
from core.replies.lobby import what_next
from core.replies.table import Seen, seen, tell
from core.table.news import Page, Recapped, Requested, TableNote
from core.table.requests import can_be_declined, may_answer
from core.table.subjects import numbered
from core.table.taking_back import target

_SHRUGS = (Page.MENU, TableNote.CARRY_ON, TableNote.REMATCH_FIRST, TableNote.UNKNOWN_COMMAND)
_BETWEEN_GAMES = "始まったら、ここに言葉を書こう"


def page_of(chat: Chat, latest: Sequence[Happening], games: Games, screen: Screen) -> PlayerPage:
    """For `screen.sender`, who has a seat. `latest` is what last happened."""
    at, viewer = seen(chat, MAIN, tuple(latest), games, screen), screen.sender
    assert at
    table, rules, scene = at
    if not isinstance(rules, PlaysOnPages):
        line = f"いまは「{rules.title}」。LINEのトークで遊んでね"
        return PlayerPage("away", lines=[line], notes=[line])
    if table.game is None:
        page = _lobby(at, viewer)
    else:
        page = at.rules.view.page(scene, viewer, rules.hand(table.game, viewer))
        page = _result(page, at) if table.is_over else replace(page, buttons=[_undo(at), *page.buttons])
    told = (tell(each, at, games) for each in latest if not isinstance(each, Requested))
    return replace(
        page,
        game=scene.this_game,
        news="　".join(filter(None, told)),
        questions=[*_request(at, viewer, games), *page.questions],
    )


def ruling(chat: Chat, news: Sequence[News], games: Games, screen: Screen, *, is_tap: bool = False) -> str:
    """What only the mover is told. Empty if the page itself shows what came of it."""
    at = seen(chat, MAIN, tuple(news), games, screen)
    lines: list[str] = []
    for notice in (each for each in news if isinstance(each, Notice)):
        answer = (
            _what_now(at)
            if at and notice.about in _SHRUGS
            else notices.answer(notice, chat, at, games, screen)
        )
        lines += [answer] if isinstance(answer, str) else [line for each in answer for line in each.lines]
    # Unless the game has just ended, a tap that does nothing is a second one, or somebody else's came first.
    is_needless = is_tap and not news and not (at and at.table.is_over)
    is_answered = is_needless or any(each != Recapped() for each in news)
    return "\n".join(lines) if is_answered or at is None else _what_now(at)


def _what_now(at: Seen) -> str:
    table, rules, scene = at
    if table.game is None:
        return "まだ始まっていないよ。そろったら「開始」"
    if not table.is_over:
        return rules.view.prompt(scene)
    winners = "、".join(map(scene.san, scene.winners))
    return f"{f'{winners}が先に上がったよ' if winners else 'この回は終わったよ'}。続けるなら「もう一回」"


def _lobby(at: Seen, viewer: PlayerId) -> PlayerPage:
    table, rules, scene = at
    everyone = (*rules.robots, *table.seats)
    waiting = [who for who in table.seats if who not in table.passes]
    # One player's もう一回 may have taken the result from under the others.
    crowned = label("、".join(map(scene.name, table.last_winners)))
    headline = what_next(rules, scene)
    return PlayerPage(
        "lobby",
        lines=[f"参加者は {'、'.join(map(scene.name, everyone))}", headline],
        seats=[
            Seat(label(scene.name(who)), badge="準備中" if who in waiting else "OK", is_mine=who == viewer)
            for who in everyone
        ],
        headline=headline,
        notes=[f"前の回の優勝は {crowned}" if crowned else rules.view.instructions, *_tally(scene)],
        prompt=_BETWEEN_GAMES,
        buttons=[*rules.view.variations(scene), scene.button("開始", color=rules.view.color)],
    )


def _result(page: PlayerPage, at: Seen) -> PlayerPage:
    _, rules, scene = at
    winners = "、".join(map(scene.name, scene.winners))
    again = Button(f"もう一回 {scene.title}", "もう一回", rules.view.color)
    # With no lobby to choose it in.
    others = rules.view.variations(scene) if scene.screen.is_private else []
    return replace(
        page,
        phase="over",
        lines=[*page.lines, f"優勝：{winners}" if winners else "ここで終了"],
        prompt=_BETWEEN_GAMES,
        headline=f"優勝 {label(winners)}" if winners else "ここで終了",
        notes=_tally(scene),
        questions=(),
        buttons=[_undo(at), *others, again],
    )


def _tally(scene: Scene[Any]) -> list[str]:
    return [wins_line(scene)] if scene.wins else []


def _undo(at: Seen) -> Button:
    scene, change = at.scene, target(at.table, Command.TAKE_BACK)
    return scene.button("今のなし", about=numbered(scene.this_game, change.serial) if change else "")


def _request(at: Seen, viewer: PlayerId, games: Games) -> list[Question]:
    table, _, scene = at
    if (request := table.request) is None or not may_answer(table, viewer):
        return []
    text, answers = (
        requests.briefly(request, table, scene, games),
        requests.answers(request, table, scene, games),
    )
    change = target(table, request.wish) if request.wish == Command.OBJECT else None
    if request.is_doubted:
        no = scene.button("そのまま", about=numbered(scene.this_game, request.serial))
        return [Question(text, [no, *answers])]
    if request.wish == Command.OPEN:
        return [Question(text, answers)]
    if request.player == viewer:
        return [Question(f"{text}（返事待ち）", answers[:1] if can_be_declined(table) else [])]
    return [Question(text, [] if change and change.deed.player == viewer else answers)]
