"""A host's own topics, from files saved by a spreadsheet or a text editor."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from core.games import load_games
from core.hearing.lexicon import command_named
from core.japanese.kana import fold
from core.topics.built_in import Topic
from core.topics.own import TopicProblem, make_topic
from webhook import logs
from webhook.decoding import decode
from webhook.packs.causes import BAD_LEVEL, IF_A_MEMO
from webhook.packs.looks import LEVEL_NAMES
from webhook.packs.records import Record, read_records
from webhook.packs.table import Row, read_table

MAX_BYTES = 1_000_000
MAX_ROWS = 5_000
MAX_LINE_LENGTH = 5_000
MAX_TOPICS_IN_ALL = 10_000
MAX_CATEGORY_LENGTH = 20

_SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAVE_AS_CSV = "「名前を付けて保存」で「CSV UTF-8」を選んで保存し直してください"
_NOT_IN_WORDS = re.compile(r"[*<>`\x00-\x1f\x7f-\x9f]")
_games = cache(load_games)


class Problem(NamedTuple):
    cause: str  # never quotes the file, so that it can be logged
    line: int | None = None
    word: str = ""


class Pack(NamedTuple):
    path: Path
    topics: tuple[Topic, ...] = ()
    problems: tuple[Problem, ...] = ()
    headings: tuple[Record, ...] = ()
    cautions: tuple[Problem, ...] = ()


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
        # Excel leaves ~$name beside a file that is open.
        inside = (each for each in path.glob("[!.]*") if not each.name.startswith("~$"))
        for file in sorted(each for each in inside if each.suffix.lower() in _SUFFIXES) or [path]:
            try:
                pack = _read_pack(file, room)
            except _UnreadableError as error:
                pack = Pack(file, problems=(Problem(str(error)),))
            room -= len(pack.topics)
            yield pack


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


def _read_pack(path: Path, room: int) -> Pack:
    records = list(read_records(_read_text(path)))
    if long := [each.line for each in records if len(",".join(each.cells)) > MAX_LINE_LENGTH]:
        raise _UnreadableError(f"{long[0]} 行目が長すぎます。お題は 1 行に 1 つずつ書いてください")
    rows, headings = read_table(records[: 2 * MAX_ROWS])  # headings take lines too
    if len(rows) > MAX_ROWS or len(records) > 2 * MAX_ROWS:
        raise _UnreadableError(f"お題は 1 ファイルに {MAX_ROWS:,} 個までです。ファイルを分けてください")
    if not rows:
        raise _UnreadableError("お題がありません。1 行に 1 つずつ書いてください")
    topics, problems = [], []
    used: dict[str, Row] = {}
    for row in rows:
        result = row.doubt or _topic(row)
        if isinstance(result, str):
            problems.append(Problem(result, row.line, row.word))
        elif first := used.get(fold(result.word)):
            problems.append(Problem(f"{first.line} 行目と同じお題です", row.line, row.word))
        else:
            used[fold(result.word)] = row
            topics.append(result)
    if len(topics) > room:
        raise _UnreadableError(f"お題は、すべてのファイルを合わせて {MAX_TOPICS_IN_ALL:,} 個までです")
    # A column's word comes again on many lines, and is named on the first.
    lines = {caution: row.line for row in reversed(used.values()) for caution in row.cautions}
    cautions = (Problem(cause, at, word) for (word, cause), at in sorted(lines.items(), key=itemgetter(1)))
    return Pack(path, tuple(topics), tuple(problems), tuple(headings), tuple(cautions))


def _topic(row: Row) -> Topic | str:
    if _NOT_IN_WORDS.search("".join((row.word, *row.others))):
        return "お題に使えない記号（* < > ` や制御文字）が入っています"
    if (level := LEVEL_NAMES.get(fold(row.level or "2"))) is None:
        return BAD_LEVEL
    if len(row.category) > MAX_CATEGORY_LENGTH:
        return f"分類は {MAX_CATEGORY_LENGTH} 文字までです"
    topic = make_topic(row.word, row.others, level, " ".join(row.category.split()))
    if isinstance(topic, TopicProblem):
        may_be_a_memo = topic in (TopicProblem.EMPTY, TopicProblem.NOT_KATAKANA)
        return f"{topic.value}。{IF_A_MEMO}" if may_be_a_memo else topic.value
    if any(command_named(spelling, _games()) for spelling in topic.spellings):
        return "ボットへのコマンドと同じ言葉は、お題にできません"
    return topic
