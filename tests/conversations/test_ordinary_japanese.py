"""People speak Japanese, not commands, and nobody loses by how they were heard."""

import pytest

from core.games.bob.state import Guest
from tests.conversations.harness import NAMES, buttons_of

HANDS = {"あおい": "こ わ", "はると": "い ら", "みお": "す ね"}


@pytest.mark.parametrize(
    "text", ["やるやるー", "私も入れて", "参加で！", "俺も参加", "私も！", "ノw", "初めてだけど参加します"]
)
def test_joining_and_starting(group, text):
    group.say("あおい", "ワーバス")
    group.expect(f"""
        みお> 参加は無理そう
        はると> {text}
        bot> はるとさんが参加
        あおい> まだ始めないで
        あおい> じゃあ始めよう！
        bot> 場：
    """)


@pytest.mark.parametrize("text", ["それはありでしょ", "ありあり", "いいよー", "👍"])
def test_approving(group, text):
    group.deal("き", HANDS)
    group.say("あおい", "きぬへこ")
    assert buttons_of(group.shown[0]) == ["/認める きぬへこ"]
    assert "場：こ" in group.say("はると", text)


def test_only_the_commands_own_word_answers_an_old_question(group):
    group.deal("き", HANDS)
    group.expect("""
        あおい> きぬへこ
        bot> 「認める」
        あおい> リーチ
        bot> あおいさん、リーチ！
        (10 min later)
        はると> OK
        はると> 認めるよ
        bot> あおい：わ リーチ
        みお> ダウト
        bot> 異議！
    """)


@pytest.mark.parametrize("text", ["あおいリーチ言ってない！", "ダウト"])
def test_catching_someone_even_if_they_have_stepped_out(group, text):
    group.deal("き", HANDS)
    group.expect(f"""
        あおい> きんこ
        bot> 場：こ
        あおい> 抜ける
        bot> 抜けたよ
        (10 s later)
        はると> {text}
        bot> リーチ忘れ！あおいさん
    """)


def test_asking_the_bot_about_a_word_is_no_vote_and_asking_for_the_rules_is_answered(group):
    group.deal("き", HANDS)
    group.say("あおい", "きぬへこ")
    assert "場：こ" not in group.say("はると", "@ことばこ あり？", mentions=["bot"])
    assert "【ワードバスケット】" in group.say("はると", "遊び方？")


def test_a_mention_may_follow_a_filler(group):
    group.deal("き", HANDS)
    assert "場：き" in group.say("そら", "ねえ @ことばこ /状況", mentions=["bot"])


@pytest.mark.parametrize(
    ("field", "cards", "text", "answer"),
    [
        ("し", "う", "状況", "場：し"),
        ("ひ", "と も", "ヒント", "ヒントは"),
        ("ひ", "と も", "ヒントちょうだい", "ヒントは"),
    ],
)
def test_asking_is_never_a_play(group, field, cards, text, answer):
    group.deal(field, {"あおい": cards, "はると": "い ら"})
    group.line.skip(30)
    before = group.game
    assert answer in group.say("あおい", text)
    assert group.game == before


def test_a_word_that_could_mean_leaving_is_an_attempt_in_a_game_and_leaving_in_a_lobby(group):
    group.expect("""
        あおい> ワーバス
        bot> 集まれ
        はると> 参加
        bot> はるとさんが参加
        はると> やっぱやめとく
        bot> 抜けたよ
    """)
    group.deal("た", HANDS)
    group.expect("""
        あおい> 退出
        bot> 合うカードが手札にない
        あおい> ごめん、退出します
        bot> 抜けたよ
    """)


def test_a_word_sent_again_is_told_why_it_got_silence(group):
    group.deal("さ", HANDS)
    group.expect("""
        はると> 金庫
        はると> きんこ
        bot> いまの場は「さ」
        みお> ざんねん
        みお> ざんねん
        bot> おしゃべりだと思ったよ
        あおい> うん
        あおい> うん
    """)


