"""Rewrite core/japanese/data/model.tsv.gz: `python -m tools.training CORPUS`. It reads the tuning half."""

import gzip
from collections import defaultdict
from pathlib import Path

import click

from core.japanese.analysis.model import MODEL_FILE
from tools.benchmarks.referee_real_text import read_half
from tools.training.counts import Counts
from tools.training.sources import count_chat, count_dictionary, count_our_words

CREDIT = (
    "Counts from RealPersonaChat (Yamashita, Inoue, Guo, Mochizuki, Kawahara and Higashinaka, 2023), "
    "JMdict and JMnedict (EDRDG) and wordfreq (Robyn Speer). Shared, as they are, under CC BY-SA 4.0."
)


@click.command()
@click.argument("corpus", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(corpus: Path) -> None:
    """Count CORPUS, a text or .xz file with one message a line."""
    counts = Counts()
    count_chat(counts, read_half(corpus, held_out=False))
    count_dictionary(counts)
    count_our_words(counts)
    write(counts)


def write(counts: Counts) -> None:
    kinds = counts.kinds()
    lines = [f"#\t{CREDIT}"]
    lines += ["\t".join(("kind", *kind, costs.hex())) for kind, costs in counts.costs_after(kinds).items()]
    alike = defaultdict(list)
    for word, senses in sorted(counts.senses(kinds).items()):
        alike[tuple(" ".join(map(str, sense)) for sense in senses)].append(word)
    lines += ["\t".join(("words", " ".join(words), *senses)) for senses, words in alike.items()]
    Path(str(MODEL_FILE)).write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    click.echo(f"{len(kinds)} kinds and {sum(map(len, alike.values()))} words")


if __name__ == "__main__":
    main()
