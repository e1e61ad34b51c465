"""`kotobako doctor` and `kotobako setup`, against the stand-in for LINE and real Redis servers."""

import re

import pytest

from core.cards.messages import Plain
from core.games import load_games
from core.japanese import dictionary
from core.replies.samples import sample_messages
from tests.conversations.harness import mentioned_in
from tests.support.line import Fault, StandIn
from tests.support.redis_servers import RedisServer, cluster_node, tls_server
from tests.support.server import running_server
from webhook.hosting import channel
from webhook.hosting.finding_redis import how_to_get_redis
from webhook.line import admin
from webhook.line.flex import draw
from webhook.settings import MEMORY_URL, Settings

# The stand-in never contacts a URL off this machine: it reports `remote_webhook_test`.
SERVER = "https://bot.example"
CALLBACK = f"{SERVER}/callback"


@pytest.fixture
def line():
    with StandIn() as line:
        line.webhook_url = CALLBACK
        yield line


def assert_one_failure(result, subject, advice):
    """Exactly one check failed, and the line after it says what to do."""
    lines = result.output.splitlines()
    (at,) = [index for index, text in enumerate(lines) if text.startswith("×")]
    assert lines[at].startswith(f"× {subject}：")
    assert advice in lines[at + 1]
    assert result.exit_code == 1


def test_a_sound_installation_passes_without_sending_anything(kotobako, line):
    kotobako("setup", SERVER)
    line.calls.clear()
    result = kotobako("doctor")
    assert result.exit_code == 0
    assert not {"×", "△"} & set(result.output)
    for expected in [
        "@123abcde",
        CALLBACK,
        "残り 200 通",
        "約 11 ゲーム",
        "□ 応答メッセージ",
        "□ グループトーク",
    ]:
        assert expected in result.output
    validated = [message for call in line.calls_to("validate_reply") for message in call.body["messages"]]
    assert validated == [*map(draw, sample_messages(load_games()))]
    assert not line.calls_to("push") + line.calls_to("reply") + line.calls_to("set_webhook")


@pytest.mark.parametrize(
    ("changes", "subject", "advice"),
    [
        ({"line_channel_secret": ""}, "設定", "LINE_CHANNEL_SECRET"),
        ({"line_channel_access_token": ""}, "設定", "LINE_CHANNEL_ACCESS_TOKEN"),
        ({"port": "x"}, "設定", "PORT"),
        ({"line_channel_access_token": "revoked"}, "LINE", "LINE_CHANNEL_ACCESS_TOKEN"),
        ({"redis_url": MEMORY_URL}, "Redis", "REDIS_URL"),
        ({"redis_url": "", "data_dir": f"{__file__}/data"}, "Redis", "KOTOBAKO_DATA_DIR"),
        ({"topic_packs": "absent.csv"}, "お題パック", "kotobako topics check absent.csv"),
    ],
)
def test_a_wrong_setting(kotobako, changes, subject, advice):
    assert_one_failure(kotobako("doctor", **changes), subject, advice)


def test_a_channel_id_in_place_of_the_secret_is_doubted(kotobako):
    assert "△ 設定：LINE_CHANNEL_SECRET" in kotobako("doctor", line_channel_secret="2001234567").output


def test_our_own_redis_persists(kotobako):
    assert "○ Redis：つながります。再起動しても" in kotobako("doctor", redis_url="").output


