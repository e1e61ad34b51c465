"""A host's own topics, from files saved by a spreadsheet or a text editor."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from core.games import load_games
from core.hearing.lexicon import command_named
from core.house import LEVELS
from core.japanese.kana import fold
from core.topics.built_in import Topic, categories
from core.topics.own import TopicProblem, make_topic, without_notes
from webhook import logs
from webhook.decoding import decode
from webhook.packs.spellings import is_another_word
from webhook.packs.table import Row, read_table

MAX_BYTES = 1_000_000
MAX_ROWS = 5_000
MAX_TOPICS_IN_ALL = 10_000
MAX_CATEGORY_LENGTH = 20

_TEXT_SUFFIXES = {".csv", ".tsv", ".txt"}
_WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LEVEL_NAMES = {1: "簡単 易しい やさしい easy", 2: "普通 normal", 3: "難しい hard"}
_LEVELS = {
    fold(name): level
    for level, label in LEVELS.items()
    for name in (label, f"{level}", f"{level}.0", *_LEVEL_NAMES[level].split())
}
_NOT_IN_WORDS = re.compile(r"[*<>`\x00-\x1f\x7f-\x9f]")
_ANOTHER_WORD = (
    "2 列目（別の書き方）が、お題とは別の言葉のようです。このままだと、この言葉も正解になります。"
    "別のお題なら、行を分けてください"
)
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
    title_lines: tuple[int, ...] = ()
    cautions: tuple[Problem, ...] = ()
    """Lines that are used as they stand, but may not say what their writer meant."""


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
    table = read_table(_read_text(path))
    if not table.rows:
        raise _UnreadableError("お題がありません。1 行に 1 つずつ書いてください")
    if len(table.rows) > MAX_ROWS:
        raise _UnreadableError(f"お題は 1 ファイルに {MAX_ROWS:,} 個までです。ファイルを分けてください")
    topics, problems, cautions = [], [], []
    lines: dict[str, int] = {}
    for row in table.rows:
        result = _layout_problem(row, has_header=table.has_header) or _topic(row)
        if isinstance(result, str):
            problems.append(Problem(result, row.line, row.word))
        elif (first := lines.setdefault(fold(result.word), row.line)) != row.line:
            problems.append(Problem(f"{first} 行目と同じお題です", row.line, row.word))
        else:
            topics.append(result)
            strangers = (other for other in result.others if is_another_word(other, result.word))
            cautions += [Problem(_ANOTHER_WORD, row.line, other) for other in strangers]
    return Pack(path, tuple(topics), tuple(problems), table.title_lines, tuple(cautions))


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


def _layout_problem(row: Row, *, has_header: bool) -> str | None:
    if row.broken_quotes:
        return '引用符（"）の対応が合っていません'
    word = without_notes(row.word)
    if re.search(r"[,、;\t]", word) or "\n" in row.word:
        return "お題は 1 行に 1 つずつ書いてください。別の書き方は 2 列目に書けます"
    if _NOT_IN_WORDS.search("".join((row.word, *row.others))):
        return "お題に使えない記号（* < > ` や制御文字）が入っています"
    misplaced = any(fold(other) in _LEVELS or other in categories() for other in row.others)
    if not has_header and (misplaced or row.word.isdigit()):
        return (
            "列の順は「お題、別の書き方、難しさ、分類」です。"
            "ほかの順にするときは、1 行目に列の名前を書いてください"
        )
    return None


def _topic(row: Row) -> Topic | str:
    level = _LEVELS.get(fold(row.level or "2"))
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
