"""The bot between a LINE whose answers get lost, a clock that is wrong, and a Redis that cannot write."""

import json
import os
import shutil
import ssl
import subprocess
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import certifi
import pytest
from click.testing import CliRunner

from tests.conversations.harness import Group, bot_in_process
from tests.support.installed import Evening, credentials, latest
from tests.support.line import Fault, StandIn
from tests.support.redis_servers import RedisServer, eventually, redis_cluster, tls_server
from tests.support.steady_server import patient_server
from webhook import clock
from webhook.chat import key_of
from webhook.hosting import main
from webhook.line.admin import Channel, ChannelError
from webhook.line.client import LineClient
from webhook.settings import ENV_NAMES, Settings

HANDS = {"あおい": "こ わ 6", "はると": "ね ら さ行", "みお": "す ぬ も"}
# How the bot notices that its clock was set, which `steady_bot` takes away.
REAL_BOOTED_AT = clock._booted_at


@pytest.fixture
def new_group(redis_url, steady_bot):
    with ExitStack() as stack:

        def new_group(url=redis_url, **settings):
            stage = stack.enter_context(bot_in_process(url, **settings))
            return Group(stage)

        yield new_group


@pytest.fixture
def doctor(redis_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def doctor(line, url=redis_url):
        settings = credentials(line) | {"redis_url": url}
        env = {env_name: settings.get(name, "") for name, env_name in ENV_NAMES.items()}
        return CliRunner().invoke(main, ["doctor"], env=env, catch_exceptions=False).output

    return doctor


def logged(capsys, event, field):
    entries = [json.loads(row) for row in capsys.readouterr().err.splitlines() if row.startswith("{")]
    return [entry[field] for entry in entries if entry["event"] == event]


def boards(group, field):
    """Without the first, which was dealt at random and may have any field."""
    _, *later = (shown.text for shown in group.chat.from_bot if "場：" in shown.text)
    return sum(f"場：{field}" in text for text in later)


@pytest.mark.parametrize(
    "faults",
    [
        [Fault.drop()],
        [Fault.server_error()],
        [Fault.rate_limit()],
        [Fault.hang()],
        [Fault.drop(), Fault.server_error()],
        [Fault.bad_request(), Fault.drop()],
    ],
)
def test_a_reply_that_meets_trouble_is_shown_once_unprompted(real_deadlines, new_group, faults):
    group = new_group()
    group.deal("き", HANDS)
    if Fault.hang() in faults:
        real_deadlines("call_to_line")
    group.line.calls.clear()
    left = iter(faults)
    group.line.fault = lambda call: next(left, None)
    group.say("あおい", "きんこ")
    eventually(lambda: not group.stage.bot.chats.peek(group.key).unshown)
    assert len(group.line.calls_to("reply")) == len(faults) + 1
    assert group.say("そら", "おお", gap=10) == ""
    assert boards(group, "こ") == 1


@pytest.mark.parametrize("fault", [Fault.drop(after_effect=True), Fault.server_error(after_effect=True)])
def test_a_reply_that_may_or_may_not_have_been_shown_is_shown_once_more(new_group, fault):
    group = new_group()
    group.deal("き", HANDS)
    left = iter([fault])
    group.line.fault = lambda call: next(left, None)
    group.say("あおい", "きんこ")
    eventually(lambda: group.stage.bot.chats.peek(group.key).unshown[0].has_failed)
    assert "場：こ" in group.say("そら", "おお")
    assert group.say("そら", "おお", gap=10) == ""


def test_an_old_board_is_not_retried_after_a_newer_one(real_deadlines, new_group):
    group = new_group()
    group.deal("き", HANDS)
    real_deadlines("webhook", "earlier_reply")
    first = group.typed("あおい", "きんこ")
    with group.stage.holding("reply", then=Fault.server_error()):
        group.deliver(first)
        group.say("はると", "こあら")
        eventually(lambda: boards(group, "ら"))
    assert [call.body.get("replyToken") for call in group.line.calls].count(first["replyToken"]) == 1


@pytest.mark.parametrize("ahead", [21 * 60, 9 * 3600])
def test_a_fast_host_plays_and_names_the_skew(new_group, capsys, ahead):
    group = new_group()
    group.line.host_ahead_seconds = ahead
    group.say("あおい", "ことばこ", gap=0)
    eventually(lambda: group.chat.from_bot)
    assert logged(capsys, "clock_skew", "host_ahead_seconds") == [pytest.approx(ahead, abs=2)]
    assert group.say("あおい", "ワーバス", timestamp=group.line.now() - 1_204_000, gap=0) == ""
    assert group.say("あおい", "ワーバス", timestamp=group.line.now() - 1_190_000, gap=0)


def test_on_a_slow_host_a_copy_whose_id_has_expired_is_not_applied_again(new_group, capsys):
    group = new_group()
    group.line.host_ahead_seconds = -90
    group.deal("ら", HANDS)
    assert logged(capsys, "clock_skew", "host_ahead_seconds") == [pytest.approx(-90, abs=2)]
    penalty = group.typed("あおい", "ライオン", timestamp=group.line.now())
    group.deliver(penalty)
    assert len(group.hand("あおい")) == 4
    # Twenty-two minutes and more pass, for LINE and for Redis.
    group.line.host_ahead_seconds -= 1335
    group.stage.redis.delete(f"kotobako:{{{group.key}}}:events")
    assert Group(group.stage).say("そら", "ことばこ")
    group.deliver(group.line.redelivery(penalty))
    assert len(group.hand("あおい")) == 4


def test_a_clock_that_is_set_back_is_noticed_before_the_next_move(new_group, monkeypatch):
    monkeypatch.setattr(clock, "_booted_at", REAL_BOOTED_AT)
    group = new_group()
    stale = group.typed("あおい", "ワーバス", timestamp=group.line.now() - 1_270_000)
    real_ns = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: real_ns() - 90 * 10**9)
    monkeypatch.setattr(time, "time", lambda: time.time_ns() / 1e9)
    group.line.host_ahead_seconds = -90
    assert group.deliver(stale) == ""


