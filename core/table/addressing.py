"""Which player a name in a message means."""

import re
from collections import defaultdict
from functools import lru_cache

from core.japanese.kana import fold
from core.moves import ONE_OF_SEVERAL, PlayerId
from core.table.state import Table


def names_at(table: Table | None, speaker: PlayerId) -> list[tuple[str, PlayerId]]:
    """Everything that its players go by in this speaker's mouth, folded, longest first."""
    return _names(tuple(table.names.items()), speaker) if table else []


def whose_whole_name(text: str, table: Table | None) -> PlayerId:
    """As a button gives it. Empty if nobody's."""
    names = table.names.items() if table else ()
    return next((player for player, name in names if name and fold(name) == fold(text)), "")


@lru_cache(maxsize=1024)
def _names(people: tuple[tuple[PlayerId, str], ...], speaker: PlayerId) -> list[tuple[str, PlayerId]]:
    """あおい may also mean あおい🌸 or あおい(2). A name that the speaker shares means the other."""
    answering = defaultdict(set)
    for player, name in people:
        for form in {fold(name), *re.findall(r"[^\W_]{2,}", fold(name))} - {""}:
            answering[form].add(player)
            answering[f"{form}さん"].add(player)
    meant = {form: players - {speaker} or players for form, players in answering.items()}
    names = (
        (form, players.pop() if len(players) == 1 else ONE_OF_SEVERAL) for form, players in meant.items()
    )
    return sorted(names, key=lambda each: (-len(each[0]), each[0]))
