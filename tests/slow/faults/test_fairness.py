from tests.slow.faults import checker
from tests.slow.faults.deployment import deployed_patiently
from tests.slow.faults.fairness import race

A_FEW_TURNS = {"chats": 12, "turns_per_game": 12}
ENOUGH = 5


def within_150_ms(races):
    return [is_fair for lead, is_fair in races if lead <= 0.15]


def test_the_earlier_message_wins_though_it_reaches_the_other_process_later(tmp_path):
    # A wider window than the default leaves room for a busy machine. The long run measures the default.
    with deployed_patiently(tmp_path, race_window_ms=900) as deployment:
        run, races = race(
            deployment,
            1,
            lambda rng: rng.choice((0.02, 0.08, 0.14)),
            until=lambda races: len(within_150_ms(races)) >= ENOUGH,
            **A_FEW_TURNS,
        )
    assert run.kinds <= {checker.UNFINISHED}
    assert len(within_150_ms(races)) >= ENOUGH
    assert all(within_150_ms(races))


def test_with_the_window_off_the_first_to_arrive_wins(tmp_path):
    with deployed_patiently(tmp_path, race_window_ms=0) as deployment:
        run, races = race(deployment, 1, lambda rng: None, lambda races: len(races) >= ENOUGH, **A_FEW_TURNS)
    assert run.kinds <= {checker.UNFINISHED}
    assert len(races) >= ENOUGH
    assert not any(is_fair for _, is_fair in races)
