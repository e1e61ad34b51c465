"""Seeded games of random moves, sensible and not, in every mode and under random house rules."""

import pytest

from tests.core.random_evening import KINDS, RandomEvening


# tests/slow/test_more_seeds.py has the rest.
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_invariants_hold_and_every_game_can_end(kind, seed):
    evening = RandomEvening(kind, seed)
    for _ in range(150):
        if evening.table and evening.table.is_running:
            evening.act_at_random()
        else:
            evening.begin()
    for _ in range(1000):
        if not evening.table.is_running:
            return
        evening.act_sensibly()
    pytest.fail("The game did not end")
