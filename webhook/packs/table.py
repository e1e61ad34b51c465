"""A pack's records as one row for each topic, apart from its header and headings."""

from collections.abc import Iterator
from typing import NamedTuple

from core.japanese.dictionary import lookup
from core.japanese.kana import KATAKANA_RUN, fold
from webhook.packs import causes
from webhook.packs.choice import places, topics_in
from webhook.packs.header import Role, find_header, roles_of
from webhook.packs.headings import count_titles, find_headings
from webhook.packs.looks import LEVEL_NAMES, is_kind, is_name
from webhook.packs.marks import bare, set_numbers_apart, unmark
from webhook.packs.records import Record
from webhook.packs.spellings import is_spelling, spellings_in


class Row(NamedTuple):
    line: int
    word: str
    doubt: str = ""
    others: tuple[str, ...] = ()
    level: str = ""
    category: str = ""
    cautions: tuple[tuple[str, str], ...] = ()  # a word, and what to check about it


def read_table(records: list[Record]) -> tuple[list[Row], list[Record]]:
    """The rows, each a topic or a line in doubt, and the lines that were skipped."""
    rows = [Row(each.line, "", causes.BROKEN_QUOTES) for each in records if not each.cells]
    body = [each for each in records if each.cells]
    header = find_header(body)
    skipped = body[: body.index(header) + 1 if header else count_titles(body)]
    # Two lists pasted together repeat the header.
    body = [each for each in body[len(skipped) :] if not header or each.cells != header.cells]
    headings = find_headings(body)
    skipped += [each for each in body if headings.get(each.line)]
    rows += [_whole(each, causes.HEADING) for each in body if headings.get(each.line) is False]
    rows += _topic_cells([each for each in body if each.line not in headings], header)
    found, rows = [row for row in rows if not row.doubt], [row for row in rows if row.doubt]
    texts = [unmark(text)[1] for text in set_numbers_apart([row.word for row in found])]
    for row, words in zip(found, topics_in(texts), strict=True):
        if isinstance(words, str):
            rows.append(row._replace(word=row.word.replace("❶", " ").strip(), doubt=words))
        elif len(words) == 1:
            rows.append(row._replace(word=words[0]))
        else:  # Nobody can tell which of several topics a spelling belongs to.
            told = (("、".join(words), causes.LIST),)
            rows += [row._replace(word=word, others=(), cautions=told) for word in words]
    return sorted(rows, key=lambda row: row.line), skipped


def _topic_cells(body: list[Record], header: Record | None) -> Iterator[Row]:
    roles = roles_of(header, body)
    named = [at for at, role in enumerate(roles) if role is Role.WORD]
    free = [at for at, role in enumerate(roles) if role in (Role.UNKNOWN, Role.NAME)]
    chosen = places([[each.cells[at] for at in free if at < len(each.cells)] for each in body])
    if not header and Role.NAME in roles and _is_in_order(body, free[0]):
        firsts = (KATAKANA_RUN.search(bare("".join(each.cells[free[0] :][:1]))) for each in body)
        chosen = [0 if is_a_topic else place for is_a_topic, place in zip(firsts, chosen, strict=True)]
    for record, place in zip(body, chosen, strict=True):
        cells = {at: cell for at, cell in enumerate(record.cells) if cell}
        if named:
            # A row with only a running number or a memo lacks no topic.
            lacking = named[:1] if any(roles[at] is not Role.UNUSED for at in cells) else []
            yield from (_row(record, roles, at) for at in [at for at in named if at in cells] or lacking)
        elif place is None or not free:
            yield _whole(record, causes.WHICH_COLUMN)
        else:
            yield _row(record, roles, free[place])


def _is_in_order(body: list[Record], first: int) -> bool:
    """Whether a table with no header shows that its topics come first and their spellings second."""
    rows = [cells for each in body if (cells := [*map(bare, each.cells[first:]), "", "", "", ""])[1]]
    is_unique = len({row[0] for row in rows}) == len(rows)
    is_whole = any(fold(row[2]) in LEVEL_NAMES and row[3] for row in rows)
    are_labels = 2 * sum(is_kind(row[0]) or is_name(row[0]) for row in rows) > len(rows)
    return is_unique and not are_labels and (is_whole or any(is_spelling(row[1], row[0]) for row in rows))


def _row(record: Record, roles: list[Role], at: int) -> Row:
    def beside(role: Role) -> list[str]:
        """Nearest on the right first, since tables set side by side each have their own."""
        cells = list(zip(record.cells, roles, strict=False))
        return [cell for cell, each in cells[at + 1 :] + cells[:at] if cell and each is role]

    text = "".join(record.cells[at : at + 1])
    named, unnamed = (spellings_in("、".join(beside(role))) for role in (Role.OTHERS, Role.UNKNOWN))
    # A header vouches for a group's own nicknames, which are in no dictionary.
    vouched = named if roles.count(Role.WORD) < 2 else []
    others = [each for each in (*named, *unnamed) if each in vouched or is_spelling(each, bare(text))]
    odd = [each for each in vouched if lookup(each) and not (each.isascii() or is_spelling(each, bare(text)))]
    unused = [each for each in unnamed if each not in others and not (at and each.isdecimal())]
    told = dict.fromkeys(odd, causes.ANOTHER_WORD) | dict.fromkeys(unused[:1], causes.UNUSED)
    level, category = ("".join(beside(role)[:1]) for role in (Role.LEVEL, Role.CATEGORY))
    return Row(record.line, text, "", tuple(others), level, category, tuple(told.items()))


def _whole(record: Record, doubt: str) -> Row:
    return Row(record.line, ",".join(record.filled), doubt)
