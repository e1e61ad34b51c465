"""The way to a player's page, and what to do where there is none."""

from typing import Any

from core.capabilities import PlaysOnPages
from core.cards.messages import Card, question
from core.cards.parts import Button, PageLink, paragraph, small_print
from core.cards.view import HAND_LINK, Screen
from core.chat.errands import HandLink
from core.game import Games, Rules
from core.replies.menu import COLOR

_KEEP_IT = "あなた専用だから、人には送らないでね。次の回も同じページで遊べるよ"


def link_card(link: HandLink, games: Games) -> Card:
    """Several are told apart by who is playing."""
    table, rules = link.table, games[link.table.kind]
    others = "、".join(table.names[who] for who in table.seats if who != link.player)
    line = f"{others} との「{rules.title}」の手札だよ" if others else f"「{rules.title}」の手札だよ"
    body = [paragraph(line), PageLink(link.url, HAND_LINK[0], rules.view.color), small_print(_KEEP_IT)]
    return Card([f"{line}。「{HAND_LINK[0]}」で開いてね", _KEEP_IT], body, is_small=True)


def where_to_ask(screen: Screen) -> Card:
    line = f"手札は内緒！参加した人は、1対1のトークで「{HAND_LINK[1]}」と送ってね"
    return question([line], screen.link(*HAND_LINK, COLOR))


def none_held(games: Games) -> Card:
    paged = next(game for game in games.values() if isinstance(game, PlaysOnPages))
    line = (
        f"いま「{paged.title}」の席はないよ。グループの募集で「参加」してから、もう一度「{HAND_LINK[1]}」と送ってね。"
        f"ひとりなら「/{paged.title}」でロボと競えるよ"
    )
    return question(
        [line], [Button(paged.title, games[paged.meant("", None, is_private=True)].title.split()[0])]
    )


def no_address(asked: Rules[Any], games: Games) -> Card:
    """It offers the nearest way to play that needs no page."""
    ways = [way for way in games.akin_to(asked) if not isinstance(way, PlaysOnPages)]
    instead = next((way for way in ways if way.meant("", asked, is_private=False) == asked.key), ways[0])
    line = (
        f"ごめんね、手札のページを開く場所がなくて「{asked.title}」はできないよ。"
        f"「{instead.title}」なら、このトークで遊べるよ（運営の人は kotobako doctor を見てね）"
    )
    return question([line], [Button(instead.title, color=instead.view.color)])
