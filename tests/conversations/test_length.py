"""A game that fits tonight: its lobby's length, あと3問, and ending early."""

import pytest

from core.phrasing.counts import questions_in
from tests.conversations.harness import NAMES, button

TRIO = NAMES[:3]


def guess_all(group):
    """How many topics it takes to end, and the last reply. あおい answers whenever she can."""
    for count in range(1, 20):
        round_ = group.game.round
        reply = group.say("はると" if round_.explainer == group["あおい"].id else "あおい", round_.topic.word)
        if group.game.round is None:
            return count, reply
    raise AssertionError("It never ended")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("あと３問", 3),
        ("残り 12 問で", 12),
        ("あと十問", 10),
        ("あと二十三もん", 23),
        ("次で最後", 2),
        ("あと少し", 0),
        ("あと3問にしよう、もう10問やったし", 3),
        ("15問はきついから5問にしよう、お菓子1個あげる", 5),
    ],
)
def test_a_count_is_read_however_it_is_written(text, count):
    assert questions_in(text) == count


def test_a_lobby_says_how_long_and_one_tap_changes_that_game_and_its_rematch(group):
    assert "長さは18問、30分くらい" in group.say("あおい", "ボブジテン")
    five, ten = (button(label, *group.shown) for label in ("5問", "10問"))
    assert group.say("あおい", ten) == "この回は10問、15分くらい"
    assert group.say("あおい", five, gap=1) == "この回は5問、10分くらい"
    for name in TRIO[1:]:
        group.say(name, "参加")
    assert "あと5問" in group.say("あおい", "開始").splitlines()
    assert "前の場面" in group.say("はると", ten, gap=10)
    assert guess_all(group)[0] == 5
    group.say("みお", "やあ", gap=130)
    assert "長さは5問" in group.say("はると", "/もう一回")
    assert group.say("みお", "18問にしよう") == "この回は18問、30分くらい"
    group.say("あおい", "開始")
    assert guess_all(group)[0] == 18


def test_in_a_lobby_a_length_can_be_corrected_at_once_and_the_last_game_is_no_length(group):
    group.expect("""
        あおい> ボブジテン
        bot> 集まれ
        あおい> 5問
        bot> この回は5問
        あおい> 5問
        あおい> 10問
        bot> この回は10問
        はると> これで最後にしよう
        はると> 次で最後にしよう
        みお> あと1つで終わりにしよ
    """)
    assert group.state.table.length == 10


def test_what_only_sounds_like_a_wish_is_put_to_its_speaker_and_displaces_no_vote(group):
    group.explain("ビール")
    group.say("あおい", "大人の飲み物")
    group.say("はると", "ワイン")
    group.expect("""
        はると> 今のなし
        bot> 取り消す？
        みお> 3問連続で当てたら勝負ありだな
        bot> 取り消す？
        あおい> いいよ
        bot> 取り消したよ
        はると> あと3問で終わりにしないで
        みお> こっから3問で決着つけようぜ
        bot> 「あと3問」ってこと？
        あおい> いいよ
        みお> あと3問
        bot> もう1人
        はると> いいよ
        bot> あと3問にするね
    """)


def test_talk_sets_no_lobbys_length_and_an_old_lobby_hears_no_gist(group):
    group.expect("""
        あおい> ボブジテン
        bot> 集まれ
        そら> 宿題あと2問で終わるから待って
        あおい> 眠いし5問に減らそ
        bot> 「あと5問」ってこと？
        あおい> うん
        bot> この回は5問
        (5 h later)
        そら> どっちが勝ってる？
    """)


@pytest.mark.parametrize("clue", ["順位", "問題が10問で終わりのやつ"])
def test_an_explainers_clue_that_sounds_like_a_command_is_a_clue(group, clue):
    group.explain("ビール")
    assert group.say("あおい", clue) == ""
    assert clue in group.say("はると", "状況")


@pytest.mark.parametrize("wish", ["/あと3問", "あと3問", "あと三問で終わりにしよう", "ラスト3問で！"])
@pytest.mark.parametrize("yes", ["あと3問", "いいよ", "button"])
def test_two_can_shorten_a_game_which_then_has_a_winner(group, wish, yes):
    group.explain("ビール")
    assert "もう1人「あと3問」" in group.say("はると", wish)
    assert "あと3問にするね" in group.say("みお", button("あと3問", *group.shown) if yes == "button" else yes)
    group.say("みお", "ビール")
    count, reply = guess_all(group)
    assert count == 2 and "優勝：あおい" in reply
    assert "きょう：あおい 1勝" in group.say("みお", "/順位")


def test_it_takes_the_same_agreement_as_ending_and_can_be_taken_back(group):
    group.explain("ビール")
    group.expect("""
        そら> あと1問
        そら> /あと1問
        bot> まず「参加」
        はると> あと3問
        bot> もう1人
        みお> あと2問
        bot> みおさんがあと2問で
        あおい> そのまま
        bot> そのまま続けよう
        (10 s later)
        はると> あと1問
        bot> もう1人
        (10 s later)
        はると> あと1問
        bot> 返事を待っている
        (2 min later)
        はると> あと1問
        bot> このお題で最後
        みお> 今のなし
        bot> はるとさんの「あと1問」を取り消す？
        あおい> いいよ
        bot/> 最後のお題
        bot> 残り：35枚
    """)


@pytest.mark.parametrize("text", ["あと18問", "あと3問？", "あと3問で逆転できる", "あと18問かあ", "5問"])
def test_talk_about_what_is_left_asks_nobody_to_shorten(group, text):
    group.explain("ビール")
    group.say("はると", text)
    assert group.state.table.request is None


def test_what_cannot_be_shortened_says_so(group):
    assert "進行中のゲームはない" in group.say("あおい", "/あと3問")
    group.deal("き", {"あおい": "こ わ", "はると": "い ら"})
    assert "この遊びでは使わない" in group.say("あおい", "/あと3問")
    other = group.another(TRIO)
    other.explain("ビール")
    assert "あと18問くらいで終わる" in other.say("はると", "/あと30問")


def test_alone_a_quiz_is_shortened_at_once(alone):
    alone.say("あおい", "ボブの出題")
    assert "最後にするね" in alone.say("あおい", "この問題で最後にして")
    assert "称号" in alone.say("あおい", alone.game.question.topic.word)


@pytest.mark.parametrize("seats", [3, 4])
def test_a_game_ended_early_shows_its_leavers_and_who_was_ahead_but_crowns_nobody(group, seats):
    group.explain("ビール", players=NAMES[:seats])
    group.say("あおい", "大人のドリンク")
    group.say("みお", "カタカナ")
    reply = group.say("みお", "/抜ける")
    if seats == 4:
        group.say("あおい", "/終了")
        reply = group.say("はると", "/終了")
    assert {"リードしていたのは みお", "みお：1点", "あおい：0点"} <= set(reply.splitlines())
    assert "優勝" not in reply and "きょう：" not in group.say("はると", "/順位")


def test_so_does_word_basket(group):
    group.deal("き", {"あおい": "こ わ", "はると": "い ら"})
    group.say("あおい", "きんこ")
    lines = group.say("あおい", "抜ける").splitlines()
    assert {"リードしていたのは あおい", "あおい あと1枚、はると あと2枚"} <= set(lines)
