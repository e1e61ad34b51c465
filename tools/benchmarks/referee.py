"""Score the referee on labelled cases: `python -m tools.benchmarks.referee [--misses] [SET_DIR...]`."""

from pathlib import Path

import click

from core.japanese.clues.loanwords import find_loanwords
from core.japanese.clues.particles import find_particles
from core.japanese.guesses import Verdict, judge_guess
from core.japanese.words import WordKind, judge_word
from core.topics.built_in import spellings_of
from tools.benchmarks.referee_baselines import KATAKANA_REGEX, PYKAKASI_ONLY
from tools.benchmarks.referee_measures import FILES, MEASURES, SETS, Measure, Method, Score, score

# Only sure findings count: a doubtful one costs nobody a card unless the table agrees.
REFEREE = Method(
    "Referee",
    has_loanword=lambda text: any(finding.sure for finding in find_loanwords(text)),
    has_particle=lambda text: any(finding.sure for finding in find_particles(text)),
    takes_word=lambda text: judge_word(text).kind is WordKind.NOUN,
    readings=lambda text: judge_word(text).readings,
    is_right=lambda text, topic: judge_guess(text, spellings_of(topic)).verdict is Verdict.CORRECT,
    is_answer=lambda text, topic: judge_guess(text, spellings_of(topic)).verdict is not Verdict.CHAT,
)
METHODS = (REFEREE, KATAKANA_REGEX, PYKAKASI_ONLY)


def cell(measure: Measure, result: Score | None) -> str:
    if result is None or not result.total:
        return "n/a"
    missed = len(result.misses)
    count = missed if measure.counts_misses else result.total - missed
    return f"{count / result.total:.1%} ({count}/{result.total})"


def print_row(*cells: str) -> None:
    click.echo(f"| {' | '.join(cells)} |")


def print_misses(folder: Path) -> None:
    for measure, result in score(REFEREE, folder).items():
        if result.misses:
            click.echo(f"\n### {folder.name}: {measure.name}\n")
        for row in result.misses:
            click.echo("- " + "\t".join(filter(None, row.values())))


@click.command()
@click.argument("sets", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="Also list the rows that the referee got wrong.")
def main(sets: tuple[Path, ...], misses: bool) -> None:
    """Print the scores of the referee and two baselines on SETS (default: all of tests/cases)."""
    folders = [path.resolve() for path in sets] or SETS
    for folder in folders:
        if absent := [name for name in FILES if not (folder / name).is_file()]:
            raise click.UsageError(f"{folder} is not a set of cases: it lacks {', '.join(absent)}.")

    header = ("Set", "Measure", "Target", *(method.name for method in METHODS))
    print_row(*header)
    print_row(*["---"] * len(header))
    for folder in folders:
        columns = [score(method, folder) for method in METHODS]
        for measure in MEASURES:
            cells = (cell(measure, column.get(measure)) for column in columns)
            print_row(folder.name, measure.name, measure.goal, *cells)
    if misses:
        for folder in folders:
            print_misses(folder)


if __name__ == "__main__":
    main()
