"""A pack's records as one row for each topic, apart from its header and headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from core.topics.own import without_notes
from webhook.packs.cells import read_cells
from webhook.packs.choice import Doubt, Grid, field
from webhook.packs.columns import lay_out
from webhook.packs.header import Role, column_named, find_header
from webhook.packs.headings import find_headings
from webhook.packs.looks import is_known
from webhook.packs.marks import unmark
from webhook.packs.records import Record
from webhook.packs.separators import first_word
from webhook.packs.spellings import is_spelling

_NOTHING = re.compile(r"(?:特に)?(?:なし|無し|ナシ)|\W+|ー")


@dataclass(frozen=True)
class Row:
    """One topic, or a line that is left out for a doubt."""

    line: int
    word: str = ""
    others: tuple[str, ...] = ()
    level: str = ""
    category: str = ""
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    headings: tuple[Row, ...]
    unused: tuple[Row, ...]
    """The first cell of each column that no header explains and that is not read."""
    has_header: bool
    names_others: bool
    """Whether a header vouches for the other spellings."""


def read_table(records: Sequence[Record]) -> Table:
    header_at = find_header(records)
    header = () if header_at is None else records[header_at].cells
    above = [] if header_at is None else records[: header_at + 1]
    # Two lists pasted together repeat the header.
    body = [each for each in records[len(above) :] if not header or each.cells != header]
    headings = find_headings(body, has_header=bool(header))
    skipped = [*above, *(each for each in body if headings.get(each.line))]
    # A header that names its columns beyond doubt needs no mention.
    if len(header) > 1 and any(column_named(cell).is_topic for cell in header):
        skipped.remove(above[-1])
    rows = [Row(each.line, doubt=Doubt.BROKEN_QUOTES) for each in body if not each.cells]
    rows += [_whole(each, Doubt.HEADING) for each in body if headings.get(each.line) is False]
    body = [each for each in body if each.cells and each.line not in headings]

    texts = _without_marks(body)
    grid = [[first_word(text) for text in row] for row in texts]
    roles, picks = lay_out(header, grid)
    rows += _rows(body, texts, roles, picks)
    return Table(
        rows=tuple(sorted(rows, key=lambda row: row.line)),
        headings=tuple(map(_whole, skipped)),
        unused=tuple(_unused(body, header, roles)),
        has_header=bool(header),
        names_others=any(column_named(cell).role is Role.OTHERS for cell in header),
    )


def _without_marks(body: Sequence[Record]) -> Grid:
    """A cell that is all mark, such as Q1 or ★★, stays."""
    columns = (
        [text or cell for (_, text), cell in zip(unmark(cells), cells, strict=True)]
        for cells in zip_longest(*(record.cells for record in body), fillvalue="")
    )
    return list(zip(*columns, strict=True))


def _rows(
    body: Sequence[Record], texts: Grid, roles: Sequence[Role | None], picks: Sequence[list[int] | Doubt]
) -> Iterator[Row]:
    places = []
    for record, row, pick in zip(body, texts, picks, strict=True):
        if isinstance(pick, Doubt):
            yield _whole(record, pick)
        elif filled := [(record, at, row[at]) for at in pick if field(row, at)]:
            places += filled
        # A row with only a running number or a memo lacks no topic.
        elif any(
            cell and role not in (None, Role.UNUSED) for cell, role in zip(record.cells, roles, strict=False)
        ):
            yield Row(record.line)
    for (record, at, text), reading in zip(places, read_cells([text for *_, text in places]), strict=True):
        if isinstance(reading, Doubt):
            yield Row(record.line, text, doubt=reading)
            continue
        level, category = (field(_beside(record, roles, at, role), 0) for role in (Role.LEVEL, Role.CATEGORY))
        others = [each for cell in _beside(record, roles, at, Role.OTHERS) for each in _spellings(cell)]
        for item in reading:
            # Nobody can tell which of several topics a spelling belongs to.
            own = (other for other in others if len(reading) == 1 or is_spelling(other, item.word))
            yield Row(record.line, item.word, (*item.others, *own), level, " ".join(category.split()))


def _beside(record: Record, roles: Sequence[Role | None], word_at: int, role: Role) -> list[str]:
    """The cells that describe one of a row's topics. Tables set side by side each have their own."""
    words, columns = ([at for at, each in enumerate(roles) if each is wanted] for wanted in (Role.WORD, role))
    if len(columns) == len(words):
        columns = [columns[words.index(word_at)]]
    elif role is Role.OTHERS and len(words) > 1:
        end = next((at for at in words if at > word_at), len(roles))
        columns = [at for at in columns if word_at < at < end]
    return [record.cells[at] for at in columns if field(record.cells, at)]


def _spellings(cell: str) -> Iterator[str]:
    for part in re.split(r"[\n,、;/|]+", without_notes(cell)):
        # Half of "ice cream" or アイス クリーム must not win.
        is_one = re.fullmatch(r"[A-Za-z ]*[a-z][A-Za-z ]*", part) or is_known(part.replace(" ", ""))
        spellings = [part.strip()] if is_one else part.split()
        yield from (each for each in spellings if each and not _NOTHING.fullmatch(each))


def _unused(body: Sequence[Record], header: Sequence[str], roles: Sequence[Role | None]) -> Iterator[Row]:
    for at, cells in enumerate(zip_longest(*(each.cells for each in body), fillvalue="")):
        if not field(header, at) and not any(roles[at : at + 1]):
            words = (
                (each, cell) for each, cell in zip(body, cells, strict=True) if re.search(r"[^\W\d]", cell)
            )
            yield from [Row(each.line, cell) for each, cell in words][:1]


def _whole(record: Record, doubt: Doubt | None = None) -> Row:
    return Row(record.line, ",".join(record.filled), doubt=doubt)