def test_old_events_do_not_make_it_pester_line(new_group):
    group = new_group()
    for _ in range(20):
        assert group.say("あおい", "ワーバス", timestamp=1) == ""
    assert len(group.line.calls) == 2


@pytest.mark.parametrize(
    ("ahead", "finding"),
    [(0, "○ 時計：LINE と合っています"), (65, "秒進んでいます"), (-90, "秒遅れています")],
)
@pytest.mark.usefixtures("steady_bot")
def test_doctor_names_the_skew(doctor, ahead, finding):
    with StandIn() as line:
        line.host_ahead_seconds = ahead
        assert finding in doctor(line)


def fill(server):
    server.admin.config_set("maxmemory", 1)
    return lambda: server.admin.config_set("maxmemory", 0)


def make_a_replica(server):
    server.admin.replicaof("127.0.0.1", server.port)
    return lambda: server.admin.replicaof("NO", "ONE")


def lose_the_replicas(server):
    server.admin.config_set("min-replicas-to-write", 1)
    return lambda: server.admin.config_set("min-replicas-to-write", 0)


def break_the_disk(server):
    server.admin.config_set("save", "3600 1")
    shutil.rmtree(server.admin.config_get("dir")["dir"])
    server.admin.bgsave()
    eventually(lambda: server.admin.info()["rdb_last_bgsave_status"] == "err")
    return lambda: server.admin.config_set("save", "")


@pytest.mark.parametrize(
    ("spoil", "cause", "finding"),
    [
        (fill, "full", "容量がいっぱい"),
        (make_a_replica, "refuses_writes", "書き込めません"),
        (lose_the_replicas, "refuses_writes", "書き込めません"),
        (break_the_disk, "cannot_save", "ディスクに保存できない"),
    ],
)
def test_a_redis_that_cannot_write_is_a_503_with_its_cause(
    new_group, doctor, tmp_path, capsys, spoil, cause, finding
):
    with RedisServer(tmp_path) as server:
        group = new_group(server.url, race_window_ms=1)
        group.deal("き", HANDS)
        mend = spoil(server)
        play = group.typed("あおい", "きんこ")
        assert group.stage.post([play]) == 503
        assert logged(capsys, "webhook_refused", "cause") == [cause]
        assert group.stage.client.get("/healthz").status_code == 503
        assert logged(capsys, "unhealthy", "cause") == [cause]
        assert f"× Redis：{finding}" in doctor(group.line, server.url)
        mend()
        assert group.stage.client.get("/healthz").status_code == 200
        assert "場：こ" in group.deliver(group.line.redelivery(play))


