"""Word Basket, rule by rule."""

import pytest
from msgspec.structs import replace

from tests.conversations.harness import buttons_of


def alone_with(group, field, cards):
    group.deal(field, {"あおい": cards, "はると": "ぬ へ る"})


def test_a_word_starts_on_the_field_and_ends_on_a_card_in_hand(group):
    group.deal("き", {"あおい": "こ わ さ行 5 7+", "はると": "い ら"})
    reply = group.say("あおい", "きんこ").splitlines()
    assert reply[-3:] == ["場：こ", "あおい：わ さ行 5 7+", "はると：い ら"]
    assert len(group.shown) == 1


@pytest.mark.parametrize(
    ("field", "cards", "word", "new_field", "kept"),
    [
        ("つ", "え も", "つくえ", "え", "も"),
        ("こ", "あ も", "コンピューター", "あ", "も"),
        ("し", "し も", "聖徳太子", "し", "も"),
        ("あ", "か も", "アメリカ", "か", "も"),
        # ー, っ and small kana count one each.
        ("す", "い も", "スキー", "い", "も"),
        ("ら", "こ も", "らっこ", "こ", "も"),
        ("し", "み も", "しゅみ", "み", "も"),
        # A final ー is its vowel, and a final small kana the large one.
        ("は", "あ も", "バター", "あ", "も"),
        ("し", "う も", "シチュー", "う", "も"),
        ("い", "よ も", "いんきょ", "よ", "も"),
        ("は", "い も", "パーティ", "い", "も"),
        ("そ", "あ も", "ソファー", "あ", "も"),
        ("し", "あ も", "ｼｬﾜｰ", "あ", "も"),
        # A row stands for any of its kana, on the field or in the hand.
        ("さ行", "か も", "すいか", "か", "も"),
        ("か", "さ行 も", "からす", "す", "も"),
        # Wilds go by length.
        ("み", "5 も", "みずたまり", "り", "も"),
        ("き", "6 も", "きょうりゅう", "う", "も"),
        ("こ", "7+ も", "コンピューター", "あ", "も"),
        ("き", "7+ も", "きゅうきゅうしゃ", "や", "も"),
        # The least flexible card that fits, unless one is named.
        ("き", "う あ行 6", "きょうりゅう", "う", "あ行 6"),
        ("き", "あ行 6", "きょうりゅう", "う", "6"),
        ("き", "う あ行 6", "きょうりゅう 6", "う", "う あ行"),
        ("き", "う あ行 6", "恐竜　６", "う", "う あ行"),
        ("き", "う あ行 6", "きょうりゅう あ行", "う", "う 6"),
        ("き", "や 7+", "救急車 7", "や", "や"),
        # Dressed as people type it.
        ("き", "こ も", "金庫", "こ", "も"),
        ("き", "こ も", "きんこ！", "こ", "も"),
        ("き", "こ も", "きんこ（金庫）", "こ", "も"),
        ("み", "ま も", "みずたま", "ま", "も"),
        ("お", "つ も", "推し活", "つ", "も"),
    ],
)
def test_legal_plays(group, field, cards, word, new_field, kept):
    alone_with(group, field, cards)
    lines = group.say("あおい", word).splitlines()
    assert f"場：{new_field}" in lines
    assert f"あおい：{kept}" in lines


def test_voicing_marks_are_ignored_both_ways(group):
    group.deal("よ", {"あおい": "は と も", "はると": "は行 ほ ぬ"})
    group.expect("""
        あおい> ヨーロッパ
        bot> 場：は
        はると> はっぱ
        bot> 場：は
        あおい> ばんど
        bot> 場：と
        はると> とんぼ
        bot> 場：ほ
    """)


@pytest.mark.parametrize(
    ("field", "cards", "word", "shown"),
    [
        ("つ", "え も", "机", "机（つくえ）"),
        ("い", "は う", "市場", "（いちば）"),
        ("し", "は う", "市場", "（しじょう）"),
    ],
)
def test_the_legal_reading_is_taken_and_shown(group, field, cards, word, shown):
    alone_with(group, field, cards)
    assert shown in group.say("あおい", word)


