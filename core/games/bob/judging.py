"""Clues and answers apart from any game: for /判定, and for `kotobako judge`."""

from collections.abc import Callable

from core.game import Ruling
from core.japanese.clues.loanwords import find_loanwords
from core.japanese.clues.particles import find_particles
from core.japanese.clues.reactions import is_reaction
from core.japanese.findings import Finding
from core.japanese.guesses import Verdict, judge_guess
from core.topics.built_in import spellings_of

from .fouls import explain
from .guesser import best_guesses

_VERDICTS = {
    Verdict.CORRECT: "○ 正解",
    Verdict.WRONG: "× はずれ",
    Verdict.CHAT: "－ 答えではなく、おしゃべりです",
}
_NO_TAB = "お題と答えのあいだにタブがありません。答えは空として判定します。"
_MAX_FINDINGS = 3


def as_a_clue(text: str) -> list[str]:
    on_tonys_card = _in_a_line(find_particles(text))
    lines = [f"・ボブジテン {_in_a_line(find_loanwords(text)) or '○ カタカナ語はないよ'}"]
    return [*lines, f"・トニーのとき {on_tonys_card}"] if on_tonys_card else lines


def _in_a_line(findings: tuple[Finding, ...]) -> str:
    if sure := [finding for finding in findings if finding.sure]:
        return "× " + "。".join(map(explain, sure[:_MAX_FINDINGS]))
    return f"△ {explain(findings[0])}。みんなで決めてね" if findings else ""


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
    guess = judge_guess(answer, spellings_of(topic.strip()) if topic.strip() else ())
    facts: dict[str, object] = {"verdict": guess.verdict}
    if guess.near:
        facts["near"] = True
    sentence = _VERDICTS[guess.verdict] + (guess.word and f"：{guess.word}")
    return Ruling(facts, sentence, _NO_TAB if topic.strip() and not tab else "")


def _bob(text: str) -> Ruling:
    guesses = best_guesses([text])
    sentence = f"ボブの答え：{'、'.join(guesses)}" if guesses else "－ 手がかりが足りません"
    return Ruling({"guesses": guesses}, sentence)


JUDGES: dict[str, Callable[[str], Ruling]] = {
    "clue": lambda text: _clue(text, find_loanwords),
    "tony": lambda text: _clue(text, find_particles),
    "guess": _guess,
    "bob": _bob,
}