def test_a_cluster_is_healthy_and_plays_while_any_shard_takes_writes(new_group, tmp_path):
    with redis_cluster(tmp_path, replicas=0) as nodes:
        for node in nodes:
            node.admin.config_set("cluster-require-full-coverage", "no")
        stage = new_group(nodes[0].url, redis_cluster=True).stage
        groups = iter(lambda: Group(stage), None)
        group = next(each for each in groups if stage.redis.keyslot(key_of(each.chat.id)) < 5000)
        # Before any script has run, so that none is loaded anywhere.
        nodes[2].kill()
        assert group.say("あおい", "/設定")
        assert stage.client.get("/healthz").status_code == 200
        for node in nodes[:2]:
            break_the_disk(node)
        assert stage.client.get("/healthz").status_code == 503


@pytest.fixture
def line_over_tls(tmp_path, monkeypatch):
    """With its certificate, on a system that has none of its own."""
    if shutil.which("openssl") is None:
        pytest.skip("needs openssl on PATH")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=line -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "absent"))
    with StandIn(tls=context) as line:
        yield line, str(certificate)


@pytest.mark.parametrize("trusted_by", ["certifi", "the system"])
def test_either_set_of_certificates_will_do(line_over_tls, monkeypatch, trusted_by):
    line, certificate = line_over_tls
    if trusted_by == "certifi":
        monkeypatch.setattr(certifi, "where", lambda: certificate)
    else:
        os.environ["SSL_CERT_FILE"] = certificate
    assert LineClient(Settings(**credentials(line))).bot_id() == line.basic_id


def test_new_connections_do_not_load_the_certificates_again(line_over_tls, monkeypatch):
    line, certificate = line_over_tls
    monkeypatch.setenv("SSL_CERT_FILE", certificate)
    loads = []

    def counted(load):
        return lambda *arguments: loads.append(load) or load(*arguments)

    for name in ("set_default_verify_paths", "load_verify_locations"):
        monkeypatch.setattr(ssl.SSLContext, name, counted(getattr(ssl.SSLContext, name)))
    client = LineClient(Settings(**credentials(line)))
    line.fault = lambda _: Fault.drop() if len(line.calls) % 2 else None
    assert [client.bot_id() for _ in range(6)] == ["", line.basic_id] * 3
    assert len(loads) == 1


def test_a_trusted_certificate_for_another_name_is_refused(line_over_tls, monkeypatch):
    line, certificate = line_over_tls
    monkeypatch.setenv("SSL_CERT_FILE", certificate)
    settings = credentials(line) | {"line_api_url": line.url.replace("127.0.0.1", "localhost")}
    with Channel(Settings(**settings)) as channel, pytest.raises(ChannelError, match="Hostname mismatch"):
        channel.bot_info()


def test_the_real_server_speaks_tls_and_plays_on_while_line_is_slow(line_over_tls, tmp_path):
    line, certificate = line_over_tls
    (tmp_path / "redis").mkdir()
    released, held = threading.Event(), []

    def hold_the_first_reply(call):
        if call.path.endswith("/reply") and not held:
            held.append(call)
            released.wait(60)

    with (
        tls_server(tmp_path / "redis") as url,
        patient_server(
            "serve",
            **credentials(line),
            real_deadlines=["webhook"],
            redis_url=url,
            redis_tls_verify=False,
            env={"SSL_CERT_FILE": certificate},
        ) as server,
    ):
        # The worker has read it by now, and the held reply makes it open another connection.
        Path(certificate).unlink()
        line.fault = hold_the_first_reply
        Evening(line).say(server, "あおい", "ことばこ")
        eventually(lambda: held)
        evening = Evening(line)
        evening.start(server, "ワードバスケット")
        released.set()
        assert eventually(lambda: latest(evening.group, "みお"))
        assert "Warning" not in server.log


def test_doctor_names_a_certificate_that_nobody_trusts(line_over_tls, doctor):
    assert "× LINE：LINE の TLS 証明書を確かめられません" in doctor(line_over_tls[0])