@pytest.mark.parametrize(
    ("field", "cards", "word", "reason"),
    [
        ("ね", "こ も", "ねこ", "3文字以上"),
        ("き", "こ", "きんこ", "最後の1枚は4文字以上"),
        ("き", "わ も", "金庫", "「金庫（きんこ）」の終わりは「こ」"),
        ("と", "い も", "東京", "終わりは「う」"),
        ("き", "5 7+", "きょうりゅう", "合うカードが手札にない"),
        ("き", "う も", "きょうりゅう 6", "「6」は手札にない"),
        ("き", "う 5", "きょうりゅう 5", "「5」は出せない"),
        ("た", "い も", "たのしい", "名詞じゃない"),
        ("は", "5 も", "パン", "3文字以上"),
    ],
)
def test_a_failed_attempt_gets_one_line_and_no_penalty(group, field, cards, word, reason):
    alone_with(group, field, cards)
    before = group.game
    reply = group.say("あおい", word)
    assert reason in reply
    assert "\n" not in reply
    assert group.shown[0].quotes == group.last_event["message"]["id"]
    assert replace(group.game, tried=None, offers=()) == before
    assert [each.is_silent for each in group.game.offers] == [True] * ("名詞じゃない" in reason)


@pytest.mark.parametrize(
    ("field", "cards", "text"),
    [
        ("あ", "う も", "ありがとう"),
        ("こ", "う も", "ごめん"),
        ("さ", "う も", "ざんねん"),
        ("お", "れ も", "おつかれ"),
        ("ま", "お よ 5", "まじかよー"),
        ("ち", "て 7+", "ちょっとまって"),
        ("き", "ね も", "きょうは寒いね"),
        ("た", "う も", "たのしい"),
        ("か", "5 も", "かかかかか"),
        ("か", "5 も", "なるほどね"),
        ("き", "こ も", "らっこ"),
        ("あ", "あ 5", "ーーー"),
        ("あ", "あ 5", "😀"),
        ("ら", "ふ 5", "(love)"),
        ("あ", "あ 7+", "あ" * 5000),
    ],
)
def test_talk_is_never_an_attempt(group, field, cards, text):
    alone_with(group, field, cards)
    before = group.game
    assert group.say("あおい", text) == ""
    assert replace(group.game, offers=(), tried=None) == before


@pytest.mark.parametrize(
    ("cards", "word"), [("こ も", "ライオン"), ("5 も", "らっかさん"), ("こ", "らいおん")]
)
def test_a_word_ending_in_n_draws_a_card(group, cards, word):
    alone_with(group, "ら", cards)
    assert "「ん」で終わり" in group.say("あおい", word)
    assert len(group.hand("あおい")) == len(cards.split()) + 1
    assert group.game.field == "ら"


def test_words_may_be_reused_but_not_ones_own_last(group):
    group.deal("き", {"あおい": "き 5 も", "はると": "か行 ぬ"})
    group.expect("""
        あおい> きつつき
        bot> 場：き
        あおい> キツツキ
        bot> 続けては使えない
        はると> きつつき
        bot> はると：ぬ
    """)


def test_the_first_to_play_out_their_hand_wins(group):
    alone_with(group, "き", "う")
    assert "優勝：あおい" in group.say("あおい", "きょうりゅう").splitlines()


def test_the_slower_of_two_words_costs_nothing(group):
    group.deal("り", {"あおい": "す ね も", "はると": "い こ ゆ"})
    group.expect("""
        はると> 立方体
        bot> 場：い
        あおい> リラックス
        (silence)
    """)


def test_a_word_typed_before_the_field_moved_is_not_penalised_under_the_new_one(group):
    group.deal("こ", {"あおい": "す ね", "はると": "ら ゆ"})
    late = group.typed("あおい", "ライオン")
    group.say("はると", "こあら")
    assert group.deliver(late) == ""
    assert len(group.hand("あおい")) == 2


