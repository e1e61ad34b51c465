"""Score the referee by kind of reported fault: `python -m tools.benchmarks.referee_kinds [FILE]...`."""

from collections import defaultdict
from pathlib import Path

import click

from core.japanese.clues.loanwords import find_loanwords
from core.japanese.guesses import judge_guess
from core.japanese.words import WordKind, judge_word
from core.topics.built_in import spellings_of
from tools.benchmarks.referee_measures import CASES, Row, read_rows

KINDS = CASES / "kinds"


def rulings(row: Row) -> set[str]:
    """The labels that the referee's ruling would earn."""
    text = row["input"]
    if row["kind"] == "clue":
        findings = find_loanwords(text)
        is_sure = any(finding.sure for finding in findings)
        return {"noticed" if findings else "clean", "foul" if is_sure else "not-foul"}
    if row["kind"] == "guess":
        topic, _, answer = text.partition(" | ")
        verdict = judge_guess(answer, spellings_of(topic)).verdict
        return {label if label == verdict else f"not-{label}" for label in ("correct", "chat")}
    word = judge_word(text)
    return {"noun", *word.readings} if word.kind is WordKind.NOUN else {"not-noun"}


def by_group(path: Path) -> dict[str, list[tuple[Row, bool]]]:
    """Each row and whether it is ruled rightly. A group's controls count with it."""
    groups = defaultdict(list)
    for row in read_rows(path):
        groups[row["group"].removesuffix("-control")].append((row, row["expected"] in rulings(row)))
    return groups


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="List the rows that it gets wrong.")
def main(files: tuple[Path, ...], misses: bool) -> None:
    """Score FILES, by default those in tests/cases/kinds."""
    for path in files or sorted(KINDS.glob("*.tsv")):
        click.echo(path.stem)
        for group, results in by_group(path).items():
            click.echo(f"  {group}: {sum(is_right for _, is_right in results)}/{len(results)}")
            for row in (row for row, is_right in results if misses and not is_right):
                click.echo(f"    {row['input']}\t{row['expected']}")


if __name__ == "__main__":
    main()
