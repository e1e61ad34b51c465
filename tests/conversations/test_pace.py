"""A group that plays through the day: quiet tables, absentees, and のんびり."""

import pytest

from tests.conversations.harness import NAMES, buttons_of

HANDS = {"あおい": "こ わ ら 6", "はると": "い な行 さ行", "みお": "す ね も"}


class TestAQuietTable:
    def test_objects_to_nothing_and_changes_nothing(self, group):
        group.deal("き", HANDS)
        before = group.game
        group.expect("""
            (31 min later)
            あおい> きりん
            あおい> きつね
            あおい> きぬへこ
            はると> もう仕事終わったから、人生リセットします
        """)
        assert group.game == before

    def test_takes_a_legal_word_and_wakes(self, group):
        group.deal("き", HANDS)
        group.expect("""
            (9 h later)
            あおい> きんこ
            bot> 場：こ
            はると> こばん
            bot> 「ん」で終わり
        """)

    def test_takes_a_right_answer_and_holds_no_chat_against_anyone(self, group):
        group.explain("ビール")
        group.expect("""
            (31 min later)
            あおい> 今日のランチはパスタだった
            はると> ワイン
            みお> パスタいいね
            みお> パスタ！
            はると> ビール
            bot> 出題：はると
            bot/> パスタ
        """)

    def test_lets_the_explainer_award_an_answer_that_it_did_not_store(self, group):
        group.explain("ジーンズ")
        group.expect("""
            (2 h later)
            あおい> 青くて丈夫な服
            はると> デニム
            あおい> はると正解！
            bot> はると：1点
        """)

    def test_can_be_joined_started_and_skipped(self, group):
        group.expect("""
            あおい> ボブジテン
            bot> 集まれ
            (2 h later)
            はると> 私も！
            はると> 参加
            bot> はるとさんが参加
            (2 h later)
            みお> 親友
            bot> みおさんがボブの親友
            (2 h later)
            あおい> 開始
            bot> 出題：みお
            (2 h later)
            はると> スキップ
            bot> みおさんの番をスキップ
        """)


class TestAnUnfinishedGame:
    @pytest.fixture(autouse=True)
    def left_for_hours(self, group):
        group.deal("き", HANDS)
        group.line.skip(5 * 3600)

    def test_is_in_the_menu_and_naming_a_game_asks(self, group):
        assert "「ワードバスケット」が途中" in group.say("みお", "ことばこ")
        assert "/続きから" in buttons_of(group.shown[0])
        group.say("みお", "/ワードバスケット")
        assert buttons_of(group.shown[0]) == ["/続きから", "/最初から"]
        assert "みお：す ね も" in group.say("みお", "続きから")

    def test_starts_over_as_the_named_game_when_a_second_player_agrees(self, group):
        group.expect("""
            みお> ボブジテン
            bot> 「最初から」
            みお> 最初から
            bot> 「ボブジテン」に変えたい
            はると> 最初から
            bot> 「ボブジテン」をやる人
            bot> 参加者は あおい、はると、みお
        """)

    def test_can_be_cleared_by_anyone_who_asks_twice(self, group):
        group.expect("""
            そら> ボブジテン
            bot> 「最初から」
            そら> /最初から
            bot> 自分でもう一度
            そら> /最初から
            (10 s later)
            そら> /最初から
            bot> 「ボブジテン」をやる人
        """)


def test_a_game_in_a_private_chat_is_not_thrown_away_unasked(group):
    group.expect("""
        あおい(1:1)> ボブの出題
        bot> 出題：ボブ
        あおい(1:1)> ロボ対戦
        bot> 「ボブの出題」の途中
        あおい(1:1)> 最初から
        bot> ロボ：
    """)


def test_an_explainer_who_stays_away_is_forgotten_and_the_rest_play_on(group):
    group.explain("ビール", players=NAMES)
    group.line.skip(20 * 3600)
    for name in NAMES[1:]:
        group.say(name, "抜ける")
        group.say(name, "参加")
    group.expect("""
        (4 h later)
        はると> おはよう
        はると> スキップ
        bot> 抜けたことにしたよ
        bot> 出題：はると
        bot/> あおい
    """)
    assert group["あおい"].id not in "".join(group.stored().values())
    assert group.stored(group["あおい"].id) == {}


def test_relaxed_word_basket_lets_nobody_play_twice_running(group):
    group.say("あおい", "ワーバス")
    assert "/のんびり" in buttons_of(group.shown[0])
    assert "この回は「のんびり」" in group.say("あおい", "のんびり")
    group.deal("き", HANDS)
    group.expect("""
        あおい> きんこ
        bot> 場：こ
        あおい> こあら
        bot> あと10分
        (10 min later)
        あおい> こあら
        bot> 場：ら
        はると> らくだい
        bot> 場：い
        あおい> いなわ
        bot> いなわ
        bot/> のんびり
    """)


def test_in_relaxed_bob_jiten_a_wrong_answer_costs_nothing(group):
    group.say("あおい", "/のんびり")
    group.explain("ビール")
    group.expect("""
        あおい> 大人の麦の飲み物
        はると> ワイン
        bot> ちがうよ
        みお> ウイスキー
        bot> ちがうよ
        はると> ビール
        bot> はると：1点
    """)


def test_changing_game_from_a_rematch_lobby_keeps_the_tally_and_the_handicap(group):
    group.say("あおい", "/設定 ハンデ あり")
    group.deal("き", {"あおい": "う", "はると": "い"})
    group.expect("""
        あおい> きょうりゅう
        bot> 優勝：あおい
        はると> もう一回やろう！
        bot> 集まれ
        みお> ボブジテン
        bot> 参加者は あおい、はると、みお
        はると> やっぱワーバスにしよう
        bot> 「ワードバスケット」をやる人
        あおい> 抜ける
        bot> 抜けたよ
        はると> 開始
        bot> 場：
        あおい> 参加
        bot> 手札は
    """)
    assert len(group.hand("あおい")) == 6
    assert group.state.wins_today == {group["あおい"].id: 1}


def test_guessers_can_pass_over_an_explainer_who_never_speaks(group):
    group.explain("ビール")
    assert "/スキップ" in buttons_of(group.shown[-1])
    group.expect("""
        はると> /パス
        bot> 「スキップ」で次の人に
        (3 min later)
        みお> /パス
        bot> あおいさんの番をスキップ
        bot> 出題：はると
        はると> /パス
    """)


class TestAClueAfterHours:
    @pytest.fixture(autouse=True)
    def left_for_hours(self, group):
        group.explain("マスカラ")
        group.line.skip(2 * 3600)

    def test_is_heard_if_the_explainer_has_just_fetched_the_topic(self, group):
        group.expect("""
            あおい(1:1)> お題
            bot> お題：マスカラ
            あおい> まつ毛に塗るメイク道具
            はると> メイクはアウト
            bot> はると：1点
        """)

    def test_can_be_called(self, group):
        group.expect("""
            あおい> まつ毛に塗るメイク道具
            はると> /カタカナ
            bot> 「メイク」はカタカナ語
            bot> はると：1点
        """)

    def test_can_be_awarded_by_name(self, group):
        group.expect("""
            あおい> まつ毛に塗る道具
            はると> 黒いやつ
            あおい> はると、正解！
            bot> はると：1点
        """)
