"""今のなし. That it leaves every game as it was is in tests/core/test_taking_back.py."""

import pytest

from tests.conversations.harness import NAMES, button, everything_in
from tests.conversations.test_records import totals
from tests.conversations.test_subjects import HANDS


@pytest.fixture
def played(group):
    group.deal("き", HANDS)
    group.say("あおい", "きんこ")
    return group


@pytest.mark.parametrize(
    "asking",
    [
        "今のなし",
        "あ、待った！",
        "ごめん今のなしで",
        "さっきの取り消して",
        "やっぱなし",
        "1手戻して",
        "冗談だったw 取り消しで",
        "あ、まって ほかの言葉にしておけばよかったのに 今のなし",
    ],
)
@pytest.mark.parametrize("agreeing", ["今のなし", "いいよ"])
def test_it_names_what_would_go_and_takes_a_second_player(played, asking, agreeing):
    played.expect(f"""
        あおい> {asking}
        bot> あおいさんの「きんこ」を取り消す？
        そら> {agreeing}
        はると> {agreeing}
        bot> 場：き
        bot> あおい：こ も や
        あおい> きんこ
        bot> 場：こ
    """)


def test_one_player_cannot_do_it_alone_and_a_no_ends_it(played):
    played.expect("""
        あおい> 今のなし
        bot> 取り消す？
        (3 min later)
        あおい> 今のなし
        bot> もう1人の返事
        はると> そのままで
        bot> そのまま続けよう
        みお> いいよ
    """)
    assert played.game.field == "こ"


def test_agreement_is_about_the_move_that_was_named(played):
    played.say("あおい", "今のなし")
    agree = button("今のなし", *played.shown)
    played.say("はると", "コアラ")
    assert "前の場面" in played.say("みお", agree)
    assert played.game.field == "ら"


def test_a_quote_of_an_earlier_move_takes_back_nothing(played):
    earlier = played.last_event["message"]["id"]
    played.say("はると", "コアラ")
    assert "いまははるとさんの「コアラ」" in played.say("みお", "今のなし", quote=earlier)


def test_ones_own_joining_and_leaving_need_nobody_else(played):
    played.expect("""
        そら> 参加
        bot> 手札は
        そら> 今のなし
        bot> そらさんの参加を取り消した
        bot/> そら：
        みお> 抜ける
        bot> 抜けたよ
        はると> 抜ける
        bot> ここまで
        はると> 今のなし
        bot> はると：す ら わ
    """)


def test_a_reach_declared_since_stands(group):
    group.deal("き", {"あおい": "こ も や", "はると": "す"})
    group.say("あおい", "きんこ")
    group.say("はると", "リーチ")
    group.say("あおい", "今のなし")
    assert "はると：す リーチ" in group.say("はると", "OK")


def test_an_objection_reaches_past_a_penalty_and_a_join_which_stands(group):
    group.deal("き", HANDS)
    group.say("あおい", "きぬへこ")
    group.say("はると", "認める")
    group.say("みお", "こうばん")
    group.say("そら", "参加")
    group.say("みお", "異議")
    reply = group.say("はると", "異議")
    assert {"場：き", "あおい：こ も や", "みお：い う ね"} <= set(reply.splitlines()) and "そら：" in reply
    assert "空だよ" in group.say("あおい", "/単語帳")


def test_cards_that_were_seen_are_shuffled_in(played):
    pile = played.game.pile
    played.say("はると", "/リセット")
    played.say("はると", "今のなし")
    played.say("みお", "今のなし")
    assert sorted(played.game.pile) == sorted(pile) and played.game.pile[:4] != pile[:4]


def test_a_revealed_topic_is_replaced_and_pushed_to_the_same_explainer(group):
    group.explain("ビール")
    group.say("あおい", "大人の麦の飲み物")
    group.say("はると", "ワイン")
    group.say("あおい", "正解")
    group.say("みお", "今のなし")
    reply = group.say("あおい", "今のなし")
    assert {"出題：あおい", "残り：35枚", "あおい：0点", "はると：0点"} <= set(reply.splitlines())
    topic = group.game.round.topic.word
    assert "取りかえる" in reply and topic != "ビール" and topic not in everything_in(*group.shown)
    assert f"お題：{topic}" in group["あおい"].chat.from_bot[-1].text


