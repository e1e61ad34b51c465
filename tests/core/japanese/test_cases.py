"""The gate: every row of tests/cases/rules is ruled rightly, and every other set keeps its scores."""

import re

import pytest

from core.japanese.clues.colours import find_colours
from core.japanese.clues.loanwords import find_loanwords
from core.japanese.clues.particles import find_particles
from core.japanese.clues.reactions import is_reaction
from core.japanese.clues.word_count import find_extra_words
from core.japanese.guesses import judge_guess, repeats_word
from tools.benchmarks.referee import REFEREE
from tools.benchmarks.referee_kinds import KINDS, by_group
from tools.benchmarks.referee_measures import CASES, MEASURES, SETS, read_rows, score

FINDERS = {
    "loanwords": find_loanwords,
    "particles": find_particles,
    "word_count": find_extra_words,
    "colours": find_colours,
}


def table(name, *arguments):
    """A known gap must fail, so that whoever closes it also takes it off the list."""
    gap = pytest.mark.xfail(reason="a known gap", strict=True)
    return [
        pytest.param(
            *arguments, row, id=f"{name}:{line}", marks=[gap] if row["kind"].startswith("gap") else []
        )
        for line, row in enumerate(read_rows(CASES / "rules" / f"{name}.tsv"), start=2)
    ]


@pytest.mark.parametrize("folder", SETS, ids=lambda folder: folder.name)
def test_a_set_keeps_its_scores(folder):
    scores = score(REFEREE, folder)
    short = {m.name: scores[m].misses for m in MEASURES if not m.allows(scores[m])}
    assert short == {}


@pytest.mark.parametrize(("name", "share"), [("reported", 1), ("unseen", 0.9), ("hard", 0.84)])
def test_each_kind_of_reported_fault_keeps_its_score(name, share):
    misses = {
        group: [row["input"] for row, is_right in results if not is_right]
        for group, results in by_group(KINDS / f"{name}.tsv").items()
        if sum(is_right for _, is_right in results) < share * len(results)
    }
    assert misses == {}


@pytest.mark.parametrize(
    ("find", "row"), [case for name, find in FINDERS.items() for case in table(name, find)]
)
def test_a_clue_has_the_findings_in_brackets(find, row):
    marked = re.findall(r"\[(.+?)]", row["text"])
    findings = find(re.sub(r"[\[\]]", "", row["text"]))
    if row["label"] == "doubtful":
        assert [(finding.word, finding.sure) for finding in findings] == [(word, False) for word in marked]
    else:
        # Short loanwords hide in many a native phrase, so only there may a clean clue leave a doubt.
        assert [found.word for found in findings if found.sure or find is not find_loanwords] == marked


@pytest.mark.parametrize("row", table("guesses"))
def test_a_guess(row):
    guess = judge_guess(row["text"], [row["topic"]])
    assert ("near" if guess.near else guess.verdict) == row["label"]


@pytest.mark.parametrize("row", table("reactions"))
def test_a_reaction_or_a_clue(row):
    assert is_reaction(row["text"]) == (row["label"] == "reaction")


@pytest.mark.parametrize("row", table("repeats"))
def test_a_call_or_talk(row):
    assert repeats_word(row["text"], row["word"]) == (row["label"] == "call")
