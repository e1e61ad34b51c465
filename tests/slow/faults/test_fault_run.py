"""The short fault runs. `python -m tests.slow.faults` is the long one."""

from collections import Counter

from tests.slow.faults import phrases, report
from tests.slow.faults.deployment import deployed
from tests.slow.faults.line_faults import FAULTS
from tests.slow.faults.live import pages
from tests.slow.faults.ranking_checks import WRONG
from tests.slow.faults.run import ON_ONE_REDIS, UNDER_PAGES, Plan, Run

PLAYED = {
    *("vote: word approved", "vote: word taken back", "vote: call upheld", "vote: game ended"),
    *("left the game", "left the group", "rejoined", "old button tapped"),
    *(f"taken back: {deed}" for deed in ("word", "penalty for ん", "reset", "right answer", "wrong answer")),
    *(f"taken back: {how}" for how in ("alone", "with a second", "by its button", "minutes later")),
    *(
        f"taken back: {part} of {phrases.GAMES[game]}"
        for part in ("a move", "the end")
        for game in (phrases.BASKET, phrases.JITEN, phrases.VERSUS)
    ),
    *("house rule: no penalty when relaxed", "house rule: のんびり for one game"),
    *(f"house rule: {rule}" for rules in phrases.HOUSE_RULES.values() for rule in rules),
    *("house rule: a wrong answer is free", "house rule: whistled"),
    *(
        "quiet table: no penalty",
        "quiet table: no wrong answer",
        "quiet table: clue noted",
        "quiet table: woken",
    ),
    *("late move: counted", "late move: no change"),
    *(f"erased: {how}" for how in (phrases.REMOVES_THE_BOT, phrases.CONFIRM_ERASURE)),
    *(f"record dropped: {how}" for how in (phrases.STOP_RECORD, phrases.BLOCKS)),
    *("partner's miss", "partner's last miss", "right answer after a miss"),
    *("the computer's word", "Bob's topic guessed", "Bob's topic missed"),
    *(
        "riddle solved",
        "riddle missed",
        "standings read",
        "record read: with wins",
        "record read: with a run",
        "record read: with a win taken back",
    ),
    *(f"record started: after a {result}" for result in ("game", "win", "riddle")),
    *(f"順位: {line}" for line in WRONG),
    *("順位: after a win was taken back", "順位: after a lobby was closed", "順位: answered later"),
    *(
        f"順位: with a win {when}"
        for when in ("of an earlier day", "on its last day", "just out of the week")
    ),
    *("順位: with a riddle out of the week", "順位: without a winner who is not here"),
    "順位: with a win from another group",
    *("mornings: card", "mornings: a message just before 7:00"),
}
# The long run has the rarer deeds too. Another round of fifty chats would cost too much to wait for them.
PLAYED_LIVE = {
    *(f"live: {deed} on a page" for deed in ("deal", "word", "reset", "win")),
    *(f"live: {deed} in the group" for deed in ("word", "erasure")),
    *("live: race on a page", "live: race in the group and on a page"),
    *("live: old link refused", "live: result told at the end"),
}
MISHAPS = {"batched", "copied", "copied in a later turn", "held back a turn", "redelivered", "reordered"}


def play_until_covered(deployment, plan, check_coverage):
    """Deals and faults are random, so what one round has not covered is left to another."""

    def is_settled(run):
        try:
            check_coverage(run)
        except AssertionError:
            return bool(run.problems)
        return True

    run = Run(deployment, plan).play(is_settled)
    assert not run.problems, "\n".join((report.describe(run), *report.leading_up_to(run.problems[0], run)))
    check_coverage(run)


def test_fifty_chats_finish_their_games_through_every_fault(tmp_path):
    outages = (*ON_ONE_REDIS, *UNDER_PAGES)

    def check_coverage(run):
        assert run.verdict.games >= Counter(dict.fromkeys(phrases.GAMES.values(), 2))
        assert run.verdict.games.total() >= 35
        assert not (PLAYED | PLAYED_LIVE) - run.verdict.played.keys()
        assert len(run.verdict.races) > 50
        assert run.pushes_charged > 0
        assert run.happened == dict.fromkeys(outages, 1)
        assert run.line_faults.counts.keys() >= {*FAULTS, "429 quota"}
        assert run.post.counts.keys() == MISHAPS
        assert run.network.counts.keys() >= {*pages.MISHAPS, pages.COPIED_LATE, pages.RETRIED}

    with deployed(tmp_path) as deployment:
        play_until_covered(deployment, Plan(seed=1, live_chats=6, outages=outages), check_coverage)


def test_games_on_a_cluster_stay_valid_and_finish_through_a_failover_that_loses_moves(tmp_path):
    outages = ("fail_over_to_lagging_replica", "kill_after_write")

    def check_coverage(run):
        assert run.happened == dict.fromkeys(outages, 1)
        assert run.verdict.games.total() >= 8
        assert run.verdict.played["record read: with wins"]
        assert run.verdict.played["順位: with a win of an earlier day"]
        assert run.verdict.played["live: word on a page"]

    with deployed(tmp_path, cluster=True) as deployment:
        plan = Plan(seed=2, chats=12, live_chats=2, outages=outages, events_between_outages=100)
        play_until_covered(deployment, plan, check_coverage)
        assert deployment.nodes[3].admin.info("replication")["role"] == "master"