class TestReset:
    def test_draws_one_more_and_turns_one_of_the_hand(self, group):
        alone_with(group, "き", "さ 5 6")
        assert "場：さ" in group.say("あおい", "リセット")
        assert len(group.hand("あおい")) == 4

    @pytest.mark.parametrize(
        ("text", "field"), [("リセット さ", "さ"), ("リセット　タ行", "た行"), ("/リセットね", "ね")]
    )
    def test_the_player_may_name_the_top_card(self, group, text, field):
        alone_with(group, "き", "さ ね た行 5")
        assert f"場：{field}" in group.say("あおい", text).splitlines()

    def test_a_wild_or_a_card_not_held_is_refused_and_can_be_put_right_at_once(self, group):
        alone_with(group, "き", "さ ね 5")
        group.expect("""
            あおい> リセット 5
            bot> 数字のカードは場にできない
            あおい> リセット ま
            bot> 「ま」は手札にない
            あおい> リセット さ
            bot> 場：さ
        """)

    def test_with_only_wilds_the_field_comes_from_the_pile(self, group):
        alone_with(group, "き", "5 6")
        top = group.game.pile[0]
        assert f"場：{top}" in group.say("あおい", "リセット")
        assert len(group.hand("あおい")) == 3

    def test_without_its_slash_it_is_a_play_where_it_is_legal(self, group):
        alone_with(group, "り", "と も ね")
        group.expect("""
            あおい> リセット
            bot> 場：と
            bot> あおい：ね も
            あおい> リセット
            (silence)
        """)

    def test_with_its_slash_it_is_never_a_play(self, group):
        alone_with(group, "り", "と も")
        assert "あおいさんがリセット" in group.say("あおい", "/リセット")

    def test_it_is_nothing_if_the_field_has_just_moved_from_under_it(self, group):
        group.deal("り", {"あおい": "と も", "はると": "こ ぬ る"})
        group.expect("""
            はると> りんご
            bot> 場：こ
            あおい> リセット
            (10 s later)
            あおい> リセット
            bot> あおいさんがリセット
        """)


class TestReach:
    @pytest.mark.parametrize(
        "text", ["たたみ リーチ", "たたみリーチ", "畳、リーチ！", "リーチ！たたみ", "たたみ み リーチ"]
    )
    def test_declared_with_the_word(self, group, text):
        alone_with(group, "た", "み も")
        assert "あおい：も リーチ" in group.say("あおい", text).splitlines()

    def test_declared_afterwards_in_one_line(self, group):
        alone_with(group, "き", "こ も")
        group.expect("""
            あおい> リーチ
            bot> 残り1枚のとき
            あおい> きんこ
            bot> あおい：も
            bot/> リーチ
            あおい> リーチ！
            bot> あおいさん、リーチ！
            あおい> /リーチ
            (20 s later)
            はると> リーチ忘れ
            bot> リーチ忘れの人はいない
            はると> 状況
            bot> あおい：も リーチ
        """)

    def test_a_word_may_end_in_it(self, group):
        alone_with(group, "ふ", "ち も")
        assert "あおい：も" in group.say("あおい", "ブリーチ").splitlines()

    def test_a_lapse_is_caught_from_ten_seconds_and_once(self, group):
        alone_with(group, "き", "こ も")
        group.expect("""
            あおい> きんこ
            bot> 場：こ
            はると> リーチは？
            bot> 10秒後
            (10 s later)
            あおい> リーチ忘れ
            bot> リーチ忘れの人はいない
            はると> リーチ言ってない
            bot> リーチ忘れ！あおいさん、1枚引いたよ
            はると> リーチ忘れ
            bot> リーチ忘れの人はいない
        """)
        assert len(group.hand("あおい")) == 2

    def test_drawing_clears_a_declaration(self, group):
        alone_with(group, "こ", "ら も")
        group.say("あおい", "こあら リーチ")
        assert "リーチ" not in group.say("あおい", "ライオン")

    def test_every_board_has_the_same_buttons(self, group):
        alone_with(group, "き", "こ も")
        at_the_start = buttons_of(group.shown[-1])
        group.say("あおい", "きんこ")
        assert buttons_of(group.shown[-1]) == at_the_start == ["/リセット", "/リーチ", "/ヒント"]


