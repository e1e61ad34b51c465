"""Evenings with one or two people: the computer opponent, and Bob's own clues."""

import pytest

from core.games.bob.ladder import bobs_clues
from core.games.word_basket.deck import KANA
from core.games.word_basket.suggestions import playable
from core.japanese.vocabulary import everyday_words
from core.moves import ROBOT


def against(group, strength, field, own, computers):
    group.say("あおい", f"/ロボ対戦 {strength}")
    if not group.state.table.is_running:
        group.say("あおい", "開始")
    group.rig_cards(field, {group["あおい"].id: own, ROBOT: computers})


def test_naming_a_game_alone_offers_the_ways_to_play_alone(alone):
    alone.expect("""
        あおい> ワーバス
        bot> グループに招待
        bot> 「ロボ対戦 よわい」
        あおい> ロボ対戦 よわい
        bot> 場：
        bot> ロボ：
        bot> あおい：
        あおい> [sticker]
        bot> で始まる名詞を送ってね
        あおい> /終了
        bot> ここで終了
    """)


def test_the_computer_moves_within_the_reply_and_declares_its_last_card(group):
    against(group, "つよい", "き", "こ ぬ へ", "ら る")
    reply = group.say("あおい", "きんこ")
    assert len(group.shown) == 1
    assert "あおいさん「きんこ」\nロボ「" in reply
    assert any(line.startswith("ロボ：") and line.endswith(" リーチ") for line in reply.splitlines())
    assert "ふつうの言葉" in group.say("あおい", "異議")


def test_a_stuck_computer_waits_and_resets_only_when_a_person_passes(alone):
    against(alone, "つよい", "き", "る こ へ", "ぬ")
    alone.expect("""
        あおい> きぬへこ
        bot> 辞書にないよ。ほかの言葉で
        あおい> キャンドル
        bot> ロボは思いつかない
        bot> 場：る
        あおい> パス
        bot> ロボがリセット
    """)


@pytest.mark.parametrize("strength", ["よわい", "ふつう", "つよい"])
def test_a_whole_game_against_the_computer_costs_no_push(alone, strength):
    reply = alone.say("あおい", f"/ロボ対戦 {strength}")
    for _ in range(300):
        if "優勝：" in reply:
            break
        words = playable(alone.game, alone["あおい"].id, 3)
        reply = alone.say("あおい", words[0].word if words else "/リセット", gap=6)
    assert "優勝：" in reply
    everyday = {word.text for kana in KANA for word in everyday_words(kana)}
    assert {throw.word for throw in alone.game.chain} <= everyday
    assert alone.line.calls_to("push") == []
    assert "場：" in alone.say("あおい", "もう一回")


def test_two_people_short_of_a_third_switch_to_bob(group):
    group.expect("""
        あおい> ボブジテン
        bot> 集まれ
        はると> 参加
        bot> あと1人
        あおい> 開始
        bot> 「ボブの出題」
        あおい> /ボブの出題
        bot> 参加者は あおい、はると
        あおい> 開始
        bot> 出題：ボブ
        bot> 当てたら3点
    """)
    topic = group.game.question.topic.word
    first, second, third = bobs_clues()[topic]
    wrong = "ビール" if topic == "ピアノ" else "ピアノ"
    group.expect(f"""
        あおい> {wrong}
        bot> あおいさん、ちがうよ
        あおい> {topic}
        bot> もう答えたよ
        あおい> ヒント
        bot> まだ考えている人がいる
        はると> パス
        bot> {first}
        bot> {second}
        bot/> {third}
        そら> {wrong}
        はると> うーん
        あおい> {topic}かな
        bot> あおいさんに2点
        bot> 残り：8枚
        はると> {topic}
    """)


def test_alone_bob_goes_on_at_once_and_the_game_ends_with_its_dictionary(alone):
    alone.say("あおい", "ボブの出題")
    missed = alone.game.question.topic.word
    alone.expect(f"""
        あおい> ヒント
        bot> 当てたら2点
        あおい> パス
        bot> 当てたら1点
        あおい> /ヒント
        bot> 答えは「{missed}」でした
    """)
    for _ in range(9):
        topic = alone.game.question.topic.word
        reply = alone.say("あおい", topic)
    lines = set(reply.splitlines())
    assert {"称号は「ボブの親友」", "あおい：27点", f"【{topic}】{bobs_clues()[topic][0]}"} <= lines
    assert "優勝" not in reply


def test_an_objection_takes_back_the_robots_answer_too(group):
    group.start("/ロボ対戦 つよい", ["あおい", "はると"])
    group.rig_cards("き", {group["あおい"].id: "こ ぬ", group["はると"].id: "へ", ROBOT: "ら い う"})
    group.expect("""
        あおい> きぬへこ
        bot> 辞書にないよ
        はると> 認める
        bot> ロボ「
        はると> 異議
        bot> 場：き
        bot> ロボ：い う ら
    """)


def test_against_the_computer_a_word_that_sounds_like_a_command_ends_nothing(alone):
    against(alone, "よわい", "お", "こ ぬ", "ら る")
    assert "合うカードが手札にない" in alone.say("あおい", "おわり")
    assert alone.state.table.is_running


def test_a_second_pass_counts_once_the_new_board_has_been_seen(alone):
    against(alone, "つよい", "き", "ぬ へ", "こ ら い う え")
    first = alone.say("あおい", "/パス")
    assert "ロボ" not in alone.say("あおい", "/パス", gap=0.5)
    assert "場：" in first and "ロボ" in alone.say("あおい", "/パス", gap=3)


def test_bob_hears_plain_words_and_charges_nothing_twice(alone):
    alone.say("あおい", "ボブの出題")
    wrong = "ビール" if alone.game.question.topic.word == "ピアノ" else "ピアノ"
    alone.say("あおい", "/設定 分野 動物")
    alone.expect(f"""
        あおい> {wrong}
        bot> 当てたら2点
        あおい> {wrong}かな
        bot> もう出たよ
        あおい> もっとヒント
        bot> 当てたら1点
        あおい> わからない
        bot> でした
        あおい> {wrong}
        bot/> ちがうよ
        bot> 答えはカタカナ語
    """)
    assert (alone.game.question.shown, alone.state.table.house.category) == (1, "")


def test_nobody_wins_with_no_points(alone):
    alone.say("あおい", "/設定 短め あり")
    alone.say("あおい", "ボブの出題")
    for _ in range(15):
        reply = alone.say("あおい", "ヒント", gap=4)
    assert "あおい：0点" in reply and "もう一回" in reply and "優勝" not in reply
