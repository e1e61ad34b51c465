"""No attempt meets silence."""

import re

import pytest

from core.games.bob.calendar import word_of_day
from core.moves import day_of
from tests.conversations.harness import NAMES, Group, button, everything_in
from tests.conversations.test_daily import next_morning
from tests.conversations.test_subjects import HANDS


@pytest.mark.parametrize(
    ("word", "card"), [("もみじのは", "は"), ("つきみうどんや", "や"), ("すみれのね", "ね")]
)
def test_a_lone_word_that_reads_as_a_phrase_is_offered(group, word, card):
    group.deal(word[0], {"あおい": card, "はると": "い ら"})
    assert "認める" in group.say("あおい", word)
    assert "優勝：あおい" in group.say("はると", "あり")


def test_a_stock_phrase_is_let_pass_but_another_players_word_plays_it(group):
    group.deal("あ", {"あおい": "う も", "はると": "い ら"})
    group.expect("""
        あおい> ありがとう
        はると> いいよ
        はると> 認める
        bot> 場：う
    """)


@pytest.mark.parametrize(
    "name", ["ワドバス", "ふたりでボブジテン", "ロボ対戦", "/ロボ ふつう", "ことばこ、ボブジテンやろう"]
)
def test_a_way_to_play_is_heard_by_name(group, name):
    assert "集まれ" in group.say("あおい", name)


def test_the_greeting_can_be_answered(group):
    group.deliver(group.line.join(group.chat))
    assert "集まれ" in group.say("あおい", "ワドバスやりたい！", gap=300)


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("今誰の番？", "出題：あおい"),
        ("問題なんだっけ", "大人の麦の飲み物"),
        ("ことばこ、今日のトータル誰が勝ち？", "まだだれも勝っていない"),
        ("ことばこー 点数どんなもん", "はると：0点"),
        ("ことばこって天才？", "わからなかった"),
        ("今日のボブは？", "ボブ「"),
        ("ワインです", "ちがうよ"),
    ],
)
def test_at_a_table(group, text, reply):
    group.explain("ビール")
    group.say("あおい", "大人の麦の飲み物")
    assert reply in group.say("はると", text)


@pytest.mark.parametrize("pause", [2, 3 * 3600])
def test_a_quote_of_the_bots_card_is_answered_with_the_likeliest_buttons(group, pause):
    group.deal("き", HANDS)
    card, talk = group.shown[-1], group.last_event["message"]["id"]
    assert group.say("そら", "これなに", quote=talk, gap=pause) == ""
    assert "わからなかった" in group.say("そら", "これなに", quote=card.id)
    assert "場：き" in group.say("そら", button("状況", *group.shown))


def test_a_clue_under_the_topics_card_is_a_clue(group):
    group.explain("ビール")
    assert group.say("あおい", "麦のドリンク", quote=group.shown[-1].id) == ""
    assert "はると：1点" in group.say("はると", "カタカナ")


def test_the_word_for_ending_ends_on_its_own_kana(group):
    group.deal("し", {"あおい": "こ も", "はると": "す ら"})
    group.expect("""
        あおい> 終了
        bot> もう1人「終了」
        はると> 終了
        bot> ここで終了
    """)


def test_someone_who_left_the_group_and_came_back(group):
    group.deal("き", HANDS)
    group.deliver(group.line.member_left(group.chat, group["あおい"]))
    group.deliver(group.line.member_joined(group.chat, group["あおい"]))
    group.expect("""
        あおい> きつね
        bot> 戻るなら「参加」
        あおい> きんこ
        bot> あおい：も や
    """)


@pytest.mark.parametrize("game", ["ワーバス", "ボブジテン", "ボブの出題"])
def test_whatever_can_be_tapped_on_a_lobby_or_a_board_can_be_typed(stage, game):
    def labels(has_started):
        group = at_a_table(has_started)
        return re.findall(r'"type": "message", "label": "([^"]+)"', everything_in(*group.shown))

    def at_a_table(has_started):
        group = Group(stage)
        group.start(game, NAMES[:3]) if has_started else group.say("あおい", game)
        return group

    for has_started in (False, True):
        for label in labels(has_started):
            group = at_a_table(has_started)
            is_explaining = has_started and group.state.secrets(stage.bot.games)
            guessers = (
                name for name in NAMES if not is_explaining or group[name].id != group.game.round.explainer
            )
            speaker = "そら" if "参加" in label else next(guessers)
            assert group.say(speaker, label, gap=40), label


