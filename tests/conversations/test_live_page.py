"""Playing on a page: every text gets a ruling, and every button is one tap."""

import pytest

from core.moves import ROBOT
from tests.conversations.harness import everything_in
from tests.conversations.pages import Page, links_in
from webhook.chat import key_of

HANDS = {"あおい": "こ ま か行 5 7+", "はると": "め ろ ね", "みお": "は む よ"}


@pytest.fixture
def pages(live):
    return live.deal_live("き", HANDS)


def test_it_shows_the_stable_text_and_only_its_owners_cards(pages):
    aoi, haruto, _ = pages
    assert aoi.send("金庫") == ""
    assert haruto.text == "場：こ\nあおい：4枚\nはると：3枚\nみお：3枚\n手札：ね め ろ"
    assert [(word["text"], word["by"]) for word in haruto.view["words"]] == [("金庫（きんこ）", "あおい")]


def test_no_answer_holds_anothers_card_or_an_id(live, pages):
    aoi, haruto, _ = pages
    aoi.send("きりんのくびわ")
    aoi.tap("ヒント", gap=40)
    assert "あおいさんの「きりんのくびわ」" in haruto.view["questions"][0]["text"]
    told = "".join(haruto.received)
    secrets = [f'"{card}"' for card in (*HANDS["あおい"].split(), *HANDS["みお"].split(), *live.game.pile)]
    ids = [live.chat.id, live.key, *(person.id for person in live.people.values())]
    assert [each for each in (*secrets, *ids) if each in told] == []


@pytest.mark.parametrize(
    ("text", "ruling"),
    [
        ("きつね", "「きつね」の終わりは「ね」で、3文字。合うカードが手札にないよ"),
        ("きず", "「きず」は短いよ"),
        ("たぬき", "「たぬき」は出せないよ。いまの場は「き」"),
        ("ありがとう", "「ありがとう」は出せないよ。いまの場は「き」"),
        ("ぬぽぽら", "いまの場は「き」"),
        ("きまずかった", "合うカードが手札にないよ"),
        ("きたえあげる", "合うカードが手札にないよ"),
        ("きづく", "名詞じゃないよ"),
        ("設定", "いまの場は「き」"),
        ("ボブジテン", "いまの場は「き」"),
        ("きょうは ほんとに いい天気ですね、みなさん", "「き」で始まる名詞を"),
        ("😀", "「き」で始まる名詞を"),
        ("", "「き」で始まる名詞を"),
        ("/なにこれ", "「き」で始まる名詞を"),
        ("ルール", "【ライブ】"),
        ("状況", "「き」で始まる名詞を"),
        ("パス", "「リセット」か「ヒント」"),
        ("離脱", "いまの場は「き」"),
    ],
)
def test_whatever_is_typed_gets_a_ruling(live, pages, text, ruling):
    assert ruling in pages[0].send(text)
    assert (live.game.words_played, live.state.table.request) == (0, None)


@pytest.mark.parametrize(
    "command",
    ["/データ削除", "/設定 ハンデ あり", "/戦績 やめる", "/お題", "/手札", "/ボブジテン", "/今日のボブ"],
)
def test_a_link_is_good_for_its_table_alone(live, pages, command):
    before = live.state
    assert pages[0].send(command) == "それはLINEのトークで送ってね"
    assert live.state == before


@pytest.mark.parametrize("seconds", [0, 1, 20])
def test_a_word_that_lost_the_race_says_to_whom(live, pages, seconds):
    aoi, haruto, _ = pages
    aoi.send("きんこ")
    assert haruto.send("きつね", gap=seconds).startswith("おしい、あおいさんが先！")
    assert len(live.hand("はると")) == 3


def test_a_word_that_is_two_fields_late_says_so_too(pages):
    aoi, haruto, mio = pages
    aoi.send("きんこ")
    haruto.send("こころ", gap=9)
    assert "あおいさんが先！" in mio.send("きんぎょ", gap=1)


def test_a_word_that_could_not_have_been_played_lost_no_race(pages):
    pages[0].send("きんこ")
    assert pages[1].send("きりん") == "「きりん」は出せないよ。いまの場は「こ」"


