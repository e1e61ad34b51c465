"""Editing, unsending and erasing, in whichever order LINE delivers them."""

import pytest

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
        bot> 反則だと思う人は「認める」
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


@pytest.mark.parametrize("is_running", [False, True])
def test_leaving_the_group_holds_against_the_message_that_it_overtook(group, is_running):
    if is_running:
        group.explain("ビール")
    else:
        group.say("あおい", "ワーバス")
    late = group.typed("そら", "参加")
    group.line.skip(2)
    group.deliver(group.line.member_left(group.chat, group["そら"]))
    assert group.deliver(late) == ""
    assert group["そら"].id not in "".join(group.stored().values())
    group.deliver(group.line.member_joined(group.chat, group["そら"]))
    assert "そらさんが参加" in group.say("そら", "参加")
    group.say("れん", "参加", gap=130)
    assert group.state.departures == {}
