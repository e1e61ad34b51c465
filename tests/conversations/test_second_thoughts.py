"""Editing, unsending and erasing, in whichever order LINE delivers them."""

from itertools import permutations
from unittest.mock import patch

import pytest

from core.house import House
from tests.conversations.harness import everything_in

CLUE = "大人の麦の飲み物"


def edit(group, message, text):
    group.line.skip(2)
    return group.deliver(group.line.edit(group.chat, message, text))


def everything_stored(group):
    return group.stored(group.chat.id, *(person.id for person in group.people.values()))


def test_a_clue_edited_to_hold_a_loanword_is_a_foul(group):
    group.explain("ビール")
    group.say("あおい", CLUE)
    first = group.last_event
    group.say("あおい", "泡が出る")
    assert edit(group, first, "大人の麦のドリンク") == ""
    group.expect("""
        はると> カタカナ
        bot> 反則！
        bot> ドリンク
        bot> はると：1点
    """)


def test_editing_a_foul_away_is_too_late(group):
    group.explain("ビール")
    group.say("あおい", "麦のドリンク")
    edit(group, group.last_event, CLUE)
    assert "反則！" in group.say("はると", "カタカナ")


def test_the_whistle_blows_at_an_edit(group):
    group.say("あおい", "/設定 自動反則 あり")
    group.explain("ビール")
    group.say("あおい", CLUE)
    assert "反則！" in edit(group, group.last_event, "麦のドリンク")


def test_an_edit_is_no_answer_or_command_and_no_clue_if_made_before_the_turn(group):
    group.say("あおい", "こんばんは")
    late = group.line.edit(group.chat, group.last_event, "ゲームしよう")
    group.explain("ビール")
    group.say("あおい", CLUE)
    clue = group.last_event
    group.say("はると", "うーん")
    assert edit(group, group.last_event, "ビール") == ""
    assert group.deliver(late) == ""
    for text in ("/終了", "パス", "/スキップ", "ラッキー"):
        assert edit(group, clue, text) == ""
    assert "反則は見つからない" in group.say("はると", "カタカナ")


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_reaction_edited_into_a_clue_is_refereed(group, has_begun):
    group.explain("ビール")
    if has_begun:
        group.say("あおい", CLUE)
    group.say("あおい", "ラッキー")
    edit(group, group.last_event, "麦のドリンク")
    assert "反則！" in group.say("はると", "カタカナ")


def test_an_edit_that_overtakes_its_clue_is_refereed_and_kept(group):
    group.explain("ビール")
    late = group.typed("あおい", CLUE)
    edit(group, late, "麦のドリンク")
    group.deliver(late)
    assert group.game.round.latest_clue.text == "麦のドリンク"
    assert "反則！" in group.say("はると", "カタカナ")


def test_androids_untagged_emoji_is_only_doubtful(group):
    group.explain("バナナ")
    group.expect("""
        あおい> 黄色くて長い果物(love)
        はると> カタカナ
        bot> 1分以内に「認める」
        bot/> 1点
    """)


@pytest.mark.parametrize("clue", [CLUE, "大人の麦のドリンク"])
def test_an_unsend_that_overtakes_its_clue_leaves_no_text(group, clue):
    group.explain("ビール")
    late = group.typed("あおい", clue)
    group.deliver(group.line.unsend(group.chat, late))
    assert group.deliver(late) == ""
    assert clue[-3:] not in "".join(group.stored().values())
    assert group.game.round.first_clue_at == late["timestamp"]
    assert "正解" in group.say("はると", "ビール")
    group.say("はると", "終了")
    group.say("みお", "終了")
    assert clue[-3:] not in everything_in(*group.chat.from_bot)


def test_an_unsend_that_overtakes_an_edit_leaves_no_text(group):
    group.explain("ビール")
    group.say("あおい", CLUE)
    clue = group.last_event
    late = group.line.edit(group.chat, clue, "麦のドリンク")
    group.deliver(group.line.unsend(group.chat, clue))
    group.deliver(late)
    assert "ドリンク" not in "".join(group.stored().values())
    assert "反則！" in group.say("はると", "カタカナ")


def test_a_play_that_its_unsend_overtakes_stands_without_its_word(group):
    group.deal("き", {"あおい": "こ わ 6", "はると": "ね ら"})
    late = group.typed("あおい", "きんこ")
    group.deliver(group.line.unsend(group.chat, late))
    assert "場：こ" in group.deliver(late)
    assert "きんこ" not in everything_in(*group.shown) + "".join(group.stored().values())


