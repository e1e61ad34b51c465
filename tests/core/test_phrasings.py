"""Ordinary ways to say each command, and talk that resembles them, from writers who had not seen the code."""

import pytest

from tools.benchmarks.hearing import PHRASINGS, score


@pytest.mark.parametrize("name", ["first", "second", "third", "fourth", "fifth"])
def test_ordinary_phrasings_are_understood_and_look_alikes_are_not(name):
    found = score(PHRASINGS / f"{name}.tsv")
    assert len(found.missed) <= 0.05 * found.ordinary, found.missed
    assert len(found.counted) <= found.look_alikes / 75, found.counted
