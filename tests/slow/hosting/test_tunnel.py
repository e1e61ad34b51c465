"""`kotobako tunnel` as a process, with a fake `cloudflared` and the stand-in for LINE."""

import json
import os
import signal
import sys
import threading
from contextlib import contextmanager

import psutil
import pytest

from tests.support.installed import Evening, credentials, latest
from tests.support.line import Fault
from tests.support.redis_servers import eventually
from tests.support.server import ROOT, is_gone
from tests.support.steady_server import patient_server
from webhook.hosting import cloudflared
from webhook.hosting.local_redis import find_server

pytestmark = pytest.mark.usefixtures("redis_url")

FRIEND_LINK = "https://line.me/R/ti/p/%40123abcde"
WORKING = "https://bot.example/callback"


@pytest.fixture
def folder(tmp_path):
    """The whole PATH, so that a real cloudflared is never found."""
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "redis-server").symlink_to(find_server())
    program = folder / "cloudflared"
    program.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" "{ROOT}/tests/support/fake_cloudflared.py" "$@"\n'
    )
    program.chmod(0o755)
    return folder


@contextmanager
def tunnel(line, folder, **settings):
    env = {"PATH": str(folder), "FAKE_CLOUDFLARED": str(folder), "TUNNEL_NAME": "the-hosts-own"}
    with patient_server("tunnel", env=env, wait=False, **credentials(line) | settings) as server:
        yield server
        assert "Traceback" not in server.log
        assert line.secret not in server.log
        assert line.token not in server.log


def wrap(program):
    """As a wrapper script that stays between us and the program."""
    program.write_text(program.read_text().replace("exec ", "") + "exit\n")


def runs(folder):
    path = folder / "runs"
    return [json.loads(row) for row in path.read_text().splitlines()] if path.exists() else []


def says(server, text, times=1):
    eventually(lambda: server.log.count(text) >= times or server.process.poll() is not None, timeout=90)
    assert server.log.count(text) >= times, server.log


def test_one_command_gives_a_checked_bot_on_loopback_and_follows_the_tunnel(line, folder):
    (folder / "no-udp").touch()
    with tunnel(line, folder, host="0.0.0.0", race_window_ms=0) as server:
        says(server, FRIEND_LINK)
        assert line.webhook_url == "https://run-1.trycloudflare.com/callback"
        assert all(
            each in server.log for each in ("○ Redis", "○ 接続テスト", "残り 200 通", "□ 応答メッセージ")
        )
        assert "×" not in server.log
        (run,) = runs(folder)
        assert (run["url"], run["config"], run["no_autoupdate"]) == (server.url, os.devnull, True)
        assert not {"LINE_CHANNEL_SECRET", "LINE_CHANNEL_ACCESS_TOKEN", "TUNNEL_NAME"} & {*run["environment"]}
        sockets = psutil.Process(server.pid).net_connections()
        assert [each.laddr for each in sockets if each.status == "LISTEN"] == [("127.0.0.1", server.port)]
        evening = Evening(line)
        evening.start(server, "ワードバスケット")

        os.kill(run["pid"], signal.SIGKILL)
        says(server, FRIEND_LINK, times=2)
        assert line.webhook_url == "https://run-2.trycloudflare.com/callback"

        (folder / "forget").touch()
        says(server, FRIEND_LINK, times=3)
        assert line.webhook_url == "https://run-3.trycloudflare.com/callback"
        assert not psutil.pid_exists(runs(folder)[1]["pid"])
        evening.group.log.clear()
        evening.say(server, "みお", "状況")
        assert latest(evening.group, "場")
        assert line.default_menu and len(line.calls_to("create_menu")) == 1


def test_a_menu_that_line_refuses_costs_one_line(line, folder):
    line.fault = lambda call: Fault.rate_limit() if call.endpoint == "create_menu" else None
    with tunnel(line, folder) as server:
        says(server, FRIEND_LINK)
        (said,) = [text for text in server.log.splitlines() if "リッチメニュー" in text]
        assert said.startswith("△ リッチメニュー：入れられませんでした（429")
        assert "×" not in server.log


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_it(line, folder, tmp_path, stop):
    data = tmp_path / "data"
    with tunnel(line, folder, data_dir=data) as server:
        says(server, FRIEND_LINK)
        (redis,) = [each for each in psutil.process_iter(["cwd"]) if each.info["cwd"] == str(data.resolve())]
        children = psutil.Process(server.pid).children(recursive=True)
        assert runs(folder)[0]["pid"] in [child.pid for child in children]
        processes = [*children, redis]
        # Ctrl-C goes to the terminal's whole group.
        (os.killpg if stop == signal.SIGINT else os.kill)(server.pid, stop)
        assert server.process.wait(30) == (-stop if stop == signal.SIGKILL else 0)
        eventually(lambda: all(map(is_gone, processes)))
    assert len(runs(folder)) == 1


def test_ctrl_c_while_it_starts_leaves_no_process(line, folder):
    # So that it is still starting, however late the Ctrl-C is.
    line.fault = lambda call: Fault.hang()
    with tunnel(line, folder) as server:
        master = psutil.Process(server.pid)
        children = eventually(lambda: len(found := master.children()) == 3 and found)
        os.killpg(server.pid, signal.SIGINT)
        server.process.wait(30)
        eventually(lambda: all(map(is_gone, children)))
    assert line.webhook_url is None


