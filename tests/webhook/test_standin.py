"""The stand-in's API, met through the real SDK."""

import json
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest
from linebot.v3.messaging import (
    ApiClient,
    ApiException,
    Configuration,
    MessagingApi,
    PushMessageRequest,
    ReplyMessageRequest,
    TextMessage,
    ValidateMessageRequest,
)
from urllib3.exceptions import ProtocolError, ReadTimeoutError

from tests.support.line import Fault, StandIn
from tests.support.steady import PATIENCE_SECONDS

DAY = 24 * 60 * 60


@pytest.fixture
def line():
    with StandIn() as line:
        # Only `skip` moves the clock, so no reply token expires on a slow machine.
        line.true_time = lambda: 1_800_000_000
        yield line


@pytest.fixture
def api(line):
    configuration = Configuration(host=line.url, access_token=line.token)
    configuration.retries = False
    with ApiClient(configuration) as client:
        yield MessagingApi(client)
        client.rest_client.pool_manager.clear()


@pytest.fixture
def aoi(line):
    return line.person("あおい")


@pytest.fixture
def group(line, aoi):
    return line.group([aoi, line.person("はると"), line.person("みお", "non-friend")])


def reply(api, event, text="はい", **options):
    request = ReplyMessageRequest(
        replyToken=event["replyToken"], messages=[TextMessage(text=text)], **options
    )
    return api.reply_message(request)


def push(api, to, **options):
    return api.push_message(PushMessageRequest(to=to.id, messages=[TextMessage(text="お題")]), **options)


def refusal(call, *args, **options):
    with pytest.raises(ApiException) as caught:
        call(*args, **options)
    return caught.value.status, json.loads(caught.value.body)["message"]


def connect(line):
    return closing(HTTPConnection(line.url.removeprefix("http://"), timeout=PATIENCE_SECONDS))


def post(line, path, body, **headers):
    with connect(line) as connection:
        usual = {"Authorization": f"Bearer {line.token}", "Content-Type": "application/json"}
        connection.request("POST", f"/v2/bot/{path}", body, usual | headers)
        response = connection.getresponse()
        response.read()
        return response


def test_a_reply_appears_in_the_events_chat_and_is_free(line, api, group, aoi):
    event = line.text(group, aoi, "ことばこ")
    sent = reply(api, event, "メニュー", notificationDisabled=True)
    said, answer = group.log
    assert (said.sender, said.text) == (aoi, "ことばこ")
    assert answer.message == {"type": "text", "text": "メニュー"}
    assert (answer.id, answer.via, answer.notification_disabled) == (sent.sent_messages[0].id, "reply", True)
    assert answer.answers == event["webhookEventId"]
    assert line.pushes_used == 0


def test_a_reply_token_works_once_even_in_a_race(line, group, aoi):
    token = line.text(group, aoi, "やあ")["replyToken"]
    body = json.dumps({"replyToken": token, "messages": [{"type": "text", "text": "はい"}]})
    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(pool.map(lambda _: post(line, "message/reply", body).status, range(8)))
    assert statuses == [200] + [400] * 7
    assert len(group.from_bot) == 1


def test_a_reply_token_lasts_a_minute(line, api, group, aoi):
    first, second = line.text(group, aoi, "一"), line.text(group, aoi, "二")
    line.skip(60)
    reply(api, first)
    line.skip(0.001)
    assert refusal(reply, api, second) == (400, "Invalid reply token")


@pytest.mark.parametrize(("minutes", "renewed"), [(5, True), (21, False)])
def test_redelivery_renews_a_token_for_twenty_minutes(line, group, aoi, minutes, renewed):
    event = line.text(group, aoi, "やあ")
    line.skip(minutes * 60)
    line.webhook(line.redelivery(event))
    body = json.dumps({"replyToken": event["replyToken"], "messages": [{"type": "text", "text": "はい"}]})
    assert post(line, "message/reply", body).status == (200 if renewed else 400)


