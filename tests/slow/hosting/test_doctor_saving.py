"""`kotobako doctor` on whether a Redis saves, with as much hidden as a hosted service may hide."""

import re

import pytest
from click.testing import CliRunner

from tests.support.line import StandIn
from tests.support.redis_servers import RedisServer, eventually, redis_cluster
from tests.support.server import ROOT
from webhook.hosting import main
from webhook.settings import ENV_NAMES

AOF, SNAPSHOTS = {"appendonly": "yes"}, {"save": "3600 1"}


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    """Gives the mark for Redis, and the exit code of an installation that is otherwise sound."""
    monkeypatch.chdir(tmp_path)
    with StandIn() as line:
        line.webhook_url = "https://bot.example/callback"

        def run(url, **more):
            env = dict.fromkeys(ENV_NAMES.values(), "") | {
                "LINE_CHANNEL_SECRET": line.secret,
                "LINE_CHANNEL_ACCESS_TOKEN": line.token,
                "LINE_API_URL": line.url,
                "REDIS_URL": url,
            }
            result = CliRunner().invoke(main, ["doctor"], env=env | more, catch_exceptions=False)
            (mark,) = re.findall("(?m)^(.) Redis：", result.output)
            return mark, result.exit_code

        yield run


@pytest.mark.parametrize(
    ("options", "hidden", "verdict"),
    [
        ({}, [], ("×", 1)),
        ({}, ["-config"], ("×", 1)),
        ({}, ["-info"], ("×", 1)),
        ({}, ["-config", "-info"], ("△", 0)),
        (SNAPSHOTS, [], ("△", 0)),
        (AOF, [], ("○", 0)),
        (AOF, ["-config"], ("○", 0)),
        (AOF, ["-info"], ("○", 0)),
    ],
    ids=str,
)
def test_a_redis_fails_if_it_says_that_it_does_not_save(doctor, tmp_path, options, hidden, verdict):
    with RedisServer(tmp_path, **options) as server:
        server.admin.execute_command("ACL", "SETUSER", "default", *hidden)
        assert doctor(server.url) == verdict


def test_a_snapshot_shows_through_a_hidden_config(doctor, tmp_path):
    with RedisServer(tmp_path, **SNAPSHOTS) as server:
        server.admin.execute_command("ACL", "SETUSER", "default", "-config")
        server.admin.bgsave()
        eventually(lambda: not server.admin.info()["rdb_bgsave_in_progress"])
        assert doctor(server.url) == ("△", 0)


def test_a_cluster_fails_if_any_master_does_not_save(doctor, tmp_path):
    with redis_cluster(tmp_path, replicas=0) as masters:
        for forgetful in (*masters, None):
            for each in masters:
                each.admin.config_set("save", "" if each is forgetful else "3600 1")
            assert doctor(masters[0].url, REDIS_CLUSTER="true") == (("×", 1) if forgetful else ("△", 0))


@pytest.mark.parametrize("guide", ["docs/operations.md", "docs/ja/hosting.md"])
def test_the_heroku_guide_creates_a_redis_that_saves(guide):
    assert re.findall(r"heroku-redis:(\S+)", (ROOT / guide).read_text("utf-8")) == ["premium-0"]
