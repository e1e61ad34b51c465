"""A pack's text as rows of cells, whatever separates them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from core.japanese.kana import normalize

MAX_LINES_IN_A_ROW = 20
CIRCLED = "❶"
"""Stands for every circled number, since normalising would turn ①3Dプリンター into 13Dプリンター."""

_DELIMITERS = "\t,;，|"
_ENCLOSED_NUMBER = re.compile("[①-⓿㋐-㋾❶-➓㉑-㉟㊱-㊿㊀-㊉㈠-㈩🔟]|\\d\ufe0f?\u20e3|^[Ⅰ-ⅻ]+")
_INVISIBLE = re.compile("[\ufeff\u200b\ufe0e\ufe0f]")


@dataclass(frozen=True)
class Record:
    line: int
    cells: tuple[str, ...]
    """Empty for a line whose quotes do not close."""
    indent: int = 0
    after_gap: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def margin(self) -> tuple[int, int]:
        """How far in the row starts: in empty cells, then in spaces."""
        return self.cells.index(self.filled[0]), self.indent


def read_records(text: str) -> Iterator[Record]:
    """Each row that holds something, with the line that it starts on."""
    typed = list(io.StringIO(text, newline=None))
    # `#,お題` is a header and `#1 ピザ`, among others like it, is a numbered line.
    kept = r"[,;\t]|\d" if sum(bool(re.match(r"[#＃]\d", line)) for line in typed) > 1 else r"[,;\t]"
    lines = ["\n" if re.match(rf"\s*[#＃](?!{kept})", line) else line for line in typed]
    delimiter = _delimiter(lines)
    # Strict CSV allows no space after a closing quote, but people type one.
    lines = [re.sub(f'"[ \u3000]+(?=[{delimiter}]|$)', '"', line) for line in lines]
    at, after_gap = 0, True
    while at < len(lines):
        rest = lines[at : at + MAX_LINES_IN_A_ROW]
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, length = tuple(map(_tidy, next(reader) or [""])), reader.line_num
        except csv.Error:
            # Read on from the next line, or one stray quote would swallow the rest of the file.
            cells, length = (), 1
        # A rule drawn across the page is as good as an empty line.
        is_empty = bool(cells) and not re.search(r"[^\W_ー]", "".join(cells))
        if not is_empty:
            # A spreadsheet pads every row out to its widest.
            cells = cells[: max((end for end, cell in enumerate(cells, start=1) if cell), default=0)]
            yield Record(at + 1, cells, len(lines[at]) - len(lines[at].lstrip()), after_gap)
        at, after_gap = at + length, is_empty


def _tidy(cell: str) -> str:
    cell = cell.strip()
    # Alone in its cell, ② is a number like any other.
    cell = _ENCLOSED_NUMBER.sub(CIRCLED, cell) if len(cell) > 1 else cell
    return _INVISIBLE.sub("", normalize(cell)).strip()


def _delimiter(lines: list[str]) -> str:
    """The separator that most lines use; a tab wins a tie because no cell holds one."""
    bare = (re.sub(r"[(（][^()（）]*[)）]", "", line).strip(" \t\n") for line in lines)
    uses = Counter(each for line in bare for each in set(line) & set(_DELIMITERS))
    return max(_DELIMITERS, key=uses.__getitem__)
