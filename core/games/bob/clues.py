"""What a person's clue is, and what the referee has against it."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto

from msgspec import Struct

from core.game import Context
from core.japanese.clues.colours import find_colours
from core.japanese.clues.loanwords import find_loanwords
from core.japanese.clues.particles import find_particles
from core.japanese.clues.word_count import find_extra_words
from core.japanese.findings import Finding, Reason
from core.japanese.guesses import Verdict, judge_guess, mentions_word

FOULS_KEPT = 16


class Guest(StrEnum):
    """A friend of Bob's, whose card adds a rule for the explainer."""

    TONY = auto()
    CHRIS = auto()
    EMILY = auto()


class Clue(Struct, frozen=True, array_like=True):
    text: str
    message_id: str


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A finished topic: the clue that got it, if one did, and the loanwords that nobody called."""

    word: str
    clue: Clue | None = None
    slips: tuple[Clue, ...] = ()


_GUEST_RULES: dict[Guest, Callable[[str, Iterable[str]], tuple[Finding, ...]]] = {
    Guest.TONY: find_particles,
    Guest.CHRIS: find_extra_words,
    Guest.EMILY: find_colours,
}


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