def test_it_waits_for_a_new_address_to_work_and_for_the_switch(line, folder):
    reached = line.remote_webhook_test
    line.remote_webhook_test = {"success": False, "statusCode": 0, "reason": "COULD_NOT_CONNECT"}
    line.webhook_active = False

    def not_known_yet(call):
        if call.endpoint == "test_webhook" and len(line.calls_to("test_webhook")) == 2:
            line.remote_webhook_test = reached
        is_first = call.endpoint == "set_webhook" and len(line.calls_to("set_webhook")) == 1
        return Fault.bad_request("Invalid webhook endpoint URL") if is_first else None

    line.fault = not_known_yet
    with tunnel(line, folder) as server:
        says(server, "オンになるのを待っています")
        assert [row for row in server.log.splitlines() if row.startswith("×")] == [
            "× Webhookの利用：オフです"
        ]
        assert FRIEND_LINK not in server.log
        line.webhook_active = True
        says(server, FRIEND_LINK)


def test_without_cloudflared_it_says_how_to_install_it(line, folder):
    (folder / "cloudflared").unlink()
    with tunnel(line, folder) as server:
        assert server.process.wait(60) == 1
        assert "brew install cloudflared" in server.log
        assert "dpkg -i" in server.log


def test_a_cloudflared_for_another_machine_is_named(line, folder):
    (folder / "cloudflared").write_bytes(b"\x7fELF")
    with tunnel(line, folder) as server:
        assert server.process.wait(60) == 1
        assert "cloudflared を実行できません" in server.log


@pytest.mark.parametrize("token", ["", "revoked"])
def test_without_a_good_token_no_tunnel_is_opened(line, folder, token):
    with tunnel(line, folder, line_channel_access_token=token) as server:
        assert server.process.wait(60) == 1
        assert "LINE_CHANNEL_ACCESS_TOKEN" in server.log
    assert runs(folder) == []


@pytest.mark.parametrize(
    ("network", "tries", "finding", "last_words"),
    [
        ("offline", 3, "× トンネル：開けません", "no such host"),
        ("rate-limited", 1, "Cloudflare に断られました（429）", "error code: 1015"),
        ("no-edge", 1, "× トンネル：Cloudflare につながりません", "srv records"),
    ],
    ids=["offline", "rate-limited", "no-edge"],
)
def test_a_tunnel_that_never_works_is_explained_and_the_webhook_left_alone(
    line, folder, network, tries, finding, last_words
):
    (folder / network).touch()
    wrap(folder / "cloudflared")
    line.webhook_url = WORKING
    with tunnel(line, folder) as server:
        assert server.process.wait(120) == 1
        assert finding in server.log
        assert last_words in server.log
        assert "トンネルを開きました" not in server.log
    assert len(runs(folder)) == tries
    assert line.webhook_url == WORKING
    assert line.calls_to("test_webhook") == []


def test_a_tunnel_that_is_stuck_behind_a_firewall_is_given_up(folder, monkeypatch, capsys):
    class OnceStuck(threading.Timer):
        """The deadline, without its 45 seconds."""

        def run(self):
            eventually((folder / "stuck").exists)
            self.function(*self.args)

    (folder / "firewall").touch()
    wrap(folder / "cloudflared")
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("FAKE_CLOUDFLARED", str(folder))
    monkeypatch.setattr(threading, "Timer", OnceStuck)
    published = []
    cloudflared.keep_open("http://127.0.0.1:8000", lambda address, _: published.append(address))
    said = capsys.readouterr().out
    assert "× トンネル：Cloudflare につながりません" in said
    assert "i/o timeout" in said
    assert (len(runs(folder)), published) == (1, [])


def test_a_working_webhook_stays_until_line_reaches_the_new_address(line, folder):
    line.webhook_url = WORKING
    line.unresolved_hosts.add("run-1.trycloudflare.com")
    with tunnel(line, folder) as server:
        eventually(lambda: len(line.calls_to("test_webhook")) >= 2, timeout=90)
        assert line.webhook_url == WORKING
        line.unresolved_hosts.clear()
        says(server, FRIEND_LINK)
        assert f"https://run-1.trycloudflare.com/callback にしました（前は {WORKING}）" in server.log
        assert "×" not in server.log


def test_an_address_whose_tunnel_has_ended_is_not_set(line, folder):
    line.webhook_url = WORKING
    line.unresolved_hosts.add("run-1.trycloudflare.com")
    with tunnel(line, folder) as server:
        eventually(lambda: line.calls_to("test_webhook"), timeout=90)
        (folder / "no-edge").touch()
        (folder / "forget").touch()
        says(server, "自動で試し続けます")
        line.unresolved_hosts.clear()
        eventually(lambda: len(runs(folder)) >= 4, timeout=90)
        assert server.log.count("×") == 1
    assert line.webhook_url == WORKING


def test_an_earlier_tunnel_is_replaced_even_if_line_will_run_no_more_tests(line, folder):
    line.webhook_url = "https://yesterday.trycloudflare.com/callback"
    line.fault = lambda call: Fault.rate_limit() if call.endpoint == "test_webhook" else None
    with tunnel(line, folder):
        eventually(lambda: line.webhook_url == "https://run-1.trycloudflare.com/callback", timeout=90)
        (folder / "forget").touch()
        eventually(lambda: line.webhook_url == "https://run-2.trycloudflare.com/callback", timeout=90)


def test_a_429_in_the_middle_of_an_evening_is_named_and_waited_out(line, folder):
    with tunnel(line, folder) as server:
        says(server, FRIEND_LINK)
        (folder / "rate-limited").touch()
        (folder / "forget").touch()
        says(server, "自動で試し続けます")
        assert "Cloudflare に断られました（429）" in server.log
        assert server.health() == 200
