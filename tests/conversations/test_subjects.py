"""Every act is about something: its own card, or the latest thing of its kind. Nothing is redirected."""

import pytest

from core.games.bob.calendar import word_of_day
from core.moves import day_of
from tests.conversations.harness import NAMES, button
from tests.conversations.test_daily import next_morning

HANDS = {"あおい": "こ も や", "はると": "す ら わ", "みお": "い ね う"}
STALE = "前の場面のもの"


class TestWaitingWords:
    @pytest.fixture(autouse=True)
    def two_waiting(self, group):
        group.deal("き", HANDS)
        group.say("あおい", "きぬへこ")
        self.first, self.message = group.shown[0], group.last_event["message"]["id"]
        group.say("はると", "きぬへす")

    def test_a_button_plays_its_own(self, group):
        assert "場：こ" in group.say("みお", button("認める", self.first))

    def test_so_does_a_quote_of_its_card(self, group):
        assert "場：こ" in group.say("みお", "あり", quote=self.first.id)

    def test_and_its_name(self, group):
        assert "場：こ" in group.say("みお", "きぬへこはありでしょ")

    def test_a_bare_yes_is_about_the_latest(self, group):
        assert "場：す" in group.say("みお", "認める")

    def test_a_word_that_has_gone_is_not_swapped_for_another(self, group):
        group.say("みお", "認める")
        group.say("あおい", "すぬへも")
        assert "待っていない" in group.say("みお", button("認める", self.first), gap=10)
        assert "待っていない" in group.say("みお", "認める", quote=self.message, gap=10)


@pytest.mark.parametrize("ignored", ["もみじや", "もぬぺぽ"])
def test_a_no_is_about_the_latest_word_whether_or_not_the_bot_answered_it(group, ignored):
    group.deal("し", {"あおい": "も や ら", "はると": "す ね"})
    group.say("あおい", "しぬへも")
    group.say("はると", "認める")
    group.say("あおい", ignored)
    group.expect("""
        はると> なしでしょw
        はると> 異議
        bot> いま出ているのは「しぬへも」
    """)
    assert group.game.field == "も"
    assert "場：し" in group.say("はると", button("異議", *group.shown), gap=6)


def test_an_old_award_button_does_not_award_the_next_topic(group):
    group.explain("ビール", players=NAMES)
    group.say("あおい", "大人の麦の飲み物")
    group.say("はると", "ワイン")
    old = button("おまけで正解", *group.shown)
    group.say("あおい", "/パス", gap=6)
    group.set_topic("ピアノ")
    group.say("あおい", "白黒の鍵盤")
    group.say("はると", "ギター")
    assert STALE in group.say("あおい", old)
    assert sum(group.game.scores.values()) == 0


def test_a_command_under_an_old_topics_card_does_nothing(group):
    group.explain("ビール")
    card = group.shown[-1]
    group.say("あおい", "/パス", gap=6)
    assert STALE in group.say("あおい", "パス", quote=card.id, gap=10)
    assert group.game.draws == 2


def test_yesterdays_lobby_does_not_seat_start_or_close_todays(group):
    group.say("あおい", "ワーバス")
    old = group.shown
    group.line.skip(24 * 3600)
    group.say("あおい", "ボブジテン")
    for name, label in (("はると", "参加"), ("あおい", "開始"), ("あおい", "やめる")):
        assert STALE in group.say(name, button(label, *old), gap=6)
    assert len(group.state.table.seats) == 1


def test_a_request_that_is_declined_is_gone(group):
    group.deal("き", HANDS)
    group.say("あおい", "終了")
    asked = group.shown
    group.say("はると", button("続ける", *asked))
    group.expect("みお> 認める\nbot> いま認める言葉はない")
    assert STALE in group.say("みお", button("終了", *asked))
    assert group.state.table.is_running


def test_an_end_is_no_answer_to_a_wish_to_start_over(group):
    group.deal("き", HANDS)
    group.expect("""
        あおい> /最初から
        bot> やり直したい
        はると> 終了
        bot> はるとさんがここで終わりたい
        あおい> いいよ
        bot> ここで終了
    """)