class TestBobJiten:
    @pytest.fixture(autouse=True)
    def explaining(self, group):
        group.explain("パフェ", players=NAMES)

    @pytest.mark.parametrize("text", ["カタカナ使った！", "はいカタカナ", "今のアウト", "反則！", "ダウト"])
    def test_calling_a_foul(self, group, text):
        group.say("あおい", "甘いデザート")
        assert "みお：1点" in group.say("みお", text)

    @pytest.mark.parametrize("text", ["正解でいいよ", "はると正解！", "正解！おめでとう", "/正解 はると"])
    def test_awarding(self, group, text):
        group.say("あおい", "背の高い甘いもの")
        group.say("はると", "サンデー")
        assert buttons_of(group.shown[0]) == ["/正解 はると"]
        assert group.say("あおい", "正解まであと少し") == ""
        group.say("みお", "ケーキ", gap=20)
        assert ("はると：1点" if "はると" in text else "みお：1点") in group.say("あおい", text)

    @pytest.mark.parametrize("text", ["落ちる", "辞退", "やめとく", "外して"])
    def test_leaving_is_never_guessed_at(self, group, text):
        assert group.say("あおい", text) == group.say("はると", text) == ""

    def test_the_award_button_is_understood_from_anyone_and_counts_once(self, group):
        group.expect("""
            あおい> 背の高い甘いもの
            はると> ケーキ
            bot> ちがうよ
            みお> /正解 はると
            bot> 決めるのは説明する人
            あおい> /正解 はると
            bot> はると：1点
            あおい> /正解 はると
        """)

    def test_the_button_awards_a_name_with_no_letters_and_a_shape_is_a_clue(self, group):
        group.expect("""
            🐱> 参加
            bot> 参加
            あおい> 背の高い甘いもの
            🐱> サンデー
            bot> ちがうよ
            あおい> 丸
            みお> ケーキ
            bot> ちがうよ
            あおい> /正解 🐱
            bot> 🐱：1点
        """)

    def test_a_mention_names_who_is_awarded(self, group):
        group.say("あおい", "背の高い甘いもの")
        group.say("みお", "ケーキ")
        assert "はると：1点" in group.say("あおい", "@はると 正解", mentions=[group["はると"]])

    def test_a_bare_award_asks_when_it_could_mean_either(self, group):
        group.expect("""
            あおい> 背の高い甘いもの
            みお> ケーキ
            bot> ちがうよ
            はると> 氷菓子？
            あおい> 正解！
            bot> だれの答え
            あおい> はると
            bot> はると：1点
        """)

    @pytest.mark.parametrize("clue", ["天才", "開始"])
    @pytest.mark.parametrize("guesser", ["はると", "ゆい"])
    def test_a_right_answer_always_counts(self, group, clue, guesser):
        group.say("あおい", clue)
        assert f"{guesser}：1点" in group.say(guesser, "パフェ")

    def test_a_call_costs_nothing_as_a_question_and_once_when_tapped_twice(self, group):
        group.expect("""
            あおい> 背の高い甘いもの
            みお> 女子？
            みお> クリスマスの？
            みお> /カタカナ
            bot> もう回答できない
            みお> /カタカナ
            あおい> 甘いデザート
            みお> /カタカナ
            bot> みお：1点
        """)

    def test_a_pass_that_lands_just_after_the_topic_ends_costs_nothing(self, group):
        group.say("あおい", "背の高い甘いもの")
        for name in NAMES[1:]:
            group.say(name, "パス")
        assert group.say("あおい", "パス", gap=1) == group.say("みお", "パス", gap=1) == ""
        assert (group.game.draws, group.game.round.spent) == (2, ())

    @pytest.mark.parametrize("aside", ["え、トニーって何？", "じゃあ行くね"])
    def test_an_aside_is_no_clue(self, group, aside):
        group.set_topic("パフェ", Guest.TONY)
        group.say("あおい", aside)
        assert "まだ説明が始まっていない" in group.say("みお", "助詞")

    def test_calling_a_player_does_not_win_a_topic_of_the_same_name(self, group):
        group.set_topic("ハルト")
        group.say("あおい", "ここにいる人")
        assert group.say("みお", "はると、わかる？") == ""

    @pytest.mark.parametrize(
        ("topic", "answer"),
        [
            ("ライフジャケット", "ライジャケ"),
            ("マスコット", "マスコットキャラ"),
            ("メロンパン", "メロンパソ"),
        ],
    )
    def test_a_near_miss_leaves_the_topic_to_the_explainer(self, group, topic, answer):
        group.set_topic(topic)
        group.expect(f"""
            あおい> みんな知ってるもの
            みお> パス
            bot> 降参
            そら> パス
            bot> 降参
            はると> {answer}
            bot> 「正解」か「パス」
            bot/> {topic}
            (5 min later)
            あおい> 正解
            bot> はると：1点
        """)

    def test_how_to_get_the_topic_is_said_once_to_each_explainer(self, group):
        assert "1対1のトーク" in group.shown[-1].text
        assert "1対1のトーク" not in group.say("あおい", "パス")
        assert "残り：33枚" in (reply := group.say("あおい", "パス", gap=6))
        assert "1対1のトーク" in reply


def test_the_settings_of_a_running_game_are_those_of_its_start(group):
    group.say("あおい", "/設定 こども あり")
    group.deal("ね", HANDS)
    group.say("あおい", "きぬへこ")
    group.expect("""
        あおい> /設定 こども なし
        bot> 次の回から
        あおい> ルール
        bot> 2文字以上。最後の1枚は3文字以上
        あおい(1:1)> /判定 ねこ
        bot> 使えるよ
        そら(1:1)> /判定 ねこ
        bot> 3文字に足りない
    """)


