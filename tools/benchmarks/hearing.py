"""How well the table hears: `python -m tools.benchmarks.hearing [--chat FILE.xz] [--show]`.

It scores the phrasings in tests/cases/phrasings, and counts the replies to real chat.
"""

import csv
import lzma
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import click

from core.games.word_basket.deck import KANA
from core.hearing.hear import hear
from core.house import House
from core.news import Happening
from core.table.state import Moment
from tools.benchmarks.moments import GAMES, HARUTO, Situation, basket, rigged, situations

PHRASINGS = Path(__file__).parents[2] / "tests" / "cases" / "phrasings"
_AN_HOUR = 3600


@dataclass(frozen=True)
class Score:
    ordinary: int
    look_alikes: int
    # Each is a moment, the text, what it meant and what was heard.
    missed: list[tuple[str, ...]]
    counted: list[tuple[str, ...]]


def meaning_of(text: str, situation: Situation) -> str:
    chat, said = situation.chat, situation.said(text)
    moment = Moment(said.typed_at, said.typed_at, Random(0), GAMES, chat.notebook, is_private=False)
    meant = hear(said, chat.table, moment).said
    return str(meant.command) if meant and meant.command else "talk"


def score(path: Path) -> Score:
    with path.open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
    heard = [(moment, text, meant, meaning_of(text, situations()[moment])) for moment, text, meant in rows]
    wrong: list[tuple[str, ...]] = [row for row in heard if row[2] != row[3]]
    look_alikes = sum(meant == "talk" for _, _, meant in rows)
    missed, counted = ([row for row in wrong if (row[2] == "talk") is is_talk] for is_talk in (False, True))
    return Score(len(rows) - look_alikes, look_alikes, missed, counted)


def _real_chat(lines: list[str], *, show: bool) -> None:
    boards = [Situation(basket(field, "こ わ ら"), HARUTO) for field in KANA]
    tables = {name: [situation] for name, situation in situations().items()} | {"word_basket": boards}
    relaxed = rigged(situations()["guesser"].chat, house=House(relaxed=True))
    tables["relaxed_guesser"] = [Situation(relaxed, HARUTO)]
    print("\n| At | Replies in 1,000 lines | Lines that cost something, an hour later |\n|---|---|---|")
    for name, each in tables.items():
        live = [line for at, line in enumerate(lines) if each[at % len(each)].hear(line).news]
        later = [replace(situation, seconds_later=_AN_HOUR) for situation in each]
        woken = ((line, later[at % len(later)].hear(line).news) for at, line in enumerate(lines))
        costly = [line for line, news in woken if any(map(_costs_something, news))]
        print(f"| {name} | {1000 * len(live) / len(lines):.2f} | {len(costly)} |")
        if show:
            print(*live[:25], "--", *costly[:10], sep="\n")


def _costs_something(news: object) -> bool:
    """Anything that happens, bar taking a seat or a card, or winning the topic."""
    harmless = ("Joined", "Played", "Recapped", "Declared")
    return isinstance(news, Happening) and type(news).__name__ not in harmless


@click.command()
@click.option("--chat", type=click.Path(exists=True), help="Real chat, one message a line, in xz.")
@click.option("--lines", default=20_000, help="How many of its lines to say at each table.")
@click.option("--seed", default=1)
@click.option("--show", is_flag=True, help="List what was misheard.")
def main(chat: str | None, lines: int, seed: int, show: bool) -> None:
    for path in sorted(PHRASINGS.glob("*.tsv")):
        found = score(path)
        understood = 1 - len(found.missed) / found.ordinary
        print(f"{path.stem}: {understood:.1%} of {found.ordinary} understood, ", end="")
        print(f"{len(found.counted)} of {found.look_alikes} look-alikes counted")
        if show:
            print(*("\t".join(row) for row in (*found.missed, *found.counted)), sep="\n")
    if chat:
        with lzma.open(chat, "rt", encoding="utf-8") as file:
            _real_chat(Random(seed).sample(file.read().splitlines(), lines), show=show)


if __name__ == "__main__":
    main()
