"""A fault run: many chats play whole games while everything goes wrong, and the checker replays them."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count, cycle
from random import Random

from tests.slow.faults import checker, phrases, topic_checks
from tests.slow.faults.line_faults import USUAL_RATES, LineFaults
from tests.slow.faults.live import checker as live_checker
from tests.slow.faults.live import leaks
from tests.slow.faults.live.pages import Network
from tests.slow.faults.live.players import LivePlayers
from tests.slow.faults.live.table import LiveTable
from tests.slow.faults.outages import Outages
from tests.slow.faults.players import TAKING_BACK, TWISTS, Players
from tests.slow.faults.post import Mishaps, Post
from tests.slow.faults.record import Problem
from tests.slow.faults.table import StuckError, Table

ON_ONE_REDIS = (
    *("spend_quota", "kill_before_write", "restart_redis"),
    *("kill_after_write", "freeze_redis", "hang_line", "kill_after_result"),
)
ON_A_CLUSTER = (
    *("fail_over", "spend_quota", "kill_before_write"),
    *("fail_over_to_lagging_replica", "kill_after_write", "hang_line", "kill_after_result"),
)
# For a plan that has `live_chats`.
UNDER_PAGES = ("kill_under_a_page",)
BOT_ERROR = "error in the bot"
# Far more than bad luck needs. Only a test that is failing anyway plays them all.
MOST_ROUNDS = 12


@dataclass(frozen=True)
class Plan:
    """Chats start new games until there have been `events`, and each of `outages` has happened."""

    seed: int
    events: int = 0
    chats: int = 50
    games: tuple[str, ...] = (phrases.BASKET, phrases.JITEN) * 3 + (phrases.DUO,)
    # If there are any of these, one chat in `solo_every` is a 1:1 chat that plays them.
    solo_games: tuple[str, ...] = (phrases.VERSUS, phrases.QUIZ, phrases.LESSON)
    solo_every: int = 5
    # One group in this many plays a single game, minutes behind LINE's clock, is erased, and is replaced.
    passing_every: int = 5
    # One of these comes up on this share of a group's boards.
    twists: tuple[str, ...] = TWISTS
    twisting: float = 0.3
    keeps_records: bool = True
    # A game that needs more is given up, and reported as unfinished.
    turns_per_game: int = 1000
    racing: float = 0.4
    # Groups that play ライブ, besides `chats`. One in `robot_every` invites the robot.
    live_chats: int = 0
    robot_every: int = 3
    # The share of page moves that are copied, or lose their answer.
    page_mishaps: float = 0.3
    # How long a page may take to show its table, outages apart.
    settling_seconds: float = 15
    outages: tuple[str, ...] = ()
    events_between_outages: int = 200
    mishaps: Mishaps = field(default_factory=Mishaps)
    line_fault_rates: dict = field(default_factory=USUAL_RATES.copy)

    def is_passing(self, chat):
        return bool(self.passing_every) and chat % self.passing_every == 1 and not self.is_solo(chat)

    def is_solo(self, chat):
        return bool(self.solo_games) and (chat + 1) % self.solo_every == 0


class Run:
    def __init__(self, deployment, plan, post=None):
        self.deployment, self.plan, self.line = deployment, plan, deployment.line
        self.post = post or Post(deployment, plan.seed, plan.mishaps)
        self.line.fault = self.line_faults = LineFaults(plan.seed, plan.line_fault_rates)
        self.network = Network(deployment, plan.seed, plan.page_mishaps)
        self.outages = Outages(deployment, self.post, self.network, self.line_faults)
        self.happened = Counter()
        self.tables, self.records, self.live_tables = [], [], []
        self._pushes_before = self.line.pushes_used

    @property
    def events(self):
        return sum(table.events for table in (*self.tables, *self.live_tables))

    @property
    def kinds(self):
        return {problem.kind for problem in self.problems}

    def play(self, until=lambda run: True):
        """Round after round in new chats, until `until` holds for all that has been played."""
        started = time.monotonic()
        with closing(self.post):
            for played in range(MOST_ROUNDS):
                self._play_round(played * (self.plan.chats + self.plan.live_chats))
                self.seconds = time.monotonic() - started
                with self.line.lock:
                    for table in self.tables:
                        table.finish(self.line_faults.spoilt_tokens, self.outages.downtimes)
                    for table in self.live_tables:
                        table.finish(self.line_faults.spoilt_tokens, self.outages.downtimes)
                    self.pushes_charged = self.line.pushes_used - self._pushes_before
                self._judge()
                if until(self):
                    break
        return self

    def _play_round(self, first_chat):
        plan = self.plan
        numbers = range(plan.chats)
        tables = [self._new_table(each, Random(f"{plan.seed} {first_chat + each}")) for each in numbers]
        outages = [name for name in plan.outages if not self.happened[name]]
        self._owes_outages = bool(outages)
        with ThreadPoolExecutor(plan.chats + plan.live_chats) as pool:
            self._chats = [pool.submit(self._play_games, *each) for each in enumerate(tables)]
            self._chats += [
                pool.submit(self._play_live, each, Random(f"{plan.seed} live {first_chat + each}"))
                for each in range(plan.live_chats)
            ]
            try:
                self._cause_outages(outages)
            finally:
                self._owes_outages = False
            for chat in self._chats:
                chat.result()

    def _new_table(self, number, rng):
        is_solo, is_behind = self.plan.is_solo(number), self.plan.is_passing(number)
        return self._added(Table(self.line, self.post, rng, is_solo=is_solo, is_behind=is_behind))

    def _added(self, table):
        failovers = []

        def rules_after_a_failover():
            downtimes = (each for each in self.outages.downtimes if each.ended <= time.monotonic())
            new = [each for each in downtimes if each.holds(table.chat.id) and each not in failovers]
            failovers.extend(new)
            return self.deployment.stored_rules(table.chat.id) if new else None

        table.rules_after_a_failover = rules_after_a_failover
        self.tables.append(table)
        self.records.append(table.record)
        return table

    @property
    def _goes_on(self):
        return self.events < self.plan.events or self._owes_outages

    def _play_games(self, number, table):
        with suppress(StuckError):
            for played in count():
                self._play_at(table, number + played, is_passing=self.plan.is_passing(number))
                if not self._goes_on:
                    return
                table = self._new_table(number, table.rng)

    def _play_at(self, table, first_game, *, is_passing):
        plan = self.plan
        games = plan.solo_games if table.is_solo else plan.games
        players = Players(table, self.deployment, plan.racing, plan.twists, plan.twisting)
        played, names = 0, table.record.players
        table.turns_left = plan.turns_per_game
        if plan.keeps_records:
            players.people.start_records(late_share=0.35 if players.season else 0)
        if players.season:
            players.season.switch_mornings()
        while not played or (self._goes_on and not is_passing):
            table.turns_left = plan.turns_per_game
            # Waiting only for the last outages, it plays the shorter game.
            is_overtime = played and self.events >= plan.events
            players.play(games[0 if is_overtime else (first_game + played) % len(games)])
            if game := self.deployment.stored_game(table.chat.id):
                table.record.stored_games.append(game)
            played += 1
            if plan.keeps_records:
                players.people.read_records([table.rng.choice(names)])
            if players.season:
                if not (table.is_solo or is_passing) and table.rng.random() < plan.twisting / 2:
                    self._play_in_another_group(table)
                players.season.after_a_game()
        if is_passing:
            players.people.erase()
            table.record.left_over = self.deployment.left_over(table.chat.id, table.people.values())
        if plan.keeps_records:
            players.people.read_records(names)

    def _play_in_another_group(self, home):
        table = self._added(Table(self.line, self.post, home.rng, home=home))
        table.turns_left = self.plan.turns_per_game
        players = Players(table, self.deployment, self.plan.racing, (TAKING_BACK,), self.plan.twisting)
        players.may_read_records = False
        players.play_to_the_end(phrases.BASKET)
        table.wait(0)
        home.record.visits[len(home.record.turns)] = table.chat.id
        home.wait_until(table.clock)

    def _play_live(self, number, rng):
        """Each group is erased in the end, and another takes its place."""
        plan = self.plan
        has_robot = bool(plan.robot_every) and (number + 1) % plan.robot_every == 0
        with suppress(StuckError):
            while True:
                with closing(LiveTable(self.network, self.post, rng, plan.settling_seconds)) as table:
                    self.live_tables.append(table)
                    players = LivePlayers(table, plan.racing, plan.twisting, has_robot=has_robot)
                    while True:
                        table.turns_left = plan.turns_per_game
                        players.play()
                        if not self._goes_on or rng.random() < 0.3:
                            break
                    players.erase()
                if not self._goes_on:
                    return

    def _cause_outages(self, outages):
        for done, name in enumerate(cycle(outages)):
            self._owes_outages = done < len(outages)
            due = self.events + self.plan.events_between_outages
            if not self._owes_outages and due >= self.plan.events:
                return
            while self.events < due:
                if all(chat.done() for chat in self._chats):
                    return
                time.sleep(0.05)
            self.happened[name] += self.outages.cause(name)
            # The calls hold every board a second time.
            self.line.calls[:-2000] = [call for call in self.line.calls[:-2000] if call.status == 400]

    def _judge(self):
        self.verdict = checker.check(self.records)
        live_checker.check([table.live for table in self.live_tables], self.verdict)
        self.problems, self.rolled_back = [], []
        for problem in self.verdict.problems:
            failover = self._failover_behind(problem)
            if failover:
                self.rolled_back.append((failover, problem))
            else:
                self.problems.append(problem)
        for server in self.deployment.servers:
            self.problems += leaks.leaks_in_the_log(server.log)
        records = (table.record for table in (*self.tables, *self.live_tables))
        seen = (seen for record in records for turn in record.turns for seen in turn.seen)
        if (pushes := sum(each.answers is None for each in seen)) != self.pushes_charged:
            detail = f"{self.pushes_charged} were charged and {pushes} arrived"
            self.problems.append(Problem(topic_checks.CHARGED_TWICE, "", 0, detail))
        # A copy's reply token may be spent, and a worker may be killed between a call's headers and body.
        rejected = (call.response for call in self.line.rejected if call.raw)
        errors = [response for response in rejected if "reply token" not in str(response)]
        errors += [
            entry
            for entry in self.deployment.logged()
            if entry["level"] == "error" and entry["event"] != "send_failed"
        ]
        self.problems += [Problem(BOT_ERROR, "", 0, str(error)) for error in errors]

    def _failover_behind(self, problem):
        """Only a failover may take moves back: in its own shard's chats, and where they next look."""
        if table := next((each for each in self.live_tables if each.chat.id == problem.chat_id), None):
            return self._failover_at_a_live_table(problem, table)
        if problem.rests_on and problem.kind != topic_checks.LEAKED:
            first_turn, people = problem.rests_on
            # What was stored days ago is lost only by a failover at that time.
            spans = [
                (problem.turn, first_turn),
                *((min(at + 1, problem.turn), at) for at in problem.stored_in),
            ]
            return next(
                filter(None, (self._failover_near(problem.chat_id, *span, people) for span in spans)), None
            )
        if problem.kind == checker.UNERASED:
            return self._failover_near(problem.chat_id, problem.turn, problem.turn, phrases.NAMES[:2])
        first_told_in = problem.first_told_in
        # A draw that was taken back also leaves its topic unseen, to be drawn afresh later.
        is_a_later_draw = first_told_in is not None and problem.turn > first_told_in + 1
        if is_a_later_draw and (failover := self._failover_near(problem.chat_id, first_told_in + 1)):
            return failover
        if problem.kind in (checker.CARDS, checker.UNFINISHED, topic_checks.CHARGED_TWICE):
            return None
        return self._failover_near(problem.chat_id, problem.turn)

    def _failover_at_a_live_table(self, problem, table):
        if problem.kind in (*leaks.LEAKS, live_checker.POSTED, checker.CARDS, checker.UNFINISHED):
            return None
        turns, (first_turn, _) = table.live.turns, problem.rests_on
        since = turns[first_turn - 1].ended if first_turn else 0
        owners = [problem.chat_id]
        if problem.kind == checker.UNERASED:
            owners += [person.id for person in table.people.values()]
        return self._failover_between(since, turns[problem.turn].ended, owners)

    def _failover_near(self, chat_id, turn, first_turn=None, people=()):
        table = next(table for table in self.tables if table.chat.id == chat_id)
        turns, owners = table.record.turns, [chat_id, *(table.people[name].id for name in people)]
        owners += table.record.visits.values() if people else ()
        first_turn = checker.looking_back(table.record, turn if first_turn is None else first_turn)
        since, until = turns[first_turn].ended if first_turn else 0, turns[turn].ended
        return self._failover_between(since, until, owners)

    def _failover_between(self, since, until, owners):
        for downtime in reversed(self.outages.downtimes):
            if any(map(downtime.holds, owners)) and downtime.started <= until and since <= downtime.ended:
                return downtime
        return None
