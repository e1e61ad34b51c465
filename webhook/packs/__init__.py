"""A host's own topics, from files saved by a spreadsheet or a text editor."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path

from core.games import load_games
from core.hearing.lexicon import command_named
from core.house import LEVELS
from core.japanese.dictionary import lookup
from core.japanese.kana import fold
from core.topics.built_in import Topic
from core.topics.own import TopicProblem, make_topic
from webhook import logs
from webhook.decoding import decode
from webhook.packs.looks import level_named
from webhook.packs.records import read_records
from webhook.packs.separators import may_be_two
from webhook.packs.spellings import is_spelling
from webhook.packs.table import Row, Table, read_table

MAX_BYTES = 1_000_000
MAX_ROWS = 5_000
MAX_COLUMNS = 500
MAX_LINE_LENGTH = 5_000
MAX_TOPICS_IN_ALL = 10_000
MAX_CATEGORY_LENGTH = 20

_TEXT_SUFFIXES = {".csv", ".tsv", ".txt"}
_WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_IN_WORDS = re.compile(r"[*<>`\x00-\x1f\x7f-\x9f]")
_ANOTHER_WORD = "「別の書き方」が、お題とは別の言葉のようです。このままだと、この言葉も正解になります"
_NOT_A_SPELLING = (
    "お題とは別の言葉のようなので、正解にはしません。別のお題なら行を分け、"
    "正解にするなら 1 行目に列の名前「お題,別の書き方」を書いてください"
)
_UNUSED_COLUMN = (
    "この列は使いません。使うなら、1 行目に列の名前（お題、別の書き方、難しさ、分類）を書いてください"
)
_READ_AS_SEVERAL = (
    "同じ行に並んだ言葉は、それぞれ別のお題として読みました。ヒントや分類なら（）に入れてください"
)
_READ_AS_ONE = "このようにつないだ言葉は、1 つのお題として読みました。別々のお題なら、行を分けてください"
_TOO_MANY = f"お題は 1 ファイルに {MAX_ROWS:,} 個までです。ファイルを分けてください"
_SAVE_AS_CSV = "「名前を付けて保存」で「CSV UTF-8」を選んで保存し直してください"
_games = cache(load_games)


@dataclass(frozen=True)
class Problem:
    cause: str
    """Never quotes the file, so that it can be logged."""
    line: int | None = None
    word: str = ""


@dataclass(frozen=True)
class Pack:
    path: Path
    topics: tuple[Topic, ...] = ()
    problems: tuple[Problem, ...] = ()
    headings: tuple[Row, ...] = ()
    cautions: tuple[Problem, ...] = ()
    """Lines whose topic is used, but perhaps not as their writer meant."""


class _UnreadableError(Exception):
    """Why a whole file is left out."""


def load_packs(paths: Iterable[Path]) -> tuple[Topic, ...]:
    """Every good topic, once. A bad file or line is logged and left out."""
    topics: dict[str, Topic] = {}
    for pack in read_packs(paths):
        for problem in pack.problems:
            logs.warning("pack_problem", path=str(pack.path), line=problem.line, cause=problem.cause)
        for caution in pack.cautions:
            logs.info("pack_caution", path=str(pack.path), line=caution.line, cause=caution.cause)
        logs.info("pack_loaded", path=str(pack.path), topics=len(pack.topics))
        for topic in pack.topics:
            topics.setdefault(fold(topic.word), topic)
    return tuple(topics.values())


def read_packs(paths: Iterable[Path]) -> Iterator[Pack]:
    """One pack for each file, and for each file directly inside a folder."""
    room = MAX_TOPICS_IN_ALL
    for path in map(Path, paths):
        for file in _files_in(path) or [path]:
            try:
                pack = _read_pack(file)
                if len(pack.topics) > room:
                    raise _UnreadableError(
                        f"お題は、すべてのファイルを合わせて {MAX_TOPICS_IN_ALL:,} 個までです"
                    )
            except _UnreadableError as error:
                pack = Pack(file, problems=(Problem(str(error)),))
            room -= len(pack.topics)
            yield pack


def _files_in(folder: Path) -> list[Path]:
    try:
        files = sorted(folder.iterdir())
    except OSError:
        return []
    # Excel leaves ~$name beside a file that is open.
    suffixes = _TEXT_SUFFIXES | _WORKBOOK_SUFFIXES
    return [
        each for each in files if each.suffix.lower() in suffixes and not each.name.startswith((".", "~$"))
    ]


def _read_pack(path: Path) -> Pack:
    records = list(read_records(_read_text(path)))
    for record in records:
        if len(record.cells) > MAX_COLUMNS or sum(map(len, record.cells)) > MAX_LINE_LENGTH:
            raise _UnreadableError(f"{record.line} 行目が長すぎます。お題は 1 行に 1 つずつ書いてください")
    # Headings take lines too, but there is no need to study a file that is far too long.
    if len(records) > 2 * MAX_ROWS or len((table := read_table(records)).rows) > MAX_ROWS:
        raise _UnreadableError(_TOO_MANY)
    if not table.rows:
        raise _UnreadableError("お題がありません。1 行に 1 つずつ書いてください")
    topics, problems, cautions = [], [], list(_layout_cautions(table))
    lines: dict[str, int] = {}
    for row in table.rows:
        strangers = [other for other in row.others if not is_spelling(other, row.word)]
        others = tuple(other for other in row.others if table.names_others or other not in strangers)
        result = _topic(replace(row, others=others))
        if isinstance(result, str):
            problems.append(Problem(result, row.line, row.word))
        elif first := lines.get(fold(result.word)):
            problems.append(Problem(f"{first} 行目と同じお題です", row.line, row.word))
        else:
            lines[fold(result.word)] = row.line
            topics.append(result)
            cautions += _cautions(row, strangers, are_used=table.names_others)
    return Pack(path, tuple(topics), tuple(problems), table.headings, tuple(cautions))


def _layout_cautions(table: Table) -> Iterator[Problem]:
    """What had to be guessed, said once for the whole file."""
    yield from (Problem(_UNUSED_COLUMN, cell.line, cell.word) for cell in table.unused)
    shared = next((row for before, row in pairwise(table.rows) if row.line == before.line), None)
    if shared and not table.has_header:
        yield Problem(_READ_AS_SEVERAL, shared.line, shared.word)
    if joined := next((row for row in table.rows if not row.doubt and may_be_two(row.word)), None):
        yield Problem(_READ_AS_ONE, joined.line, joined.word)


def _cautions(row: Row, strangers: list[str], *, are_used: bool) -> Iterator[Problem]:
    for other in strangers:
        if not are_used:
            yield Problem(_NOT_A_SPELLING, row.line, other)
        # A group's own nickname for a topic is in no dictionary.
        elif lookup(other) and not other.isascii():
            yield Problem(_ANOTHER_WORD, row.line, other)


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise _UnreadableError("ファイルが見つかりません。名前と場所を確かめてください") from None
    except IsADirectoryError:
        raise _UnreadableError("フォルダの中に .csv、.tsv、.txt のファイルがありません") from None
    except OSError as error:
        raise _UnreadableError(f"ファイルを開けません（{error.strerror}）") from None
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise _UnreadableError(f"Excel のブック（.xlsx など）はそのままでは読めません。{_SAVE_AS_CSV}")
    if len(data) > MAX_BYTES:
        raise _UnreadableError(f"ファイルは {MAX_BYTES // 1_000_000} MB までです。ファイルを分けてください")
    text = decode(data)
    if text is None or "\0" in text:
        raise _UnreadableError(f"UTF-8、UTF-16、Shift_JIS のどれでも読めません。{_SAVE_AS_CSV}")
    return text


def _topic(row: Row) -> Topic | str:
    if row.doubt:
        return row.doubt.value
    if _NOT_IN_WORDS.search("".join((row.word, *row.others))):
        return "お題に使えない記号（* < > ` や制御文字）が入っています"
    level = level_named(row.level or "2")
    if level is None:
        return f"難しさは 1、2、3 か、{'、'.join(LEVELS.values())}のどれかにしてください"
    if len(row.category) > MAX_CATEGORY_LENGTH:
        return f"分類は {MAX_CATEGORY_LENGTH} 文字までです"
    topic = make_topic(row.word, row.others, level, row.category)
    if isinstance(topic, TopicProblem):
        return topic.value
    if any(command_named(spelling, _games()) for spelling in topic.spellings):
        return "ボットへのコマンドと同じ言葉は、お題にできません"
    return topic
