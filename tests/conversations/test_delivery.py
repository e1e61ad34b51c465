"""Applied once, shown at least once, and pushed at most once."""

import threading
from unittest.mock import patch

import pytest

from tests.conversations.harness import Group
from tests.conversations.test_pitfalls import HANDS, failing
from tests.support.line import Fault
from tests.support.redis_servers import eventually


def once(endpoint, fault, tries=1):
    faults = [fault] * tries
    return lambda call: faults.pop() if call.endpoint == endpoint and faults else None


def test_an_unshown_outcome_is_shown_at_a_duplicate_of_its_event(group):
    group.deal("き", HANDS)
    group.line.fault = once("reply", Fault.server_error(), tries=3)
    group.say("あおい", "きんこ")
    assert "場：こ" in group.deliver(group.line.redelivery(group.last_event))
    assert group.say("そら", "おお") == ""


def test_a_hanging_reply_does_not_hold_the_webhook_and_is_made_good_from_five_seconds(group, real_deadlines):
    group.deal("き", HANDS)
    replies = len(group.line.calls_to("reply"))
    real_deadlines("webhook", "earlier_reply")
    with group.stage.holding("reply", then=Fault.drop()):
        group.expect("""
            あおい> きんこ
            そら> あれ？
            (5 s later)
        """)
        group.say("そら", "おーい")
        eventually(lambda: "場：こ" in group.chat.from_bot[-1].text)
    assert group.chat.from_bot[-1].answers == group.last_event["webhookEventId"]
    assert len(group.line.calls_to("reply")) == replies + 2


def test_missed_news_is_told_along_with_the_next_move(group):
    group.explain("ビール")
    group.say("あおい", "大人の麦の飲み物")
    group.line.fault = once("reply", Fault.server_error(), tries=3)
    group.say("はると", "ビール")
    group.expect("""
        そら> 参加
        bot> お題は「ビール」
        bot> そらさんが参加
        bot> 出題：はると
    """)


def test_a_missed_result_is_shown_before_the_lobby_that_replaces_it(group):
    group.explain("ビール")
    group.deliver(group.line.member_left(group.chat, group["みお"]))
    group.expect("""
        はると> ワーバス
        bot> 人数が足りなくなった
        bot> あおい：0点
        bot> 「ワードバスケット」をやる人
    """)


def test_after_half_an_hour_a_missed_board_is_only_for_its_players(group):
    group.deal("き", HANDS)
    group.line.fault = once("reply", Fault.server_error(), tries=3)
    group.expect("""
        あおい> きんこ
        (3 h later)
        そら> おはよう
        はると> きつね
        bot> 場：こ
        はると> おはよう
    """)


def test_a_token_that_a_failed_reply_has_spent_is_no_proof_of_delivery(group):
    group.deal("き", HANDS)
    faults = [Fault.bad_request("Invalid reply token"), Fault.server_error()]
    group.line.fault = lambda call: faults.pop() if faults else None
    group.expect("""
        あおい> きんこ
        そら> あれ？
        bot> 場：こ
        そら> おお
    """)


def fail_to_answer(group, name, text, **details):
    group.line.fault = once("reply", Fault.server_error(), tries=3)
    assert group.say(name, text, **details) == ""
    return group.last_event


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("/戦績", "遊んだ回数：0回"),
        ("/戦績 やめる", "戦績を消したよ"),
        ("/ヘルプ", "使い方"),
        ("ことばこ", "ワードバスケット"),
        ("/設定 ハンデ あり", "ハンデ"),
        ("/判定 珈琲", "当て字"),
        ("今日のボブ", "きのうの答え"),
        ("/お題追加", "1対1のトークで"),
        ("/データ削除", "もとには戻せないよ"),
    ],
)
def test_a_missed_answer_comes_with_the_next_message_and_quotes_its_question(group, question, answer):
    group.say("あおい", "/戦績 はじめる")
    asking = fail_to_answer(group, "あおい", question)
    assert answer in group.say("はると", "おはよう")
    assert group.shown[0].quotes == asking["message"]["id"]
    assert group.say("はると", "きょうは寒いね", gap=10) == ""


def test_a_missed_answer_is_not_lost_to_a_newer_board_or_given_twice_in_a_batch(group):
    group.say("そら", "/戦績 はじめる")
    group.deal("き", HANDS)
    fail_to_answer(group, "そら", "/戦績")
    reply = group.deliver(group.typed("あおい", "きんこ"), group.typed("はると", "おお", gap=0.1))
    assert reply.count("遊んだ回数") == 1 and "場：こ" in reply


