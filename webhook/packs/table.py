"""The layout of a pack: its rows, its title and header, and which column holds what."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from core.japanese.kana import fold
from core.topics.own import without_notes

MAX_TITLE_ROWS = 5
MAX_LINES_IN_A_ROW = 20

_COLUMN_NAMES = {
    "word": "お題 おだい 題 お題名 単語 言葉 ことば 語 語句 名前 見出し語 カタカナ カタカナ語 外来語 "
    "ワード トピック word words topic topics",
    "others": "別表記 別の表記 他の表記 ほかの表記 別の書き方 他の書き方 ほかの書き方 表記ゆれ 表記揺れ "
    "別名 別解 略称 others other otherspellings spellings alias aliases variants",
    "level": "難易度 難しさ むずかしさ レベル level difficulty",
    "category": "分類 種類 分野 カテゴリ カテゴリー ジャンル category genre",
}
_COLUMNS = {fold(name): column for column, names in _COLUMN_NAMES.items() for name in names.split()}
_HEADER_DRESSING = re.compile(r"\([^()]*\)|[\W\d_]")
_KATAKANA = re.compile("[ァ-ヴー・]+")
_TITLE = re.compile(
    r"お題|おだい|一覧|単語|用語|言葉|ことば|作成|辞典|ボブジテン|(?i:topic)"
    r"|[^ァ-ヴー](リスト|パック)$|^[【■◆]|^sep="
)
_BULLET = re.compile(r"^(?:[・*•●○-]|\d+[.)](?!\d))\s*")


@dataclass(frozen=True)
class Row:
    line: int
    word: str = ""
    others: tuple[str, ...] = ()
    level: str = ""
    category: str = ""
    broken_quotes: bool = False


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    title_lines: tuple[int, ...]
    has_header: bool


@dataclass(frozen=True)
class _Record:
    line: int
    cells: tuple[str, ...]
    """Empty for a line whose quotes do not close."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_table(text: str) -> Table:
    records = list(_records(text))
    header_at = next(
        (at for at in range(len(records[: MAX_TITLE_ROWS + 1])) if _is_header(records, at)), None
    )
    titles = records[: _count_titles(records) if header_at is None else header_at]
    if header_at is None:
        body = records[len(titles) :]
        # A sheet's table need not start in column A.
        margin = min((each.cells.index(each.filled[0]) for each in body if each.cells), default=0)
        columns = [""] * margin + list(_COLUMN_NAMES)
    else:
        header = records[header_at]
        # Two lists pasted together repeat the header.
        body = [each for each in records[header_at:] if each.cells != header.cells]
        columns = _columns(header)
    return Table(
        rows=tuple(row for each in body if (row := _row(each, columns))),
        title_lines=tuple(each.line for each in titles),
        has_header=header_at is not None,
    )


def _records(text: str) -> Iterator[_Record]:
    """Each row that holds something, with the line that it starts on."""
    lines = [
        "\n" if line.lstrip().startswith(("#", "＃")) and not _numbers_column(line) else line
        for line in io.StringIO(text, newline=None)
    ]
    delimiter = _delimiter(lines)
    lines = [_trim(line, delimiter) for line in lines]
    at = 0
    while at < len(lines):
        rest = lines[at : at + MAX_LINES_IN_A_ROW]
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells = tuple(
                unicodedata.normalize("NFKC", cell).strip("\ufeff\u200b \t\n") for cell in next(reader)
            )
        except csv.Error:
            # Read on from the next line, or one stray quote would swallow the rest of the file.
            yield _Record(at + 1, ())
            at += 1
            continue
        if any(cells):
            yield _Record(at + 1, cells)
        at += reader.line_num


def _numbers_column(line: str) -> bool:
    """`#,お題` is a header whose first column numbers the rows, not a comment."""
    return bool(re.match(r"\s*[#＃][,;\t]", line))


def _trim(line: str, delimiter: str) -> str:
    """Strict CSV allows no space after a closing quote, but people type one."""
    return re.sub(f'"[ \u3000]+(?={delimiter}|$)', '"', line)


def _delimiter(lines: list[str]) -> str:
    """The separator that most lines use; a tab wins a tie because no cell holds one."""
    uses = Counter(each for line in lines for each in set(line.strip(" \t\n")) & set("\t,;，"))
    return max("\t,;，", key=uses.__getitem__) if uses else "\t"


def _columns(record: _Record) -> list[str]:
    return [_COLUMNS.get(fold(_HEADER_DRESSING.sub("", cell)), "") for cell in record.cells]


def _is_header(records: list[_Record], at: int) -> bool:
    columns = _columns(records[at])
    if "word" not in columns:
        return False
    if len(set(columns) - {""}) > 1:
        return True
    # With one name to go by: ワード may be a topic, and お題 may be a title or a slip in mid-list.
    names = [
        records[at].cells[columns.index("word")],
        *(cell for each in records[:at] for cell in each.filled),
    ]
    below = range(at + 1, min(len(records), MAX_TITLE_ROWS + 1))
    has_topic = any(_KATAKANA.fullmatch(_BULLET.sub("", name)) for name in names)
    return not has_topic and not any(_is_header(records, each) for each in below)


def _count_titles(records: list[_Record]) -> int:
    """With no header, a title is a lone cell at the top that reads as one, or stands apart."""
    for at, record in enumerate(records[:MAX_TITLE_ROWS]):
        if len(record.filled) != 1 or at + 1 == len(records):
            return at
        stands_apart = records[at + 1].line > record.line + 1 and not _KATAKANA.search(record.filled[0])
        if not (stands_apart or _TITLE.search(record.filled[0])):
            return at
    return min(len(records), MAX_TITLE_ROWS)


def _row(record: _Record, columns: list[str]) -> Row | None:
    if not record.cells:
        return Row(record.line, broken_quotes=True)
    named = [(column, cell) for column, cell in zip(columns, record.cells, strict=False) if column and cell]
    # A row with only a running number or a memo holds no topic.
    if not named:
        return None
    first = dict(reversed(named))
    cells = (without_notes(cell) for column, cell in named if column == "others")
    others = (part for cell in cells for part in re.split(r"[\s,、;/|]+", cell))
    return Row(
        record.line,
        _BULLET.sub("", first.get("word", "")),
        tuple(filter(None, others)),
        first.get("level", ""),
        " ".join(first.get("category", "").split()),
    )
