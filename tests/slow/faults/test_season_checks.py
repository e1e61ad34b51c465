"""The checks on 順位, late records and 毎日ボブ, on short chats: each true answer passes, and no other."""

import pytest

from tests.slow.faults import checker, morning_checks, person_checks, phrases, rankings, topic_checks
from tests.slow.faults.model.days import DAY, HOUR, day_of, start_of
from tests.slow.faults.model.state import MINUTE
from tests.slow.faults.ranking_checks import WRONG
from tests.slow.faults.record import Record, Seen, Turn, Typed
from tests.slow.faults.test_checker import BASKET, PLAYERS

FIRST_DAY = 20_000
NOBODY_TODAY = "きょうは、まだだれも勝っていないよ"
TODAY, WEEK = "きょう：あおい 1勝", "この7日：あおい 1勝"
RIDDLES, PAIRS = "この7日の今日のボブは はると 1問", "対戦成績は あおい 1対0 はると"
CARD = "ボブ「白黒の熊」\nきのうの答えは「ビール」"


class Chat:
    def __init__(self, chat_id="chat"):
        days = range(FIRST_DAY, FIRST_DAY + 20)
        self.record = Record(chat_id, PLAYERS, riddles=dict.fromkeys(days, "パンダ"))
        self.record.answers = self.record.riddles
        self.go_to(0, 20 * HOUR)

    def go_to(self, day, time):
        self.clock = start_of(FIRST_DAY + day) + time

    def say(self, sender, text, *lines, is_private=False):
        self.clock += 6000
        typed = Typed(str(len(self.record.turns)), sender, text, self.clock, is_private)
        seen = Seen("\n".join(lines), answers=typed.event_id, reader=sender if is_private else None)
        self.record.turns.append(turn := Turn([typed], [seen] * any(lines), clock=self.clock))
        return turn

    def start_records(self):
        for name in PLAYERS[:2]:
            self.say(name, phrases.START_RECORD, is_private=True)

    def aoi_wins(self):
        for first, *_ in BASKET.values():
            self.say(*first)

    def haruto_solves_the_riddle(self):
        self.say("はると", phrases.TODAY)
        self.say("はると", self.record.riddles[day_of(self.clock)], is_private=True)

    def kinds(self):
        return [
            each.kind for each in checker.check([self.record]).problems if each.kind != checker.UNFINISHED
        ]


@pytest.fixture
def chat():
    return Chat()


@pytest.fixture
def evening(chat):
    chat.start_records()
    chat.haruto_solves_the_riddle()
    chat.aoi_wins()
    return chat


def wrong(*lines):
    return [WRONG[line] for line in lines]


ALL_OF_THE_WEEK = wrong(rankings.WEEK, rankings.RIDDLES, rankings.PAIRS)


@pytest.mark.parametrize(
    ("lines", "kinds"),
    [
        ((TODAY, WEEK, RIDDLES, PAIRS), []),
        (("きょう：名無し 1勝", WEEK, RIDDLES, "対戦成績は 名無し 1対0 名無し"), []),
        ((NOBODY_TODAY, WEEK, RIDDLES, PAIRS), wrong(rankings.TODAY)),
        (("きょう：あおい 2勝", WEEK, RIDDLES, PAIRS), wrong(rankings.TODAY)),
        (("きょう：あおい 1勝、名無し 1勝", WEEK, RIDDLES, PAIRS), wrong(rankings.TODAY)),
        ((TODAY, "この7日：はると 1勝", RIDDLES, PAIRS), wrong(rankings.WEEK)),
        ((TODAY, WEEK, PAIRS), wrong(rankings.RIDDLES)),
        ((TODAY, WEEK, RIDDLES, "対戦成績は はると 1対0 あおい"), wrong(rankings.PAIRS)),
        ((TODAY, WEEK, RIDDLES, "対戦成績は あおい 1対1 はると"), wrong(rankings.PAIRS)),
    ],
)
def test_each_line_of_the_ranking(evening, lines, kinds):
    evening.say("みお", phrases.RANKING, *lines)
    assert evening.kinds() == kinds


@pytest.mark.parametrize("day", [6, 7])
@pytest.mark.parametrize("is_shown", [True, False])
def test_the_week_is_today_and_the_six_days_before(evening, day, is_shown):
    evening.go_to(day, HOUR)
    evening.say("あおい", phrases.RANKING)
    evening.say("はると", phrases.RANKING, NOBODY_TODAY, *(WEEK, RIDDLES, PAIRS) * is_shown)
    assert evening.kinds() == ([] if is_shown == (day == 6) else ALL_OF_THE_WEEK)


@pytest.mark.parametrize(("lines", "kinds"), [((), []), ((WEEK,), wrong(rankings.WEEK))])
def test_the_week_leaves_out_whoever_has_not_come_today(evening, lines, kinds):
    evening.go_to(1, HOUR)
    evening.say("はると", phrases.RANKING, NOBODY_TODAY, RIDDLES, *lines)
    assert evening.kinds() == kinds


@pytest.mark.parametrize(("lines", "kinds"), [((WEEK,), []), ((), wrong(rankings.WEEK))])
def test_whoever_sat_in_a_closed_lobby_has_come(evening, lines, kinds):
    evening.go_to(1, HOUR)
    evening.say("あおい", phrases.BASKET)
    evening.say("あおい", phrases.END)
    evening.say("みお", phrases.RANKING, NOBODY_TODAY, *lines)
    assert evening.kinds() == kinds


