"""`kotobako` and `kotobako serve` as processes: how they start, refuse to start, and stop."""

import os
import pty
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection

import psutil
import pytest

from tests.support.installed import Evening, credentials, get, latest
from tests.support.line import Fault
from tests.support.redis_servers import eventually
from tests.support.server import ROOT, SCRIPTS, environment, free_port, is_gone, running_server
from tests.support.steady_server import patient_server
from webhook.hosting.finding_redis import how_to_get_redis
from webhook.settings import MEMORY_URL, Settings

WITHOUT_REDIS = {"PATH": str(SCRIPTS)}


def refusal(**options):
    """What a server that will not start says."""
    with running_server(wait=False, **options) as server:
        assert server.process.wait(60) == 1
        assert "Traceback" not in server.log
        return server.log


def processes_of(server, data_dir):
    """The master, its worker and watcher, and Redis, which is not its child."""
    master = psutil.Process(server.pid)
    redis = [each for each in psutil.process_iter(["cwd"]) if each.info["cwd"] == str(data_dir.resolve())]
    assert redis
    return [master, *master.children(), *redis]


def workers_of(server):
    return [each for each in psutil.Process(server.pid).children() if os.getsid(each.pid) == server.pid]


@pytest.mark.parametrize("command", [["kotobako"], ["kotobako", "serve"]])
@pytest.mark.parametrize("missing", ["line_channel_secret", "line_channel_access_token"])
def test_a_missing_credential_is_named(line, command, missing):
    said = refusal(command=command, **credentials(line) | {missing: ""})
    assert f"Error: {missing.upper()} が" in said
    assert line.secret not in said
    assert line.token not in said


def test_serve_never_becomes_the_playground(line):
    assert "LINE_CHANNEL_SECRET と LINE_CHANNEL_ACCESS_TOKEN" in refusal(line_api_url=line.url)


@pytest.mark.parametrize("command", [["kotobako"], ["kotobako", "serve"], ["kotobako", "tunnel"]], ids=str)
@pytest.mark.parametrize("redis_url", ["", MEMORY_URL])
def test_with_credentials_and_no_redis_it_stops_and_says_how_to_get_one(
    line, command, redis_url, monkeypatch
):
    said = refusal(command=command, env=WITHOUT_REDIS, redis_url=redis_url, **credentials(line))
    monkeypatch.setenv("PATH", WITHOUT_REDIS["PATH"])
    assert how_to_get_redis(Settings(redis_url=redis_url)) in said


@pytest.mark.usefixtures("redis_url")
def test_real_groups_are_never_served_from_memory_even_on_request(line):
    assert "この設定を消して" in refusal(command=["kotobako"], redis_url=MEMORY_URL, **credentials(line))


def test_a_port_in_use_is_named_with_a_way_out(line):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = refusal(command=["kotobako"], line_api_url=line.url, port=port)
    assert f"ポート {port} はすでに使われています" in said
    assert f"PORT={port + 1}" in said


def test_the_master_loads_nothing_heavy():
    script = "import sys, webhook.hosting.launch; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "gunicorn" in loaded
    assert not {"core", "flask", "fugashi", "linebot", "pykakasi", "redis", "urllib3"} & set(loaded)


