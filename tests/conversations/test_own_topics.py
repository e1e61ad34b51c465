"""A group's in-jokes, a host's packs, and asking the referee."""

import re
from urllib.parse import unquote

import pytest

from core.games.bob.deal import mark_of
from core.moves import MINUTE
from core.topics.own import MAX_OWN_TOPICS
from tests.conversations.harness import NAMES, Group, everything_in, typed_by
from tests.conversations.test_house_rules import passed_topics


def test_a_topic_added_in_secret_is_shuffled_into_the_next_game(group):
    group.expect("""
        そら(1:1)> /お題追加 タナカスペシャル
        bot> どのグループ
        そら> /お題追加
        bot> 1対1のトークで
        そら(1:1)> /お題追加
        bot> のように送ってね
        そら(1:1)> /お題追加　ﾀﾅｶｽﾍﾟｼｬﾙ／タナスペ
        bot> を入れたよ
        bot> ぜんぶで1個
    """)
    assert "タナカ" not in everything_in(*group.chat.from_bot)
    assert ("タナカスペシャル", "タナスペ") in [topic.spellings for topic in passed_topics(group, 35)]


def test_an_own_topic_is_answered_like_any_other(group):
    group.explain("タナカスペシャル")
    group.expect("""
        あおい> 例の人の得意な技
        はると> たなかすぺしゃるやろ
        bot> 正解
    """)


def test_each_entry_is_judged_by_itself(group):
    group.say("あおい", "/お題追加")
    group.expect(f"""
        あおい(1:1)> お題追加 ぶちょーずらんち、部長、リセット、{"ア" * 21}、ヤマダカー
        bot> 「ぶちょーずらんち」を入れたよ
        bot> 「部長」… お題はカタカナ
        bot> 「リセット」
        bot> 20文字まで
        bot> ぜんぶで2個
        あおい(1:1)> /お題削除 やまだかー、サトウ
        bot> 「やまだかー」を消したよ
        bot> 「サトウ」は入っていない
        あおい> /お題追加 ミエミエ
        bot> 受け付けなかったよ
    """)
    assert group.state.notebook.own_topics == (("ブチョーズランチ",),)


@pytest.fixture
def other(group):
    """Another of あおい's groups."""
    other = Group(group.stage, names=())
    other.people["あおい"] = group["あおい"]
    other.chat.members.append(group["あおい"])
    return other


def test_the_group_that_was_asked_last_gets_it_and_none_in_its_place(group, other):
    other.say("あおい", "/お題追加")
    late = group.typed("あおい", "/お題追加 タナカー", private=True)
    group.say("あおい", "/お題追加")
    assert "どのグループ" in group.deliver(late, chat=group["あおい"].chat)
    group.say("あおい", "/お題追加 ヤマダカー", private=True)
    group.deliver(group.line.member_left(group.chat, group["あおい"]))
    assert "どのグループ" in group.say("あおい", "/お題追加 サトウカー", private=True)
    assert group.state.notebook.own_topics == (("ヤマダカー",),)
    assert other.state.notebook.own_topics == ()


def test_a_late_invitation_does_not_take_the_place_of_a_later_one(group, other):
    first, second = group.typed("あおい", "/お題追加"), other.typed("あおい", "/お題追加")
    group.say("あおい", "/お題追加")
    group.deliver(first)
    other.deliver(second)
    group.say("あおい", "/お題追加 ヤマダカー", private=True)
    assert (group.state.notebook.own_topics, other.state.notebook.own_topics) == ((("ヤマダカー",),), ())


@pytest.mark.parametrize("title", ["あそび部", "１０:００集合！「朝練」", "👨‍👩‍👧‍👦 田中家、"])
def test_a_groups_button_sends_a_topic_to_that_group_or_nowhere(group, other, title):
    group.chat.name, other.chat.name = title, "会社"
    other.say("あおい", "/お題追加")
    group.say("はると", "/お題追加")
    typed = unquote(re.search(r'oaMessage/[^?]+\?([^"]+)', everything_in(*group.shown))[1])
    assert "どのグループ" in group.say("あおい", f"{typed}ヤマダカー", private=True)
    assert "のように送ってね" in group.say("はると", typed, private=True)
    assert "「ヤマダカー」を入れたよ" in group.say("はると", f"{typed}ヤマダカー", private=True)
    assert (group.state.notebook.own_topics, other.state.notebook.own_topics) == ((("ヤマダカー",),), ())


@pytest.mark.parametrize(
    ("late", "meanwhile", "left"), [("追加", ["追加", "削除"], 0), ("削除", ["追加"], 1)]
)
def test_a_late_edit_does_not_undo_a_later_one(group, late, meanwhile, left):
    group.say("あおい", "/お題追加")
    event = group.typed("あおい", f"/お題{late} ヤマダカー", private=True)
    for edit in meanwhile:
        group.say("あおい", f"/お題{edit} ヤマダカー", private=True)
    assert "新しいほうのまま" in group.deliver(event, chat=group["あおい"].chat)
    assert len(group.state.notebook.own_topics) == left


def test_a_seat_is_no_reason_to_store_a_secret_there(group, other):
    group.say("あおい", "/お題追加")
    other.say("あおい", "ワーバス", gap=20 * 60)
    assert "どのグループ" in group.say("あおい", "/お題追加 ヤマダカー", private=True, gap=11 * 60)
    assert group.state.notebook.own_topics == other.state.notebook.own_topics == ()


def test_the_half_hour_outlasts_yesterdays_table(group):
    group.say("はると", "ワーバス")
    group.say("あおい", "/お題追加", gap=23 * 3600 - 5 * 60)
    assert group.stage.redis.pttl(f"kotobako:{{{group.key}}}:table") >= 30 * MINUTE
    assert "入れたよ" in group.say("あおい", "/お題追加 ヤマダカー", private=True, gap=29 * 60)


