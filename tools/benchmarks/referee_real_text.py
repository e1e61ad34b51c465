"""Score the referee on chat that people wrote: `python -m tools.benchmarks.referee_real_text CORPUS`.

The corpus has one message a line and no labels, so each measure takes its cases by rule.
"""

import lzma
import random
import re
import statistics
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from core.japanese.clues.loanwords import find_loanwords
from core.japanese.guesses import Verdict, judge_guess
from core.japanese.kana import normalize, to_hiragana
from core.japanese.warm import warm_up
from core.topics.built_in import built_in_topics, spellings_of

KATAKANA = re.compile("[ァ-ヺ][ァ-ヺー]*")
LATIN = re.compile("[A-Za-z]")
# Loanwords that people do write without katakana. A line with one is no clean clue.
REAL_LOANWORDS = re.compile(
    "珈琲|煙草|たばこ|硝子|檸檬|浪漫|倶楽部|頁|(?<!む)さぼ[らりるれろっ]|ぐぐ[らりるれろっ]"
)
ANSWER_FRAME = re.compile(
    "(?:(?:あ|あー|あっ|え|えっ|お|おお|うーん|えーと|はい|じゃあ|では|それは|それって|私は|僕は|もしかして|ひょっとして"
    "|やっぱり|やっぱ|やはり|たぶん|多分|きっと|絶対|まさか)[、！]?)*"
    f"({KATAKANA.pattern})"
    "(?:とか|なん)?(?:です|でしょう?|だ|だろう|かな|かも|か|だと思います|かもしれません|じゃないですか)?(?:か|よ)?[ねな]?"
    "[ーぁぇあえ〜～]?[。、！？!?…笑w]*"
)
TIMED_LENGTHS = range(45, 56)


class Case(NamedTuple):
    text: str
    topic: str = ""


class Measure(NamedTuple):
    name: str
    target: str
    cases: Callable[[Sequence[str]], Iterator[Case]]
    holds: Callable[[Case], bool]
    is_a_fault: bool = False


def read_half(corpus: Path, *, held_out: bool) -> list[str]:
    """A line's checksum decides its half, so the halves survive reordering."""
    data = lzma.decompress(corpus.read_bytes()) if corpus.suffix == ".xz" else corpus.read_bytes()
    return [line.decode() for line in data.splitlines() if zlib.crc32(line) % 2 == held_out]


def _every_line(lines: Sequence[str]) -> Iterator[Case]:
    return (Case(line, "ジーンズ") for line in lines)


def _without_loanwords(lines: Sequence[str]) -> Iterator[Case]:
    for line in lines:
        text = normalize(line)
        if not (KATAKANA.search(text) or LATIN.search(text) or REAL_LOANWORDS.search(text)):
            yield Case(line)


def _topics_put_into_hiragana(lines: Sequence[str]) -> Iterator[Case]:
    topics = {topic.word for topic in built_in_topics()}
    for line in map(normalize, lines):
        words = KATAKANA.findall(line)
        if len(words) == 1 and words[0] in topics and not LATIN.search(line):
            yield Case(to_hiragana(line), words[0])


def _topics_spelt_by_accident(lines: Sequence[str]) -> Iterator[Case]:
    topics = {to_hiragana(topic.word): topic.word for topic in built_in_topics()}
    for line in lines:
        for spelling, word in topics.items():
            if spelling in line and word not in line and not REAL_LOANWORDS.fullmatch(spelling):
                yield Case(line, word)


def _topics_in_frames(lines: Sequence[str]) -> Iterator[Case]:
    """Each line that only offers a katakana word, with three topics in turn in that word's place."""
    chance = random.Random(0)
    for line in lines:
        if frame := ANSWER_FRAME.fullmatch(line):
            for topic in chance.sample(built_in_topics(), 3):
                yield Case(line[: frame.start(1)] + topic.word + line[frame.end(1) :], topic.word)


def _frames_in_hiragana(lines: Sequence[str]) -> Iterator[Case]:
    return (Case(to_hiragana(text), topic) for text, topic in _topics_in_frames(lines))


def _is_noticed(case: Case) -> bool:
    return bool(find_loanwords(case.text))


def _is_a_sure_foul(case: Case) -> bool:
    return any(finding.sure for finding in find_loanwords(case.text))


def _wins(case: Case) -> bool:
    return judge_guess(case.text, spellings_of(case.topic)).verdict is Verdict.CORRECT


def _is_an_answer(case: Case) -> bool:
    return judge_guess(case.text, (case.topic,)).verdict is not Verdict.CHAT


MEASURES = (
    Measure("Sure fouls in lines with no loanword", "≤ 0.02%", _without_loanwords, _is_a_sure_foul, True),
    Measure("Any finding in those lines", "", _without_loanwords, _is_noticed, True),
    Measure("A loanword put into hiragana: noticed", "≥ 98%", _topics_put_into_hiragana, _is_noticed),
    Measure("A loanword put into hiragana: sure", "≥ 92%", _topics_put_into_hiragana, _is_a_sure_foul),
    Measure("Topics won by accident", "≤ 0.3%", _topics_spelt_by_accident, _wins, True),
    Measure("A topic in an answer's frame wins", "≥ 99.7%", _topics_in_frames, _wins),
    Measure("The same, all in hiragana", "", _frames_in_hiragana, _wins),
    Measure("Any line is taken for an answer", "≤ 0.3%", _every_line, _is_an_answer, True),
)


def _median_ms(ruling: Callable[[str], object], texts: Sequence[str]) -> float:
    times = []
    for text in texts:
        start = time.thread_time()
        ruling(text)
        times.append(time.thread_time() - start)
    return statistics.median(times) * 1000


@click.command()
@click.argument("corpus", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--tuning", is_flag=True, help="Score the tuning half, and list the lines that it gets wrong.")
def main(corpus: Path, tuning: bool) -> None:
    """Score the held-out half of CORPUS, a text or .xz file. Its failures are never shown."""
    lines = read_half(corpus, held_out=not tuning)
    warm_up()
    timed = [line for line in lines if len(line) in TIMED_LENGTHS]
    if timed:
        # As on a running server, other messages have already brought the dictionaries into memory.
        for line in lines[::20]:
            if len(line) not in TIMED_LENGTHS:
                find_loanwords(line)
        clue = _median_ms(find_loanwords, timed)
        answer = _median_ms(lambda text: judge_guess(text, ("チョコレート",)), timed)
        click.echo(f"Median at 50 characters: {clue:.2f} ms for a clue, {answer:.2f} ms for an answer.\n")
    click.echo("| Measure | Target | Referee |\n| --- | --- | --- |")
    failures = []
    for measure in MEASURES:
        results = [(case, measure.holds(case)) for case in measure.cases(lines)]
        count = sum(holds for _, holds in results)
        share = f"{count / len(results):.3%} ({count}/{len(results)})" if results else "n/a"
        click.echo(f"| {measure.name} | {measure.target} | {share} |")
        failures += [(measure.name, *case) for case, holds in results if holds == measure.is_a_fault]
    for failure in failures if tuning else ():
        click.echo("\t".join(failure))


if __name__ == "__main__":
    main()
