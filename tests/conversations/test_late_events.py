"""LINE redelivers for 20 minutes. A late event counts, once, if what it was about still stands."""

import pytest

from core.games.bob.calendar import word_of_day
from core.moves import DAY, MINUTE, day_of, end_of_day
from tests.conversations.harness import NAMES, Group, everything_in
from tests.conversations.test_daily import next_morning
from tests.conversations.test_pitfalls import HANDS
from webhook.chat import key_of


@pytest.fixture
def earlier(own_stage):
    """A group whose events all reach the bot this many minutes after they were typed."""

    def earlier(minutes):
        group = Group(own_stage())
        group.line._skipped_ms -= minutes * MINUTE
        return group

    return earlier


def test_a_word_played_during_a_restart_counts_once(earlier):
    group = earlier(19)
    group.deal("き", HANDS)
    word = group.typed("あおい", "きんこ")
    assert "場：こ" in group.deliver(group.line.redelivery(word))
    penalty = group.typed("はると", "こばん")
    for _ in "12":
        group.deliver(group.line.redelivery(penalty))
        assert len(group.hand("はると")) == len(HANDS["はると"].split()) + 1
    assert group.stage.redis.pttl(f"kotobako:{{{group.key}}}:events") > 20 * MINUTE


def test_a_late_invitation_is_greeted_once(earlier):
    group = earlier(10)
    invitation = group.line.join(group.chat)
    assert "こんにちは" in group.deliver(group.line.redelivery(invitation))
    assert group.deliver(group.line.redelivery(invitation)) == ""
    assert "集まれ" in group.say("あおい", "ワーバスやりたい！", gap=10 * 60)


def test_no_greeting_breaks_into_a_game_begun_since(group):
    invitation = group.line.join(group.chat)
    group.deal("き", HANDS)
    assert group.deliver(invitation) == ""


def test_a_message_older_than_line_ever_sends_changes_nothing_but_leaving_has_no_limit(earlier):
    group = earlier(21)
    assert group.say("あおい", "ワーバス") == ""
    assert group.stored() == {}
    removal = group.line.leave(group.chat, timestamp=group.line.now() + 30_000)
    group.stage.redis.set(f"kotobako:{{{group.key}}}:notebook", '{"version":1,"notebook":{"seen":"x"}}')
    group.deliver(removal)
    assert group.stored().keys() == {"events"}


def test_a_late_event_does_not_lengthen_what_is_kept(earlier):
    group = earlier(15)
    group.say("あおい", "ワーバス")
    assert group.stage.redis.pttl(f"kotobako:{{{group.key}}}:table") < (23 * 60 - 14) * MINUTE


def through_an_outage(group, *said, private=False, gap=20):
    """Each is typed at a silent bot. Ten minutes after the first they are redelivered, in order."""
    events = [group.typed(name, text, private=private, gap=gap) for name, text in said]
    group.line._skipped_ms = 0
    chat = group[said[0][0]].chat if private else group.chat
    return [group.deliver(group.line.redelivery(event), chat=chat) for event in events]


def test_nothing_typed_in_an_outage_is_about_a_topic_that_nobody_had_seen(earlier):
    group = earlier(10)
    group.explain("ビール")
    blind = [
        ("はると", "あれ、合ってるよね？泡のやつ"),
        ("みお", "ワイン"),
        ("あおい", "ウイスキー"),
        ("はると", "パス"),
    ]
    right, *rest = through_an_outage(group, ("はると", "ビール"), *blind)
    assert "出題：はると" in right and rest == [""] * 4
    assert "秒で飛ばせるよ" in group.say("あおい", "/スキップ", gap=60)


def test_in_an_outage_words_follow_on_but_a_reset_said_twice_is_one(earlier):
    group = earlier(10)
    group.deal("き", HANDS)
    said = [("あおい", "きんこ"), ("はると", "こあら"), ("あおい", "リセット"), ("あおい", "リセット")]
    first, second, reset, again = through_an_outage(group, *said)
    assert ("場：こ" in first, "場：ら" in second, "リセット" in reset, again) == (True, True, True, "")


