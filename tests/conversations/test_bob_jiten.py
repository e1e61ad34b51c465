"""Bob Jiten, rule by rule. あおい explains first."""

import pytest

from core.games.bob.state import Guest
from tests.conversations.harness import NAMES, Group


def topic_of(group):
    return group.game.round.topic.word


def test_the_best_friend_explains_first_and_gets_the_topic_in_private(group):
    group.expect("""
        あおい> ボブジテン
        bot> 「親友」
        はると> 参加
        bot> あと1人
        みお> 親友
        bot> みおさんが参加
        bot> みおさんがボブの親友
        はると> 親友
    """)
    lines = group.say("あおい", "開始").splitlines()
    assert {"出題：みお", "残り：35枚", "あおい：0点", "はると：0点", "みお：0点"} <= set(lines)
    assert f"お題：{topic_of(group)}" in group["みお"].chat.from_bot[-1].text.splitlines()
    assert [call.body["to"] for call in group.line.calls_to("push")] == [group["みお"].id]
    assert "https://line.me/R/oaMessage/%40123abcde/?%E3%81%8A%E9%A1%8C" in group.shown[-1].encoded


def test_the_first_right_answer_scores_for_both_and_explains_next(group):
    group.explain("ビール")
    group.expect("""
        あおい> 大人の麦の飲み物
        はると> もしかしてびーる？
        bot> 正解！お題は「ビール」
        bot> 出題：はると
        bot> 残り：33枚
        bot> あおい：1点
        bot> はると：1点
        bot> みお：0点
    """)
    assert group.shown[0].quotes == group.last_event["message"]["id"]
    group.expect("""
        みお> ビール！
        はると> さっきのビールとは関係ないよ
        みお> ビール
        みお> カタカナ
        bot> 反則は見つからない
    """)


@pytest.mark.parametrize(
    "text", ["それってビール？", "ビールかな", "ビールw", "ﾋﾞｰﾙ🍺", "答えはビール", "麦酒", "ビールかワイン"]
)
def test_a_right_answer_however_wrapped(group, text):
    group.explain("ビール")
    group.say("あおい", "大人の麦の飲み物")
    assert "正解" in group.say("はると", text)


@pytest.mark.parametrize("text", ["ワイン", "答えは日本酒", "ワインかビール"])
def test_a_wrong_answer_gets_one_line(group, text):
    group.explain("ビール")
    group.say("あおい", "大人の麦の飲み物")
    assert group.say("はると", text) == "はるとさん、ざんねん！ちがうよ"


def test_all_else_is_talk(group):
    group.explain("ビール")
    group.expect("""
        はると> ワイン
        あおい> ラッキー
        あおい> LINE来てないよ
        はると> コーラ
        あおい> 大人の麦の飲み物
        はると> うーん
        はると> 答えわかった！
        はると> 大きいですか？
        はると> 日本酒
        はると> ナイス
        はると> ヒント！
        はると> タイム
        はると> [sticker]
        そら> ワイン
        はると> ビール
        bot> 正解
    """)


def test_a_second_answer_never_scores_and_tells_nothing(stage):
    def second_answer(text):
        group = Group(stage)
        group.explain("ビール")
        group.say("あおい", "大人の麦の飲み物")
        group.say("はると", "ワイン")
        return group.say("はると", text), group.say("はると", text), sum(group.game.scores.values())

    assert second_answer("ビール") == second_answer("ウイスキー")
    assert second_answer("ビール")[1:] == ("このお題ではもう答えられないよ。次のお題を待ってね", 0)


