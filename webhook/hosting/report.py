"""The findings of `doctor`, `setup` and `tunnel`, and how they are printed."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

import click


class Mark(Enum):
    GOOD = "○"
    CAUTION = "△"
    FAILED = "×"
    BY_HAND = "□"


@dataclass(frozen=True)
class Result:
    mark: Mark
    subject: str
    finding: str
    advice: str = ""


def good(subject: str, finding: str) -> Result:
    return Result(Mark.GOOD, subject, finding)


def caution(subject: str, finding: str, advice: str) -> Result:
    return Result(Mark.CAUTION, subject, finding, advice)


def failed(subject: str, finding: str, advice: str) -> Result:
    return Result(Mark.FAILED, subject, finding, advice)


def show_one(result: Result) -> None:
    click.echo(f"{result.mark.value} {result.subject}：{result.finding}")
    for line in result.advice.splitlines():
        click.echo(f"   → {line}")


def show(results: Iterable[Result]) -> int:
    """Print each result as it comes, and return the exit code."""
    marks = []
    for result in results:
        if result.mark is Mark.BY_HAND and Mark.BY_HAND not in marks:
            click.echo("\nここからは自動で調べられません。LINE の画面で確かめてください。")
        marks.append(result.mark)
        show_one(result)
    failures = marks.count(Mark.FAILED)
    click.echo(
        f"\n直すところが {failures} 件あります。" if failures else "\n調べた範囲では、問題はありません。"
    )
    return int(failures > 0)