def test_a_missed_answer_comes_at_a_copy_of_its_question(group):
    group.say("あおい", "/戦績 はじめる", private=True)
    asking = fail_to_answer(group, "あおい", "/戦績", private=True)
    assert "遊んだ回数" in group.deliver(group.line.redelivery(asking), chat=group["あおい"].chat)


def test_a_missed_answer_is_as_things_stand_and_does_nothing_again(group):
    fail_to_answer(group, "あおい", "/戦績 はじめる")
    group.say("あおい", "/戦績 やめる", private=True)
    assert "新しいほうのまま" in group.say("はると", "おはよう")
    assert "record" not in group.stored(group["あおい"].id)
    group.explain("ビール")
    fail_to_answer(group, "あおい", "お題", private=True)
    group.say("はると", "ビール")
    assert "お題：ビール" not in group.say("あおい", "あれ？", private=True)


def test_a_missed_answer_about_own_topics_stays_in_the_one_to_one_chat(group):
    group.say("あおい", "/お題追加")
    fail_to_answer(group, "あおい", "/お題追加 ヤマダカー", private=True)
    assert group.say("あおい", "あれ？") == ""
    assert "「ヤマダカー」を入れたよ" in group.say("あおい", "あれ？", private=True)


def test_asking_again_gets_one_answer(group):
    group.say("あおい", "/戦績 はじめる")
    fail_to_answer(group, "あおい", "/戦績")
    assert group.say("あおい", "/戦績").count("遊んだ回数") == 1
    assert group.say("はると", "おはよう", gap=10) == ""


@pytest.mark.parametrize("why", ["unsent", "left", "half an hour"])
def test_a_question_that_has_gone_is_not_answered(group, why):
    asking = fail_to_answer(group, "あおい", "/判定 珈琲")
    if why == "unsent":
        group.deliver(group.line.unsend(group.chat, asking))
    elif why == "left":
        group.deliver(group.line.member_left(group.chat, group["あおい"]))
    else:
        group.line.skip(31 * 60)
    assert "珈琲" not in group.say("はると", "/ヘルプ") + "".join(group.stored().values())


def test_a_missed_report_of_an_erasure_erases_nothing_more(group):
    group.say("あおい", "/データ削除", private=True)
    fail_to_answer(group, "あおい", "/データ削除 はい", private=True)
    group.say("あおい", "/戦績 はじめる")
    assert "ぜんぶ消したよ" in group.say("あおい", "お題", private=True)
    assert "遊んだ回数：0回" in group.say("あおい", "/戦績")


def test_a_missed_greeting_comes_with_the_first_message(group):
    group.line.fault = once("reply", Fault.server_error(), tries=3)
    assert group.deliver(group.line.join(group.chat)) == ""
    assert "こんにちは" in group.say("あおい", "呼んでみた")


def test_a_question_that_has_been_answered_leaves_nothing_stored(group):
    group.say("あおい", "/判定 珈琲")
    assert group.stored().keys() == {"events"}


def test_an_unsent_word_is_dropped_from_news_that_was_never_shown(group):
    group.deal("き", HANDS)
    group.line.fault = once("reply", Fault.server_error(), tries=3)
    group.say("あおい", "きんこ")
    group.deliver(group.line.unsend(group.chat, group.last_event))
    assert "きんこ" not in group.stored()["table"]
    assert "場：こ" in group.say("そら", "あれ")


def test_rejected_content_is_sent_once_more_as_plain_text(group):
    group.deal("き", HANDS)
    group.line.fault = once("reply", Fault.bad_request())
    assert "場：こ" in group.say("あおい", "きんこ").splitlines()
    assert group.shown[0].message["type"] == "text"