def test_several_words_are_forgotten_at_once(group):
    group.deal("き", {"あおい": "こ わ ら", "はると": "い す"})
    for word in ("きぬへこ", "こぬへら"):
        group.say("あおい", word)
        group.say("はると", "あり")
    group.expect("""
        あおい> /忘れる きぬへこ、コヌヘラ、ぬぬ
        bot> 「きぬへこ、こぬへら」を忘れたよ
        bot> 「ぬぬ」は覚えていない
    """)
    assert group.state.notebook.taught == {}


@pytest.mark.parametrize("clue", ["髪、抜ける", "歯が痛くて抜ける", "球技、パス", "問題、正解"])
def test_a_clue_that_ends_in_a_commands_word_is_still_a_clue(group, clue):
    group.explain("ビール")
    group.say("あおい", "大人の飲み物")
    assert group.say("あおい", clue) == ""
    assert group.game.round.latest_clue_at == group.last_event["timestamp"]


def test_the_menu_can_be_answered_in_a_sentence_while_it_is_fresh(group):
    group.expect("""
        あおい> ことばこ
        bot> 何して遊ぶ？
        (11 min later)
        はると> ボブジテンやろうぜ
        あおい> ことばこ
        bot> 何して遊ぶ？
        みお> 昨日ボブジテンやったよ
        はると> ボブジテンやろうぜ
        bot> 集まれ
        みお> ルールわからん
        bot> 【ボブジテン】
    """)


def test_a_call_may_name_its_word_and_the_recap_keeps_the_clue_rather_than_the_banter(group):
    group.explain("キーボード")
    group.expect("""
        あおい> 文字を打つ板。ボタンがいっぱい
        はると> ダウト！ボタン！
        bot> はると：1点
    """)
    group.set_topic("ビール")
    group.expect("""
        (10 s later)
        はると> 大人が飲む、泡の出る麦の酒
        はると> 使ってないし
        みお> ビール
        bot> 正解
        みお> 今日はここまでにしよっか
        bot> もう1人
        あおい> だね、おわり！
        bot> 【ビール】大人が飲む
    """)


@pytest.mark.parametrize(
    "text", ["このゲーム、初めてなんです", "会議はもう終わりますが", "うちは砂糖も入れてますね"]
)
@pytest.mark.parametrize("speaker", ["あおい", "みお"])
def test_a_command_inside_another_inflection_is_talk(group, speaker, text):
    group.say("あおい", "ワーバス")
    group.say("はると", "参加")
    assert group.say(speaker, text) == ""


def test_two_people_calling_it_a_day_end_the_game(group):
    group.deal("き", HANDS)
    assert "もう1人" in group.say("あおい", "もう寝るね、今日はここまで")
    assert "ここで終了" in group.say("はると", "おしまい")


@pytest.mark.parametrize(
    "word", ["パスワード", "ﾊﾟｽﾎﾟｰﾄ", "ギブス", "アウトレット", "フルーツ", "ふぃるむ", "パスワードだ"]
)
def test_a_loanword_that_starts_like_a_command_is_only_an_answer(group, word):
    group.explain("ビール")
    group.expect(f"""
        あおい> 大人の飲み物
        はると> {word}
        bot> ざんねん！ちがうよ
    """)


def test_a_right_answer_that_starts_like_a_pass_counts_at_once(group):
    group.explain("ビール")
    group.say("あおい", "大人の飲み物")
    group.say("はると", "ビール")
    group.set_topic("パスポート")
    group.say("はると", "旅に持っていく手帳", gap=1)
    assert "正解！お題は「パスポート」" in group.say("みお", "パスポート", gap=1)


def test_a_loanword_that_starts_like_a_pass_is_a_foul_in_a_clue(group):
    group.explain("ログイン")
    group.expect("""
        あおい> パスワード
        はると> カタカナ
        bot> 「パスワード」はカタカナ語
    """)


def test_a_loanword_that_starts_like_an_objection_is_none(group):
    group.deal("き", HANDS)
    group.say("あおい", "きぬへこ")
    group.say("はると", "認める")
    assert "もう1人" not in group.say("みお", "イギリス")
    assert "もう1人" in group.say("みお", "イギアリ")


@pytest.mark.parametrize("word", ["マイク", "サイン"])
def test_a_loanword_that_ends_like_joining_takes_no_seat(group, word):
    group.say("あおい", "ワーバス")
    assert group.say("はると", word) == ""
    assert "はるとさんが参加" in group.say("はると", "サンカスルデ")
