"""Looking players' names up, and telling them apart."""

import threading

import pytest

from core.cards.names import label, one_line
from tests.conversations.harness import Group, buttons_of, everything_in
from tests.conversations.test_daily import next_morning
from tests.support.line import Fault
from tests.support.steady import PATIENCE_SECONDS

YAMAMOTO = "やまもとこういちろう"
FAMILY = "👨‍👩‍👧‍👦"


def on_profiles(fault):
    return lambda call: fault() if call.endpoint == "member_profile" else None


def test_a_namesake_is_told_which_they_are_and_stays_so_all_evening(group):
    group["あおい"].name = group["はると"].name = YAMAMOTO
    assert "「やまも…いちろう」と表示するね" in group.say("あおい", "ワーバス")
    assert "「やまも…ろう(2)」と表示するね" in group.say("はると", "参加")
    assert group.shown[0].quotes == group.last_event["message"]["id"]
    assert "表示" not in group.say("みお", "参加")
    group.say("あおい", "開始")
    assert '"やまも…ろう(2)"' in everything_in(group.shown[-1])
    assert '"やまも…いちろう"' in everything_in(group.shown[-1])
    names = group.state.table.names
    group.say("あおい", "/終了")
    group.say("みお", "/終了")
    group.line.skip(60)
    group.start("ボブジテン", ["はると", "みお", "あおい"])
    assert group.state.table.names == names


def test_names_that_differ_only_in_the_middle_get_different_labels(group):
    for name, middle in zip(("あおい", "はると"), "一二", strict=True):
        group[name].name = f"東京大学第{middle}サークルの佐藤太郎"
    group.start("ワーバス", ["あおい", "はると"])
    assert [label(name) for name in group.state.table.names.values()] == ["東京大…佐藤太郎", "東京大…太郎(2)"]


@pytest.mark.parametrize("name", ["ボブ", "ロボ", FAMILY, f"{FAMILY}家", "🏳️‍🌈", "👩🏽‍🚀", "🇯🇵 けん"])
def test_a_name_is_shown_whole(group, name):
    group["はると"].name = name
    assert f"\n{name}：0点" in group.start("ボブジテン", ["あおい", "はると", "みお"])


def test_the_robot_gives_way_to_a_namesake(group):
    group["あおい"].name = "ロボ"
    board = group.start("/ロボ対戦 よわい", ["あおい", "はると"])
    assert "\nロボ：" in board
    assert "\nロボ(CPU)：" in board


NAMESAKES = [
    ("あおい", "あおい🌸"),
    ("あおい", "あおい"),
    ("田中", "田中さん"),
    ("田中 太郎", "田中"),
    ("🐱", "🐱🐱"),
    ("正解", "正"),
    ("それ", "私"),
    ("ＡＯＩ", "aoi!"),
    ("はい？", "はい"),
]


@pytest.mark.parametrize("names", [*NAMESAKES, *(pair[::-1] for pair in NAMESAKES)], ids=" ".join)
@pytest.mark.parametrize("which", [0, 1])
def test_the_button_under_an_answer_awards_whoever_gave_it(group, names, which):
    group["あおい"].name = "けん"
    # With each pair both ways round, this tries both orders of their IDs.
    guessers = sorted(("はると", "みお"), key=lambda name: group[name].id)
    group[guessers[0]].name, group[guessers[1]].name = names
    answering = guessers[which]
    group.explain("ビール")
    group.say("あおい", "大人の麦の飲み物")
    group.say(answering, "ワイン")
    (button,) = buttons_of(group.shown[-1])
    assert "⭕" in group.say("あおい", button)
    assert group.game.round.explainer == group[answering].id


@pytest.mark.parametrize(("explainer", "guesser"), [("あおい", "あおい🌸"), ("あおい🌸", "あおい")])
def test_an_explainer_who_names_their_namesake_means_the_other(group, explainer, guesser):
    group["あおい"].name, group["はると"].name = explainer, guesser
    group.explain("ビール")
    group.say("あおい", "大人の麦の飲み物")
    group.say("はると", "ワイン")
    assert "⭕" in group.say("あおい", "あおい正解")
    assert group.game.round.explainer == group["はると"].id


@pytest.mark.parametrize("name", ["はると", "はると🌸"])
def test_a_typed_name_never_awards_the_namesake_who_did_not_answer(group, name):
    group["みお"].name = name
    group.explain("ビール")
    group.say("あおい", "大人の麦の飲み物")
    group.say("みお", "ワイン")
    assert "だれの答え" in group.say("あおい", "はると正解")
    (button,) = buttons_of(group.shown[-1])
    group.say("あおい", button)
    assert group.game.round.explainer == group["みお"].id


