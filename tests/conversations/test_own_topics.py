"""A group's in-jokes, a host's packs, and asking the referee."""

from core.bob_jiten.own_topics import MAX_OWN_TOPICS
from tests.conversations.harness import NAMES, Group, everything_in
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
    group.say("あおい", "ワーバス")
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


def test_the_group_that_was_asked_last_gets_it_and_one_that_was_left_never(group, stage):
    other = Group(stage, names=())
    other.people["あおい"] = group["あおい"]
    other.chat.members.append(group["あおい"])
    group.say("あおい", "ワーバス")
    other.say("あおい", "ワーバス")
    assert "どのグループ" in group.say("あおい", "/お題追加 ヤマダカー", private=True)
    group.say("あおい", "/お題追加")
    group.say("あおい", "/お題追加 ヤマダカー", private=True)
    group.deliver(stage.line.member_left(group.chat, group["あおい"]))
    group.say("あおい", "/お題追加 サトウカー", private=True)
    assert group.state.notebook.own_topics == (("ヤマダカー",),)
    assert other.state.notebook.own_topics == (("サトウカー",),)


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


def test_a_group_where_the_person_played_hours_ago_is_not_assumed(group):
    group.say("あおい", "ワーバス")
    group.line.skip(3 * 3600)
    assert "どのグループ" in group.say("あおい", "/お題追加 ヤマダカー", private=True)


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
