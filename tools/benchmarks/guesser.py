"""How often Bob guesses the topic from a description: `python -m tools.benchmarks.guesser FILE`."""

import csv
import time
import tracemalloc
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from core.games.bob.guesser import best_guesses, warm_up
from core.games.bob.guesser.memory import memory
from core.japanese import warm
from core.japanese.kana import normalize
from core.japanese.tagger import tokenize


class Case(NamedTuple):
    topic: str
    messages: tuple[str, ...]


def read_cases(path: Path) -> list[Case]:
    """A tab-separated file with a header: the topic, then one message in each column."""
    rows = csv.reader(path.read_text("utf-8-sig").splitlines()[1:], delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Case(row[0], tuple(filter(None, row[1:]))) for row in rows if row]


def in_hiragana(case: Case) -> Case:
    spelt = ("".join(t.reading or t.surface for t in tokenize(normalize(text))) for text in case.messages)
    return Case(case.topic, tuple(spelt))


def share_guessed(cases: Sequence[Case], count: int) -> float:
    """How often the topic is among his first `count` guesses, after every message."""
    return sum(case.topic in best_guesses(case.messages, count=count) for case in cases) / len(cases)


def share_won(cases: Sequence[Case], turns: int) -> float:
    """How often he wins within `turns` messages as the game is played, with one new guess after each."""
    won = 0
    for topic, messages in cases:
        guesses: list[str] = []
        for heard in range(1, min(turns, len(messages)) + 1):
            guesses += best_guesses(messages[:heard], guesses, count=1)
        won += topic in guesses
    return won / len(cases)


def _megabytes() -> float:
    """The most that loading his knowledge allocates."""
    memory.cache_clear()
    tracemalloc.start()
    memory()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _milliseconds(messages: Sequence[str]) -> float:
    start = time.process_time()
    best_guesses(messages)
    return (time.process_time() - start) * 1000


@click.command()
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--rows", type=click.Choice(["all", "odd", "even"]), default="all", help="Score half the file.")
@click.option("--misses", is_flag=True, help="List the rows whose topic is not among his three.")
def main(path: Path, rows: str, misses: bool) -> None:
    cases = read_cases(path)[{"all": slice(None), "odd": slice(0, None, 2), "even": slice(1, None, 2)}[rows]]
    if not cases:
        raise click.ClickException(f"{path} has no rows below its header.")
    warm.warm_up()
    start = time.process_time()
    warm_up()
    print(f"{len(cases)} rows; start-up {time.process_time() - start:.2f} s of CPU; {_megabytes():.1f} MB")
    times = [_milliseconds(case.messages) for case in cases]
    everything = cycle("".join(message for case in cases for message in case.messages))
    longest = _milliseconds(["".join(islice(everything, 5000)) for _ in range(3)])
    print(
        f"A guess: median {median(times):.1f} ms, most {max(times):.1f}; 3 × 5,000 characters {longest:.1f}"
    )
    for label, each in (("As written", cases), ("In hiragana", [*map(in_hiragana, cases)])):
        print(f"{label}: first {share_guessed(each, 1):.1%}, among three {share_guessed(each, 3):.1%}")
    if (turns := max(len(case.messages) for case in cases)) > 1:
        print("Won by each message:", ", ".join(f"{share_won(cases, n + 1):.1%}" for n in range(turns)))
    for topic, messages in cases if misses else ():
        if topic not in (guesses := best_guesses(messages)):
            print(topic, " / ".join(messages), " ".join(guesses), sep="\t")


if __name__ == "__main__":
    main()