class TestTheTableDecides:
    @pytest.fixture(autouse=True)
    def dealt(self, group):
        group.deal("き", {"あおい": "こ わ も", "はると": "ら ぬ る", "みお": "す ね"})

    def test_an_unknown_word_is_played_when_another_player_approves(self, group):
        group.expect("""
            あおい> きぬへこ
            bot> 辞書にないよ
            あおい> きぬへこ
            bot> 辞書にないよ
            あおい> 認める
            bot> ほかの人に決めてもらって
            そら> 認める
            はると> あり
            bot> 場：こ
            bot> あおい：も わ
        """)

    def test_an_offer_lapses_when_the_field_moves(self, group):
        group.expect("""
            あおい> きぬへこ
            bot> 辞書にないよ
            みお> きつね
            bot> 場：ね
            はると> OK
        """)

    def test_an_approval_can_quote_one_of_two_offers(self, group):
        group.say("あおい", "きぬへこ")
        first = group.last_event
        group.say("はると", "きぬぽら")
        assert "場：こ" in group.say("みお", "認める", quote=first)

    def test_two_objections_take_a_word_back_and_bar_it(self, group):
        group.expect("""
            あおい> きぬへこ
            bot> 辞書にないよ
            はると> 認める
            bot> 場：こ
            はると> 異議あり
            bot> もう1人
            (5 s later)
            はると> 異議
            bot> もう1人の返事
            みお> 意義
            bot> 取り消し
            bot> 場：き
            bot> あおい：こ も わ
            あおい> きぬへこ
            bot> この回は使えない
            みお> /認める
            bot> いま認める言葉はない
        """)

    def test_a_common_word_cannot_be_objected_to(self, group):
        group.expect("""
            あおい> きんこ
            bot> 場：こ
            はると> それなし
            bot> ふつうの言葉
        """)

    def test_a_word_can_be_objected_to_until_the_field_moves(self, group):
        group.say("あおい", "きぬへこ")
        group.say("はると", "認める")
        group.expect("""
            (10 min later)
            はると> 異議
            bot> 「きぬへこ」に異議
            みお> /リセット
            bot> 場：
            みお> 異議
            bot> いま異議を言える言葉はない
        """)

    def test_an_approved_word_is_remembered_listed_and_forgotten(self, group):
        group.say("あおい", "きぬへこ")
        group.say("はると", "認める")
        group.say("あおい", "終了")
        group.say("はると", "終了")
        group.deal("き", {"あおい": "わ も", "はると": "こ ぬ る"})
        group.expect("""
            はると> キヌヘコ
            bot> 場：こ
            あおい> /単語帳
            bot> きぬへこ
            あおい> /忘れる　キヌヘコ
            bot> 「きぬへこ」を忘れたよ
            あおい> /単語帳
            bot> まだ空
            あおい> /忘れる きぬへこ
            bot> 覚えていない
        """)

    def test_a_remembered_word_stays_open_to_objection(self, group):
        group.say("あおい", "きぬへこ")
        group.say("はると", "認める")
        group.say("はると", "異議")
        group.say("みお", "異議")
        assert group.state.notebook.taught == {}


def test_the_only_opponent_can_take_back_even_the_winning_word(group):
    alone_with(group, "き", "こ")
    group.expect("""
        あおい> リーチ
        bot> リーチ！
        あおい> きぬへこ
        bot> 辞書にないよ
        はると> セーフ
        bot> 優勝：あおい
        はると> 異議
        bot> 場：き
        bot> あおい：こ リーチ
        あおい> きなこもち
        bot> 合うカードが手札にない
    """)


def test_a_new_lobby_closes_the_window(group):
    alone_with(group, "き", "こ")
    group.say("あおい", "きぬへこ")
    group.say("はると", "認める")
    group.say("あおい", "もう一回")
    assert group.say("はると", "異議") == ""


def test_an_unsent_move_stands_without_its_text(group):
    group.deal("き", {"あおい": "き か行 も", "はると": "ぬ る"})
    group.say("あおい", "きつつき")
    group.deliver(group.line.unsend(group.chat, group.last_event))
    assert "きつつき" not in "".join(group.stored().values())
    group.expect("""
        はると> 状況
        bot> あおい：も か行
        bot/> きつつき
        あおい> きつつき
        bot> 続けては使えない
    """)


def test_a_hint_comes_once_the_field_has_stood_for_thirty_seconds(group):
    group.deal("き", {"あおい": "ね", "はると": "こ る"})
    assert "秒待ってね" in group.say("はると", "ヒント")
    group.line.skip(30)
    hint = group.say("はると", "/ヒント")
    assert hint.startswith(("ヒントは「き", "ヒントは「ぎ"))
    assert "○」" in hint
    assert group.say("はると", "ヒント") == hint


def test_a_hint_says_when_a_reset_is_wise(group):
    group.deal("る", {"あおい": "ぬ", "はると": "こ る"})
    group.line.skip(30)
    assert "「リセット」がよさそう" in group.say("あおい", "ヒント")