class TestInAOneToOneChat:
    @pytest.fixture(autouse=True)
    def morning(self, alone):
        next_morning(alone)
        self.word = word_of_day(day_of(alone.line.now()))

    @pytest.mark.parametrize("is_tapped", [True, False])
    def test_a_finished_games_pass_does_not_give_up_the_riddle(self, alone, is_tapped):
        alone.say("あおい", "今日のボブ")
        alone.say("あおい", "ボブに説明")
        for _ in range(5):
            tap = button("パス", *alone.shown) if is_tapped else "パス"
            alone.say("あおい", tap, gap=6)
        assert "お題：" not in alone.say("あおい", tap, gap=6)
        assert "1/3" in alone.say("あおい", self.word)

    def test_the_riddle_is_answered_after_asking_in_a_group_though_a_game_is_open(self, group, alone):
        group.people["あおい"] = alone["あおい"]
        group.chat.members.append(alone["あおい"])
        alone.say("あおい", "ボブに説明")
        group.say("あおい", "今日のボブ")
        assert "1/3" in alone.say("あおい", self.word)
        assert "1/3" in alone.say("あおい", self.word, gap=60)
        assert alone.game.entries == ()

    def test_a_clue_sent_twice_costs_one_try(self, alone):
        alone.say("あおい", "ボブに説明")
        assert "ピピーッ" in alone.say("あおい", "甘いデザート")
        assert "さっき聞いた" in alone.say("あおい", "甘いデザート", gap=20)
        assert len(alone.game.entries) == 1

    def test_the_riddle_says_that_midnight_has_passed(self, alone):
        alone.expect(f"""
            あおい> 今日のボブ
            bot> ボブ「
            (24 h later)
            あおい> {self.word}
            bot> 0時でおしまい
            bot> きのうの答えは「{self.word}」
            あおい> 今日のボブ
            bot> ボブ「
            bot/> おしまい
        """)


def test_the_referee_and_the_word_list_go_by_the_same_group_and_by_a_childs_seat(group):
    group.deal("き", HANDS)
    group.say("あおい", "きぬへこ")
    group.say("はると", "認める")
    group.say("みお", "こどもで参加")
    group.expect("""
        みお(1:1)> /判定 きぬへこ
        bot> ○ 使えるよ
        みお(1:1)> /単語帳
        bot> グループの
        bot> きぬへこ
        みお(1:1)> /判定 ねこ
        bot> ○ 使えるよ
        はると(1:1)> /判定 ねこ
        bot> 3文字に足りない
    """)


def test_an_objection_that_quotes_an_earlier_word_gets_no_ruling_on_a_later_one(group):
    group.deal("き", HANDS)
    group.say("あおい", "きんこ")
    earlier = group.last_event["message"]["id"]
    group.say("はると", "コアラ")
    assert "いま場に出ていない" in group.say("みお", "異議", quote=earlier)


def test_a_catch_is_about_the_player_whom_it_names(group):
    group.deal("き", {"あおい": "こ も", "はると": "す ら", "みお": "い う"})
    group.expect("""
        あおい> きんこ
        bot> 場：こ
        はると> コスモス
        bot> 場：す
        (10 s later)
        あおい> みおリーチ忘れ
        bot> その人は、リーチ忘れじゃない
        みお> あおいリーチ言ってなくない？
        bot> あおいさん、1枚引いたよ
        bot/> はるとさん、1枚
        はると> 今のなし
        bot> みおさんのリーチ忘れの指摘を取り消す？
    """)


@pytest.fixture
def passed_over(group):
    """A word waits, and another has been tried since."""
    group.deal("き", HANDS)
    group.say("あおい", "きぬへこ")
    waiting = group.last_event["message"]["id"]
    group.say("はると", "きりたんぽ")
    return waiting


def test_a_loose_yes_is_about_the_word_that_it_quotes(group, passed_over):
    assert "場：こ" in group.say("みお", "これはあり", quote=passed_over, gap=300)


def test_an_approval_is_about_the_word_that_the_bot_has_just_named(group, passed_over):
    assert "いま待っているのは「きぬへこ」" in group.say("みお", "みとめる")
    assert "場：こ" in group.say("みお", "みとめる", gap=6)


def test_a_word_may_be_named_by_its_end(group):
    group.deal("し", {"あおい": "ほ も", "はると": "す ら"})
    assert "「認める」" in group.say("あおい", "新幹線みずほ")
    assert group.say("はると", "ひかりはありでしょ") == ""
    assert "場：ほ" in group.say("はると", "みずほはありでしょ")


def test_a_command_may_name_its_own_game_but_no_other(group):
    group.explain("ビール")
    assert group.say("みお", "じゃあワーバスはここまでにしよっか") == ""
    assert "終了" in group.say("みお", "じゃあボブジテンはここまでにしよっか")