@pytest.mark.parametrize("text", ["ゆう正解", "ゆうさん正解"])
def test_a_whole_name_settles_it_if_its_owner_has_answered(group, text):
    group["はると"].name, group["みお"].name = "ゆう", "ゆう ママ"
    group.explain("ビール")
    group.say("あおい", "大人の麦の飲み物")
    group.say("はると", "ワイン")
    assert "出題：ゆう\n" in group.say("あおい", text)


def test_namesakes_from_different_tables_are_told_apart_today(group):
    next_morning(group)
    group["みお"].name = "あおい"
    for name in ("みお", "あおい"):
        group.say(name, "/戦績 はじめる")
    group.say("みお", "今日のボブ")
    group.deal("き", {"あおい": "う", "はると": "い"})
    group.say("あおい", "きょうりゅう")
    assert "考え中は あおい、あおい(2)" in group.say("あおい", "今日のボブ")
    assert "あおい(2)" in group.say("あおい", "/戦績")


def test_a_name_that_two_players_share_is_asked_about(group):
    group["はると"].name, group["みお"].name = "田中 太郎", "田中 花子"
    group.explain("ビール", players=("あおい", "はると", "みお", "そら"))
    group.expect("""
        あおい> 大人の麦の飲み物
        はると> ワイン
        bot> ざんねん
        (20 s later)
        みお> ウイスキー
        bot> ざんねん
        あおい> 田中さん正解
        bot> だれの答え
        あおい> 太郎
        bot> 出題：田中 太郎
    """)


@pytest.mark.parametrize(
    ("names", "sentence"),
    [(("田中", "田中さん"), "田中さん(2)が参加"), (("田中さん", "田中"), "田中(2)さんが参加")],
)
def test_names_that_differ_only_by_san_are_told_apart_in_sentences(group, names, sentence):
    group["あおい"].name, group["はると"].name = names
    group.say("あおい", "ワーバス")
    assert sentence in group.say("はると", "参加")


def test_cutting_never_splits_an_emoji_and_a_stray_joiner_goes():
    assert one_line(FAMILY * 3, 20) == FAMILY * 2 + "…"
    assert label("🇯🇵" * 9) == "🇯🇵" * 3 + "…" + "🇯🇵" * 4
    assert one_line("あ\u200dお\u200d") == "あお"


def test_a_look_up_that_failed_is_made_again_until_it_succeeds(group):
    group.line.fault = on_profiles(Fault.server_error)
    group.say("あおい", "ワーバス")
    assert "名無し(2)さんが参加" in group.say("はると", "参加")
    group.line.fault = None
    board = group.say("あおい", "開始")
    assert "\nあおい：" in board
    assert "\nはると：" in board
    group.line.calls.clear()
    group.say("あおい", "/リセット", gap=10)
    assert group.line.calls_to("member_profile") == []


def test_an_answer_that_came_late_is_used_at_the_next_move(group, real_deadlines):
    real_deadlines("look_up")
    with group.stage.holding("member_profile"):
        group.say("あおい", "ワーバス")
        assert list(group.state.table.names.values()) == ["名無し"]
    assert "参加者は あおい" in group.say("あおい", "状況")
    assert len(group.line.calls_to("member_profile")) == 1


def test_a_blank_name_is_asked_for_once(group):
    group["あおい"].name = "\u3164"
    group.start("ワーバス", ["あおい", "はると"])
    assert len(group.line.calls_to("member_profile")) == 2


def test_one_webhooks_look_ups_run_side_by_side_however_people_sit_down(stage):
    lobbies, games = [Group(stage) for _ in range(14)], [Group(stage) for _ in range(2)]
    for group in games:
        group.explain("ビール")
    events = [group.typed("そら", "ビール", gap=0) for group in games]
    for group in lobbies:
        script = (("あおい", "ワーバス"), ("はると", "俺も参加"), ("みお", "きょうは寒いね"))
        events += [group.typed(name, text, gap=0.01) for name, text in script]
    # Nobody is answered until all thirty have been asked for.
    together = threading.Barrier(30, timeout=PATIENCE_SECONDS / 2)

    def wait_for_the_rest():
        together.wait()

    stage.line.calls.clear()
    stage.line.fault = on_profiles(wait_for_the_rest)
    assert stage.post(events) == 200
    assert [list(group.state.table.names.values()) for group in lobbies] == [["あおい", "はると"]] * 14
    assert all("そら" in group.state.table.names.values() for group in games)
    assert len(stage.line.calls_to("member_profile")) == 30


def test_a_number_given_at_a_later_table_does_not_change_a_name_in_the_days_standings(group):
    namesake = group["もうひとり"]
    namesake.name = "あおい"
    group.say("はると", "今日のボブ")
    group.say("あおい", "今日のボブ")
    group.say("もうひとり", "ワーバス")
    assert "あおい(2)" in group.say("あおい", "参加")
    assert "考え中は はると、あおい\n" in group.say("はると", "今日のボブ")