@pytest.mark.parametrize(
    ("game", "text", "shown"),
    [
        ("今日のボブ", "/次の説明", "説明 2/3"),
        ("/ボブに説明", "/パス", "第2問"),
        ("/ボブの出題", "/ヒント", "2点"),
    ],
)
def test_alone_a_button_tapped_again_in_an_outage_counts_once(earlier, game, text, shown):
    group = earlier(10)
    group.say("あおい", game, private=True)
    through_an_outage(group, ("あおい", text), ("あおい", text), private=True)
    group.say("あおい", game if game == "今日のボブ" else "/状況", private=True)
    assert shown in everything_in(*group.shown)


def test_two_who_agreed_to_end_in_an_outage_end_it(earlier):
    group = earlier(10)
    group.deal("き", HANDS)
    assert (
        "ここで終了"
        in through_an_outage(group, ("あおい", "きんこ"), ("あおい", "終了"), ("はると", "終了"))[-1]
    )


def test_votes_run_from_when_the_table_is_asked(earlier):
    basket, jiten = earlier(10), earlier(10)
    basket.deal("き", HANDS)
    through_an_outage(basket, ("あおい", "きぬへこ"))
    assert "場：こ" in basket.say("はると", "いいよ", gap=20)
    jiten.explain("ビール")
    through_an_outage(jiten, ("あおい", "天ぷらに合う"), ("はると", "カタカナ"))
    assert "反則！" in jiten.say("みお", "認める", gap=20)


def test_clues_redelivered_in_order_reach_their_game_beside_an_open_riddle(earlier):
    group = earlier(10)
    for game in ("今日のボブ", "/ボブに説明"):
        group.say("あおい", game, private=True, gap=10)
    replies = through_an_outage(group, ("あおい", "ぬぬぬ"), ("あおい", "ねねね"), private=True)
    assert "あと2回" in replies[0] and "あと1回" in replies[1]


def test_an_answer_typed_before_midnight_counts_for_its_own_day(own_stage):
    group = Group(own_stage())
    line, her = group.line, group["あおい"]

    def set_clock(seconds_past_midnight):
        line.host_ahead_seconds -= (midnight - line.now()) / 1000 + seconds_past_midnight
        group.stage.bot.line.bot_id()

    midnight = end_of_day(line.now()) + DAY
    set_clock(-120)
    for text in ("/戦績 はじめる", "今日のボブ"):
        group.say("あおい", text, private=True)
    assert group.stage.redis.pttl(f"kotobako:{{{key_of(her.id)}}}:today") > 20 * MINUTE
    late = group.typed("あおい", word_of_day(day_of(midnight - 1)), private=True)
    set_clock(60)
    assert "1/3" in group.deliver(line.redelivery(late), chat=her.chat)
    assert "連続：1日" in group.say("あおい", "/戦績", private=True)


def test_the_time_to_object_runs_from_a_late_board(earlier):
    group = earlier(15)
    group.deal("き", {"あおい": "こ", "はると": "い"})
    assert "優勝" in through_an_outage(group, ("あおい", "きぬへこ"), ("はると", "認める"))[1]
    assert "場：き" in group.say("はると", "異議", gap=20)


@pytest.mark.parametrize(
    ("text", "meanwhile"), [("/あきらめる", "/次の説明"), ("ゴリラ", "/状況"), ("パス", "/状況")]
)
def test_a_late_message_for_the_riddle_never_costs_the_game_beside_it(alone, text, meanwhile):
    next_morning(alone)
    alone.say("あおい", "/ボブに説明")
    alone.say("あおい", "今日のボブ", gap=10)
    late, lesson = alone.typed("あおい", text, gap=10), alone.game
    alone.say("あおい", meanwhile, gap=30)
    alone.deliver(late)
    assert alone.game == lesson


def test_a_late_hint_spends_no_further_clue(alone):
    _, wrong, _ = next_morning(alone)
    alone.say("あおい", "今日のボブ")
    late = alone.typed("あおい", "/次の説明", gap=10)
    alone.say("あおい", wrong, gap=30)
    alone.deliver(late)
    assert alone.state.tables["daily"].game.shown == 2


def test_a_clue_typed_before_a_tie_names_no_prefecture(group):
    group.explain("ビール", cards_left=1)
    late = group.typed("あおい", "北海道")
    assert "同点" in group.say("はると", "ビール")
    assert group.deliver(late) == ""