class TestSlowPlay:
    def test_a_true_call_stands_and_the_clue_can_be_seen_again(self, group):
        group.explain("ビール")
        group.expect("""
            (1 h later)
            あおい> 麦のドリンク
            (3 h later)
            みお> 状況
            bot> 麦のドリンク
            (1 h later)
            はると> カタカナ！
            bot> はると：1点
        """)

    def test_chat_that_later_clues_have_pushed_out_is_for_the_table_to_judge(self, group):
        group.explain("ビール")
        group.say("あおい", "ランチの時間", gap=3600)
        for clue in ("大人の飲み物", "麦から作る", "泡が出る"):
            group.say("あおい", clue, gap=3600)
        assert "「認める」" in group.say("はると", "/カタカナ")
        assert group.game.round.spent == () and group.game.round.topic.word == "ビール"

    def test_a_word_after_a_remark_is_played(self, group):
        group.deal("ね", {"あおい": "た も", "はると": "す ら"})
        group.expect("""
            (2 h later)
            あおい> ねこ、ねぶた
            あおい> 会議おわった！ねぶた
            bot> 場：た
        """)

    @pytest.mark.parametrize(
        ("word", "reply"),
        [("きりん", "「ん」で終わっちゃう"), ("きぬへこ", "認める"), ("らっこ", "いまの場")],
    )
    def test_a_word_sent_twice_is_answered_at_no_cost(self, group, word, reply):
        group.deal("き", HANDS)
        group.expect(f"(2 h later)\nあおい> {word}\nあおい> {word}\nbot> {reply}")
        assert len(group.hand("あおい")) == 3

    def test_so_is_a_wrong_answer(self, group):
        group.explain("ビール")
        group.say("あおい", "大人の麦の飲み物")
        group.expect("(2 h later)\nはると> ワイン\nはると> わいん\nbot> まだ答えられる")

    def test_a_relaxed_table_answers_a_lone_word_and_never_with_a_penalty(self, group):
        group.say("あおい", "/設定 のんびり あり")
        group.deal("き", HANDS)
        group.expect(
            "(2 h later)\nあおい> きりん\nbot> 「ん」で終わっちゃう\n(2 h later)\nあおい> きょうは寒いね"
        )
        assert len(group.hand("あおい")) == 3

    @pytest.mark.parametrize("asking", ["続き", "ワーバス"])
    def test_a_game_that_has_lapsed_is_mentioned_once(self, group, asking):
        group.deal("き", HANDS)
        group.expect(f"""
            (60 h later)
            はると> おはよう
            はると> {asking}
            bot> 途中だった「ワードバスケット」
            みお> /状況
            bot> 「
            bot/> 途中だった
        """)

    def test_a_lobbys_relaxed_pace_lasts_for_its_rematches_and_no_longer(self, group):
        group.say("あおい", "ロボ対戦")
        group.say("あおい", "のんびり")
        for text in ("開始", "終了", "もう一回", "開始"):
            group.say("あおい", text, gap=6)
        assert group.state.table.house.relaxed
        for text in ("終了", "ロボ対戦", "開始"):
            group.say("あおい", text, gap=6)
        assert not group.state.table.house.relaxed


@pytest.mark.parametrize(("word", "card"), [("おおなわとび", "ひ"), ("色々", "ろ")])
def test_a_word_that_people_could_argue_for_is_offered(group, word, card):
    group.deal("あ行", {"あおい": f"{card} も", "はると": "い ら"})
    assert "認める" in group.say("あおい", word)
    assert f"場：{card}" in group.say("はると", "ええんちゃう、認めたるわ")


def test_an_unknown_noun_that_fits_no_card_is_told_so_and_never_draws_a_penalty(group):
    group.deal("と", HANDS)
    group.expect("あおい> トリキ\nbot> 合うカードが手札にない\nあおい> トヌポン\nbot> 終わっちゃう")
    assert len(group.hand("あおい")) == 3


