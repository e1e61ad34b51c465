"""The short fault runs. `python -m tests.faults` is the long one."""

from tests.faults import report
from tests.faults.deployment import deployed
from tests.faults.line_faults import FAULTS
from tests.faults.run import ON_ONE_REDIS, Plan, Run


def test_fifty_chats_finish_their_games_through_every_fault(tmp_path):
    with deployed(tmp_path) as deployment:
        run = Run(deployment, Plan(seed=1, outages=ON_ONE_REDIS)).play()
        assert not run.problems, report.describe(run)

    assert run.verdict.games["Word Basket"] >= 25
    assert run.verdict.games["Bob Jiten"] >= 25
    assert len(run.verdict.races) > 50
    assert run.pushes_charged > 0
    assert run.happened == dict.fromkeys(ON_ONE_REDIS, 1)
    assert run.line_faults.counts.keys() >= {*FAULTS, "429 quota"}
    assert run.post.counts.keys() == {
        "batched",
        "copied",
        "copied in a later turn",
        "held back a turn",
        "redelivered",
        "reordered",
    }


def test_games_on_a_cluster_stay_valid_and_finish_through_a_failover_that_loses_moves(tmp_path):
    outages = ("fail_over_to_lagging_replica", "kill_after_write")
    with deployed(tmp_path, cluster=True) as deployment:
        run = Run(deployment, Plan(seed=2, chats=12, outages=outages, events_between_outages=100)).play()
        assert not run.problems, report.describe(run)
        assert deployment.nodes[3].admin.info("replication")["role"] == "master"

    assert run.happened == dict.fromkeys(outages, 1)
    assert run.verdict.games["Word Basket"] >= 6
    assert run.verdict.games["Bob Jiten"] >= 6
