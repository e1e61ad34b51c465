"""What costs needs the command's own word, or a plain answer to a question that the bot has just put."""

import pytest

from core.games.bob.lesson.state import MESSAGES
from tests.conversations.harness import button
from tests.conversations.test_subjects import HANDS


@pytest.fixture
def clued(group):
    group.explain("ビール")
    group.say("あおい", "大人の麦の飲み物")
    return group


@pytest.mark.parametrize("question", ["食べ物？", "それって冷たい？"])
@pytest.mark.parametrize("yes", ["合ってる", "うん", "そう", "OK"])
def test_a_yes_to_another_player_awards_nothing(clued, question, yes):
    clued.expect(f"""
        みお> ワイン
        bot> ちがうよ
        はると> {question}
        あおい> {yes}
    """)


@pytest.mark.parametrize("yes", ["ピンポーン", "合ってる", "いいよ"])
def test_a_yes_under_the_offer_to_allow_an_answer_does(clued, yes):
    clued.say("はると", "ラガー")
    assert "はると：1点" in clued.say("あおい", yes)


def test_a_loose_yes_to_a_word_that_the_bot_let_pass_is_asked_about(clued):
    clued.expect("""
        はると> 発泡酒？
        あおい> ピンポーン
        bot> だれの答え
        bot/> ビール
    """)
    assert "はると：1点" in clued.say("あおい", button("はると", *clued.shown))


@pytest.mark.parametrize(
    ("text", "awards"), [("OK", False), ("了解", False), ("ピンポーン", True), ("正解", True)]
)
def test_on_being_dealt_a_new_topic(clued, text, awards):
    clued.say("はると", "ワイン")
    assert "正解者なし" in clued.say("みお", "ラガー", gap=20)
    assert ("みお：1点" in clued.say("あおい", text)) is awards


def test_a_clue_that_is_a_commands_word_is_a_clue_with_a_button(group):
    group.explain("シャンプー")
    group.expect("""
        あおい> 抜ける
        bot> 「抜ける」ってこと？
    """)
    leave = button("抜ける", *group.shown)
    assert "前の場面" in group.say("みお", leave, gap=1)
    assert group.game.round.first_clue_at
    assert "人数が足りなくなった" in group.say("あおい", leave, gap=1)


@pytest.mark.parametrize(
    "text",
    [
        "リセットしようかな",
        "リセットするかも",
        "リセットというか",
        "抜けようかな",
        "パスかなあ",
        "リセットする？",
    ],
)
def test_musing_does_nothing(group, text):
    group.deal("き", HANDS)
    group.expect(f"あおい> {text}")


def test_a_command_without_its_word_is_asked_about_first(group):
    group.deal("き", HANDS)
    group.expect("""
        あおい> 手札ぜんぶ交換
        bot> 「リセット」ってこと？
        あおい> うん
        bot> あおいさんがリセット
    """)


def test_a_quiet_table_seats_only_by_the_bare_word(group):
    group.deal("き", HANDS)
    group.expect("""
        (1 h later)
        そら> 私も参加でー
        そら> やる
        あおい> ごめん、今日は抜けるね
        そら> 参加
        bot> そらさんが参加
    """)


class TestForTwo:
    @pytest.fixture(autouse=True)
    def missed(self, group):
        group.say("あおい", "ふたりでボブジテン")
        group.say("あおい", "親友")
        group.say("はると", "参加")
        group.say("あおい", "開始")
        group.set_topic("ライオン")
        group.say("あおい", "大きくて強い動物")
        group.say("はると", "ゴリラ")
        group.say("はると", "チーター")
        assert "出題：はると" in group.say("はると", "マンモス")
        group.set_topic("ピアノ")

    @pytest.mark.parametrize(
        "text",
        ["マンモスかと思った", "マンモスしか浮かばん", "ちょっとコーヒー飲もう", "ナイスヒントだったね"],
    )
    def test_talk_just_after_the_draw_is_no_foul(self, group, text):
        assert group.say("はると", text, gap=4) == ""

    def test_a_clue_is_still_whistled_however_soon(self, group):
        assert "反則" in group.say("はると", "白黒のキーがある楽器")

    def test_pleading_leaves_the_answer_open_to_allow(self, group):
        group.say("はると", "マンモスでもいいでしょ、おまけして", gap=30)
        assert "ふたりで：1問" in group.say("あおい", "おまけで正解", gap=120)


