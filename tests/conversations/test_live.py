"""ライブ in the chat: opening it, what the group may see, and catching up with the pages."""

import pytest

from core.games import load_games
from core.hearing.lexicon import command_named
from tests.conversations.harness import button, buttons_of, everything_in
from tests.conversations.pages import links_in
from tests.support.line import Fault

HANDS = {"あおい": "こ ま さ行 5 7+", "はると": "め ろ む"}
ABOUT_TO_WIN = {"あおい": "こ", "はると": "め ろ む"}


def test_from_a_lobby_to_a_hand_is_three_taps_and_no_push(live):
    live.say("あおい", "/ライブ")
    assert "oaMessage/%40123abcde/?%E6%89%8B%E6%9C%AD" in everything_in(*live.shown)
    page = live.page_of("あおい")
    assert '"label": "手札を見る"' in everything_in(*live.shown)
    assert "あと1人" in page.text
    assert live.line.calls_to("push") == []


def test_its_button_turns_a_lobby_with_its_people(live):
    live.say("あおい", "ワーバス")
    tap = button("ライブ", *live.shown)
    live.say("はると", "参加")
    assert "「ライブ」をやる人、集まれ！\n参加者は あおい、はると" in live.say("はると", tap)
    assert "「ワードバスケット」をやる人" in live.say("あおい", "ワーバス")
    assert "「ライブ」をやる人" in live.say("あおい", "ライブ", gap=300)


def test_the_bare_word_is_about_a_concert_unless_that_game_is_being_chosen(live):
    live.expect("""
        あおい> ライブ
        あおい> ボブジテン
        bot> 集まれ
        はると> ライブ
        はると> ライブ行こう
    """)
    assert live.state.table.kind == "bob_jiten"


@pytest.mark.parametrize("word", ["ライブ", "手札"])
def test_its_words_are_still_words_in_other_games(live, word):
    live.deal("ら" if word == "ライブ" else "て", {"あおい": "ふ た ま", "はると": "め ろ"})
    assert f"あおいさん「{word}" in live.say("あおい", word)


def test_it_may_still_be_a_topic(live):
    assert command_named("ライブ", load_games()) is None
    live.explain("ライブ")
    assert "はると：1点" in live.say("はると", "ライブ")


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        (["ロボ対戦 つよい", "/ライブ"], "ロボとライブ つよい"),
        (["/ライブ", "ロボ よわい"], "ロボとライブ よわい"),
        (["/ライブ", "ロボ対戦"], "ロボとライブ ふつう"),
        (["/ライブ つよい", "/ライブ"], "ロボとライブ つよい"),
        (["/ライブ つよい", "ロボなし"], "ライブ"),
        (["ロボ対戦", "ロボなし"], "ワードバスケット"),
        (["ワーバスライブ"], "ライブ"),
    ],
)
def test_a_lobby_keeps_its_robot_and_its_pages_until_told_otherwise(live, typed, title):
    replies = [live.say("あおい", text, gap=6) for text in typed]
    assert f"「{title}」をやる人" in replies[-1]


def test_one_who_starts_alone_is_offered_the_robot_on_the_same_page(live):
    live.say("あおい", "/ライブ")
    live.say("あおい", "開始")
    assert buttons_of(live.shown[0]) == [
        f"/開始 ロボとライブ {each}" for each in ("よわい", "ふつう", "つよい")
    ]
    assert "ロボ：5枚\nあおい：5枚" in live.say("あおい", button("ロボとライブ よわい", *live.shown))


def test_it_is_a_race_even_in_a_chat_that_plays_all_day(live):
    live.say("あおい", "/設定 のんびり あり")
    assert "のんびり" not in live.say("あおい", "/ライブ")
    assert "速さくらべ" in live.say("あおい", "のんびり")
    aoi, _ = live.deal_live("き", HANDS)
    assert (aoi.send("きんこ"), aoi.send("こぐま")) == ("", "")