def test_no_redis_installed(kotobako, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    advice = how_to_get_redis(Settings()).splitlines()[0]
    assert_one_failure(kotobako("doctor", redis_url=""), "Redis", advice)


@pytest.mark.parametrize(
    ("setup", "finding"),
    [
        (["CONFIG", "SET", "save", "60 1"], "ときどき"),
        (["ACL", "SETUSER", "default", "-config", "-info"], "調べられません"),
    ],
)
def test_a_redis_that_may_forget_is_a_caution(kotobako, tmp_path, setup, finding):
    with RedisServer(tmp_path) as server:
        server.admin.execute_command(*setup)
        result = kotobako("doctor", redis_url=server.url)
        assert server.admin.dbsize() == 0
    (caution,) = [text for text in result.output.splitlines() if text.startswith("△ Redis")]
    assert finding in caution
    assert result.exit_code == 0


@pytest.mark.parametrize(
    ("options", "query", "cluster", "advice"),
    [
        ({"requirepass": "hush"}, "", False, "パスワード"),
        ({"requirepass": "hush"}, "", True, "パスワード"),
        ({"maxmemory": 1}, "", False, "maxmemory"),
        ({"min_replicas_to_write": 1}, "", False, "書き込み"),
        ({}, "?no_such_option=1", False, "? から後ろ"),
        ({}, "", True, "REDIS_CLUSTER=false"),
    ],
)
def test_a_redis_that_cannot_be_used(kotobako, tmp_path, options, query, cluster, advice):
    with RedisServer(tmp_path, **options) as server:
        assert_one_failure(
            kotobako("doctor", redis_url=server.url + query, redis_cluster=cluster), "Redis", advice
        )


def test_redis_down(kotobako, tmp_path):
    with RedisServer(tmp_path) as server:
        server.kill()
        assert_one_failure(kotobako("doctor", redis_url=server.url), "Redis", "動いているか")


def test_a_cluster_without_the_setting(kotobako, tmp_path):
    with cluster_node(tmp_path) as node:
        assert_one_failure(kotobako("doctor", redis_url=node.url), "Redis", "REDIS_CLUSTER=true")


def test_a_self_signed_certificate(kotobako, tmp_path):
    with tls_server(tmp_path) as url:
        assert_one_failure(kotobako("doctor", redis_url=url), "Redis", "REDIS_TLS_VERIFY=false")


def test_a_missing_dictionary(kotobako, monkeypatch, tmp_path):
    monkeypatch.setattr(dictionary, "files", lambda _: tmp_path)
    monkeypatch.setattr(dictionary, "_connection", dictionary._connection.__wrapped__)
    assert_one_failure(kotobako("doctor"), "辞書", "入れ直して")


@pytest.mark.parametrize(
    ("state", "subject", "advice"),
    [
        ({"webhook_url": None}, "Webhook URL", "kotobako setup"),
        ({"unresolved_hosts": {"bot.example"}}, "接続テスト", "つづり"),
        ({"webhook_active": False}, "Webhookの利用", "オンにして"),
        ({"pushes_used": 200}, "今月の通数", "「お題」ボタン"),
    ],
)
def test_a_channel_that_needs_attention(kotobako, line, state, subject, advice):
    vars(line).update(state)
    assert_one_failure(kotobako("doctor"), subject, advice)


@pytest.mark.parametrize(
    ("reason", "status", "advice"),
    [
        ("COULD_NOT_CONNECT", 0, "トンネル"),
        ("REQUEST_TIMEOUT", 0, "スリープ"),
        ("ERROR_STATUS_CODE", 400, "LINE_CHANNEL_SECRET"),
        ("ERROR_STATUS_CODE", 404, "/callback"),
        ("ERROR_STATUS_CODE", 503, "ログ"),
    ],
)
def test_a_webhook_that_does_not_arrive(kotobako, line, reason, status, advice):
    line.remote_webhook_test = {"success": False, "statusCode": status, "reason": reason, "detail": ""}
    assert_one_failure(kotobako("doctor"), "接続テスト", advice)


@pytest.mark.parametrize(
    ("endpoint", "fault", "subject", "advice"),
    [
        ("bot_info", Fault.drop(), "LINE", "インターネット"),
        ("bot_info", Fault.hang(), "LINE", "インターネット"),
        ("get_webhook", Fault.server_error(), "Webhook URL", "障害"),
        ("bot_info", Fault.bad_request(), "LINE", "LINE_API_URL"),
        ("test_webhook", Fault.rate_limit(), "接続テスト", "60 回"),
        ("validate_reply", Fault.server_error(), "メッセージ", "障害"),
        ("consumption", Fault.server_error(), "今月の通数", "障害"),
    ],
)
def test_line_in_trouble(kotobako, line, monkeypatch, endpoint, fault, subject, advice):
    if fault == Fault.hang():
        monkeypatch.setattr(admin, "TIMEOUT_SECONDS", 0.2)
    line.fault = lambda call: fault if call.endpoint == endpoint else None
    assert_one_failure(kotobako("doctor"), subject, advice)


def test_a_mention_is_among_the_messages_that_line_checks(kotobako, line):
    kotobako("doctor")
    validated = [message for call in line.calls_to("validate_reply") for message in call.body["messages"]]
    mentioned = list(filter(None, map(mentioned_in, validated)))
    assert mentioned
    assert all(re.fullmatch("U[0-9a-f]{32}", person) for person in mentioned)


def test_a_message_that_line_refuses(kotobako, monkeypatch):
    monkeypatch.setattr(channel, "sample_messages", lambda games: [*sample_messages(games), Plain([""])])
    result = kotobako("doctor")
    assert_one_failure(result, "メッセージ", "最新版")
    assert re.search(r"messages\[\d\].*text", result.output)


@pytest.mark.parametrize(
    ("quota", "used", "pushing", "expected"),
    [
        (None, 0, True, "上限はありません"),
        (200, 190, True, "△ 今月の通数：残り 10 通"),
        (200, 200, False, "使いません"),
    ],
)
def test_quotas_that_are_no_failure(kotobako, line, quota, used, pushing, expected):
    line.quota, line.pushes_used = quota, used
    result = kotobako("doctor", push_topics=pushing)
    assert result.exit_code == 0
    assert expected in result.output


@pytest.mark.parametrize(
    "typed", [CALLBACK, f"{CALLBACK}/", SERVER, f" {SERVER}/ ", "bot.example", "ｂｏｔ．example"]
)
def test_setup_takes_the_address_as_people_copy_it(kotobako, line, typed):
    line.webhook_url = None
    assert kotobako("setup", typed).exit_code == 0
    assert line.webhook_url == CALLBACK
    assert [call.body for call in line.calls_to("test_webhook")] == [{"endpoint": CALLBACK}]


@pytest.mark.parametrize(
    "typed", ["", "ftp://bot.example", "http://bot.example", "https://[", f"{SERVER}/{'a' * 500}"]
)
def test_setup_keeps_the_old_url_when_given_a_bad_one(kotobako, line, typed):
    assert_one_failure(kotobako("setup", typed), "Webhook URL", "https://")
    assert line.webhook_url == CALLBACK


def test_setup_names_the_url_that_it_replaced_and_the_switch_that_it_cannot_turn(kotobako, line):
    line.webhook_active = False
    result = kotobako("setup", "https://new.example")
    assert_one_failure(result, "Webhookの利用", "オンにして")
    assert f"前は {CALLBACK}" in result.output


@pytest.mark.parametrize(
    ("state", "advice"),
    [
        ({}, "つづり"),
        ({"remote_webhook_test": {"success": False, "reason": "REQUEST_TIMEOUT"}}, "つづり"),
        ({"fault": lambda call: Fault.rate_limit() if call.endpoint == "test_webhook" else None}, "60 回"),
    ],
    ids=["it works", "it may be asleep", "LINE will not say"],
)
def test_setup_keeps_a_webhook_that_may_work_over_one_that_fails(kotobako, line, state, advice):
    vars(line).update(state)
    result = kotobako("setup", "https://typo.invalid")
    assert_one_failure(result, "接続テスト", advice)
    assert f"{CALLBACK} のままです" in result.output
    assert line.webhook_url == CALLBACK


@pytest.mark.parametrize("before", [None, "https://gone.invalid/callback"])
def test_setup_takes_a_server_that_is_not_up_yet_if_nothing_is_lost(kotobako, line, before):
    line.webhook_url = before
    line.remote_webhook_test = {"success": False, "statusCode": 0, "reason": "COULD_NOT_CONNECT"}
    assert_one_failure(kotobako("setup", SERVER), "接続テスト", "動いているか")
    assert line.webhook_url == CALLBACK


def test_setup_needs_a_good_token(kotobako):
    assert_one_failure(
        kotobako("setup", SERVER, line_channel_access_token="revoked"), "LINE", "コピーし直して"
    )
    result = kotobako("setup", SERVER, line_channel_access_token="")
    assert result.exit_code == 1
    assert "LINE_CHANNEL_ACCESS_TOKEN" in result.output


def test_setup_reaches_a_real_server_and_doctor_notices_a_reissued_secret(kotobako, line, redis_url):
    credentials = {"line_channel_secret": line.secret, "line_channel_access_token": line.token}
    with running_server(line_api_url=line.url, redis_url=redis_url, **credentials) as server:
        assert kotobako("setup", server.url).exit_code == 0
        line.secret = "0" * 32
        assert_one_failure(kotobako("doctor"), "接続テスト", "LINE_CHANNEL_SECRET")


@pytest.fixture
def bot(line, redis_url):
    credentials = {"line_channel_secret": line.secret, "line_channel_access_token": line.token}
    with running_server(line_api_url=line.url, redis_url=redis_url, **credentials) as server:
        yield server


def test_the_pages_are_fetched_where_the_webhook_or_the_setting_points(kotobako, line, bot):
    reached = f"○ 手札のページ：{bot.url}/live/ で開けます"
    assert reached in kotobako("doctor", public_url=bot.callback_url).output
    assert_one_failure(
        kotobako("doctor", public_url=f"{bot.url}/elsewhere"), "手札のページ", "/live/ を通すか"
    )
    other_channel = kotobako("doctor", public_url=bot.url, line_channel_secret="0" * 32)
    assert_one_failure(other_channel, "手札のページ", "LINE_CHANNEL_SECRET")
    line.webhook_url = bot.callback_url
    assert reached in kotobako("doctor").output
    bot.stop()
    line.webhook_url = CALLBACK
    assert_one_failure(kotobako("doctor", public_url=bot.url), "手札のページ", "PUBLIC_URL")