def test_a_refused_reply_shows_nothing_and_says_why(line, api, group, aoi):
    event = line.text(group, aoi, "やあ")
    assert refusal(reply, api, event, "")[0] == 400
    assert group.from_bot == []
    assert [detail["property"] for detail in line.rejected[0].response["details"]] == ["messages[0].text"]
    reply(api, event)
    assert len(group.from_bot) == 1


def test_a_retry_key_on_a_reply_is_refused(line, group, aoi):
    token = line.text(group, aoi, "やあ")["replyToken"]
    body = json.dumps({"replyToken": token, "messages": [{"type": "text", "text": "はい"}]})
    assert post(line, "message/reply", body, **{"X-Line-Retry-Key": str(uuid.uuid4())}).status == 400
    assert post(line, "message/reply", body).status == 200


@pytest.mark.parametrize(
    ("friendship", "days_since_writing", "arrives"),
    [
        ("friend", None, True),
        ("non-friend", None, False),
        ("non-friend", 6, True),
        ("non-friend", 8, False),
        ("blocked", 0, False),
    ],
)
def test_a_push_always_succeeds_but_reaches_only_some(line, api, friendship, days_since_writing, arrives):
    person = line.person("みお", friendship)
    if days_since_writing is not None:
        line.text(person.chat, person, "お題")
        line.skip(days_since_writing * DAY)
    assert push(api, person).sent_messages
    assert len(person.chat.from_bot) == line.pushes_used == int(arrives)


def test_the_quota_counts_recipients(line, api, group, aoi):
    line.quota = 4
    push(api, group)
    assert refusal(push, api, group) == (429, "You have reached your monthly limit.")
    push(api, aoi)
    assert refusal(push, api, aoi)[0] == 429
    assert api.get_message_quota().value == api.get_message_quota_consumption().total_usage == 4
    line.quota = None
    push(api, aoi)
    assert api.get_message_quota().type == "none"


def test_a_retry_key_is_accepted_once_a_day(line, api, aoi):
    key = str(uuid.uuid4())
    push(api, aoi, x_line_retry_key=key)
    with pytest.raises(ApiException) as caught:
        push(api, aoi, x_line_retry_key=key)
    assert caught.value.status == 409
    assert caught.value.headers["x-line-accepted-request-id"] == line.calls[0].request_id
    assert line.pushes_used == 1
    line.skip(DAY + 1)
    push(api, aoi, x_line_retry_key=key)
    assert line.pushes_used == 2
    assert refusal(push, api, aoi, x_line_retry_key="game-1")[0] == 400


def test_a_group_that_the_bot_has_left_is_closed_to_it(line, api, group, aoi):
    event = line.text(group, aoi, "さよなら")
    line.leave(group)
    assert refusal(reply, api, event)[0] == refusal(push, api, group)[0] == 400
    assert refusal(api.get_group_summary, group.id)[0] == 404
    assert refusal(api.get_group_member_profile, group.id, aoi.id)[0] == 404


def test_member_profiles_cover_non_friends_and_the_plain_profile_does_not(line, api, group, aoi):
    mio = group.members[2]
    assert api.get_group_member_profile(group.id, mio.id).display_name == "みお"
    assert refusal(api.get_profile, mio.id)[0] == 404
    line.text(mio.chat, mio, "お題")
    assert api.get_profile(mio.id).display_name == "みお"
    line.unfollow(aoi)
    assert refusal(api.get_profile, aoi.id)[0] == 404
    line.member_left(group, mio)
    assert refusal(api.get_group_member_profile, group.id, mio.id)[0] == 404


def test_rooms_have_their_own_endpoints(line, api, aoi):
    room = line.room([aoi])
    assert api.get_room_member_profile(room.id, aoi.id).display_name == "あおい"
    assert refusal(api.get_group_member_profile, room.id, aoi.id)[0] == 404


def test_the_bot_and_the_group_describe_themselves(line, api, group):
    assert api.get_group_summary(group.id).group_name == group.name
    info = api.get_bot_info()
    assert (info.user_id, info.basic_id, info.chat_mode) == (line.bot_id, line.basic_id, "bot")


