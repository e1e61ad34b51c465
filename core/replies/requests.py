"""The table's request in words, with its buttons."""

from typing import Any

from core.cards.names import quoted
from core.cards.parts import Button
from core.cards.view import Scene
from core.game import Games
from core.hearing.lexicon import lexicon_of
from core.moves import FRESH_FOR, Command
from core.news import Deed
from core.phrasing.counts import asking_for
from core.table.state import Request, Table
from core.table.subjects import numbered
from core.table.taking_back import target


def question(request: Request, table: Table, scene: Scene[Any], games: Games) -> str:
    who, word, change = (
        scene.san(request.player),
        word_for(request.wish, table, games),
        target(table, request.wish),
    )
    what = named(change.deed, scene) if change else ""
    if request.is_doubted:
        is_undoing = request.wish in (Command.TAKE_BACK, Command.OBJECT)
        calling = f"{who}、" if request.player in scene.names else ""
        return f"{calling}{what + 'に' if is_undoing else ''}「{word}」ってこと？そうなら「{word}」と送ってね"
    match request.wish:
        case Command.OPEN:
            instead = f"「{games[request.kind].title}」に変えて" if request.kind != table.kind else ""
            return f"いま「{scene.title}」の途中だよ。「続きから」？{instead}「最初から」？"
        case Command.TAKE_BACK:
            return f"{what}を取り消す？よければ、{who}のほかにもう1人「{word}」と送ってね"
        case Command.OBJECT:
            return f"{what}に異議！もう1人が「{word}」と送ると取り消しだよ"
    alone = "（だれもいなければ、自分でもう一度）" if request.at - table.moved_at >= FRESH_FOR else ""
    return f"{who}が{_wish(request, table, games)}って。よければ、もう1人「{word}」と送ってね{alone}"


def briefly(request: Request, table: Table, scene: Scene[Any], games: Games) -> str:
    """For a page, where it always stands beside its buttons."""
    change = target(table, request.wish)
    if request.is_doubted:
        return f"「{word_for(request.wish, table, games)}」ってこと？"
    if change and request.wish in (Command.TAKE_BACK, Command.OBJECT):
        return named(change.deed, scene) + (
            "を取り消す？" if request.wish == Command.TAKE_BACK else "に異議！"
        )
    if request.wish == Command.OPEN:
        return question(request, table, scene, games)
    return f"{scene.san(request.player)}が{_wish(request, table, games)}って"


def _wish(request: Request, table: Table, games: Games) -> str:
    if request.length:
        return f"{asking_for(request.length)}で終わりにしたい"
    if request.kind not in ("", table.kind):
        return f"「{games[request.kind].title}」に変えたい"
    return "最初からやり直したい" if request.wish == Command.START_OVER else "ここで終わりたい"


def answers(request: Request, table: Table, scene: Scene[Any], games: Games) -> list[Button]:
    # A seat is on offer for the whole game, to anyone.
    about = scene.this_game if request.wish == Command.JOIN else numbered(scene.this_game, request.serial)
    if request.wish == Command.OPEN:
        words = ["続きから", "最初から"]
    else:
        no = (
            []
            if request.is_doubted or request.wish == Command.OBJECT
            else ["続ける" if request.cuts_game_short and not request.length else "そのまま"]
        )
        words = [*no, word_for(request.wish, table, games)]
    return [scene.button(word, about=about) for word in words]


def named(deed: Deed, scene: Scene[Any]) -> str:
    """あおいさんの「きんこ」, or あおいさんのリセット."""
    return f"{scene.san(deed.player)}の{quoted(deed.word) if deed.word else deed.what}"


def word_for(wish: str, table: Table, games: Games) -> str:
    if wish == Command.SHORTEN and table.request:
        return asking_for(table.request.length)
    wordings = lexicon_of(games, table.kind).in_use
    return next(each.names.split()[0] for each in wordings if each.command == wish and each.names)
