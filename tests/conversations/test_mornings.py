"""毎日ボブ, and the way from a group's card to an answer and back."""

from unittest.mock import patch

import pytest
from redis import ConnectionError as RedisDown

from core.games.bob.calendar import word_of_day
from core.games.bob.ladder import bobs_clues
from core.moves import day_of
from tests.conversations.harness import button, everything_in, typed_by
from tests.conversations.test_daily import next_morning
from tests.support.line import Fault
from webhook.store.records import Records

HOUR = 3600


@pytest.fixture
def daily(group):
    assert "毎朝7時" in group.say("あおい", "/毎日ボブ")
    return group


def morning_card(group, name="そら"):
    """The day's word, two wrong answers, and what the card's link types."""
    words = next_morning(group)
    assert bobs_clues()[words[0]][0] in group.say(name, "おはよう")
    return *words, typed_by("1対1で答える", *group.shown)


def test_it_is_offered_once_on_the_second_day_of_riddles(group):
    offers = []
    for _ in range(3):
        next_morning(group)
        offers += ["毎日ボブ" in group.say(name, "今日のボブ") for name in ("あおい", "はると")]
    assert offers == [False, False, True, False, False, False]
    assert "毎朝7時" in group.say("みお", button("毎日ボブ", *group.chat.from_bot))


def test_the_first_message_after_seven_brings_the_riddle_quietly_and_no_other_does(daily):
    assert daily.say("はると", "へえ") == ""
    assert daily.say("はると", "まだ眠い", gap=19 * HOUR - 60) == ""
    word = word_of_day(day_of(daily.line.now()))
    assert bobs_clues()[word][0] in daily.say("みお", "[sticker]", gap=60)
    assert len(daily.shown) == 1 and daily.line.calls_to("reply")[-1].body["notificationDisabled"]
    daily.deliver(daily.line.redelivery(daily.last_event))
    assert (daily.shown, daily.say("はると", "おはよう"), daily.line.calls_to("push")) == ([], "", [])


def test_the_card_has_the_results_and_runs_of_those_who_were_here_within_the_day(daily):
    for name in ("あおい", "みお"):
        daily.say(name, "/戦績 はじめる", private=True)
    word, wrong, _, link = morning_card(daily)
    daily.say("みお", link + word, private=True)
    daily.line.skip(12 * HOUR)
    assert "ちがうよ" in daily.say("あおい", link + wrong, private=True)
    assert f"お題：{word}" in daily.say("あおい", word, private=True)
    daily.say("はると", link + "パス", private=True)
    # He has neither used the card nor spoken in the group.
    daily.say("れん", word, private=True)
    today, *_ = next_morning(daily)
    lines = daily.say("そら", "やあ").splitlines()
    assert lines[-4:] == [
        f"きのうの答えは「{word}」",
        "あおい：2/3",
        "はると：×/3",
        "🔥 連続正解中 あおい 1日",
    ]
    assert today not in everything_in(*daily.shown).replace(bobs_clues()[today][0], "")


def test_asking_first_gets_one_card_that_tells_today_from_yesterday(daily):
    word, *_, link = morning_card(daily)
    daily.say("あおい", link + word, private=True, gap=5 * HOUR)
    next_morning(daily)
    reply = daily.say("はると", "今日のボブ")
    assert len(daily.shown) == 1 and f"「{word}」。あおい 1/3" in reply and "あおい：" not in reply
    assert daily.say("みお", "おはよう") == ""


def test_a_move_that_is_the_days_first_message_is_played_too(daily):
    daily.deal("き", {"あおい": "こ わ", "はると": "い ら"})
    next_morning(daily)
    reply = daily.say("あおい", "きんこ")
    assert "場：こ" in reply and "ボブ「" in reply


@pytest.mark.parametrize("is_copied", [True, False])
@pytest.mark.parametrize(("text", "answer"), [("おはよう", ""), ("/順位", "勝っていないよ")])
def test_a_card_that_was_not_shown_comes_with_a_copy_or_the_next_message(daily, text, answer, is_copied):
    next_morning(daily)
    daily.line.fault = lambda call: Fault.server_error()
    daily.say("あおい", text)
    daily.line.fault = None
    again = daily.line.redelivery(daily.last_event) if is_copied else daily.typed("はると", "おはよう")
    reply = daily.deliver(again)
    assert reply.count("ボブ「") == 1 and answer in reply
    assert daily.say("みお", "おはよう") == ""