def test_a_doubt_does_not_take_the_place_of_a_vote(pages):
    aoi, haruto, mio = pages
    aoi.send("きんこ")
    mio.tap("今のなし")
    haruto.send("手札交換")
    assert [each["text"] for each in aoi.view["questions"]] == ["あおいさんの「きんこ」を取り消す？"]


def test_a_word_in_the_group_is_in_the_same_race(live, pages):
    live.say("はると", "きつね")
    assert "はるとさんが先！" in pages[0].send("きんこ", gap=0.1)


def test_a_chosen_card_is_the_one_thrown_or_left_on_top(live, pages):
    aoi, haruto, _ = pages
    assert "「ま」は出せないよ" in aoi.send("きんこ", card="ま")
    aoi.send("きんこ リーチ", card="か行")
    assert aoi.view["hand"] == ["こ", "ま", "5", "7+"]
    haruto.tap("リセット", card="ろ")
    assert (aoi.view["field"], aoi.view["news"]) == ("ろ", "はるとさんがリセット（手札は1枚ふえる）")


def test_a_command_that_is_a_legal_word_is_played(live):
    aoi, _ = live.deal_live("り", {"あおい": "と ま", "はると": "め ろ"})
    aoi.send("リセット")
    assert live.hand("あおい") == ("ま",)


def test_a_move_that_is_sent_again_is_made_once(live, pages):
    aoi, reset = pages[0], pages[0].buttons["リセット"]
    assert aoi.send(reset, id="the-same-id") == ""
    assert "もう届いていたよ" in aoi.send(reset, id="the-same-id", gap=30)
    assert pages[1].send(reset, id="the-same-id") == ""
    assert (len(live.hand("あおい")), len(live.hand("はると"))) == (6, 4)


def test_a_move_that_has_spent_an_hour_in_a_pocket_is_not_made(live, pages):
    at = live.stage.bot.clock.now()
    live.wait(3600)
    assert pages[0].post("きんこ", at=at).status_code == 409
    assert "場：き" in pages[0].text
    assert pages[0].send("きんこ") == ""


def test_a_page_keeps_time_with_a_chat_whose_clock_is_ahead(live, pages):
    live.line.skip(600)
    live.say("はると", "きつね")
    assert "あと28秒" in pages[0].tap("ヒント")


def test_a_last_card_is_declared_or_caught(live):
    aoi, haruto = live.deal_live("き", {"あおい": "こ ま", "はると": "め ろ"})
    before = aoi.buttons.keys()
    aoi.send("きんこ")
    assert aoi.buttons.keys() == haruto.buttons.keys() == before
    assert "10秒後" in haruto.tap("リーチ忘れ")
    haruto.tap("リーチ忘れ", gap=10)
    assert "リーチ忘れ！あおいさん" in aoi.view["news"]
    haruto.send("こころ")
    haruto.tap("リーチ")
    assert "あおい：2枚\nはると：1枚 リーチ" in aoi.text


def test_an_unknown_word_is_voted_in_and_out(live, pages):
    aoi, haruto, mio = pages
    assert aoi.send("きらぴょこ") == ""
    assert "認める" not in aoi.buttons
    haruto.tap("認める")
    assert (mio.view["field"], mio.view["questions"]) == ("こ", [])
    assert "異議" not in aoi.buttons
    mio.tap("異議")
    assert aoi.view["questions"] == [{"text": "あおいさんの「きらぴょこ」に異議！", "answers": []}]
    haruto.tap("異議")
    assert aoi.view["field"] == "き"
    assert "異議が通ったよ" in aoi.view["news"]


def test_a_taking_back_takes_two_and_can_be_declined(live, pages):
    aoi, haruto, mio = pages
    aoi.send("きんこ")
    haruto.tap("今のなし")
    mio.tap("そのまま")
    assert (aoi.view["field"], aoi.view["questions"]) == ("こ", [])
    haruto.tap("今のなし", gap=6)
    mio.tap("今のなし")
    assert aoi.view["field"] == "き"


def test_a_question_on_a_page_takes_a_bare_yes_there(live, pages):
    aoi, haruto, _ = pages
    aoi.send("きんこ")
    aoi.tap("今のなし")
    assert (haruto.send("いいよ"), live.game.field) == ("", "き")


