"""Time the rulings on awkward text: `python -m tools.benchmarks.referee_speed`."""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from itertools import count

import click

from core.japanese.clues.colours import find_colours
from core.japanese.clues.loanwords import find_loanwords
from core.japanese.clues.particles import find_particles
from core.japanese.clues.reactions import is_reaction
from core.japanese.clues.word_count import find_extra_words
from core.japanese.guesses import judge_guess, mentions_word, repeats_word
from core.japanese.warm import warm_up
from core.japanese.words import judge_word
from tools.benchmarks.referee_measures import CASES, read_rows

LIMITS_MS = {100: 10, 5000: 150}  # LINE's messages end at 5,000 characters.
SAMPLES = 5
_SEEDS = count()
TOPIC = ("チョコレート", "チョコ")


def _clue(guests_rule: Callable[[str], object]) -> Callable[[str], object]:
    return lambda text: (
        is_reaction(text),
        mentions_word(text, TOPIC),
        find_loanwords(text),
        guests_rule(text),
    )


MESSAGES: dict[str, Callable[[str], object]] = {
    "A word": judge_word,
    "A clue on Tony's card": _clue(find_particles),
    "On Chris's": _clue(find_extra_words),
    "On Emily's": _clue(find_colours),
    "An answer": lambda text: (judge_guess(text, TOPIC), repeats_word(text, "ゲーム")),
}


def _letters(first: str, last: str) -> list[str]:
    return [chr(code) for code in range(ord(first), ord(last) + 1)]


# The pieces of each awkward message: unbroken runs, which give an analyser no place to cut,
# and piles of what the referee strips or searches for.
AWKWARD: dict[str, Sequence[str]] = {
    "hiragana": _letters("ぁ", "ん"),
    "katakana": _letters("ァ", "ン"),
    "both kana": [*_letters("ぁ", "ん"), *_letters("ァ", "ン")],
    "short katakana": [*_letters("ァ", "ン"), *"、" * 30],
    "half-width": _letters("ｦ", "ﾟ"),
    "kanji": _letters("一", "龥"),
    "Latin": _letters("a", "z"),
    "initials": [*_letters("A", "Z"), *"字線杯あ" * 6],
    "digits": _letters("0", "9"),
    "emoji": _letters("😀", "🙏"),
    "one kana": ["あ"],
    "long vowels": ["ー", "〜"],
    "drawn out": [kana + "ー" for kana in "あかしすてとなのまる"],
    "laughter": ["w", "笑", "！", "(ww)"],
    "brackets": ["（", "「", "あ", "(a"],
    "particles": ["の", "に", "は", "と"],
    "wrappers": ["もしかして", "かな", "やん", "チョコ"],
    "the topic": ["ちょこ", "ちょこれーと", "、", "げーむ"],
    "loanwords": ["げーむ", "ぱん", "テレビ", "ぼたん", "珈琲", "さぼる"],
    "broken off": ["テ・", "レ・", "ちょこれ…", "フル…"],
    "asides": ["ちょっと", "ごめん", "お題", "が"],
    "word list": ["熊、", "白 ", "かに・"],
}


def median_ms(rulings: Callable[[str], object], pieces: Sequence[str], length: int) -> float:
    chance, times = random.Random(next(_SEEDS)), []
    for _ in range(SAMPLES):
        # The ending differs even in a run of one letter, so that no message is answered from a cache.
        text = "".join(chance.choices(pieces, k=length))[: length - 2]
        text += "".join(chance.choices(_letters("あ", "ん"), k=2))
        start = time.thread_time()
        rulings(text)
        times.append(time.thread_time() - start)
    return statistics.median(times) * 1000


@click.command()
def main() -> None:
    """Print the CPU time of all of one message's rulings, on the shape of text that is slowest for them."""
    warm_up()
    shapes = {"chat": [row["text"] for row in read_rows(CASES / "seed" / "clues.tsv")], **AWKWARD}
    click.echo("| Message | Characters | Limit, ms | Slowest shapes, ms |\n| --- | --- | --- | --- |")
    for name, rulings in MESSAGES.items():
        for length, limit in LIMITS_MS.items():
            times = sorted((median_ms(rulings, pieces, length), shape) for shape, pieces in shapes.items())
            slowest = ", ".join(f"{shape} {ms:.1f}" for ms, shape in reversed(times[-3:]))
            click.echo(f"| {name} | {length:,} | {limit} | {slowest} |")


if __name__ == "__main__":
    main()