@pytest.mark.parametrize("text", ["あと何回？", "これ何回まで？", "え、むずいんだけどw"])
def test_a_question_or_a_remark_to_bob_costs_no_try(alone, text):
    alone.say("あおい", "ボブに説明")
    assert alone.say("あおい", text)
    assert alone.game.attempt.points == MESSAGES and not alone.game.entries


def test_banter_is_neither_scolded_nor_printed_as_the_definition(group):
    group.explain("バナナ", cards_left=1)
    group.rig(scores=group.game.scores | {group["はると"].id: 1}, discarded=33)
    group.expect("""
        あおい> え、またフルーツなんだけどw まじでかぶりすぎなんだけど
        あおい> 黄色くて長い
        はると> バナナ
        bot> 黄色くて長い
        bot/> フルーツ
    """)


@pytest.mark.parametrize(
    "clue",
    [
        "お風呂でお湯が出てくる",
        "黄色くて長い果物なんだけど",
        "暑い日に食べたい",
        "あ、赤いやつ！",
        "お菓子のおまけで付く",
    ],
)
def test_a_chatty_clue_is_still_a_clue(group, clue):
    group.explain("ピアノ")
    group.say("あおい", clue)
    assert "ちがうよ" in group.say("はると", "ホース")
    assert clue in group.say("みお", "状況")


@pytest.mark.parametrize(
    ("asker", "asking"), [("あおい", "抜ける"), ("はると", "終了"), ("はると", "今のなし")]
)
@pytest.mark.parametrize("answer", ["そう", "違う"])
def test_an_answer_to_another_players_question_is_none_to_the_bots(clued, asker, asking, answer):
    assert clued.say(asker, asking)
    clued.expect(f"みお> 冷たいやつ？\nあおい> {answer}")
    assert clued.state.table.is_running and clued.state.table.request


def test_next_days_chat_takes_nothing_back(group):
    group.deal("き", {"あおい": "う", "はると": "6"})
    group.say("あおい", "きょうりゅう")
    group.expect("(14 h later)\nはると> やっぱなし\nあおい> 了解")


def test_between_a_relaxed_games_moves_a_command_in_a_sentence_is_asked_about(group):
    group.say("あおい", "/設定 のんびり あり")
    group.explain("ビール")
    group.expect("""
        (1 h later)
        あおい> 麦の酒
        (20 min later)
        はると> パスタ
        bot> ちがうよ
        あおい> さっきスラックで返したよ
        あおい> 私はパス
        bot> 「パス」ってこと？
        そら> ついた。おれも入れて
        bot> 「参加」ってこと？
        bot/> だれか
    """)
    join = button("参加", *group.shown)
    assert "スラック" not in group.say("はると", "ビール")
    assert group.game.entries[0].clue.text == "麦の酒"
    assert "そらさんが参加" in group.say("そら", join)


@pytest.mark.parametrize("pause", [10, 600])
def test_a_doubtful_yes_does_not_cost_the_table_its_request(group, pause):
    group.say("あおい", "/設定 のんびり あり")
    group.explain("ビール")
    group.say("あおい", "/終了", gap=3600)
    reply = group.say("はると", "ここまでにしよう", gap=pause)
    if pause > 120:
        assert "あおいさんがここで終わりたい" in reply
        reply = group.say("はると", button("終了", *group.shown))
    assert "ここで終了" in reply


@pytest.mark.parametrize(
    "text", ["しりとりみたいなやつ？", "ワーバスとどう違うの？", "ワーバスは苦手", "きみはロボットなの？"]
)
def test_a_game_that_is_only_mentioned_to_the_bot_is_not_opened(group, text):
    group.say("あおい", "ボブジテン")
    assert group.say("はると", f"ことばこ、{text}")
    assert (group.state.table.kind, len(group.state.table.seats)) == ("bob_jiten", 1)


def test_chat_at_a_quiet_table_gives_way_to_a_clue_as_the_definition(group):
    group.explain("ビール")
    group.say("あおい", "明日の会議は三階の大会議室に変更です", gap=2400)
    for name, text in [("はると", "状況"), ("あおい", "麦のお酒"), ("はると", "ビール")]:
        group.say(name, text)
    assert group.game.entries[0].clue.text == "麦のお酒"


@pytest.mark.parametrize("noun", ["えいぎょう", "かいぎ", "せいぎ", "まったけ", "さだめ"])
def test_a_noun_that_holds_a_commands_word_is_no_command(group, noun):
    group.deal("き", {"あおい": "こ え ま", "はると": "め ろ ね"})
    group.say("あおい", "きらぴょえ")
    group.say("はると", "認める")
    group.say("はると", noun, gap=8)
    assert (group.game.field, group.state.table.request) == ("え", None)
