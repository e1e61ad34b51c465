"""Which column of a table holds what, by its header where that says, and otherwise by its cells."""

from collections.abc import Sequence
from typing import NamedTuple

from webhook.packs.choice import Doubt, Grid, choose, column, field, names_places, topic_columns
from webhook.packs.header import Role, bare_name, column_named
from webhook.packs.looks import Look, built_in, could_be_a_topic, level_named, look_of
from webhook.packs.spellings import is_spelling


class Layout(NamedTuple):
    roles: list[Role | None]
    picks: list[list[int] | Doubt]
    """For each row, the columns that hold its topics."""


def lay_out(header: Sequence[str], grid: Grid) -> Layout:
    """The grid's rows are all of one length."""
    return _named(header, grid) or _guessed(header, grid)


def _named(header: Sequence[str], grid: Grid) -> Layout | None:
    names = [column_named(cell) for cell in header]
    claims = {
        at: (name.is_topic and not _lacks_topics(grid, at), name.claim)
        for at, name in enumerate(names)
        if name.claim
    }
    if not claims:
        return None
    best = [at for at, claim in claims.items() if claim == max(claims.values())]
    holding = [at for at in topic_columns(grid) if at < len(names)]
    # 名前 heads the topics only if no other column does.
    if not names[best[0]].is_topic and any(not names[at].role for at in holding):
        return None
    # お題1 and お題2 both hold topics, but of 単語 and カタカナ one does.
    if len({bare_name(header[at]) for at in best}) > 1:
        best = [at for at in best if at in holding] or best[:1]
    pick = best if len({bare_name(header[at]) for at in best}) == 1 else Doubt.TWO_WORDS
    return Layout(
        [Role.WORD if at in best else name.role for at, name in enumerate(names)], [pick] * len(grid)
    )


def _guessed(header: Sequence[str], grid: Grid) -> Layout:
    names = [column_named(field(header, at)) for at in range(len(grid[0]) if grid else 0)]
    roles = [None if name.claim else name.role for name in names]
    columns = free = [at for at, role in enumerate(roles) if not role and column(grid, at)] or [0]
    picks: list[list[int] | Doubt] = [free] * len(grid)
    if len(free) > 1:
        grid = [[word if at in free else "" for at, word in enumerate(row)] for row in grid]
        columns = topic_columns(grid)
        if not header and _is_in_order(grid, free[0], columns):
            columns = free[:1]
            roles[free[0] + 1 :] = _usual_roles(grid, free[0])
            if Role.CATEGORY in roles:
                grid = [row[: free[0] + 2] for row in grid]
        # Categories, levels or people may head a column each.
        is_sorted = columns and all(look_of(field(header, at)).is_label for at in columns)
        picks = [columns] * len(grid) if is_sorted else choose(grid, columns, pairs_are_lists=False)
    used = {*columns, *(at for pick in picks if isinstance(pick, list) for at in pick)}
    return Layout([Role.WORD if at in used else role for at, role in enumerate(roles)], picks)


def _lacks_topics(grid: Grid, at: int) -> bool:
    """As when お題 heads the clues, and 答え their answers."""
    words = column(grid, at)
    return 4 * sum(map(could_be_a_topic, words)) <= len(words)


def _is_in_order(grid: Grid, first: int, columns: Sequence[int]) -> bool:
    """Whether the topic comes first and alone, as it should where there is no header."""
    if not columns:
        return not _lacks_topics(grid, first) or all(_lacks_topics(grid, at) for at in range(len(grid[0])))
    if not column(grid, first + 1) and any(map(level_named, column(grid, first + 2))):
        return not _lacks_topics(grid, first)
    if columns[0] != first or len(columns) > 2:
        return False
    # Against a second column of loanwords, something must speak for the first.
    rivals = [row for row in grid if any(row[at] for at in columns[1:])]
    return (
        2 * len(rivals) <= len(grid)
        or any(is_spelling(row[columns[1]], row[first]) for row in rivals)
        or any(level_named(field(row, first + 2)) and field(row, first + 3) for row in rivals)
        or (all(built_in(row[first]) for row in rivals) and not names_places(grid, first))
    )


def _usual_roles(grid: Grid, first: int) -> list[Role | None]:
    """Spellings, level and category follow the topic, where the cells bear that out."""
    second, third = column(grid, first + 1), column(grid, first + 2)
    pairs = (row[first : first + 2] for row in grid if row[first + 1])
    is_spelt = any(look_of(other) is Look.TOPIC or is_spelling(other, word) for word, other in pairs)
    roles: list[Role | None] = [Role.OTHERS if is_spelt else None]
    if second and all(map(level_named, second)):
        roles = [Role.LEVEL]
    elif any(map(level_named, third)) or 2 * len(third) <= len(grid):
        roles += [Role.LEVEL, Role.CATEGORY]
    width = len(grid[0]) - first - 1
    return [*roles, *[None] * width][:width]
