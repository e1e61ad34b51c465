"""Which player a name in a message means."""

import re
from collections import defaultdict
from functools import lru_cache

from core.japanese.kana import fold
from core.moves import ONE_OF_SEVERAL, PlayerId
from core.table.state import Table


def names_at(table: Table | None) -> list[tuple[str, PlayerId]]:
    """Everything that its players go by, folded, longest first."""
    return _names(tuple(table.names.items())) if table else []


def whose_whole_name(text: str, table: Table | None) -> PlayerId:
    """As a button gives it. Empty if nobody's."""
    names = table.names.items() if table else ()
    return next((player for player, name in names if name and fold(name) == fold(text)), "")


@lru_cache(maxsize=1024)
def _names(people: tuple[tuple[PlayerId, str], ...]) -> list[tuple[str, PlayerId]]:
    """A whole name outweighs a part of another: あおい is not あおい🌸, nor is 田中さん 田中さん(2)."""
    whole = {fold(name): player for player, name in people if name}
    polite = {f"{name}さん": player for name, player in whole.items()}
    sharers = defaultdict(list)
    for name, player in whole.items():
        for part in set(re.findall(r"[^\W_]{2,}", name)):
            sharers[part].append(player)
    parts = {part: players[0] if len(players) == 1 else ONE_OF_SEVERAL for part, players in sharers.items()}
    return sorted((parts | polite | whole).items(), key=lambda each: (-len(each[0]), each[0]))