def test_the_group_sees_counts_and_never_cards(live):
    live.deal_live("き", HANDS)
    live.expect("""
        あおい> きんこ
        bot> 場：こ
        bot> あおい：4枚
        bot> はると：3枚
        みお> 参加
        bot> みおさんが参加！場は「こ」
        bot/> 手札は「
        はると> 手札
        bot> 1対1のトークで「手札」
    """)
    live.say("はると", "状況")
    assert not [card for card in ("さ行", "7+", '"め"', '"ろ"') if card in everything_in(*live.shown)]
    assert links_in(*live.chat.from_bot) == []


def test_a_refusal_or_a_hint_in_the_group_says_nothing_of_the_hand(live):
    live.deal_live("き", HANDS)
    tries = [("あおい", "きつね"), ("はると", "きつね"), ("あおい", "きつね ま"), ("あおい", "きつね ね")]
    tries += [("あおい", "リセット 5"), ("はると", "リセット 5")]
    assert {live.say(name, text, gap=6) for name, text in tries} == {"それは、いまの手札では出せないよ"}
    assert live.say("あおい", "ヒント", gap=40) == "ヒントは、手札のページで押してね"


def test_a_word_for_the_field_that_the_group_last_saw_brings_the_table_once(live):
    aoi, _ = live.deal_live("き", HANDS)
    aoi.send("きんこ")
    assert live.say("はると", "いい勝負だね", gap=20) == ""
    assert live.say("はると", "トイレ") == ""
    assert "場：こ" in live.say("はると", "きつね")
    assert live.say("はると", "きもの") == ""


def test_a_button_that_the_pages_have_outdated_brings_the_table(live):
    live.say("あおい", "/ライブ")
    join = button("参加", *live.shown)
    live.page_of("あおい").tap("ロボ つよい")
    assert "「ロボとライブ つよい」をやる人" in live.say("はると", join)


def test_a_bare_yes_in_the_group_does_not_answer_what_was_asked_on_a_page(live):
    aoi, _ = live.deal_live("き", HANDS)
    aoi.send("きんこ")
    aoi.tap("今のなし")
    live.say("はると", "いいよ")
    assert live.game.field == "こ"
    assert "場：き" in live.say("はると", "今のなし")


@pytest.mark.parametrize("hours", [0, 9])
def test_pages_post_nothing_and_the_result_comes_with_the_next_message(live, hours):
    aoi, _ = live.deal_live("ひ", ABOUT_TO_WIN)
    calls = len(live.line.calls)
    aoi.send("ひなたぼっこ")
    assert "優勝：あおい" in aoi.text
    assert [call for call in live.line.calls[calls:] if call.endpoint in ("reply", "push")] == []
    assert "優勝：あおい" in live.say("そら", "[sticker]", gap=hours * 3600 + 2)
    assert live.say("そら", "おめでとう") == ""


def test_a_result_outlives_a_rematch_on_the_pages(live):
    aoi, haruto = live.deal_live("ひ", ABOUT_TO_WIN)
    aoi.send("ひなたぼっこ")
    haruto.tap("もう一回")
    haruto.tap("開始")
    assert live.say("みお", "どうだった？") == "前の回の結果だよ\n優勝：あおい"
    assert live.say("みお", "へえ") == ""


def test_a_result_whose_reply_failed_outlives_one_too(live):
    aoi, haruto = live.deal_live("ひ", ABOUT_TO_WIN)
    aoi.send("ひなたぼっこ")
    live.line.fault = lambda call: Fault.server_error()
    live.say("みお", "どうだった？")
    live.line.fault = None
    haruto.tap("もう一回")
    assert "優勝：あおい" in live.say("みお", "おーい")


def test_a_rematch_in_the_group_comes_after_the_result(live):
    aoi, _ = live.deal_live("ひ", ABOUT_TO_WIN)
    aoi.send("ひなたぼっこ")
    assert "優勝：あおい\n「ライブ」をやる人" in live.say("はると", "もう一回")


def test_a_win_that_was_taken_back_is_not_told(live):
    aoi, haruto = live.deal_live("ひ", ABOUT_TO_WIN)
    aoi.send("ひなたぼっこ")
    aoi.tap("今のなし")
    haruto.tap("今のなし")
    assert live.say("みお", "どうだった？") == ""


