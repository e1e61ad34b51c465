"""The checker notices faults that are planted in the running system."""

from dataclasses import replace
from itertools import count

import pytest

from tests.slow.faults import checker, morning_checks, person_checks, phrases, players, rankings, topic_checks
from tests.slow.faults.deployment import deployed_patiently, key
from tests.slow.faults.live import checker as live_checker
from tests.slow.faults.live import leaks
from tests.slow.faults.post import Mishaps, Post
from tests.slow.faults.ranking_checks import WRONG
from tests.slow.faults.run import BOT_ERROR, Plan, Run
from tests.support.line import Fault

NO_MISHAPS = Mishaps(0, 0, 0, 0, 0)
PLAIN = {"racing": 0, "line_fault_rates": {}, "solo_games": (), "twists": (), "keeps_records": False}
PLAIN |= {"passing_every": 0}
# Each fault, with the game and the twist that meet it. Under them all, the plain games are still right.
BROKEN_RULES = [
    ("let_one_objector_decide", phrases.BASKET, players.VOTES),
    ("take_back_all_but_a_drawn_card", phrases.BASKET, players.TAKING_BACK),
    ("take_back_all_but_the_points", phrases.JITEN, players.TAKING_BACK),
    ("obey_old_buttons", phrases.JITEN, players.OLD_BUTTON),
    ("forget_what_leavers_had", phrases.BASKET, players.LEAVING),
    ("forget_what_leavers_had", phrases.JITEN, players.LEAVING),
    ("forget_house_rules", phrases.JITEN, players.HOUSE_RULES),
    ("never_fall_quiet", phrases.BASKET, players.QUIET),
    ("never_fall_quiet", phrases.JITEN, players.QUIET),
    ("apply_late_resets", phrases.BASKET, players.LATE),
    ("let_the_computer_move_twice", phrases.VERSUS, None),
    ("score_bobs_clues_alike", phrases.QUIZ, None),
    ("explain_six_topics_to_bob", phrases.LESSON, None),
    ("play_eight_topics_for_two", phrases.DUO, None),
]


@pytest.fixture(scope="module")
def with_broken_rules(tmp_path_factory):
    faults = (fault for fault, *_ in BROKEN_RULES)
    with deployed_patiently(tmp_path_factory.mktemp("rules"), *faults) as deployment:
        yield deployment


def run_of(deployment, game, twist):
    is_solo = game in (phrases.VERSUS, phrases.QUIZ, phrases.LESSON)
    plan = Plan(seed=1, chats=8, games=(game,), turns_per_game=40, twisting=0.4, mishaps=NO_MISHAPS, **PLAIN)
    plan = replace(plan, twists=(twist,) if twist else (), solo_games=(game,) * is_solo, solo_every=1)
    return Run(deployment, plan)


def kinds_found(run, wanted):
    """Not every deal meets a planted fault, so it plays on until they have all been met."""
    return run.play(until=lambda run: run.kinds >= wanted).kinds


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


class UndoingTheFirstWin(Post):
    def deliver(self, table, events, talk, *, may_hold_one):
        redis, chat = self.deployment.redis, key(table.chat.id, "table")
        before = redis.dump(chat)
        delivered = super().deliver(table, events, talk, may_hold_one=may_hold_one)
        has_won = (self.deployment.stored_game(table.chat.id) or {}).get("winner")
        if has_won and not self.counts[table.chat.id]:
            self.count(table.chat.id)
            redis.restore(chat, 3_600_000, before, replace=True)
        return delivered


def test_a_bot_that_forgets_event_ids_and_retry_keys_is_caught(tmp_path):
    with deployed_patiently(tmp_path, "forget_event_ids", "renew_retry_keys") as deployment:
        plan = Plan(seed=1, chats=16, turns_per_game=20, **PLAIN)
        run = Run(deployment, plan, EverythingTwice(deployment, plan.seed, NO_MISHAPS))
        pushes = count()
        run.line_faults.override = lambda call: (
            ("500, yet sends", Fault.server_error(after_effect=True))
            if call.endpoint == "push" and next(pushes) % 2
            else None
        )
        kinds = {topic_checks.CHARGED_TWICE, checker.TWICE}
        assert kinds_found(run, kinds) >= kinds


