"""`kotobako judge`: the games' referee, one line out for each line in."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import click

from core.bob_jiten.guesser import best_guesses
from core.bob_jiten.topics import spellings_of
from core.japanese.clues.loanwords import find_loanwords
from core.japanese.clues.particles import find_particles
from core.japanese.clues.reactions import is_reaction
from core.japanese.findings import Finding
from core.japanese.guesses import Verdict, judge_guess
from core.japanese.words import WordKind, judge_word
from webhook.views.rulings import explain

_WORD_KINDS = {
    WordKind.NOUN: "○ 名詞です",
    WordKind.UNKNOWN: "△ 辞書にないので、みんなで決めます",
    WordKind.INFLECTED: "× 動詞や形容詞は使えません",
    WordKind.TALK: "× 単語ではなく、おしゃべりです",
}
_VERDICTS = {
    Verdict.CORRECT: "○ 正解",
    Verdict.WRONG: "× はずれ",
    Verdict.CHAT: "－ 答えではなく、おしゃべりです",
}
# JSON may hold these as they are, but some readers end a line at them.
_ESCAPED_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


class Ruling(NamedTuple):
    facts: dict[str, object]
    sentence: str


def run(kind: str, arguments: Sequence[str], *, as_json: bool) -> None:
    for line in _lines(kind, arguments):
        facts, sentence = _JUDGES[kind](line)
        if as_json:
            output = json.dumps(facts, ensure_ascii=False).translate(_ESCAPED_BREAKS)
        else:
            output = "".join(each if each.isprintable() else " " for each in sentence)
        click.echo(output.encode())


def _lines(kind: str, arguments: Sequence[str]) -> Iterator[str]:
    if kind == "guess" and len(arguments) > 1 and "\t" not in arguments[0]:
        arguments = [f"{arguments[0]}\t{answer}" for answer in arguments[1:]]
    for line in map(os.fsencode, arguments) if arguments else sys.stdin.buffer:
        yield line.decode("utf-8-sig", errors="replace").rstrip("\r\n")


def _word(text: str) -> Ruling:
    word = judge_word(text)
    readings = f"（{'・'.join(word.readings)}）" if word.readings else ""
    facts = {"noun": word.kind is WordKind.NOUN, "readings": word.readings}
    return Ruling(facts, f"{_WORD_KINDS[word.kind]}：{word.text}{readings}")


def _clue(text: str, find: Callable[[str], tuple[Finding, ...]]) -> Ruling:
    findings = find(text)
    if findings and is_reaction(text):
        return Ruling({"foul": False, "words": []}, "○ セーフ：説明ではなく、あいづちです")
    sure = [finding.word for finding in findings if finding.sure]
    facts: dict[str, object] = {"foul": bool(sure), "words": sure}
    if doubtful := [finding.word for finding in findings if not finding.sure]:
        facts["doubtful"] = doubtful
    if not findings:
        return Ruling(facts, "○ セーフ")
    reasons = " / ".join(dict.fromkeys(map(explain, findings)))
    return Ruling(facts, f"{'× アウト' if sure else '△ みんなで決めます'}：{reasons}")


def _guess(line: str) -> Ruling:
    topic, tab, answer = line.partition("\t")
    if topic.strip() and not tab:
        click.echo("お題と答えのあいだにタブがありません。答えは空として判定します。", err=True)
    guess = judge_guess(answer, spellings_of(topic.strip()) if topic.strip() else ())
    facts: dict[str, object] = {"verdict": guess.verdict}
    if guess.near:
        facts["near"] = True
    return Ruling(facts, _VERDICTS[guess.verdict] + (guess.word and f"：{guess.word}"))


def _bob(text: str) -> Ruling:
    guesses = best_guesses([text])
    return Ruling(
        {"guesses": guesses}, f"ボブの答え：{'、'.join(guesses)}" if guesses else "－ 手がかりが足りません"
    )


_JUDGES: dict[str, Callable[[str], Ruling]] = {
    "word": _word,
    "clue": lambda text: _clue(text, find_loanwords),
    "tony": lambda text: _clue(text, find_particles),
    "guess": _guess,
    "bob": _bob,
}