def test_asking_for_a_card_that_was_not_shown_gets_one(daily):
    next_morning(daily)
    daily.line.fault = lambda call: Fault.bad_request("Invalid reply token")
    daily.say("あおい", "おはよう")
    daily.line.fault = None
    assert daily.say("はると", "今日のボブ").count("ボブ「") == 1


@pytest.mark.parametrize("answers_the_card", [True, False])
def test_speaking_first_shows_nobodys_result_unless_they_answer_the_card(daily, answers_the_card):
    daily.say("れん", "/戦績 はじめる", private=True)
    daily.say("れん", word_of_day(day_of(daily.line.now())), private=True)
    word, *_ = next_morning(daily)
    assert "れん" not in daily.say("れん", "電車が遅れてる", gap=2 * HOUR)
    for text in [word] if answers_the_card else ["今日のボブ", word]:
        daily.say("れん", text, private=True)
    assert ("れん：1/3" in daily.say("はると", "今日のボブ")) == answers_the_card
    next_morning(daily)
    assert ("れん" in daily.say("みお", "おはよう")) == answers_the_card


def test_having_come_to_it_once_does_not_list_someone_for_good(daily):
    daily.say("あおい", "今日のボブ")
    listed = []
    for hours in (3, 2, 1):
        daily.say("あおい", "/今日のボブ", private=True)
        daily.say("あおい", "パス", private=True)
        next_morning(daily)
        listed.append("あおい：×/3" in daily.say("あおい", "おはよう", gap=hours * HOUR))
    assert listed == [True, False, False]


def test_it_comes_though_its_regulars_cannot_be_read(daily):
    morning_card(daily)
    with patch.object(Records, "_read", side_effect=RedisDown):
        morning_card(daily)


@pytest.mark.parametrize("text", ["/毎日ボブ やめる", "毎日ボブやめて", "/まいにちぼぶ　オフ"])
def test_it_can_be_stopped_even_with_the_days_first_message(daily, text):
    morning_card(daily)
    next_morning(daily)
    assert "ボブ「" not in (reply := daily.say("はると", text)) and "やめたよ" in reply
    next_morning(daily)
    assert daily.say("はると", "おはよう") == "" and "morning" not in daily.stored()


def test_the_later_wish_holds_in_either_order_and_talk_is_no_wish(group):
    on, off = group.typed("あおい", "/毎日ボブ"), group.typed("はると", "/毎日ボブ やめる")
    group.deliver(off)
    assert "新しいほう" in group.deliver(on)
    assert group.say("みお", "毎日ボブやってるよ") == ""
    assert "やめるなら" in group.say("みお", "/毎日ボブ？")
    assert "グループで" in group.say("みお", "/毎日ボブ", private=True)
    next_morning(group)
    assert group.say("はると", "おはよう") == ""


def test_a_week_in_which_nobody_plays_stops_it_for_good(daily):
    cards = []
    for _ in range(8):
        next_morning(daily)
        cards.append(daily.say("はると", "おはよう"))
    assert [bool(card) for card in cards] == [True] * 7 + [False]
    assert ["お休み" in card for card in cards[5:7]] == [False, True]
    daily.say("あおい", "今日のボブ")
    next_morning(daily)
    assert daily.say("はると", "おはよう") == ""


@pytest.mark.parametrize("uses_the_link", [True, False])
def test_playing_only_in_private_keeps_it_going(daily, uses_the_link):
    for day in range(10):
        word, *_, link = morning_card(daily)
        if day == 4:
            daily.say(*(("みお", link + word) if uses_the_link else ("そら", word)), private=True)


def test_an_erasure_stops_it_and_its_link_brings_nothing_back(daily):
    word, *_, link = morning_card(daily)
    daily.say("はると", link, private=True)
    daily.deliver(daily.line.leave(daily.chat))
    assert "1/3" in daily.say("あおい", link + word, private=True)
    assert daily.stored().keys() == {"events"}
    assert daily.key not in "".join(daily.stored(*(each.id for each in daily.people.values())).values())