def test_a_move_that_redis_takes_back_is_caught(tmp_path):
    with deployed_patiently(tmp_path) as deployment:
        plan = Plan(seed=1, chats=8, games=(phrases.BASKET,), turns_per_game=12, **PLAIN)
        run = Run(deployment, plan, UndoingTheFirstMove(deployment, plan.seed, NO_MISHAPS))
        assert checker.LOST in kinds_found(run, {checker.LOST})


def test_players_who_find_their_win_lost_finish_the_game_again(tmp_path):
    with deployed_patiently(tmp_path) as deployment:
        plan = Plan(seed=1, chats=4, games=(phrases.BASKET,), twisting=1, **PLAIN)
        plan = replace(plan, twists=(players.SEASON,))
        run = Run(deployment, plan, UndoingTheFirstWin(deployment, plan.seed, NO_MISHAPS))
        assert checker.LOST in kinds_found(run, {checker.LOST})
        assert checker.UNFINISHED not in run.kinds


@pytest.mark.parametrize(("fault", "game", "twist"), BROKEN_RULES, ids=[each[0] for each in BROKEN_RULES])
def test_a_broken_rule_is_caught(with_broken_rules, fault, game, twist):
    signs = {checker.UNEXPLAINED, checker.LOST, checker.TWICE}
    run = run_of(with_broken_rules, game, twist).play(until=lambda run: run.kinds & signs)
    assert run.kinds & signs
    assert BOT_ERROR not in run.kinds


@pytest.mark.parametrize("game", [phrases.BASKET, phrases.JITEN])
def test_games_that_meet_no_broken_rule_pass(with_broken_rules, game):
    run = run_of(with_broken_rules, game, None).play()
    assert not [each for each in run.problems if each.kind != checker.UNFINISHED]


@pytest.mark.parametrize(
    ("faults", "kinds"),
    [
        (
            ("count_results_again", "show_todays_answer_for_yesterdays"),
            {person_checks.RECORDED_TWICE, topic_checks.LEAKED},
        ),
        (
            ("lose_results", "forget_the_riddles_misses"),
            {person_checks.UNRECORDED, person_checks.RUN, person_checks.RIDDLE},
        ),
    ],
)
def test_wrong_records_and_riddles_are_caught(tmp_path, faults, kinds):
    with deployed_patiently(tmp_path, *faults) as deployment:
        plan = Plan(seed=1, chats=6, games=(phrases.DUO,), twisting=0.5, mishaps=NO_MISHAPS, **PLAIN)
        run = Run(deployment, replace(plan, twists=(players.RIDDLE,), keeps_records=True))
        assert kinds_found(run, kinds) == kinds


def test_a_win_or_a_revealed_topic_that_outlasts_taking_back_is_caught(tmp_path):
    faults = ("keep_results_that_are_taken_back", "take_back_to_the_revealed_topic")
    with deployed_patiently(tmp_path, *faults) as deployment:
        plan = Plan(seed=1, chats=6, games=(phrases.BASKET, phrases.DUO), mishaps=NO_MISHAPS, **PLAIN)
        run = Run(deployment, replace(plan, twists=(players.TAKING_BACK,), twisting=0.6, keeps_records=True))
        kinds = {person_checks.RECORDED_TWICE, topic_checks.UNREPLACED}
        # The count goes on from the wrong one, so the game's real end may then seem to be missing.
        assert kinds_found(run, kinds) - {person_checks.UNRECORDED} == kinds


