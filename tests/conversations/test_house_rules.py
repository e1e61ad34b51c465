"""House rules, and endings."""

from collections import Counter

import pytest

from core.games.bob.state import Guest
from core.house import House
from tests.conversations.harness import NAMES, Group, buttons_of

THREE = NAMES[:3]


def test_every_button_on_the_settings_card_works(group):
    group.say("あおい", "ことばこ")
    assert "/設定" in buttons_of(group.shown[0])
    group.say("あおい", "/設定")
    taps = [tap for tap in buttons_of(group.shown[0]) if tap.startswith("/設定")]
    assert len(taps) > 30
    assert all("次の回からの設定" in group.say("あおい", tap) for tap in taps)
    assert group.state.notebook.house == House()


def test_settings_are_typed_freely_shown_in_the_lobby_and_kept_per_chat(group, stage):
    group.expect("""
        あおい> /設定　はんで　オン
        bot> 「ハンデ」
        あおい> /設定 難しさ 簡単
        bot> ハンデ・難しさはかんたん
        あおい> /設定 分野 宇宙人
        bot> という設定はない
        あおい> ワーバス
        bot> 設定は「ハンデ・難しさはかんたん」
        あおい> 設定
        bot> いまの設定は
    """)
    assert "設定は" not in Group(stage).say("あおい", "ワーバス")


def test_the_last_winner_starts_with_an_extra_card_and_the_evening_is_tallied(group):
    group.say("あおい", "/設定 ハンデ あり")
    group.deal("き", {"あおい": "う", "はると": "い"})
    assert "勝ち数" not in group.say("あおい", "きょうりゅう")
    group.say("はると", "もう一回")
    group.say("はると", "開始")
    assert (len(group.hand("あおい")), len(group.hand("はると"))) == (6, 5)
    group.rig_cards("こ", {group["あおい"].id: "う", group["はると"].id: "い"})
    assert "きょうの勝ち数は あおい 1勝、はると 1勝" in group.say("はると", "こうたい")
    group.line.skip(12 * 3600)
    group.deal("き", {"あおい": "う", "はると": "い"})
    assert "勝ち数" not in group.say("あおい", "きょうりゅう")


def test_childrens_play_takes_two_kana_and_three_for_the_last_card(group):
    group.say("あおい", "/設定 こども あり")
    group.deal("ね", {"あおい": "こ ま", "はると": "い"})
    group.expect("""
        あおい> ねこ
        bot> 場：こ
        あおい> こま
        bot> 最後の1枚は3文字以上
        あおい> 小鳥
        bot> 合うカードが手札にない
        はると> こたい
        bot> 優勝：はると
    """)


def passed_topics(group, count):
    group.start("ボブジテン", THREE)
    topics = []
    for _ in range(count):
        round_ = group.game.round
        topics.append(round_.topic)
        group.say(group.state.table.names[round_.explainer], "パス", gap=6)
    return topics


@pytest.mark.parametrize(
    ("setting", "field", "value"),
    [("こども あり", "level", 1), ("難しさ むずかしい", "level", 3), ("分野 乗り物", "category", "乗り物")],
)
def test_topics_follow_the_chosen_level_or_category(group, setting, field, value):
    group.say("あおい", f"/設定 {setting}")
    assert {getattr(topic, field) for topic in passed_topics(group, 10)} == {value}


def test_a_short_game(group):
    group.say("あおい", "/設定 短め あり")
    passed_topics(group, 15)
    assert group.game.tie


def test_a_change_waits_for_the_next_game(group):
    group.explain("ビール")
    group.say("はると", "/設定 自動反則 あり")
    assert group.say("あおい", "麦のドリンク") == ""


def test_explainers_in_rotation(group):
    group.say("あおい", "/設定 順番 あり")
    group.explain("ビール")
    group.expect("""
        あおい> 大人の麦の飲み物
        みお> ビール
        bot> みお：1点
        bot> 出題：はると
        (5 s later)
        はると> パス
        bot> 出題：みお
    """)


def test_the_bot_blows_the_whistle_itself_but_only_when_it_is_sure(group):
    group.say("あおい", "/設定 自動反則 あり")
    group.explain("ビール")
    group.expect("""
        あおい> 天ぷらに合う
        あおい> 麦のドリンク
        bot> 反則！「ドリンク」はカタカナ語
        bot> 出題：はると
        bot/> 1点
    """)


def test_chris_and_emily_join_tony_in_the_pile_and_are_announced(group):
    group.say("あおい", "/設定 クリス あり")
    group.say("あおい", "/設定 エミリー あり")
    group.start("ボブジテン", THREE)
    guests = Counter(card.guest for card in (*group.game.pile, group.game.round.card))
    assert guests == {None: 26, Guest.TONY: 4, Guest.CHRIS: 3, Guest.EMILY: 3}
    group.set_topic("パンダ", Guest.EMILY)
    assert "エミリーが来た" in group.say("あおい", "状況")
    explainer = group.state.table.names[group.game.round.explainer]
    assert "色の言葉は禁止" in group.say(explainer, "お題", private=True)


def test_word_basket_ends_with_its_chain_and_longest_word(group):
    group.deal("き", {"あおい": "こ い", "はると": "あ ぬ"})
    group.say("あおい", "金庫")
    group.say("はると", "コンピューター")
    group.expect("""
        あおい> あじさい
        bot> 優勝：あおい
        bot> 金庫 → コンピューター → あじさい
        bot> いちばん長いのははるとさんの コンピューター 7文字
    """)


def test_bob_jiten_ends_with_the_evenings_dictionary(group):
    group.explain("ビール", cards_left=3)
    group.say("あおい", "苦い")
    group.say("あおい", "大人の麦のドリンク")
    group.say("はると", "ビール")
    group.set_topic("パンダ")
    group.expect("""
        はると> 白黒の熊
        みお> パンダ
        bot> 【ビール】大人の麦のドリンク
        bot> 【パンダ】白黒の熊
        bot> 見逃された言葉は ドリンク
        bot> 優勝：はると
    """)


def test_the_longest_dictionary_fits_in_a_message_and_in_redis(group):
    group.start("ボブジテン", [f"{'👩' * 19}{number}" for number in range(8)])
    while round_ := group.game.round:
        names = group.state.table.names
        group.set_topic("ジェットコースター")
        group.say(names[round_.explainer], "ゲームとテレビとドリンク" + "𠮷" * 100)
        group.say(
            next(name for player, name in names.items() if player != round_.explainer), "ジェットコースター"
        )
    group.line.skip(120)
    group.say("あおい", "/状況")
    assert [shown.message["type"] for shown in group.shown] == ["flex"]
    assert len(group.stored()["table"].encode()) < 16_000