def test_a_yes_to_erasing_counts_if_it_was_typed_in_time(group):
    group.say("あおい", "/データ削除")
    late = group.typed("あおい", "/データ削除 はい", gap=10)
    group.say("はると", "ことばこ", gap=180)
    assert "ぜんぶ消したよ" in group.deliver(late)


@pytest.mark.parametrize(("late", "later"), [("はじめる", "やめる"), ("やめる", "はじめる")])
def test_an_overtaken_wish_about_a_record_is_not_reported_as_done(group, late, later):
    event = group.typed("あおい", f"/戦績 {late}")
    group.say("あおい", f"/戦績 {later}")
    assert "新しいほうのまま" in group.deliver(event)


def test_a_late_wish_to_forget_spares_a_word_taught_since(group):
    late = group.typed("あおい", "/忘れる きぬへこ")
    group.deal("き", {"あおい": "こ", "はると": "い"})
    group.say("あおい", "きぬへこ")
    group.say("はると", "認める")
    group.deliver(late)
    assert list(group.state.notebook.taught) == ["きぬへこ"]


def arriving_after(group, name, text, meanwhile):
    """Whether the message changes anything when it arrives after all that."""
    late = group.typed(name, text, gap=6)
    for other, said in meanwhile:
        assert group.say(other, said, gap=130) or said == "大人の麦のドリンク"
    before = group.state
    reply = group.deliver(group.line.redelivery(late))
    has_changed = (group.state.table, group.state.notebook) != (before.table, before.notebook)
    return reply if has_changed else None


@pytest.mark.parametrize(
    ("name", "text", "meanwhile", "counts"),
    [
        ("あおい", "きんこ", [("そら", "参加")], True),
        ("あおい", "きんこ", [("はると", "/リセット")], False),
        ("あおい", "きりん", [("そら", "参加")], True),
        ("あおい", "きりん", [("あおい", "きりん")], False),
        ("あおい", "リセット", [("そら", "参加")], True),
        ("あおい", "リセット", [("あおい", "リセット")], False),
        ("はると", "リセット", [("あおい", "きんこ")], False),
        ("そら", "参加", [("あおい", "きんこ")], True),
        ("そら", "参加", [("そら", "参加"), ("そら", "抜ける")], False),
        ("はると", "抜ける", [("あおい", "きんこ")], True),
        ("あおい", "抜ける", [("あおい", "きんこ")], False),
        ("はると", "終了", [], True),
        ("はると", "終了", [("あおい", "きんこ")], False),
        ("はると", "ボブジテン", [("あおい", "終了"), ("はると", "終了")], False),
        ("はると", "/設定 ハンデ あり", [("あおい", "/設定 短め あり")], True),
        (
            "はると",
            "/設定 ハンデ あり",
            [("はると", "/設定 ハンデ なし")],
            False,
        ),
    ],
)
def test_in_word_basket(group, name, text, meanwhile, counts):
    group.deal("き", HANDS)
    assert bool(arriving_after(group, name, text, meanwhile)) == counts


@pytest.mark.parametrize(
    ("name", "text", "meanwhile", "reply"),
    [
        ("はると", "ビール", [("みお", "ワイン")], "⭕"),
        ("はると", "パス", [("みお", "ワイン")], "降参"),
        ("はると", "カタカナ", [("あおい", "大人の麦のドリンク")], "反則は見つからない"),
        ("はると", "/スキップ", [("みお", "ワイン"), ("そら", "ワイン")], None),
        ("あおい", "/正解 はると", [("あおい", "/パス")], None),
        ("あおい", "正解", [("みお", "ワイン")], None),
        ("あおい", "パス", [("あおい", "/パス")], None),
    ],
)
def test_in_bob_jiten(group, name, text, meanwhile, reply):
    group.explain("ビール", players=NAMES)
    group.say("あおい", "大人の麦の飲み物")
    shown = arriving_after(group, name, text, meanwhile)
    assert shown is None if reply is None else reply in shown


@pytest.mark.parametrize(
    ("text", "counts"),
    [("ワーバス", True), ("ボブジテン", False), ("/参加", False), ("/終了", False), ("/もう一回", False)],
)
def test_at_a_lobby_that_has_opened_since(group, text, counts):
    assert bool(arriving_after(group, "はると", text, [("あおい", "ワーバス")])) == counts