class TestTheExplainersWord:
    @pytest.fixture(autouse=True)
    def explained(self, group):
        group.explain("ジーンズ", players=NAMES)
        group.say("あおい", "青くて丈夫な履くもの")

    def test_awards_the_latest_answer(self, group):
        group.expect("""
            あおい> 正解
            bot> 正解にできる回答がない
            みお> スカート
            bot> ちがうよ
            (20 s later)
            はると> デニム
            bot> ちがうよ
            みお> 正解
            あおい> 正解！
            bot> 出題：はると
        """)

    def test_awards_the_answer_that_it_quotes(self, group):
        group.say("はると", "デニム")
        denim = group.last_event
        group.say("はると", "パンツ")
        second_answer = group.last_event
        group.say("みお", "スカート")
        assert "だれの答え" in group.say("あおい", "正解", quote=second_answer)
        assert "出題：はると" in group.say("あおい", "正解", quote=denim)

    def test_never_awards_a_second_answer_nor_someone_else_for_it(self, group):
        group.say("はると", "パンツ")
        group.say("みお", "スカート")
        group.say("はると", "ジーンズ")
        assert "2回めの答えは数えない" in group.say("あおい", "正解！")

    def test_can_overrule_the_wrong_answer_that_closed_the_topic(self, group):
        group.say("みお", "スカート")
        group.say("そら", "パス")
        group.expect("""
            (20 s later)
            はると> デニム
            bot> 正解者なし
            bot> 残り：34枚
            あおい> 正解
            bot> お題は「ジーンズ」
            bot> 出題：はると
            bot> 残り：33枚
            bot> あおい：1点
            あおい> 正解
        """)


@pytest.mark.parametrize(
    ("clue", "ruling"),
    [
        ("大人が飲むアルコール", "「アルコール」はカタカナ語"),
        ("麦のドリンク", "「ドリンク」"),
        ("みんなでやるゲーム", "「ゲーム」"),
        ("チョコレートより苦い", "「チョコレート」"),
        ("テレビで宣伝する", "「テレビ」"),
        ("サラリーマンが好き", "「サラリーマン」"),
        ("ペットボトルには入ってない", "「ペットボトル」"),
        ("珈琲より苦い", "「珈琲」は「コーヒー」の当て字"),
        ("煙草と同じで大人用", "「煙草」"),
        ("げーむしながら飲む", "「げーむ」は「ゲーム」のこと"),
        ("TVで宣伝する", "「TV」"),
        ("消しゴムより大きい", "「消しゴム」"),
        ("仕事をサボる時に飲む", "サボ"),
        ("アメリカでも人気", "「アメリカ」は外国の名前"),
    ],
)
def test_a_loanword_is_a_foul_once_called(group, clue, ruling):
    group.explain("ビール")
    group.expect(f"""
        あおい> {clue}
        (silence)
        みお> カタカナ！
        bot> {ruling}
        bot> 出題：みお
        bot> 残り：34枚
        bot> みお：1点
        bot> あおい：0点
    """)


@pytest.mark.parametrize(
    "clue",
    [
        "大人の麦の飲み物",
        "メガネの人がイスで飲む",
        "スイカより苦い",
        "中国にもある",
        "キラキラの泡www",
        "ボブも好き",
    ],
)
def test_a_false_call_costs_the_answer_and_then_the_right_to_call(group, clue):
    group.explain("ビール")
    group.expect(f"""
        あおい> {clue}
        みお> アウト
        bot> もう回答できない
        はると> 認める
        みお> ビール
        bot> もう答えられない
        みお> カタカナじゃん
        bot> もう指摘できない
        あおい> 麦のドリンク
        みお> カタカナ
        はると> カタカナ
        bot> はると：1点
    """)


def test_mentions_and_players_names_are_no_fouls(group):
    group.explain("ビール", players=("あおい", "Mike", "ジョン・レノン"))
    group.say("あおい", "@Mike が好きな飲み物", mentions=[group["Mike"]])
    group.say("あおい", "mikeとジョンが飲む")
    assert "反則は見つからない" in group.say("Mike", "カタカナ")


def test_only_the_explainer_can_concede_a_call_that_found_nothing(group):
    group.explain("ビール")
    group.expect("""
        あおい> 大人の麦の飲み物
        みお> カタカナ
        bot> 反則は見つからない
        あおい> セーフ！
        あおい> OK
        あおい> 認める
        bot> あおいさんが認めたよ
        bot> みお：1点
    """)


def test_a_call_before_the_first_clue_costs_nothing(group):
    group.explain("ビール")
    group.expect("""
        みお> /カタカナ
        bot> まだ説明が始まっていない
        あおい> OK
        (5 s later)
        みお> カタカナ
        bot> まだ説明が始まっていない
        あおい> 大人の麦の飲み物
        みお> ビール
        bot> 正解
    """)


