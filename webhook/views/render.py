"""News to one reply: a line for small things, the whole table for the rest."""

from dataclasses import replace as replace_screen
from typing import Any

from msgspec.structs import replace

from core.game import Happening, News, Notice
from core.table.beside import Standings
from core.table.state import Chat, TodayShown
from webhook.chat import Json, Reply
from webhook.views import flex, notices, table
from webhook.views.names import told_apart
from webhook.views.scene import Hosted, Scene, Screen

__all__ = ["Screen", "render", "render_again"]

_LATE = "返事が届かなかったかも。もう一度送るね"


def render(chat: Chat, news: tuple[News, ...], screen: Screen) -> Reply:
    happenings = [each for each in news if isinstance(each, Happening)]
    scene, hosted = _scene(chat, news, screen)
    lines = [line for each in happenings if (line := table.tell(each, scene, hosted))]
    actions = [action for each in news if scene and hosted for action in table.buttons(each, scene, hosted)]
    messages: list[Json] = []
    if scene and hosted and any(each.shows_table for each in happenings):
        messages, lines = table.show(scene, hosted, lines), []

    cards = _today(chat, news, screen)
    for notice in (each for each in news if isinstance(each, Notice)):
        answer = notices.answer(notice, chat, scene, screen)
        if isinstance(answer, str):
            lines += [answer] if answer else []
        else:
            cards.append(answer)
    if lines and actions:
        messages.insert(0, flex.question(lines, actions))
    elif lines:
        # A refusal names nobody, so it quotes the message that it answers.
        is_refusal = not happenings and not screen.is_private and len(lines[0]) < 80
        quotes = is_refusal or (scene is not None and table.points_out_speaker(scene))
        messages.insert(0, flex.plain(lines, screen.quote_token if quotes else ""))
    if scene and hosted and scene.game is not None and happenings:
        messages = _spoken_by(hosted.view.speaker(scene), messages)
    return Reply(messages + cards, rings_phones=any(each.rings_phones for each in happenings))


def render_again(chat: Chat, news: tuple[News, ...], screen: Screen, quote_token: str) -> list[Json]:
    """A missed answer comes after other messages, so it quotes its question. The greeting has none."""
    messages = render(chat, news, replace_screen(screen, quote_token="")).messages
    return [flex.plain([_LATE], quote_token), *messages] if messages and quote_token else messages


def _today(chat: Chat, news: tuple[News, ...], screen: Screen) -> list[Json]:
    standings = next((each for each in news if isinstance(each, Standings)), None)
    if not (standings or TodayShown() in news):
        return []
    today = chat.today
    if today:
        for player, name in zip(today.people, told_apart(today.names.values()), strict=True):
            today = today.named(player, name)
    scene, hosted = _scene(Chat(chat.clock, today), news, screen)
    if scene is None or hosted is None:
        return []
    messages = (
        hosted.view.standings(scene, dict(standings.games)) if standings else table.show(scene, hosted, [])
    )
    return _spoken_by(hosted.view.speaker(scene), messages)


def _spoken_by(name: str, messages: list[Json]) -> list[Json]:
    return [message | {"sender": {"name": name}} for message in messages] if name else messages


def _scene(chat: Chat, news: tuple[News, ...], screen: Screen) -> tuple[Scene[Any] | None, Hosted | None]:
    if chat.table is None:
        return None, None
    hosted, game = screen.hosted[chat.table.kind], chat.table.game
    public = None if game is None else hosted.rules.public(game)
    return Scene(replace(chat.table, game=None), public, chat.settings_at(chat.clock), news, screen), hosted