@pytest.mark.parametrize("text", ["カタカナ！ゴミ！", "ゴミ、カタカナ", "どうみたってカタカナやがな"])
def test_a_commands_word_in_a_sentence_that_is_not_understood_is_asked_about(group, text):
    group.explain("リサイクル")
    group.say("あおい", "ゴミをまた使うこと")
    assert re.search("「カタカナ」ってこと？|反則は見つからない", group.say("はると", text))


@pytest.mark.parametrize(
    ("text", "now"), [("短めにして", "短め"), ("自動反則あり", "自動反則"), ("ハンデなしで", "標準")]
)
def test_a_lobby_takes_a_setting_in_plain_words(group, text, now):
    group.say("あおい", "ボブジテン")
    assert group.say("はると", "順番") == ""
    assert f"設定は「{now}" in group.say("はると", text)


def test_whoever_saw_the_riddle_in_their_group_is_told_how_to_answer_at_no_cost(group):
    next_morning(group)
    group.deal("き", HANDS)
    group.say("あおい", "今日のボブ")
    assert "先にここで" in group.say("はると", "テスト", private=True)
    group.say("はると", "今日のボブ", private=True)
    assert "1/3" in group.say("はると", word_of_day(day_of(group.line.now())), private=True)


def test_the_same_word_hours_apart_is_chat(group):
    group.deal("き", HANDS)
    group.expect("はると> 仕事\n(5 h later)\nはると> 仕事\nはると> 草\nはると> 草")


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("こんばんは。今日のなぞなぞをお願いします", "ボブ「"),
        ("ろぼとあそぶ", "場："),
        ("戦績を見せてください", "戦績はまだ"),
        ("すみません、お題は何でしたっけ", "お題はない"),
    ],
)
def test_a_request_to_the_bot_is_understood_by_its_subject(alone, text, reply):
    assert reply in alone.say("あおい", text)


def test_the_longest_name_in_a_request_is_the_one_meant(group):
    assert "「ふたりでボブジテン」" in group.say(
        "あおい", "ことばこさん、今日はふたりでボブジテンをやってみたいです"
    )


def test_a_protest_that_ends_in_the_word_asks_to_take_back(group):
    group.deal("き", HANDS)
    group.say("あおい", "きんこ")
    assert "取り消す？" in group.say(
        "あおい", "はー？あれ出したんじゃないし！ただの昼ごはんの連絡！取り消して"
    )


def test_a_relaxed_explainers_day_is_neither_scolded_nor_printed_and_an_answer_may_follow_a_remark(group):
    group.say("あおい", "/設定 のんびり あり")
    group.explain("ビール")
    group.expect("""
        あおい> 麦の酒
        (20 min later)
        あおい> あと今日バイトで遅くなる
        はると> 会議が終わりました。ワインでしょうか
        bot> ちがうよ
        はると> ビール
        bot> 正解
        bot/> バイト
    """)
    assert group.game.entries[0].clue.text == "麦の酒"


def test_praise_of_a_game_opens_none(group):
    assert "集まれ" not in group.say("あおい", "ことばこ、ワドバス楽しかった")


def test_a_reach_counts_whatever_is_said_beside_it(group):
    group.deal("き", {"あおい": "こ も", "はると": "す ら"})
    group.say("あおい", "きんこ")
    assert "リーチ！" in group.say("あおい", "リーチ！！今度は言った")


def test_a_guesser_who_keeps_trying_native_words_is_told_that_they_do_not_count(group):
    group.explain("プランクトン")
    group.expect(
        "あおい> 海の小さい生き物\nはると> オキアミ\nはると> シラス\nbot> 答えに数えるのはカタカナ語"
    )


@pytest.mark.parametrize(
    "text", ["ことばこ、リセット？", "ことばこ、終了？", "/抜ける？", "/今のなし？", "/開始"]
)
def test_a_command_put_to_the_bot_that_does_nothing_shows_the_table(group, text):
    group.deal("き", HANDS)
    before = group.state.table
    assert "場：き" in group.say("あおい", text, gap=10)
    assert (group.game, group.state.table.seats, group.state.table.request) == (
        before.game,
        before.seats,
        None,
    )