def test_a_win_on_a_page_reaches_a_record(live):
    live.say("あおい", "/戦績 はじめる")
    aoi, _ = live.deal_live("ひ", ABOUT_TO_WIN)
    aoi.send("ひなたぼっこ")
    assert "遊んだ回数：1回\n勝ち：1回" in live.say("あおい", "/戦績", private=True)


def test_a_bare_yes_in_the_group_approves_a_pages_word_only_once_it_has_been_shown(live):
    aoi, _ = live.deal_live("き", HANDS)
    aoi.send("きらぴょこ")
    assert live.say("はると", "いいよ") == ""
    assert "あおいさんの「きらぴょこ」" in live.say("はると", "状況")
    assert buttons_of(live.shown[-1]) == ["/認める きらぴょこ"]
    assert "場：こ" in live.say("はると", "あり")


def test_whoever_starts_a_game_that_a_page_has_started_is_shown_it(live):
    live.say("あおい", "/ライブ")
    live.say("はると", "参加")
    live.page_of("あおい").tap("開始")
    assert "はると：5枚" in live.say("はると", "開始")


def test_the_board_brings_a_request_that_was_made_on_a_page(live):
    aoi, _ = live.deal_live("き", HANDS)
    aoi.send("終了")
    assert "あおいさんがここで終わりたいって" in live.say("はると", "状況")
    assert "ここで終了" in live.say("はると", "いいよ")


@pytest.fixture
def rematch(live):
    """あおい has won on the pages, which are back in the lobby."""
    aoi, haruto = live.deal_live("ひ", ABOUT_TO_WIN)
    aoi.send("ひなたぼっこ")
    haruto.tap("もう一回")
    return aoi, haruto


def test_a_result_outlives_the_closing_of_its_table(live, rematch):
    assert rematch[0].view["notes"][0] == "前の回の優勝は あおい"
    assert rematch[0].send("終了") == "それはLINEのトークで送ってね"
    assert live.say("あおい", "終了") == "前の回の結果だよ\n優勝：あおい\n募集をやめたよ。また呼んでね"


def test_a_result_outlives_a_rematch_that_is_stopped(live, rematch):
    aoi, haruto = rematch
    aoi.tap("開始")
    haruto.send("抜ける")
    assert "優勝：あおい\nここで終了" in live.say("みお", "どうだった？")


def test_a_result_comes_before_the_next_days_lobby(live):
    aoi, _ = live.deal_live("ひ", ABOUT_TO_WIN)
    aoi.send("ひなたぼっこ")
    assert "優勝：あおい\n「ボブジテン」をやる人" in live.say("みお", "ボブジテン", gap=12 * 3600)


def test_the_first_result_offers_a_record_in_the_chat(live):
    aoi, _ = live.deal_live("ひ", ABOUT_TO_WIN)
    aoi.send("ひなたぼっこ")
    assert "/戦績 はじめる" in live.say("みお", "どうだった？")
    assert not live.shown[0].notification_disabled


def test_it_is_chosen_from_the_menu_in_ones_own_words_and_never_out_of_the_blue(live):
    live.expect("""
        あおい> ライブ 普通
        あおい> ライブやりたい
        あおい> ことばこ
        bot> 「ライブ」
        はると> ライブやりたい！
        bot> 「ライブ」をやる人
    """)


def test_its_name_in_the_private_chat_costs_no_try_at_the_riddle(live):
    live.say("あおい", "今日のボブ", private=True)
    assert "ロボ：5枚" in live.say("あおい", "ライブ", private=True)


def test_a_word_in_the_private_chat_is_sent_to_the_page(live):
    live.deal_live("き", HANDS)
    assert "手札のページかグループで" in live.say("あおい", "きんこ", private=True)


def test_a_rematch_on_a_page_does_not_outrun_the_bots_removal(live):
    aoi, _ = live.deal_live("ひ", ABOUT_TO_WIN)
    aoi.send("ひなたぼっこ")
    removal = live.line.leave(live.chat)
    aoi.tap("もう一回")
    live.deliver(removal)
    assert live.stored().keys() == {"events"}
