"""The table: silence, lobby, seats, ending and rematch."""

import pytest

from tests.conversations.harness import NAMES, Group

HANDS = {"あおい": "こ わ 6", "はると": "い ら さ行", "みお": "す ね も"}


def test_with_no_game_open_the_bot_is_silent(group):
    group.expect("""
        あおい> 昨日ボブジテンやったよ
        はると> ワーバスしたいな
        みお> 参加
        みお> 状況
        みお> ルール
        みお> ヘルプ
        みお> メニュー
        みお> 設定
        みお> ことばこって便利だよね
        みお> 今のなし
        みお> もう一回
        みお> /(^o^)\\
        みお> [sticker]
    """)
    assert group.stored() == {}


def test_its_name_a_slash_or_a_mention_is_answered(group):
    group.expect("""
        あおい> ことばこ
        bot> 何して遊ぶ？
        あおい> /ヘルプ
        bot> EDRDG
        あおい> /ルール
        bot> 【ワードバスケット】
        bot> 【ボブジテン】
        あおい> /なにこれ
        bot> わからない
        あおい> /リセット
        bot> 進行中のゲームはない
    """)
    assert "何して遊ぶ？" in group.say("あおい", "🍎@ことばこ あそぼ", mentions=["bot"])
    assert "やる人、集まれ" in group.say("あおい", "@ことばこ ワーバス", mentions=["bot"])


def test_it_greets_once_when_invited_or_friended(group):
    invited = group.line.join(group.chat)
    assert "こんにちは" in group.deliver(invited)
    assert group.deliver(group.line.redelivery(invited)) == ""
    assert group.deliver(group.line.member_joined(group.chat, group.line.person("ゆい"))) == ""
    assert "こんにちは" in group.deliver(group.line.follow(group["みお"]), chat=group["みお"].chat)


@pytest.mark.parametrize("text", ["やあ", "[sticker]", "お題", "参加", "ワーバス", "ボブジテン", "/", "パス"])
def test_in_a_private_chat_it_always_answers(group, text):
    assert group.say("あおい", text, private=True)


@pytest.mark.parametrize("kind", ["group", "room"])
def test_from_the_lobby_to_the_first_board(stage, kind):
    group = Group(stage, kind=kind)
    group.expect("""
        あおい> わーばす！
        bot> 参加者は あおい
    """)
    assert "https://line.me/R/ti/p/%40123abcde" in group.shown[0].encoded
    group.expect("""
        あおい> 開始
        bot> 2人から
        はると> ノ
        bot> はるとさんが参加！いま2人
        はると> /参加
        みお> 入れて〜
        bot> いま3人
        そら> 開始
        そら> /開始
        bot> まず「参加」
        はると> ｽﾀｰﾄ
        bot> 場：
        あおい> /開始
    """)
    assert [len(group.hand(name)) for name in ("あおい", "はると", "みお")] == [5, 5, 5]


def test_one_game_per_chat(group):
    group.expect("""
        あおい> ワーバス
        bot> 集まれ
        はると> ワーバス
        bot> はるとさんが参加
        あおい> 開始
        bot> 場：
        みお> ボブジテン
        bot> いま「ワードバスケット」の途中
    """)


def test_a_ninth_player_is_refused(group):
    group.say("あおい", "ワーバス")
    for number in range(7):
        group.say(f"客{number}", "参加")
    assert "8人で満員" in group.say("はると", "参加")


def test_only_a_lobby_a_new_topic_and_a_result_ring(group):
    def rings(name, text):
        assert group.say(name, text)
        return not group.shown[0].notification_disabled

    assert not rings("あおい", "ことばこ")
    assert rings("あおい", "ワーバス")
    assert not rings("はると", "参加")
    assert not rings("あおい", "開始")
    group.rig_cards("き", {group["あおい"].id: "こ 6", group["はると"].id: "い"})
    assert not rings("あおい", "きんこ")
    assert rings("はると", "こうたい")
    assert rings("あおい", "ボブジテン")
    group.say("はると", "参加")
    group.say("みお", "参加")
    assert rings("あおい", "開始")
    assert not rings("あおい", "状況")


def test_onlookers_and_small_talk_get_nothing(group):
    group.deal("き", HANDS)
    group.expect("""
        そら> きんこ
        そら> リセット
        そら> 終了
        そら> やめる
        あおい> きょうは寒いね
        あおい> [sticker]
        そら> /リセット
        bot> まず「参加」
    """)


@pytest.mark.parametrize("command", ["リセット？", "抜ける？", "終了?", "やめる？"])
def test_a_costly_command_asked_as_a_question_does_nothing(group, command):
    group.deal("き", HANDS)
    before = group.state
    assert group.say("あおい", command) == ""
    assert group.state == before


def test_a_double_tap_counts_once(group):
    group.deal("き", HANDS)
    group.expect("""
        あおい> /リセット
        bot> あおいさんがリセット
        あおい> /リセット
        はると> /リセット
        bot> はるとさんがリセット
        あおい> /リセット
        bot> あおいさんがリセット
    """)
    assert len(group.hand("あおい")) == 5


def test_joining_late_leaving_and_coming_back(group):
    group.deal("き", HANDS)
    group.expect("""
        そら> 参加します
        bot> そらさんが参加！手札は
        はると> 抜ける
        bot> はるとさんが抜けたよ
        あおい> 状況
        bot> そら：
        bot/> はると：
        はると> やる
        bot> 手札は「い ら さ行」
    """)
    assert len(group.hand("そら")) == 5