@pytest.mark.parametrize(("name", "text"), [("はると", "まあ認めるよ"), ("あおい", "釣り忘れ")])
def test_the_table_can_overrule_a_word_that_was_taken_for_a_verb(group, name, text):
    group.deal("つ", {"あおい": "れ も", "はると": "す ら"})
    assert "名詞じゃない" in group.say("あおい", "釣り忘れ")
    assert ("場：れ" if name == "はると" else "「認める」") in group.say(name, text, gap=6)


def test_a_compound_in_hiragana_is_told_that_no_card_fits(group):
    group.deal("そ", HANDS)
    assert "合うカードが手札にない" in group.say("あおい", "そうめんつゆ")
    assert group.say("あおい", "そうなんや") == ""


def test_a_word_may_follow_its_own_correction(group):
    group.deal("き", HANDS)
    assert "場：こ" in group.say("あおい", "きつね…じゃなくて きんこ")


@pytest.mark.parametrize("text", ["ワードバスケット のんびり", "のんびりワーバス"])
def test_a_game_named_with_its_pace_opens_at_that_pace(group, text):
    assert "集まれ" in group.say("あおい", text)
    assert group.state.table.is_relaxed and not group.state.notebook.house.relaxed


def test_a_plain_yes_answers_the_bots_doubt_between_a_relaxed_games_moves(group):
    group.deal("き", HANDS, "ワーバス のんびり")
    assert "「参加」ってこと？" in group.say("そら", "起きた。今から入れる？", gap=1900)
    assert "そらさんが参加！" in group.say("そら", "うん")


def test_a_yes_to_other_talk_at_a_quiet_table_answers_no_old_request(group):
    group.deal("き", HANDS, "ワーバス のんびり")
    group.say("あおい", "きんこ")
    group.say("あおい", "今のなし")
    group.say("みお", "今夜は焼肉にしない？", gap=3600)
    assert group.say("はると", "賛成") == ""
    assert "場：き" in group.say("はると", "今のなし")


def test_an_explainer_concedes_in_their_own_words(group):
    group.explain("ダーツ")
    group.say("あおい", "丸い的に矢を投げる")
    group.say("みお", "カタカナ")
    group.say("みお", "いや今のは英語でしょ", gap=6)
    assert "みおさんに1点" in group.say("あおい", "ごめん、認めます笑")


@pytest.mark.parametrize("earlier", ["ボブの出題", "ワーバス"])
def test_the_pace_that_a_game_is_named_with_holds_in_any_lobby(group, earlier):
    group.say("あおい", earlier)
    group.say("あおい", "ワーバス のんびり", gap=6)
    assert group.state.table.is_relaxed


def test_the_pace_that_a_game_is_named_with_outlasts_the_question_about_an_unfinished_one(group):
    group.explain("ビール")
    for name, text in [("はると", "ワーバス のんびり"), ("はると", "最初から"), ("みお", "最初から")]:
        group.say(name, text, gap=6)
    assert (group.state.table.kind, group.state.table.is_relaxed) == ("word_basket", True)


@pytest.mark.parametrize("wish", ["出して", "だして", "で遊びたいな", "を始めてください", "お願い"])
def test_a_wish_in_any_spelling_brings_the_game(group, wish):
    assert "ボブ「" in group.say("あおい", f"ことばこ、朝のなぞなぞ{wish}")


def test_the_bots_name_addresses_it_just_after_its_menu(group):
    assert group.say("あおい", "ことばこって何できるの？") == ""
    group.say("あおい", "ことばこ")
    assert "何して遊ぶ" in group.say("はると", "ことばこって何できるの？")


@pytest.mark.parametrize(
    ("cards", "word", "reason"),
    [("6 も", "きりぎりす", "「す」で、5文字"), ("く", "菊", "最後の1枚は4文字以上")],
)
def test_a_refusal_gives_the_count_that_matters_to_that_hand(group, cards, word, reason):
    group.deal("き", {"あおい": cards, "はると": "ら わ"})
    assert reason in group.say("あおい", word)