def test_a_wrong_answer_is_given_back_and_the_clues_since_stand(group):
    group.explain("ビール")
    group.say("あおい", "大人の飲み物")
    group.say("はると", "ワイン")
    group.say("あおい", "麦のドリンク")
    group.say("はると", "今のなし")
    group.say("みお", "いいよ")
    assert group.game.round.spent == ()
    assert "「ドリンク」はカタカナ語" in group.say("はると", "カタカナ")


def test_the_winning_move_can_go_until_the_next_lobby_and_records_follow(group):
    for name in NAMES[:2]:
        group.say(name, "/戦績 はじめる")
    group.deal("き", {"あおい": "う", "はると": "6"})
    assert "優勝：あおい" in group.say("あおい", "きょうりゅう")
    group.say("はると", "今のなし", gap=3600)
    assert "場：き" in group.say("あおい", "いいよ")
    assert [totals(group, name) for name in NAMES[:2]] == [(0, 0), (0, 0)]
    assert "優勝：はると" in group.say("はると", "きょうりゅう")
    assert [totals(group, name) for name in NAMES[:2]] == [(1, 0), (1, 1)]
    group.say("あおい", "もう一回", gap=6)
    assert "戻せるものはない" in group.say("あおい", "今のなし")


def test_a_late_award_on_the_last_topic_revises_the_result(group):
    group.say("みお", "/戦績 はじめる")
    group.explain("ビール", cards_left=1)
    group.rig(scores=dict(group.game.scores) | {group["はると"].id: 1}, discarded=33)
    group.say("あおい", "大人の麦の飲み物")
    group.say("はると", "パス")
    assert "優勝：はると" in group.say("みお", "ラガー")
    assert "同点" in group.say("あおい", "正解", gap=120)
    assert totals(group, "みお") == (0, 0)


def test_a_solo_game_needs_nobody_else(alone):
    alone.say("あおい", "ボブに説明")
    topic = alone.game.attempt.topic.word
    alone.expect(f"""
        あおい> 甘いデザート
        bot> ピピーッ
        あおい> 今のなし
        bot> お題：{topic}
    """)


def test_what_is_kept_obeys_an_unsend(played):
    word = played.last_event["message"]["id"]
    played.say("はると", "コアラ")
    played.deliver(played.line.unsend(played.chat, word))
    played.deliver(played.line.unsend(played.chat, played.chat.log[-2]))
    assert not any(text in "".join(played.stored().values()) for text in ("きんこ", "コアラ", "こあら"))
    assert "はるとさんの言葉を取り消す？" in played.say("みお", "今のなし")
    assert "きんこ" not in played.say("あおい", "今のなし")


def test_someone_who_has_left_the_group_is_not_seated_again(played):
    played.deliver(played.line.member_left(played.chat, played["みお"]))
    played.say("あおい", "今のなし")
    reply = played.say("はると", "今のなし")
    assert "場：き" in reply and "みお：" not in reply


def test_what_is_kept_forgets_whom_the_table_does(played):
    played.say("はると", "/リセット", gap=20 * 3600)
    played.say("あおい", "/リセット")
    played.say("はると", "/状況", gap=4 * 3600)
    assert not any(text in played.stored()["table"] for text in (played["みお"].id, "みお"))


@pytest.fixture
def approved(group):
    group.deal("き", HANDS | {"そら": "え お"})
    group.say("あおい", "きぬへこ")
    group.say("はると", "認める")
    return group


def test_an_objection_can_be_taken_back(approved):
    approved.say("みお", "異議")
    approved.say("はると", "異議")
    approved.expect("""
        あおい> きぬへこ
        bot> 異議が通ったので
        あおい> 今のなし
        bot> みおさんの異議を取り消す？
        みお> いいよ
        bot> 場：こ
        bot> あおい：も や
    """)
    assert approved.game.barred == ()


def test_an_objection_seats_nobody_who_has_left_since(approved):
    for name, text in [
        ("みお", "抜ける"),
        ("そら", "抜ける"),
        ("はると", "こうばん"),
        ("はると", "今のなし"),
        ("あおい", "OK"),
    ]:
        assert approved.say(name, text)
    reply = approved.say("はると", "異議")
    assert "場：き" in reply and "みお：" not in reply and "そら：" not in reply


def test_a_button_for_one_change_does_not_undo_the_next(approved):
    approved.say("みお", "ことばこ、えーと")
    tap = button("今のなし", *approved.shown)
    approved.say("れん", "参加")
    assert "最後の1手だけ" in approved.say("れん", tap)