def test_a_regular_who_leaves_the_group_is_dropped(daily):
    word, *_, link = morning_card(daily)
    daily.say("あおい", link + word, private=True, gap=5 * HOUR)
    daily.deliver(daily.line.member_left(daily.chat, daily["あおい"]))
    assert daily["あおい"].id not in "".join(daily.stored().values())


class TestAnsweringStraightAway:
    def test_a_right_answer_counts_from_anyone_and_beside_a_game_left_unfinished(self, group):
        group.say("あおい", "/ボブに説明", private=True)
        word, *_ = next_morning(group)
        assert "1/3" in group.say("あおい", f"{word}かな？", private=True)
        assert "第1問" in group.say("あおい", "続き", private=True)

    def test_a_wrong_one_costs_whoever_is_known_to_have_seen_the_card_and_nobody_else(self, daily):
        word, wrong, *_ = morning_card(daily)
        assert bobs_clues()[word][1] in daily.say("そら", wrong, private=True)
        reply = daily.say("れん", wrong, private=True)
        assert "数えないね" in reply and bobs_clues()[word][0] in reply and bobs_clues()[word][1] not in reply

    @pytest.mark.parametrize("busy_with", ["a quiz", "a lobby", "a game"])
    def test_a_wrong_one_is_no_answer_from_someone_with_something_else_going_on(self, daily, busy_with):
        word, wrong, *_ = morning_card(daily, "はると")
        if busy_with == "a quiz":
            daily.say("はると", "/ボブの出題", private=True)
            daily.say("みお", "今日のボブ", gap=HOUR)
        elif busy_with == "a lobby":
            daily.say("はると", "ボブジテン")
        else:
            daily.explain("ビール")
        assert bobs_clues()[word][0] not in daily.say("はると", wrong, private=True)
        assert "1/3" in daily.say("はると", word, private=True)

    def test_the_link_is_for_the_riddle_whatever_else_is_being_played(self, daily):
        word, wrong, _, link = morning_card(daily)
        daily.say("あおい", "/ボブの出題", private=True)
        assert bobs_clues()[word][1] in daily.say("あおい", link + wrong, private=True, gap=10)
        assert "当てたら3点" in daily.say("あおい", "/状況", private=True)

    @pytest.mark.parametrize("rest", ["", "りんご", "？"])
    def test_the_link_with_no_loanword_costs_nothing(self, daily, rest):
        word, *_, link = morning_card(daily)
        assert bobs_clues()[word][0] in daily.say("あおい", link + rest, private=True)
        assert "1/3" in daily.say("あおい", word, private=True)

    def test_yesterdays_link_spends_nothing_on_today(self, daily):
        word, *_, link = morning_card(daily)
        today, *_ = next_morning(daily)
        assert "前の日の問題" in daily.say("あおい", link + word, private=True)
        assert "1/3" in daily.say("あおい", today, private=True)
        assert "あおい" not in daily.say("はると", "今日のボブ")

    def test_a_made_up_code_lists_nobody(self, daily):
        word, *_, link = morning_card(daily)
        assert "1/3" in daily.say("あおい", f"{link.split()[0]} #aaaaaaaa {word}", private=True)
        assert "あおい" not in daily.say("はると", "今日のボブ")


def test_a_shared_result_gives_nothing_away_gets_no_reply_and_is_listed_as_it_really_was(group):
    word, wrong, _ = next_morning(group)
    for text in ("今日のボブ", wrong, word):
        reply = group.say("あおい", text, private=True)
    line = typed_by("結果をシェア", *group.shown)
    assert line in reply.splitlines() and line.endswith("⬛🟩⬜ 2/3") and word not in line
    assert group.say("あおい", line.replace("2/3", "1/3")) == ""
    group.say("みお", line.split("⬛")[0] + "むずかしい")
    reply = group.say("はると", "今日のボブ")
    assert "あおい：2/3" in reply and "みお" not in reply


def test_a_result_that_the_explainer_shares_is_no_clue(group):
    group.say("あおい", "今日のボブ", private=True)
    group.say("あおい", "パス", private=True)
    line = typed_by("結果をシェア", *group.shown)
    group.explain("ビール")
    assert group.say("あおい", line) == ""
    assert "まだ説明が始まっていない" in group.say("はると", "カタカナ")