@pytest.mark.usefixtures("redis_url")
def test_a_game_outlives_every_way_of_stopping_and_no_process_does(line, tmp_path):
    evening = Evening(line)
    stops = [
        lambda server: os.killpg(server.pid, signal.SIGINT),
        lambda server: server.process.terminate(),
        lambda server: server.process.kill(),
    ]
    boards = set()
    for stop in stops:
        with patient_server(
            "serve", **credentials(line), data_dir=tmp_path, env={"WEB_CONCURRENCY": "3"}
        ) as server:
            assert len(workers_of(server)) == 1
            assert get(server, "/")[0] == 404
            if not boards:
                evening.start(server, "ワードバスケット")
            evening.group.log.clear()
            evening.say(server, "みお", "状況")
            boards.add((latest(evening.group, "場"), latest(evening.group, "みお")))
            processes = processes_of(server, tmp_path)
            stop(server)
            assert server.process.wait(30) in (0, -signal.SIGKILL)
            eventually(lambda processes=processes: all(map(is_gone, processes)))
            assert "Traceback" not in server.log
    (board,) = boards
    assert all(board)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_stopping_finishes_a_request_under_way_and_waits_for_no_idle_connection(line, redis_url, stop):
    evening = Evening(line)
    body, signature = line.webhook([line.text(evening.group, evening.people["あおい"], "ワーバス")])
    is_answered = threading.Event()

    def outlast_the_request(call):
        if call.endpoint == "reply":
            is_answered.wait(60)
            # Longer than gunicorn takes to see that it has no connections left.
            return Fault.delay(1.5)
        return None

    with patient_server(
        "serve", **credentials(line), redis_url=redis_url, real_deadlines=["webhook"]
    ) as server:
        idle, busy = (HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(2))
        with closing(idle), closing(busy):
            busy.putrequest("POST", "/callback")
            busy.putheader("X-Line-Signature", signature)
            busy.putheader("Content-Length", len(body))
            busy.endheaders()
            idle.request("GET", "/healthz")
            idle.getresponse().read()
            line.fault = outlast_the_request

            os.killpg(server.pid, stop)
            assert idle.sock.recv(1) == b""
            busy.send(body)
            assert busy.getresponse().read() == b"OK"
            is_answered.set()
            assert server.process.wait(30) == 0
        assert '"call": "reply", "status": 200' in server.log
        assert not re.search("WARNING|ERROR|Traceback", server.log)


def test_the_playground_needs_no_redis(line):
    with running_server(command=["kotobako"], env=WITHOUT_REDIS, line_api_url=line.url) as server:
        assert server.health() == 200
        assert get(server, "/")[0] == 200


@pytest.mark.usefixtures("redis_url")
def test_a_game_goes_on_after_the_temp_folder_is_cleaned_and_all_but_the_master_killed(line, tmp_path):
    data, temp, evening = tmp_path / "data", tmp_path / "temp", Evening(line)
    temp.mkdir()
    with patient_server("serve", **credentials(line), data_dir=data, env={"TMPDIR": str(temp)}) as server:
        evening.start(server, "ワードバスケット")
        field = latest(evening.group, "場")
        shutil.rmtree(temp)
        _, *others = processes_of(server, data)
        for each in others:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        eventually(lambda: all(map(is_gone, others)) and server.health() == 200, timeout=90)
        evening.group.log.clear()
        evening.say(server, "みお", "状況")
        assert latest(evening.group, "場") == field
        processes = processes_of(server, data)
        server.process.kill()
        eventually(lambda: all(map(is_gone, processes)))


def test_the_example_env_starts_the_playground_on_loopback_only(line, tmp_path):
    (tmp_path / ".env").write_bytes((ROOT / ".env.example").read_bytes())
    with running_server(command=["kotobako"], cwd=tmp_path, line_api_url=line.url, host="0.0.0.0") as server:
        assert f"Playground: {server.url}/" in server.log
        assert get(server, "/")[0] == 200
        listening = [
            each.laddr for each in psutil.Process(server.pid).net_connections() if each.status == "LISTEN"
        ]
        assert listening == [("127.0.0.1", server.port)]


def test_closing_the_terminal_stops_the_playground(line, tmp_path):
    screen, terminal = pty.openpty()
    env = environment(line_api_url=line.url, port=free_port(), redis_url=MEMORY_URL)
    with subprocess.Popen(["kotobako"], cwd=tmp_path, env=env, stdout=terminal) as process:
        os.close(terminal)
        try:
            with os.fdopen(screen, "rb") as output:
                assert output.readline().startswith(b"Playground")
            process.send_signal(signal.SIGHUP)
            assert process.wait(30) == 0
        finally:
            process.terminate()