def test_validation_sends_nothing(line, api):
    api.validate_reply(ValidateMessageRequest(messages=[TextMessage(text="はい")]))
    assert refusal(api.validate_reply, ValidateMessageRequest(messages=[TextMessage(text="")]))[0] == 400
    assert line.pushes_used == 0


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("message/push", "{}", {"Authorization": "Bearer wrong"}, 401),
        ("message/push", "{}", {"Content-Type": "text/plain"}, 415),
        ("message/push", "{", {}, 400),
        ("message/push", "[]", {}, 400),
        ("message/push", '{"to": "U0", "messages": [{"type": "text", "text": "a"}]}', {}, 400),
        ("message/reply", '{"replyToken": [], "messages": 1}', {}, 400),
        ("message/broadcast", "{}", {}, 404),
        ("message//push", "{}", {}, 404),
        ("message/push/", "{}", {}, 404),
        ("info", "{}", {}, 404),
    ],
)
def test_bad_requests_get_an_error_with_a_request_id(line, path, body, headers, status):
    response = post(line, path, body, **headers)
    assert response.status == line.calls[0].status == status
    assert response.headers["x-line-request-id"] == line.calls[0].request_id


@pytest.mark.parametrize(
    ("fault", "told", "shown"),
    [
        (Fault.bad_request(), 400, 0),
        (Fault.rate_limit(), 429, 0),
        (Fault.quota_spent(), 429, 0),
        (Fault.server_error(), 500, 0),
        (Fault.server_error(after_effect=True), 500, 1),
        (Fault.drop(), None, 0),
        (Fault.drop(after_effect=True), None, 1),
    ],
)
def test_a_fault_spoils_the_call_that_the_hook_chooses(line, api, aoi, fault, told, shown):
    line.fault = lambda call: fault if call.chat is aoi.chat else None
    with pytest.raises(ApiException if told else ProtocolError):
        push(api, aoi)
    assert line.calls[0].status == told
    assert len(aoi.chat.log) == line.pushes_used == shown
    assert line.rejected == []
    assert push(api, line.person("はると")).sent_messages


@pytest.mark.parametrize("fault", [Fault.hang(), Fault.delay(3600)])
def test_a_slow_call_times_out_and_holds_up_nobody_else(line, api, aoi, fault):
    line.fault = lambda call: fault if call.endpoint == "push" else None
    with pytest.raises(ReadTimeoutError):
        push(api, aoi, _request_timeout=0.1)
    assert api.get_bot_info().display_name == "ことばこ"
    assert aoi.chat.log == []


def test_a_delayed_call_takes_effect_after_the_delay(line, api, aoi):
    line.fault = lambda call: Fault.delay(0.05)
    line.true_time = time.monotonic
    asked = line.now()
    push(api, aoi)
    assert aoi.chat.log[0].timestamp - asked >= 40


@pytest.mark.parametrize("fault", [Fault.hang(), Fault.delay(3600)])
def test_closing_cuts_a_call_that_is_waiting(line, fault):
    arrived = threading.Event()
    line.fault = lambda call: arrived.set() or fault
    with connect(line) as connection:
        connection.request("GET", "/v2/bot/info")
        assert arrived.wait(PATIENCE_SECONDS)
        line.close()
        with pytest.raises(ConnectionError):
            connection.getresponse()


def test_250_connections_are_served_at_once_and_kept_alive(line):
    everyone_is_in = threading.Barrier(250, timeout=PATIENCE_SECONDS)

    def wait_for_the_rest(call):
        everyone_is_in.wait()

    def ask_twice(_):
        with connect(line) as connection:
            sockets = set()
            for _ in range(2):
                connection.request("GET", "/v2/bot/info", headers={"Authorization": f"Bearer {line.token}"})
                sockets.add(connection.sock)
                connection.getresponse().read()
            return len(sockets)

    line.fault = wait_for_the_rest
    with ThreadPoolExecutor(250) as pool:
        assert set(pool.map(ask_twice, range(250))) == {1}
    assert [call.status for call in line.calls] == [200] * 500
