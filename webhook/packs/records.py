"""A pack's text as rows of cells, whatever separates them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from core.japanese.kana import normalize

MAX_LINES_IN_A_ROW = 20
_ENCLOSED_NUMBER = re.compile("[①-⓿㋐-㋾❶-➓㉑-㉟㊱-㊿㊀-㊉㈠-㈩🔟]|\\d\ufe0f?\u20e3|^[Ⅰ-ⅻ]+")


class Record(NamedTuple):
    line: int
    cells: list[str]  # empty for a line whose quotes do not close
    is_indented: bool
    after_gap: bool

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_records(text: str) -> Iterator[Record]:
    """Each row that holds something, with the line that it starts on."""
    # `#,お題` is a header, not a comment.
    lines = [re.sub(r"^\s*[#＃](?![,;\t]).*", " ", line) for line in io.StringIO(text, newline=None)]
    # The separator that most lines use outside notes and numbers. A tab wins a tie: no cell holds one.
    plain = (re.sub(r"[(（][^()（）]*[)）]|\d,\d{3}", "", line).strip(" \t\n") for line in lines)
    uses = Counter(each for line in plain for each in set(line))
    delimiter = max("\t,;，|", key=uses.__getitem__)
    # Strict CSV allows no space after a closing quote, but people type one.
    lines = [re.sub(f'"[ \u3000]+(?=[{delimiter}]|$)', '"', line) for line in lines]
    at, after_gap = 0, True
    while at < len(lines):
        rest = lines[at : at + MAX_LINES_IN_A_ROW]
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, length = list(map(_tidy, next(reader) or [""])), reader.line_num
        except csv.Error:
            # Read on from the next line, or one stray quote would swallow the rest of the file.
            cells, length = [], 1
        # A rule drawn across the page is as good as an empty line.
        is_empty = bool(cells) and not re.search(r"[^\W_ー]", "".join(cells))
        if not is_empty:
            yield Record(at + 1, cells, lines[at][0].isspace(), after_gap)
        at, after_gap = at + length, is_empty


def _tidy(cell: str) -> str:
    # Normalising would turn ①3Dプリンター into 13Dプリンター. Alone, ② is a number like any other.
    cell = _ENCLOSED_NUMBER.sub("❶", cell.strip()) if len(cell.strip()) > 1 else cell
    return re.sub("[\ufeff\u200b\ufe0e\ufe0f]", "", normalize(cell)).strip()
