"""The lines of 順位, as a script would read them."""

import re
from typing import NamedTuple

TODAY, WEEK, RIDDLES, PAIRS = "today's wins", "the week's wins", "the week's riddles", "head to head"
_LINES = {TODAY: "きょう：", WEEK: "この7日：", RIDDLES: "この7日の今日のボブは ", PAIRS: "対戦成績は "}
_FIRST_LINE = re.compile("^(?=きょう：|きょうは、まだだれも)", re.MULTILINE)


class Entry(NamedTuple):
    """あおい 2勝, or あおい 3対1 はると."""

    names: tuple[str, ...]
    counts: tuple[int, ...]


def read_rankings(text):
    """Each as {line: its entries}. A reply that comes as one plain text may hold several."""
    return [
        {line: _entries(start, ranking) for line, start in _LINES.items()}
        for ranking in _FIRST_LINE.split(text)[1:]
    ]


def _entries(start, text):
    line = re.search(f"^{start}(.+)$", text, re.MULTILINE)
    words = (entry.split() for entry in line[1].split("、")) if line else ()
    return [
        Entry((name, *other), tuple(map(int, re.findall(r"\d+", counts)))) for name, counts, *other in words
    ]