@pytest.mark.parametrize("is_shown", [True, False])
def test_a_win_that_is_taken_back_leaves_every_line(evening, is_shown):
    for name in PLAYERS[:2]:
        evening.say(name, phrases.TAKE_BACK)
    evening.say("みお", phrases.RANKING, *((TODAY, WEEK, PAIRS) if is_shown else (NOBODY_TODAY,)), RIDDLES)
    assert evening.kinds() == wrong(rankings.TODAY, rankings.WEEK, rankings.PAIRS) * is_shown


@pytest.mark.parametrize(
    ("lines", "kinds"),
    [
        ((TODAY, "この7日：あおい 2勝"), []),
        ((TODAY, WEEK), wrong(rankings.WEEK)),
        (("きょう：あおい 2勝", "この7日：あおい 2勝"), wrong(rankings.TODAY)),
    ],
)
def test_a_win_in_another_group_counts_for_the_week_and_not_for_today(evening, lines, kinds):
    other = Chat("other")
    other.clock = evening.clock
    other.aoi_wins()
    evening.clock, evening.record.visits = other.clock, {len(evening.record.turns): "other"}
    evening.say("みお", phrases.RANKING, *lines, RIDDLES, "対戦成績は あおい 2対0 はると")
    assert [problem.kind for problem in checker.check([evening.record, other.record]).problems] == kinds


@pytest.mark.parametrize(("wins", "kinds"), [(1, []), (2, []), (3, wrong(rankings.TODAY))])
def test_a_slow_ranking_is_about_some_time_since_its_question(chat, wins, kinds):
    chat.aoi_wins()
    (question,) = chat.say("みお", phrases.RANKING).typed
    chat.aoi_wins()
    chat.record.turns[-1].seen.append(Seen(f"きょう：あおい {wins}勝", answers=question.event_id))
    assert chat.kinds() == kinds


@pytest.mark.parametrize(
    ("started", "has_stopped", "games"),
    [
        (23 * HOUR + 59 * MINUTE, False, 1),
        (DAY + 5 * MINUTE, False, 1),
        (DAY + HOUR, False, 0),
        (DAY, True, 0),
    ],
)
@pytest.mark.parametrize("shown", [0, 1])
def test_a_new_record_counts_the_day_since_any_stop(chat, started, has_stopped, games, shown):
    chat.go_to(0, 23 * HOUR + 50 * MINUTE)
    chat.aoi_wins()
    if has_stopped:
        chat.say("あおい", phrases.STOP_RECORD, is_private=True)
    chat.go_to(0, started)
    chat.start_records()
    chat.say("あおい", phrases.RECORD, f"遊んだ回数：{shown}回\n勝ち：{games}回\n連続：0日", is_private=True)
    kinds = {-1: [person_checks.UNRECORDED], 0: [], 1: [person_checks.RECORDED_TWICE]}
    assert chat.kinds() == kinds[shown - games]


@pytest.mark.parametrize(
    ("replies", "kinds"),
    [
        (("", CARD, ""), []),
        (("", f"{CARD}\nはると：1/3", ""), []),
        ((CARD, CARD, ""), [morning_checks.UNDUE]),
        (("", CARD, CARD), [morning_checks.TWICE]),
        (("", "", ""), [morning_checks.MISSING]),
        (("", f"{CARD}\nはると：2/3", ""), [morning_checks.MISREPORTED]),
        (("", CARD.replace("ビール", "パンダ"), ""), [topic_checks.LEAKED]),
    ],
)
def test_the_mornings_card_answers_the_first_message_from_seven(evening, replies, kinds):
    evening.say("あおい", phrases.MORNINGS)
    evening.go_to(1, 7 * HOUR - 10_000)
    for reply in replies:
        evening.say("みお", phrases.NUDGE, reply)
    assert evening.kinds() == kinds


@pytest.mark.parametrize(("was_disturbed", "kinds"), [(True, []), (False, [morning_checks.TWICE])])
def test_the_mornings_card_comes_again_only_after_a_fault(chat, was_disturbed, kinds):
    chat.say("あおい", phrases.MORNINGS)
    chat.go_to(1, 8 * HOUR)
    first = chat.say("みお", phrases.NUDGE, CARD)
    first.was_disturbed = was_disturbed
    chat.say("みお", phrases.NUDGE).seen += first.seen
    assert chat.kinds() == kinds


@pytest.mark.parametrize(
    ("last_wish", "day", "kinds"),
    [
        (phrases.MORNINGS, 7, []),
        (phrases.MORNINGS, 8, [morning_checks.UNDUE]),
        (phrases.STOP_MORNINGS, 1, [morning_checks.UNDUE]),
    ],
)
def test_mornings_stop_when_asked_or_after_a_week_unplayed(chat, last_wish, day, kinds):
    chat.say("あおい", phrases.MORNINGS)
    chat.say("あおい", last_wish)
    chat.go_to(day, 8 * HOUR)
    chat.say("みお", phrases.NUDGE, CARD)
    assert chat.kinds() == kinds