def test_repeating_the_offending_word_is_a_call_and_no_answer(group):
    group.explain("ビール")
    group.expect("""
        あおい> 麦のドリンク
        みお> どりんく？
        bot> 反則！
        bot> みお：1点
    """)


def test_an_explainer_who_lets_the_topic_slip_loses_the_card(group):
    group.explain("ビール")
    group.expect("""
        あおい> 生ビールのこと
        みお> びーる
        bot> 反則！
        bot> あおい：0点
        bot> みお：1点
    """)


@pytest.mark.parametrize("clue", ["天ぷらに合う", "かるたの後に飲む", "🍺", "[sticker]"])
@pytest.mark.parametrize("seconder", ["あおい", "はると"])
def test_a_doubtful_call_stands_if_someone_else_approves(group, clue, seconder):
    group.explain("ビール")
    group.expect(f"""
        あおい> {clue}
        みお> カタカナ
        bot> 「認める」
        みお> 認める
        {seconder}> セーフ
        {seconder}> 認める
        bot> みお：1点
    """)


def test_a_doubtful_call_that_nobody_backs_costs_nothing(group):
    group.explain("ビール")
    group.expect("""
        あおい> 天ぷらに合う
        みお> カタカナ
        bot> 「認める」
        (61 s later)
        はると> 認める
        みお> ビール
        bot> 正解
    """)


def test_a_foul_nobody_called_is_only_mentioned_at_the_end(group):
    group.explain("ビール")
    group.expect("""
        あおい> 麦のドリンク
        みお> ビール
        bot> じつは「ドリンク」は反則
        bot> あおい：1点
    """)


@pytest.mark.parametrize("call", ["カタカナ", "どりんく！"])
def test_an_unsent_foul_stands_without_its_text(group, call):
    group.explain("ビール")
    group.say("あおい", "[sticker]")
    group.say("あおい", "麦のドリンク")
    group.deliver(group.line.unsend(group.chat, group.last_event))
    assert "ドリンク" not in "".join(group.stored().values())
    group.expect(f"""
        あおい> 苦い
        みお> {call}
        bot> みお：1点
        bot/> ドリンク
    """)


@pytest.mark.parametrize(
    ("guest", "clue", "call", "ruling"),
    [
        (Guest.TONY, "中国、白黒、熊", "助詞", "反則は見つからない"),
        (Guest.TONY, "中国の動物", "女子", "「の」は助詞"),
        (Guest.TONY, "中国の動物", "の", "「の」は助詞"),
        (Guest.TONY, "有名です", "助詞", "「認める」"),
        (None, "中国の動物", "助詞", "反則は見つからない"),
        (Guest.CHRIS, "中国の大きい熊", "アウト", "反則は見つからない"),
        (Guest.CHRIS, "中国の竹を食べる動物", "アウト", "4つめの言葉"),
        (Guest.EMILY, "赤ちゃんが人気の熊", "アウト", "反則は見つからない"),
        (Guest.EMILY, "白と黒の熊", "アウト", "色の言葉"),
    ],
)
def test_bobs_friends(group, guest, clue, call, ruling):
    group.explain("パンダ", guest=guest)
    assert ("トニーが来た" in group.say("みお", "状況").splitlines()) is (guest is Guest.TONY)
    assert group.say("あおい", clue) == ""
    assert ruling in group.say("みお", call)


def test_when_nobody_gets_it_the_same_explainer_draws_again(group):
    group.explain("ビール")
    group.expect("""
        あおい> 大人の飲み物
        はると> ワイン
        bot> ちがうよ
        みお> パス？
        みお> ギブ
        bot> 正解者なし。お題は「ビール」
        bot> 出題：あおい
        bot> 残り：34枚
        bot> あおい：0点
    """)


def test_passing_twice_running_hands_on_to_the_next_seat(group):
    group.explain("ビール")
    group.expect("""
        あおい> パス
        bot> 出題：あおい
        あおい> パス
        (5 s later)
        あおい> パス
        bot> 出題：はると
        (5 s later)
        はると> パス
        bot> 出題：はると
    """)


