"""The checker notices faults that are planted in the running system."""

import sys
from itertools import count

from tests.faults import checker, phrases, topic_checks
from tests.faults.deployment import deployed, key
from tests.faults.post import Mishaps, Post
from tests.faults.run import Plan, Run
from tests.support.server import ROOT
from webhook.standin import Fault

NO_MISHAPS = Mishaps(0, 0, 0, 0, 0)


class EverythingTwice(Post):
    def post(self, events, server=None):
        super().post(events, 0)
        super().post(events, 1)


class UndoingTheFirstMove(Post):
    """Puts back the chat's earlier state, as a Redis that had lost the write would."""

    def deliver(self, table, events, talk, *, may_hold_one):
        redis, chat = self.deployment.redis, key(table.chat.id, "table")
        before = redis.dump(chat)
        delivered = super().deliver(table, events, talk, may_hold_one=may_hold_one)
        # The turns before it opened the lobby, seated the others and dealt.
        if len(table.record.turns) == len(table.record.players) + 1:
            redis.restore(chat, 3_600_000, before, replace=True)
        return delivered


def test_a_bot_that_forgets_event_ids_and_retry_keys_is_caught(tmp_path):
    command = [sys.executable, "-m", "tests.faults.sabotage", "forget_event_ids", "renew_retry_keys"]
    with deployed(tmp_path, command=command, env={"PYTHONPATH": str(ROOT)}, race_window_ms=0) as deployment:
        plan = Plan(seed=1, chats=16, turns_per_game=20, racing=0, line_fault_rates={})
        run = Run(deployment, plan, EverythingTwice(deployment, plan.seed, NO_MISHAPS))
        pushes = count()
        run.line_faults.override = lambda call: (
            ("500, yet sends", Fault.server_error(after_effect=True))
            if call.endpoint == "push" and next(pushes) % 2
            else None
        )
        run.play()
    assert {problem.kind for problem in run.problems} >= {topic_checks.CHARGED_TWICE, checker.TWICE}


def test_a_move_that_redis_takes_back_is_caught(tmp_path):
    with deployed(tmp_path, race_window_ms=0) as deployment:
        plan = Plan(
            seed=1, chats=8, games=(phrases.BASKET,), turns_per_game=12, racing=0, line_fault_rates={}
        )
        run = Run(deployment, plan, UndoingTheFirstMove(deployment, plan.seed, NO_MISHAPS)).play()
    assert checker.LOST in {problem.kind for problem in run.problems}
