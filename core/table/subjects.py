"""What a button is about. It sends that in brackets, so that a late tap is never taken for something else.

It is text in a 1:1 chat too, where postback data would do: one form serves every chat and the PC app.
"""

import re

from core.moves import PlayerId, day_of
from core.table.state import Table

_DAYS_IN_A_ROUND = 1000
_IN_BRACKETS = re.compile(r"\s*[（(](第\d{1,9}[回問][^（()）]{0,20})[）)]\s*\Z")


def this_game(table: Table, *, is_daily: bool = False) -> str:
    return days_game(table.opened_at) if is_daily else f"第{table.number}回"


def days_game(time: int) -> str:
    return f"第{day_of(time) % _DAYS_IN_A_ROUND + 1}問"


def within(game: str, part: str) -> str:
    return f"{game}・{part}" if part else game


def this_turn(table: Table, *, is_daily: bool = False) -> str:
    return within(this_game(table, is_daily=is_daily), table.game.turn if table.game else "募集")


def numbered(game: str, serial: int) -> str:
    """A request, or a change that could be taken back."""
    return within(game, f"確認{serial}")


def standing(table: Table, player: PlayerId, *, is_daily: bool) -> set[str]:
    """The subjects that this player's taps can still be about."""
    game, serials, request = (
        this_game(table, is_daily=is_daily),
        [each.serial for each in table.history],
        table.request,
    )
    if request and not (request.is_doubted and request.player != player):
        serials.append(request.serial)
    return {game, this_turn(table, is_daily=is_daily), *(numbered(game, serial) for serial in serials)}


def split_subject(text: str) -> tuple[str, str]:
    """A button's command, and its subject. That is empty for anything typed."""
    found = _IN_BRACKETS.search(text, max(len(text) - 50, 0))
    return (text[: found.start()], found[1]) if found else (text, "")