def test_anyone_can_skip_a_topic_three_minutes_old(group):
    group.explain("ビール")
    group.expect("""
        みお> スキップ
        bot> 秒で飛ばせるよ
        (3 min later)
        そら> スキップ
        bot> 出題：はると
        みお> スキップ
        bot> 秒で飛ばせるよ
    """)


def test_a_message_typed_for_the_last_topic_costs_nothing_under_the_next(group):
    group.explain("ビール")
    group.say("あおい", "大人の飲み物")
    late = [group.typed("みお", text) for text in ("ワイン", "カタカナ", "パス")]
    group.say("はると", "ビール")
    group.say("はると", "丸いもの")
    assert group.deliver(*late) == ""
    assert group.game.round.spent == ()


def test_the_topic_is_given_only_to_its_explainer_and_only_in_private(group):
    group.explain("ビール")
    group.expect("""
        あおい> お題
        bot> 1対1のトーク
        bot/> ビール
        はると(1:1)> お題
        bot> お題はないよ
        あおい(1:1)> おだい？
        bot> お題：ビール
        あおい(1:1)> 大人の麦の飲み物
        bot> グループで送ってね
    """)


def test_a_person_explaining_in_two_groups_gets_both_topics(group, stage):
    other = Group(stage, names=("ゆい", "れん"))
    other.people["あおい"] = group["あおい"]
    other.chat.members.append(group["あおい"])
    group.explain("ビール")
    other.explain("ピアノ", players=("あおい", "ゆい", "れん"))
    assert {"お題：ビール", "お題：ピアノ"} <= set(group.say("あおい", "お題", private=True).splitlines())


@pytest.mark.parametrize("cards_left", [0, 1])
def test_the_last_topic_ends_the_game_and_a_right_answer_still_scores(group, cards_left):
    group.explain("ビール", cards_left=cards_left)
    group.rig(scores=group.game.scores | {group["はると"].id: 1}, discarded=34 - cards_left)
    group.say("あおい", "大人の麦の飲み物")
    lines = group.say("はると", "ビール").splitlines()
    assert {"優勝：はると", "あおい：1点", "はると：2点", "みお：0点"} <= set(lines)


class TestATie:
    @pytest.fixture(autouse=True)
    def tied(self, group):
        group.explain("ビール", cards_left=1)
        group.expect("""
            あおい> 大人の麦の飲み物
            はると> ビール
            bot> 同点：あおい、はると
            bot> アメリカの近く
            bot/> 優勝
        """)

    def test_goes_to_whoever_lives_closer_to_america(self, group):
        group.expect("""
            みお> 北海道
            あおい> 北海道の人には勝てないな
            あおい> 沖縄県です
            bot> 受け付けたよ
            あおい> 北海道
            はると> とうきょう
            bot> 優勝：はると
            bot> はると：1点
        """)
        assert "km" not in group.stored()["table"]

    def test_is_shared_by_neighbours(self, group):
        group.say("あおい", "京都")
        assert "優勝：あおい、はると" in group.say("はると", "京都府").splitlines()

    def test_goes_to_the_only_one_who_answered(self, group):
        group.say("あおい", "沖縄")
        group.line.skip(120)
        assert "優勝：あおい" in group.say("そら", "[sticker]").splitlines()

    def test_is_shared_if_nobody_answers(self, group):
        group.line.skip(120)
        assert "優勝：あおい、はると" in group.say("はると", "北海道").splitlines()

    def test_is_decided_before_a_rematch_takes_its_place(self, group):
        group.say("あおい", "沖縄")
        group.line.skip(120)
        assert "優勝：あおい" in group.say("はると", "もう一回").splitlines()

    def test_is_decided_when_the_table_stops_waiting(self, group):
        group.say("あおい", "沖縄")
        group.say("みお", "終了")
        assert "優勝：あおい" in group.say("はると", "終了").splitlines()


def test_a_word_that_may_be_native_goes_to_the_table_and_a_longer_name_wins(group):
    group.explain("ポスト")
    group.expect("""
        あおい> タイの煮付けより赤いと考(かんが)える
        はると> カタカナ
        bot> 「タイ」は外国の名前かも。反則だと思う人は
        みお> 郵便ポスト！
        bot> 正解！お題は「ポスト」
    """)
