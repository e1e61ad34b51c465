"""Which player a name in a message means."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from core.japanese.kana import fold
from core.moves import PlayerId
from core.table.state import Table


class Name(NamedTuple):
    folded: str
    # Of several, whoever has it whole. Empty if none does.
    player: PlayerId
    is_shared: bool


def names_at(table: Table | None, speaker: PlayerId) -> list[Name]:
    """Everything that its players go by in this speaker's mouth, longest first."""
    return _names(tuple(table.names.items()), speaker) if table else []


def whose_whole_name(text: str, table: Table | None) -> PlayerId:
    """As a button gives it. Empty if nobody's."""
    names = table.names.items() if table else ()
    return next((player for player, name in names if name and fold(name) == fold(text)), "")


# Enough for every seat of a process at its limit.
@lru_cache(maxsize=4096)
def _names(people: tuple[tuple[PlayerId, str], ...], speaker: PlayerId) -> list[Name]:
    """あおい may also mean あおい🌸 or あおい(2). A name that the speaker shares means the other."""
    answering, whole = defaultdict(set), {}
    for player, name in people:
        whole[player] = (fold(name), f"{fold(name)}さん")
        for form in {fold(name), *re.findall(r"[^\W_]{2,}", fold(name))} - {""}:
            answering[form].add(player)
            answering[f"{form}さん"].add(player)
    names = []
    for form, players in answering.items():
        meant = players - {speaker} or players
        owners = meant if len(meant) == 1 else {player for player in meant if form in whole[player]}
        names.append(Name(form, min(owners, default=""), len(meant) > 1))
    return sorted(names, key=lambda each: (-len(each.folded), each.folded))
