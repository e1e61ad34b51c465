"""What the referee has against a person's clue, and how that is put to the players."""

from collections.abc import Callable, Iterable

from core.cards.names import quoted
from core.game import Context
from core.japanese.clues.colours import find_colours
from core.japanese.clues.loanwords import find_loanwords
from core.japanese.clues.particles import find_particles
from core.japanese.clues.word_count import find_extra_words
from core.japanese.findings import Finding, Reason
from core.japanese.guesses import Verdict, judge_guess, mentions_word

from .state import Guest

FOULS_KEPT = 16

_GUEST_RULES: dict[Guest, Callable[[str, Iterable[str]], tuple[Finding, ...]]] = {
    Guest.TONY: find_particles,
    Guest.CHRIS: find_extra_words,
    Guest.EMILY: find_colours,
}
_BY_ITSELF = {
    Reason.LOANWORD: "はカタカナ語",
    Reason.ATEJI: "はカタカナ語の当て字",
    Reason.HIRAGANA: "はひらがなで書いたカタカナ語",
    Reason.LATIN: "は外国の言葉",
    Reason.MIXED: "はカタカナ語まじり",
    Reason.NAME: "は外国の名前",
    Reason.NATURALISED: "はもともと外国の言葉",
    Reason.UNKNOWN: "は辞書にないカタカナ",
    Reason.PARTICLE: "は助詞",
    Reason.SENTENCE: "は単語ではなく文",
    Reason.TOO_MANY_WORDS: "は4つめの言葉",
    Reason.COLOUR: "は色の言葉",
    Reason.TOPIC: "はお題そのもの",
}
_WITH_SOURCE = {Reason.ATEJI: "は{}の当て字", Reason.HIRAGANA: "は{}のこと", Reason.MIXED: "は{}から来た言葉"}


def harmless_words(previous_spellings: tuple[str, ...], context: Context) -> tuple[str, ...]:
    """Never a foul nor an answer: the previous topic, and the players' names, whole or in part."""
    names = context.names.values()
    parts = (part for name in names for part in name.replace("・", " ").split() if part != name)
    return (*previous_spellings, *filter(None, names), *parts)


def findings_in(
    text: str, spellings: tuple[str, ...], harmless: tuple[str, ...], guest: Guest | None
) -> list[Finding]:
    """All that the referee has against a clue for a topic with these spellings."""
    findings = list(find_loanwords(text, harmless))
    slips = (
        f.word for f in findings[:FOULS_KEPT] if judge_guess(f.word, spellings).verdict is Verdict.CORRECT
    )
    if slip := mentions_word(text, spellings) or next(slips, None):
        findings.insert(0, Finding(slip, Reason.TOPIC, sure=True))
    return [*findings, *(_GUEST_RULES[guest](text, harmless) if guest else ())]


def explain(finding: Finding) -> str:
    if finding.reason is Reason.PICTURE:
        return "絵で伝えたみたい"
    if not finding.word:
        return "取り消した説明に、使えない言葉があった"
    source, said = finding.source, _BY_ITSELF[finding.reason]
    if source and source != finding.word and finding.reason in _WITH_SOURCE:
        is_part = finding.reason is Reason.MIXED and source in finding.word
        said = ("には{}が入っている" if is_part else _WITH_SOURCE[finding.reason]).format(quoted(source))
    # タイ may as well be the fish.
    is_hedged = not finding.sure and finding.reason in (Reason.LOANWORD, Reason.NAME, Reason.HIRAGANA)
    return quoted(finding.word) + said + "かも" * is_hedged
