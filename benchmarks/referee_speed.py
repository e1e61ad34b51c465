"""Time each ruling, on chat and on awkward text: `python -m benchmarks.referee_speed`."""

import random
import statistics
import time
from collections.abc import Callable, Sequence

import click

from benchmarks.referee_measures import CASES, read_rows
from core.japanese.colours import find_colours
from core.japanese.guesses import judge_guess, mentions_word, repeats_word
from core.japanese.loanwords import find_loanwords
from core.japanese.particles import find_particles
from core.japanese.reactions import is_reaction
from core.japanese.warm import warm_up
from core.japanese.word_count import find_extra_words
from core.japanese.words import judge_word

SHORT, MEDIUM, LONGEST = 50, 500, 5000  # LINE's messages end at 5,000 characters.
SHORT_SAMPLES, LONG_SAMPLES = 300, 3
TOPIC = ("チョコレート", "チョコ")

Ruling = Callable[[str], object]

RULINGS: dict[str, Ruling] = {
    "judge_word": judge_word,
    "find_loanwords": find_loanwords,
    "find_particles": find_particles,
    "find_extra_words": find_extra_words,
    "find_colours": find_colours,
    "is_reaction": is_reaction,
    "judge_guess": lambda text: judge_guess(text, TOPIC),
    "repeats_word": lambda text: repeats_word(text, "ゲーム"),
    "mentions_word": lambda text: mentions_word(text, TOPIC),
}


def _letters(first: str, last: str) -> list[str]:
    return [chr(code) for code in range(ord(first), ord(last) + 1)]


# The pieces of each awkward message: unbroken runs, which give an analyser no place to cut,
# and piles of what the referee strips or searches for.
AWKWARD: dict[str, Sequence[str]] = {
    "hiragana": _letters("ぁ", "ん"),
    "katakana": _letters("ァ", "ン"),
    "half-width": _letters("ｦ", "ﾟ"),
    "kanji": _letters("一", "龥"),
    "Latin": _letters("a", "z"),
    "digits": _letters("0", "9"),
    "emoji": _letters("😀", "🙏"),
    "one kana": ["あ"],
    "long vowels": ["ー", "〜"],
    "laughter": ["w", "笑", "！"],
    "brackets": ["（", "「", "あ"],
    "particles": ["の", "に", "は", "と"],
    "wrappers": ["もしかして", "かな", "やん", "チョコ"],
    "loanwords": ["げーむ", "ぱん", "テレビ"],
    "word list": ["熊、", "白 ", "かに・"],
}


class Messages:
    """Messages that never repeat, so that no ruling is answered from a cache of whole texts."""

    def __init__(self) -> None:
        self._random = random.Random(0)
        self._kana = _letters("あ", "ん")

    def make(self, pieces: Sequence[str], length: int, count: int) -> list[str]:
        return [self._one(pieces, length) for _ in range(count)]

    def _one(self, pieces: Sequence[str], length: int) -> str:
        text = "".join(self._random.choices(pieces, k=length))[:length]
        if len(pieces) > 1:
            return text
        # A run of one character would be the same every time.
        return text[:-3] + "".join(self._random.choices(self._kana, k=3))


def median_ms(ruling: Ruling, texts: Sequence[str]) -> float:
    times = []
    for text in texts:
        start = time.perf_counter()
        ruling(text)
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def growth(medium: float, longest: float) -> str:
    return f"{medium:.2f} | {longest:.2f} | ×{longest / medium:.1f}"


@click.command()
def main() -> None:
    """Print each ruling's median time in ms. Ten times the text should take about ten times as long."""
    warm_up()
    chat = [row["text"] for name in ("clues", "guesses") for row in read_rows(CASES / "seed" / f"{name}.tsv")]
    messages = Messages()

    def long_times(ruling: Ruling, pieces: Sequence[str]) -> tuple[float, float]:
        return (
            median_ms(ruling, messages.make(pieces, MEDIUM, LONG_SAMPLES)),
            median_ms(ruling, messages.make(pieces, LONGEST, LONG_SAMPLES)),
        )

    sizes = f"{MEDIUM} chars, ms | {LONGEST:,} chars, ms | Growth"
    click.echo(f"| Ruling | Text | {SHORT} chars, ms | {sizes} |")
    click.echo("| --- " * 6 + "|")
    for name, ruling in RULINGS.items():
        awkward = {shape: long_times(ruling, pieces) for shape, pieces in AWKWARD.items()}
        slowest = max(awkward, key=lambda shape: awkward[shape][1])
        for label, pieces, times in (
            ("chat", chat, long_times(ruling, chat)),
            (f"slowest shape: {slowest}", AWKWARD[slowest], awkward[slowest]),
        ):
            short = median_ms(ruling, messages.make(pieces, SHORT, SHORT_SAMPLES))
            click.echo(f"| {name} | {label} | {short:.3f} | {growth(*times)} |")


if __name__ == "__main__":
    main()