def deal_an_own_topic(group):
    """Returns its explainer."""
    names = {person.id: name for name, person in group.people.items()}
    while group.game.round is None or group.game.round.topic.word != "ヤマダカー":
        if group.state.table.is_running and len(group.game.pile) > 2:
            group.say(names[group.game.round.explainer], "/パス", gap=10)
        else:
            for name in NAMES[:2]:
                group.say(name, "/終了", gap=10)
            group.line.skip(10)
            group.start("ボブジテン", NAMES)
    return names[group.game.round.explainer]


@pytest.mark.parametrize("ending", ["スキップ", "パス", "抜ける", "終了"])
def test_an_own_topic_that_was_never_played_stays_secret_and_comes_again(group, ending):
    group.say("そら", "/お題追加")
    group.say("そら", "/お題追加 ヤマダカー", private=True)
    group.start("ボブジテン", NAMES)
    explainer = deal_an_own_topic(group)
    guesser = next(name for name in NAMES if name != explainer)
    if ending != "パス":
        group.say(explainer, "いま運転中")
    group.line.skip(200)
    speakers = {"スキップ": [guesser], "終了": [guesser, explainer]}.get(ending, [explainer])
    assert "内緒のまま" in [group.say(name, f"/{ending}") for name in speakers][-1]
    assert "ヤマダ" not in everything_in(*group.chat.from_bot)
    assert mark_of("ヤマダカー") not in group.state.notebook.seen
    explainer = deal_an_own_topic(group)
    group.say(explainer, "あの人の車")
    assert "「ヤマダカー」でした" in group.say(explainer, "/パス", gap=10)


def test_past_the_limits_nothing_is_lost(group):
    group.say("あおい", "/お題追加")
    kana = "カキクケコサシスセソタ"
    reply = group.say("あおい", "/お題追加 " + "、".join(f"ヤマダ{end}" for end in kana), private=True)
    assert "「ヤマダタ」から後の1個は、もう一度" in reply
    assert len(group.state.notebook.own_topics) == 10
    for first in kana:
        reply = group.say(
            "あおい", "/お題追加 " + "、".join(f"ヤマダ{first}{end}" for end in kana[:10]), private=True
        )
    assert f"{MAX_OWN_TOPICS}個まで" in reply
    assert len(group.state.notebook.own_topics) == MAX_OWN_TOPICS


def test_a_hosts_pack_is_played_and_a_bad_one_stops_nothing(own_stage, tmp_path):
    (tmp_path / "office.csv").write_bytes(
        "お題,別の書き方,難しさ,分野\r\nヤマダカー,,1,職場\r\n".encode("cp932")
    )
    (tmp_path / "broken.csv").write_bytes(b"\x00\xff\xfe\x81")
    group = Group(own_stage(topic_packs=(tmp_path,)))
    group.say("あおい", "/設定 分野 職場")
    first, second = passed_topics(group, 2)
    assert first.word == "ヤマダカー" != second.word


def test_the_referee_can_be_asked_in_private_or_between_games(group):
    group.expect("""
        あおい> /判定 珈琲
        bot> 「珈琲」は「コーヒー」の当て字
        あおい(1:1)> 判定 市場
        bot> いちば い→は
        bot> しじょう し→う
        あおい> /判定 天ぷら
        bot> みんなで決めてね
        あおい> /判定 ライオン
        bot> 「ん」で終わる
        あおい> /判定
        bot> 調べたい言葉
    """)
    group.start("ワーバス", NAMES[:2])
    group.expect("""
        あおい> /判定 金庫
        bot> 1対1のトークで
        あおい(1:1)> /判定 金庫
        bot> 使えるよ
    """)


def test_topics_are_listed_renamed_and_removed_as_people_type_them(group):
    group.chat.name = "テニス部"
    group.say("あおい", "ワーバス")
    group.say("あおい", "/お題追加")
    group.expect("""
        あおい(1:1)> /お題追加 サトウキック ヤマダビーム、タナカスペシャル / タナスペ
        bot> 「テニス部」（あおい）のお題
        bot> ぜんぶで3個
        あおい(1:1)> /お題追加 たなかすぺしゃる/タナスペシャル、ヨシダ、ボブカット
        bot> ぜんぶで5個
    """)
    assert ("タナカスペシャル", "タナスペ", "タナスペシャル") in group.state.notebook.own_topics
    assert "を消したよ" in group.say("あおい", "/お題削除 タナカスペシャル/タナスペ", private=True)


def test_a_lobbys_link_takes_a_seated_players_topics_to_its_own_group_unseen(group):
    group.say("あおい", "ボブジテン")
    link, seen = typed_by("お題を足す", *group.shown), len(group.chat.from_bot)
    other = group.another(["あおい"])
    other.say("あおい", "/お題追加")
    assert "を入れたよ" in group.say("あおい", link + "タナカスペシャル", private=True)
    assert "先にグループで「参加」" in group.say("はると", link + "ヤマダカー", private=True)
    assert [own[0] for own in group.state.notebook.own_topics] == ["タナカスペシャル"]
    assert other.state.notebook.own_topics == () and len(group.chat.from_bot) == seen


def test_after_the_lobbys_link_the_next_topic_needs_none(group):
    group.say("あおい", "ボブジテン")
    group.say("あおい", typed_by("お題を足す", *group.shown) + "タナカスペシャル", private=True)
    assert "ぜんぶで2個" in group.say("あおい", "/お題追加 ヤマダカー", private=True)
    assert "こっそり" in group.say("はると", "お題を足す")