@pytest.mark.parametrize("text", ["ワーバス", "/設定 ハンデ あり", "/お題追加"])
@pytest.mark.parametrize("was_playing", [False, True])
def test_a_message_that_follows_the_bots_removal_brings_nothing_back(group, text, was_playing):
    if was_playing:
        group.explain("ビール")
    late = group.typed("あおい", text)
    group.deliver(group.line.leave(group.chat))
    group.deliver(late)
    assert everything_stored(group).keys() == {"events"}
    group.deliver(group.line.join(group.chat))
    assert "やる人、集まれ" in group.say("あおい", "ワーバス")


def test_a_removal_between_a_messages_read_and_its_write_holds(group):
    opening = group.typed("あおい", "ワーバス")

    def remove_the_bot(call):
        group.line.fault = None
        group.stage.post([group.line.leave(group.chat)])

    # The look-up of her name comes between the two.
    group.line.fault = remove_the_bot
    group.deliver(opening)
    assert not group.chat.has_bot
    assert everything_stored(group).keys() == {"events"}


def test_a_message_typed_before_an_erasure_brings_nothing_back(group):
    group.say("はると", "/データ削除")
    late = group.typed("あおい", "ワーバス")
    assert "ぜんぶ消したよ" in group.say("はると", "/データ削除 はい")
    assert group.deliver(late) == ""
    assert everything_stored(group).keys() == {"events"}


@pytest.mark.parametrize("minutes", [29, 31])
def test_erasing_finds_people_who_added_topics_half_an_hour_apart(group, minutes):
    for name in ("あおい", "はると"):
        group.say(name, "/お題追加")
        assert "入れたよ" in group.say(
            name, f"/お題追加 タナカ{'スペシャル' if name == 'あおい' else 'カレー'}", private=True
        )
        group.line.skip(minutes * 60)
    group.say("みお", "/データ削除")
    assert "ぜんぶ消したよ" in group.say("みお", "/データ削除 はい")
    assert everything_stored(group).keys() == {"events"}


@pytest.mark.parametrize(
    ("table", "text"),
    [("game", "参加"), ("lobby", "参加"), (None, "ワーバス"), (None, "/お題追加"), (None, "今日のボブ")],
)
def test_leaving_the_group_holds_against_the_message_that_it_overtook(group, table, text):
    if table == "game":
        group.explain("ビール")
    elif table:
        group.say("あおい", "ワーバス")
    late = group.typed("そら", text)
    group.line.skip(2)
    group.deliver(group.line.member_left(group.chat, group["そら"]))
    group.say("はると", "/単語帳", gap=600)
    assert group.deliver(late) == ""
    assert group["そら"].id not in "".join(group.stored().values())
    group.deliver(group.line.member_joined(group.chat, group["そら"]))
    assert group.say("そら", text)
    assert group.state.has(group["そら"].id)


def test_a_late_departure_spares_what_its_member_has_done_since_coming_back(group):
    leaving = group.line.member_left(group.chat, group["そら"])
    group.line.member_joined(group.chat, group["そら"])
    for text in ("今日のボブ", "ワーバス", "/お題追加"):
        group.say("そら", text)
    before = group.state
    group.deliver(leaving)
    assert (group.state.tables, group.state.people_today) == (before.tables, before.people_today)
    assert "入れたよ" in group.say("そら", "/お題追加 ヤマダカー", private=True)


def test_a_topic_added_after_the_bots_removal_goes_with_the_rest(group):
    group.say("あおい", "/お題追加")
    group.say("あおい", "/お題追加 ヤマダカー", private=True)
    group.line.skip(2)
    removal = group.line.leave(group.chat)
    group.say("あおい", "/お題追加 サトウカー", private=True)
    group.deliver(removal)
    assert everything_stored(group).keys() == {"events"}
    assert "どのグループ" in group.say("あおい", "/お題追加 タナカー", private=True)


