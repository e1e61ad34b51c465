"""The seeded runs of the quick tests, with further seeds."""

import pytest

from tests.conversations import test_a_week_of_keys as week_of_keys
from tests.conversations import test_retention as retention
from tests.conversations.conftest import group, shared_stage, stage  # noqa: F401
from tests.core import test_random_games as random_games

pytestmark = pytest.mark.parametrize("seed", range(2, 6))


@pytest.mark.parametrize("kind", random_games.KINDS)
def test_invariants_hold_and_every_game_can_end(kind, seed):
    random_games.test_invariants_hold_and_every_game_can_end(kind, seed)


def test_nobody_is_kept_too_long_over_days_of_random_play(group, seed):  # noqa: F811
    retention.test_over_days_of_random_play_with_replies_failing(group, seed)


def test_no_key_ties_anyone_to_a_group_for_a_day(group, seed):  # noqa: F811
    week_of_keys.test_nothing_ties_a_person_to_a_group_for_a_day_after_they_were_last_there(group, seed)