def test_copies_of_one_event_racing_in_threads_apply_once(group):
    group.deal("ら", HANDS)
    penalty = group.typed("あおい", "ライオン")
    threads = [threading.Thread(target=group.stage.post, args=([penalty],)) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    group.stage.wait()
    assert len(group.hand("あおい")) == 4
    assert sum("ライオン" in shown.text for shown in group.chat.from_bot) == 1


def test_a_ticket_left_by_a_dead_process_does_not_block_the_chat(own_stage):
    group = Group(own_stage(race_window_ms=20))
    group.deal("き", HANDS)
    group.stage.bot.chats.enter(group.key, "dead", group["はると"].id, group.line.now())
    assert "場：こ" in group.say("あおい", "きんこ")
    assert "tickets" not in group.stored()


def test_a_play_with_no_rival_is_read_once(own_stage):
    group = Group(own_stage(race_window_ms=1))
    group.deal("き", HANDS)
    with patch.object(group.stage.bot.chats, "read", side_effect=AssertionError):
        assert "場：こ" in group.say("あおい", "きんこ")


@pytest.mark.parametrize(("later", "answer"), [("こいぬ", "場：ぬ"), ("/判定 りんご", "1対1")])
def test_a_message_is_ruled_on_after_an_earlier_one_that_came_in_its_window(own_stage, later, answer):
    group = Group(own_stage(race_window_ms=1))
    group.deal("き", HANDS)
    rivals = [group.typed("あおい", "きんこ")]
    second = group.typed("みお", later)
    with patch.object(
        group.stage.bot.queue, "wait_out_window", lambda: rivals and group.deliver(rivals.pop())
    ):
        shown = group.deliver(second)
    assert shown.index("場：こ") < shown.index(answer)


def test_a_push_whose_answer_is_lost_is_retried_and_charged_once(group):
    used = group.line.pushes_used
    group.line.fault = once("push", Fault.server_error(after_effect=True))
    group.start("ボブジテン", ["あおい", "はると", "みお"])
    assert [call.status for call in group.line.calls_to("push")] == [500, 409]
    assert group.line.pushes_used == used + 1


def test_a_push_is_not_retried_after_its_topic_has_ended(own_stage):
    group = Group(own_stage())
    pushed = []

    def pass_while_the_first_push_fails(call):
        if call.endpoint == "push":
            pushed.append(call.body["messages"][0]["text"])
            if len(pushed) == 1:
                explainer = next(
                    name for name, person in group.people.items() if person.id == call.body["to"]
                )
                group.stage.post([group.typed(explainer, "パス")])
                return Fault.server_error()
        return None

    group.line.fault = pass_while_the_first_push_fails
    group.start("ボブジテン", ["あおい", "はると", "みお"])
    assert len(pushed) == len(set(pushed)) == 2


def test_with_the_quota_spent_it_stops_pushing_and_the_game_is_played_to_its_end(own_stage):
    group = Group(own_stage())
    group.line.fault = failing("push", Fault.quota_spent())
    reply = group.start("ボブジテン", ["あおい", "はると", "みお"])
    while "出題：" in reply:
        explainer = reply.partition("出題：")[2].split()[0]
        topic = group.say(explainer, "お題", private=True).split()[0].removeprefix("お題：")
        group.say(explainer, "みんな知ってる、あれ")
        reply = group.say("はると" if explainer == "あおい" else "あおい", topic)
        assert "トークに送ったよ" not in reply
    assert "優勝：" in reply or "同点：" in reply
    assert len(group.line.calls_to("push")) == 1


def test_a_setting_turns_pushes_off(own_stage):
    group = Group(own_stage(push_topics=False))
    assert "「お題を見る」を押して" in group.start("ボブジテン", ["あおい", "はると", "みお"])
    assert group.line.calls_to("push") == []


def test_a_flooding_person_is_told_once_and_limits_nobody_else(own_stage):
    group = Group(own_stage())
    group.deal("き", HANDS)
    now = group.line.now()
    for _ in range(10):
        group.deliver(*(group.typed("そら", "あああ", gap=0, timestamp=now) for _ in range(100)))
    assert "多すぎて" in group.chat.from_bot[-1].text
    assert group.say("そら", "/状況", gap=0, timestamp=now) == ""
    assert "場：こ" in group.say("あおい", "きんこ", gap=0)
    assert sum("多すぎて" in shown.text for shown in group.chat.from_bot) == 1
    assert "場：こ" in group.say("そら", "/状況", gap=10)


def test_a_flooding_chat_limits_no_other_chat(own_stage):
    stage = own_stage()
    loud, calm = Group(stage), Group(stage)
    now = stage.line.now()
    loud.deliver(*(loud.typed(f"客{number % 20}", "あああ", gap=0, timestamp=now) for number in range(1000)))
    assert loud.say("あおい", "ことばこ", timestamp=now) == ""
    assert calm.say("あおい", "ことばこ", timestamp=now)