def test_asking_alone_leaves_every_record_as_it_is(group):
    group.say("あおい", "/戦績 はじめる")
    group.deal("き", {"あおい": "う", "はると": "6"})
    group.say("あおい", "きょうりゅう")
    group.say("あおい", "抜ける", gap=6)
    assert "取り消す？" in group.say("はると", "今のなし")
    assert totals(group, "あおい") == (1, 1)


def test_a_start_that_is_taken_back_leaves_the_lobby(group):
    group.start("ボブジテン", NAMES[:3])
    old = button("パス", *group.shown)
    group.say("はると", "今のなし")
    assert "集まれ" in group.say("みお", "今のなし")
    group.say("そら", "参加")
    assert "そら：0点" in group.say("あおい", "開始")
    assert "前の場面" in group.say("あおい", old, gap=10)


def test_nothing_goes_back_to_a_topic_whose_explainer_has_left_the_group(group):
    group.explain("ビール", players=NAMES)
    group.say("あおい", "大人の麦の飲み物")
    group.say("はると", "ワイン")
    group.deliver(group.line.member_left(group.chat, group["あおい"]))
    assert "戻せるものはない" in group.say("みお", "今のなし")


def test_a_no_under_another_message_declines_nothing(played):
    talk = played.last_event["message"]["id"]
    played.say("あおい", "今のなし")
    assert played.say("はると", "いや", quote=talk) == ""
    assert "場：き" in played.say("みお", "いいよ")


def test_an_objector_who_says_take_back_instead_bars_nothing(approved):
    for name, text in [("みお", "異議"), ("みお", "今のなし"), ("はると", "今のなし")]:
        approved.say(name, text, gap=6)
    assert (approved.game.field, approved.game.barred) == ("き", ())


@pytest.mark.parametrize("meanwhile", [(), ("参加",), ("参加", "抜ける")])
def test_an_objection_that_is_taken_back_leaves_the_game_and_the_notebook_as_they_were(group, meanwhile):
    group.deal("き", HANDS)
    group.say("あおい", "きぬへこ")
    group.say("はると", "認める")
    for text in meanwhile:
        group.say("そら", text, gap=6)
    before = group.state
    for name, text in [("みお", "異議"), ("はると", "異議"), ("あおい", "今のなし"), ("はると", "今のなし")]:
        group.say(name, text, gap=6)
    assert (group.game.field, group.game.hands) == ("こ", before.table.game.hands)
    assert group.state.notebook.taught == before.notebook.taught != {}
    assert "ふつうの言葉" not in group.say("みお", "/異議", gap=6)


def test_an_objection_is_its_objectors_whoever_else_was_asking_for_something(group):
    group.deal("き", {"あおい": "こ も", "はると": "す ら"})
    for name, text in [
        ("あおい", "きぬへこ"),
        ("はると", "認める"),
        ("そら", "ボブジテン"),
        ("はると", "異議"),
    ]:
        group.say(name, text)
    assert "はるとさんの異議を取り消す？" in group.say("あおい", "今のなし")


def test_nobody_waits_for_a_player_who_has_left_the_group(group):
    group.start("/ロボ対戦 よわい", NAMES[:2])
    hand = group.hand("あおい")
    group.say("あおい", "/リセット", gap=10)
    group.deliver(group.line.member_left(group.chat, group["はると"]))
    assert "取り消したよ" in group.say("あおい", "今のなし", gap=10)
    assert group.hand("あおい") == hand


def test_a_greeting_that_fitted_the_field_is_not_kept_with_the_next_move(group):
    group.deal("あ", {"あおい": "こ も", "はると": "う ら"})
    group.say("はると", "ありがとう")
    assert "ありがとう" in str(group.stored())
    group.say("あおい", "あんこ")
    assert "ありがとう" not in str(group.stored())


def test_an_objection_does_not_unseat_a_player_who_has_left_the_group_and_come_back(approved):
    approved.deliver(approved.line.member_left(approved.chat, approved["そら"]))
    approved.deliver(approved.line.member_joined(approved.chat, approved["そら"]))
    for name, text in [("そら", "参加"), ("みお", "異議")]:
        approved.say(name, text, gap=6)
    reply = approved.say("はると", "異議")
    assert "場：き" in reply and "そら：え お" in reply