@pytest.mark.parametrize(
    ("faults", "kinds"),
    [
        (
            ("tally_wins_that_are_taken_back", "count_eight_days", "begin_mornings_at_six"),
            {*WRONG.values(), morning_checks.UNDUE, morning_checks.MISSING},
        ),
        (
            (
                "drop_the_tally_with_a_lobby",
                "count_records_from_their_start",
                "forget_that_a_morning_was_greeted",
            ),
            {WRONG[rankings.TODAY], WRONG[rankings.WEEK], person_checks.UNRECORDED, morning_checks.TWICE},
        ),
    ],
)
def test_wrong_rankings_and_mornings_are_caught(tmp_path, faults, kinds):
    with deployed_patiently(tmp_path, *faults) as deployment:
        plan = Plan(seed=1, chats=30, games=(phrases.BASKET,), twisting=0.6, mishaps=NO_MISHAPS, **PLAIN)
        run = Run(deployment, replace(plan, twists=(players.SEASON, players.TAKING_BACK), keeps_records=True))
        assert kinds_found(run, kinds) >= kinds
        assert BOT_ERROR not in run.kinds


def test_deletions_by_arrival_and_forgotten_questions_are_caught(tmp_path):
    faults = ("stop_records_on_arrival", "spare_what_overtook_an_erasure", "forget_questions")
    with deployed_patiently(tmp_path, *faults) as deployment:
        plan = Plan(seed=1, chats=20, games=(phrases.DUO,), twisting=1, mishaps=NO_MISHAPS, **PLAIN)
        run = Run(
            deployment, replace(plan, twists=(players.NEW_RECORD,), keeps_records=True, passing_every=2)
        )
        asked = count()
        run.line_faults.override = lambda call: (
            ("spent", Fault.bad_request("Invalid reply token"))
            if call.endpoint == "reply" and "遊んだ回数：" in str(call.body) and not next(asked)
            else None
        )
        kinds = {person_checks.UNRECORDED, person_checks.UNANSWERED, checker.UNERASED}
        assert kinds_found(run, kinds) == kinds


def test_a_bot_that_drops_late_events_is_caught(tmp_path):
    with deployed_patiently(tmp_path, "drop_late_events") as deployment:
        plan = Plan(seed=1, chats=2, games=(phrases.BASKET,), turns_per_game=40, mishaps=NO_MISHAPS, **PLAIN)
        run = Run(deployment, replace(plan, passing_every=2)).play()
    late = run.records[1].chat_id
    assert checker.UNFINISHED in {problem.kind for problem in run.problems if problem.chat_id == late}
    assert not any(turn.seen for turn in run.records[1].turns)


def test_faults_behind_the_pages_are_caught(tmp_path):
    faults = {
        "forget_event_ids": {(checker.TWICE, "")},
        "acknowledge_some_words_unplayed": {(checker.LOST, "on a page")},
        "wake_pages_only_for_a_new_field": {(live_checker.WRONG_PAGE, "")},
        "show_every_hand": {(leaks.CARDS_LEAKED, "to the group"), (leaks.CARDS_LEAKED, "'s page")},
        "sign_refusals_with_an_id": {(leaks.ID_LEAKED, "'s page")},
        "log_links": {(leaks.LINK_LEAKED, "logged")},
        "keep_the_passes_of_leavers": {(live_checker.LINK_OUTLIVED, "")},
        "push_page_resets": {(live_checker.POSTED, "")},
        "never_catch_the_group_up": {(live_checker.RESULT_UNTOLD, "")},
    }

    def unnoticed(run):
        return {
            fault
            for fault, signs in faults.items()
            for kind, where in signs
            if not any(each.kind == kind and where in each.detail for each in run.problems)
        }

    with deployed_patiently(tmp_path, *faults) as deployment:
        plan = Plan(seed=1, chats=0, turns_per_game=45, mishaps=NO_MISHAPS, **PLAIN)
        run = Run(deployment, replace(plan, live_chats=8, robot_every=0, racing=0.2, settling_seconds=0.5))
        run.play(until=lambda run: BOT_ERROR in run.kinds or not unnoticed(run))
    assert not [each.detail for each in run.problems if each.kind == BOT_ERROR]
    assert not unnoticed(run)
