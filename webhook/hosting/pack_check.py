"""`kotobako topics check`: what the server would make of a pack."""

from collections.abc import Iterable
from pathlib import Path

import click

from core.house import LEVELS
from webhook.packs import Pack, Problem, read_packs


def run(paths: Iterable[Path], *, listing: bool) -> int:
    """Print each pack's problems and size, and return the exit code."""
    packs = list(read_packs(paths))
    for pack in packs:
        for line in _describe(pack, listing=listing):
            # A cell or a file name may hold line breaks or terminal escapes.
            click.echo("".join(each if each.isprintable() else " " for each in line))
    return int(any(pack.problems for pack in packs))


def _describe(pack: Pack, *, listing: bool) -> Iterable[str]:
    for heading in pack.headings:
        yield f"－ {heading.line} 行目は見出しやメモとして読み飛ばしました{_quoted(','.join(heading.filled))}"
    for topic in pack.topics if listing else ():
        yield f"○ {'、'.join(topic.spellings)} [{LEVELS[topic.level]}] {topic.category}".rstrip()
    yield from (f"× {_placed(problem)}" for problem in pack.problems)
    yield from (f"△ {_placed(caution)}" for caution in pack.cautions)
    counts = {"直すところ": len(pack.problems), "確かめるところ": len(pack.cautions)}
    found = "、".join(f"{name}が {count} 件" for name, count in counts.items() if count)
    verdict = f"{found}あります" if found else "問題はありません"
    yield f"{pack.path}：お題は {len(pack.topics)} 個です。{verdict}。"


def _placed(problem: Problem) -> str:
    place = f"{problem.line} 行目{_quoted(problem.word)}：" if problem.line else ""
    return place + problem.cause


def _quoted(word: str) -> str:
    return word and f"「{word if len(word) <= 20 else f'{word[:20]}…'}」"