def test_below_the_minimum_it_ends_with_standings_and_no_winner(group):
    group.deal("き", {"あおい": "こ わ", "はると": "い ら す"})
    group.expect("""
        はると> 抜ける
        bot> 人数が足りなくなった
        bot> あおい あと2枚
        bot/> 優勝
        あおい> きんこ
    """)


def test_leaving_the_group_leaves_the_game_and_is_told_at_the_next_message(group):
    group.deal("き", HANDS)
    left = group.line.member_left(group.chat, group["みお"])
    assert group.deliver(left) == ""
    group.expect("""
        そら> あれ
        bot> みおさんが抜けたよ
        そら> あれれ
    """)
    group.deliver(group.line.member_joined(group.chat, group["みお"]))
    group.say("みお", "参加")
    group.stage.redis.delete(f"kotobako:{{{group.key}}}:events")
    group.deliver(group.line.redelivery(left))
    assert "みお：す ね も" in group.say("あおい", "状況")


def test_a_lobby_is_closed_at_once(group):
    group.expect("""
        あおい> ボブジテン
        bot> 集まれ
        あおい> やめる
        bot> 募集をやめたよ
        はると> 参加
    """)


def test_ending_a_game_takes_a_second_player(group):
    group.deal("き", HANDS)
    group.expect("""
        あおい> 終了
        bot> もう1人「終了」
        (10 s later)
        あおい> 終了
        bot> もう1人の「終了」を待っている
        はると> 終わり
        bot> ここで終了
        bot/> 優勝
    """)


def test_one_player_can_end_a_game_that_has_been_quiet_for_two_minutes(group):
    group.deal("き", HANDS)
    group.expect("""
        あおい> 終了
        bot> もう1人「終了」
        (2 min later)
        はると> ごはん食べてくる
        あおい> 終了
        bot> ここで終了
    """)


def test_a_request_to_end_can_be_approved(group):
    group.deal("き", HANDS)
    group.expect("""
        あおい> 終了
        bot> もう1人「終了」
        はると> 認める
        bot> ここで終了
    """)


def test_approving_a_refused_word_does_not_agree_to_end(group):
    group.deal("き", HANDS)
    group.expect("""
        あおい> 終了
        bot> もう1人「終了」
        みお> きんこ
        bot> 合うカードが手札にないよ
        はると> /認める
        bot> いま認める言葉はないよ
        はると> 終了
        bot> ここで終了
    """)


def test_approving_a_word_too_late_does_not_agree_to_end(group):
    group.deal("き", HANDS)
    group.expect("""
        あおい> 終了
        bot> もう1人「終了」
        あおい> きぬぽこ
        bot> 辞書にないよ
        はると> /認める
        bot> 場：こ
        (6 s later)
        はると> /認める
        bot> いま認める言葉はないよ
    """)


def test_a_request_to_end_lapses_when_the_game_carries_on(group):
    group.deal("き", HANDS)
    group.expect("""
        あおい> 終了
        bot> もう1人「終了」
        (2 min later)
        あおい> きんこ
        bot> 場：こ
        はると> 終了
        bot> はるとさんがここで終わりたい
    """)


def test_a_rematch_seats_the_same_people(group):
    group.deal("き", {"あおい": "う", "はると": "い ら", "みお": "す"})
    group.expect("""
        あおい> きょうりゅう
        bot> 優勝：あおい
        はると> つよい
        はると> もっかい
        bot> 参加者は あおい、はると、みお
        みお> /もう一回
        みお> 開始
        bot> 場：
    """)


def test_long_after_a_game_only_its_players_can_ask_for_another(group):
    group.deal("き", {"あおい": "う", "はると": "い ら"})
    group.expect("""
        あおい> きょうりゅう
        bot> 優勝：あおい
        (11 min later)
        そら> もう1回
        はると> 次いこう
        はると> もう1回
        bot> 参加者は あおい、はると
    """)


def test_a_table_is_gone_within_a_day(group):
    group.deal("き", HANDS)
    group.expect("""
        (23 h later)
        あおい> /状況
        bot> 進行中のゲームはない
    """)
    assert "あおい" not in group.stored()["table"]


def test_time_never_runs_backwards(group):
    group.deal("き", HANDS)
    clock = group.state.clock
    assert "リセット" in group.say("あおい", "/リセット", timestamp=clock - 3000)
    assert group.state.clock == clock


def test_an_edited_message_is_never_a_move(group):
    group.deal("き", HANDS)
    group.say("あおい", "えーと")
    assert group.deliver(group.line.edit(group.chat, group.last_event, "きんこ")) == ""
    assert group.game.field == "き"


def test_anyone_can_close_a_lobby_that_is_in_the_way(group):
    group.expect("""
        あおい> ワーバス
        bot> 集まれ
        はると> やめる
        はると> 終了
        bot> 募集をやめたよ
    """)
    assert group.state.table is None


def test_leaving_the_group_does_not_make_a_quiet_table_speak(group):
    group.explain("ビール", players=NAMES)
    group.line.skip(10 * 3600)
    group.deliver(group.line.member_left(group.chat, group["あおい"]))
    assert len(group.line.calls_to("push")) == 1
    assert group.say("みお", "おはよう") == ""
    assert "出題：はると" in group.say("みお", "状況")