@pytest.mark.parametrize(("field", "word"), [("お", "おわり"), ("と", "とりけし")])
def test_two_who_try_a_noun_that_is_also_a_command_end_and_undo_nothing(live, field, word):
    pages = live.deal_live(field, {"あおい": "こ ま", "はると": "め ろ"})
    for page in pages:
        assert "合うカードが手札にないよ" in page.send(word, gap=1)
    assert live.state.table.is_running


def test_a_second_tap_does_nothing_and_says_nothing(live, pages):
    assert [pages[0].tap("リセット", gap=0.3) for _ in "12"] == ["", ""]
    assert len(live.hand("あおい")) == 6


def test_a_tap_on_a_word_that_has_gone_takes_back_no_other(live, pages):
    aoi, haruto, mio = pages
    aoi.send("きんこ")
    undo = mio.buttons["今のなし"]
    haruto.send("こころ")
    assert "前の場面" in mio.send(undo)


def test_an_unsent_word_leaves_the_pages(live, pages):
    live.say("はると", "きりん")
    assert "きりん" in pages[0].view["news"]
    live.deliver(live.line.unsend(live.chat, live.chat.find(live.last_event["message"]["id"])))
    assert "きりん" not in str(pages[0].view) + str(live.stored())


@pytest.mark.parametrize("word", ["ひとりじめ", "アンコール", "おかわり", "リベンジ", "/リセット（第1回）"])
def test_a_word_that_comes_after_the_winning_one_says_who_won(live, word):
    aoi, haruto = live.deal_live("ひ", {"あおい": "こ", "はると": "め"})
    aoi.send("ひなたぼっこ")
    assert haruto.send(word, gap=0.1).startswith("あおいさんが先に上がったよ")


@pytest.fixture
def solo(live):
    live.chat, live.key = live["あおい"].chat, key_of(live["あおい"].id)
    live.say("あおい", "/ライブ つよい")
    live.rig_cards("か", {live["あおい"].id: "こ ま ぬ", ROBOT: "あ行 さ行 ら行"})
    return Page(live, *links_in(*live.shown))


def watch(live, page, seconds):
    for _ in range(seconds):
        assert page.status == 200
        live.wait(1)


def test_one_person_races_the_robot_from_their_own_chat(live):
    assert "ロボ：5枚\nあおい：5枚" in live.say("あおい", "ライブ", private=True)
    assert "oaMessage" not in everything_in(*live.shown)
    assert "手札：" in Page(live, *links_in(*live.shown)).text


def test_the_robot_plays_on_its_own_clock_and_only_while_a_page_is_open(live, solo):
    live.wait(60)
    watch(live, solo, 4)
    assert live.game.words_played == 0
    watch(live, solo, 8)
    assert live.game.chain[0].player == ROBOT
    played = live.game.words_played
    live.wait(3600)
    watch(live, solo, 4)
    assert live.game.words_played == played


def test_the_robot_does_not_answer_a_word_at_once_and_can_win(live, solo):
    assert solo.send("かぴょぴょこ") == "「かぴょぴょこ」は辞書にないよ。ほかの言葉でどうぞ"
    solo.send("かまぼこ")
    assert live.game.words_played == 1
    for _ in range(60):
        watch(live, solo, 0 if live.game.winner else 10)
    assert "優勝：ロボ" in solo.text
    solo.tap("ロボ よわい")
    assert (live.state.table.kind, solo.view["phase"]) == ("live_weak", "playing")


def test_the_robot_waits_for_a_vote(live):
    live.start("/ライブ つよい", ["あおい", "はると"])
    live.rig_cards("か", {live["あおい"].id: "こ ま", live["はると"].id: "め ろ", ROBOT: "あ行 さ行 ら行"})
    aoi, haruto = live.page_of("あおい"), live.page_of("はると")
    aoi.send("かぴょぴょこ")
    watch(live, aoi, 12)
    haruto.tap("認める")
    aoi.tap("今のなし")
    watch(live, aoi, 12)
    assert [throw.player for throw in live.game.chain] == [live["あおい"].id]
    watch(live, aoi, 5)
    assert live.game.chain[-1].player == ROBOT