def test_a_removal_that_arrives_after_the_bot_is_back_takes_only_what_came_before(group):
    def fill_the_notebook(setting, topic, word):
        group.say("あおい", f"/設定 {setting} あり")
        group.say("あおい", "/お題追加")
        group.say("あおい", f"/お題追加 {topic}", private=True)
        group.deal("き", {"あおい": "こ", "はると": "い"})
        group.say("あおい", word)
        assert "優勝" in group.say("はると", "認める")

    fill_the_notebook("短め", "ヤマダカー", "きぬへこ")
    group.line.skip(2)
    removal = group.line.leave(group.chat)
    group.deliver(group.line.join(group.chat))
    fill_the_notebook("順番", "サトウカー", "きぬぽこ")
    for _ in "12":
        # The second is a copy whose ID has been forgotten.
        group.stage.redis.delete(f"kotobako:{{{group.key}}}:events")
        group.deliver(removal)
        notebook = group.state.notebook
        assert (notebook.own_topics, list(notebook.taught)) == ((("サトウカー",),), ["きぬぽこ"])
        assert notebook.house == House(rotation=True)
        assert not any(text in group.stored()["notebook"] for text in ("ヤマダ", "きぬへこ"))
        assert "優勝：あおい" in group.say("はると", "/状況", gap=10)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_clue_and_its_two_edits_leave_the_last_text_in_any_order(group, order):
    group.explain("ビール")
    clue = group.typed("あおい", "大人が夜に飲む、泡の出る苦い飲み物")
    events = [clue]
    for text in ("大人が飲む、泡の出るもの", "麦の酒"):
        group.line.skip(2)
        events.append(group.line.edit(group.chat, clue, text))
    for at in order:
        group.deliver(events[at])
    group.say("はると", "ビール")
    group.say("はると", "終了")
    assert "【ビール】麦の酒" in group.say("みお", "終了")


def test_an_edit_that_arrives_after_its_topic_has_ended_still_replaces_the_text(group):
    group.explain("ビール")
    group.say("あおい", CLUE)
    late = group.line.edit(group.chat, group.last_event, "麦の酒")
    group.say("はると", "ビール")
    group.deliver(late)
    assert CLUE not in group.stored()["table"]


def teach(group):
    group.deal("き", {"あおい": "こ", "はると": "い"})
    group.say("あおい", "きぬへこ")
    teaching = group.last_event
    group.say("はると", "認める")
    return teaching


def test_unsending_a_replay_leaves_the_word_taught(group):
    teach(group)
    group.line.skip(3 * 24 * 3600)
    group.deal("き", {"あおい": "こ わ", "はると": "い"})
    assert "場：こ" in group.say("あおい", "きぬへこ")
    group.deliver(group.line.unsend(group.chat, group.last_event))
    assert "きぬへこ" in group.say("はると", "/単語帳")


@pytest.mark.parametrize("after_a_rematch", [False, True])
def test_unsending_the_message_that_taught_a_word_drops_it(group, after_a_rematch):
    teaching = teach(group)
    if after_a_rematch:
        group.say("はると", "もう一回", gap=10)
    group.deliver(group.line.unsend(group.chat, teaching))
    assert "きぬへこ" not in "".join(group.stored().values())


def test_an_unsend_between_its_messages_read_and_write_holds(group):
    group.explain("ビール")
    clue = group.typed("あおい", CLUE)
    chats = group.stage.bot.chats
    write = chats.write

    def unsend_first(*arguments):
        patched.stop()
        group.stage.post([group.line.unsend(group.chat, clue)])
        return write(*arguments)

    patched = patch.object(chats, "write", unsend_first)
    patched.start()
    group.deliver(clue)
    assert group.game.round.first_clue_at and CLUE not in group.stored()["table"]


def test_a_table_that_a_late_removal_spares_keeps_nothing_of_the_earlier_ones(group):
    teach(group)
    group.line.skip(2)
    removal = group.line.leave(group.chat)
    group.deliver(group.line.join(group.chat))
    group.say("みお", "ワーバス")
    group.deliver(removal)
    assert group.state.table.seats == (group["みお"].id,)
    assert not any(group[name].id in "".join(group.stored().values()) for name in ("あおい", "はると"))


def test_an_edit_that_arrives_after_the_game_replaces_the_text_and_revives_nothing(group):
    group.explain("ビール")
    group.say("あおい", CLUE)
    late = group.line.edit(group.chat, group.last_event, "麦の酒")
    for name, text in (("はると", "ビール"), ("はると", "終了"), ("みお", "終了")):
        group.say(name, text)
    group.deliver(late)
    assert group.state.table.is_over and CLUE not in group.stored()["table"]


def test_a_question_that_its_unsend_overtakes_is_not_repeated(group):
    late = group.typed("あおい", "/判定 珈琲")
    group.deliver(group.line.unsend(group.chat, late))
    assert group.deliver(late) == ""


def test_a_clue_that_is_edited_into_the_topic_is_not_repeated(group):
    group.explain("ビール")
    group.say("あおい", CLUE)
    group.deliver(group.line.edit(group.chat, group.last_event, "ビールのこと"))
    assert "出題：あおい" in group.say("はると", "状況") and "ビール" not in everything_in(*group.shown)
