import pytest
from click.testing import CliRunner

from tests.support.line import StandIn
from tests.support.server import WAIT_SECONDS
from tests.support.steady_server import wait_for_redis
from webhook.hosting import main
from webhook.settings import ENV_NAMES


@pytest.fixture(autouse=True)
def slow_redis_is_no_outage(monkeypatch):
    wait_for_redis(monkeypatch)


@pytest.fixture(autouse=True)
def slow_bot_passes_lines_test(monkeypatch):
    monkeypatch.setattr("tests.support.line.console.WEBHOOK_TIMEOUT", WAIT_SECONDS)


@pytest.fixture
def line():
    with StandIn() as line:
        yield line


@pytest.fixture
def kotobako(line, redis_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **changes):
        settings = {
            "line_channel_secret": line.secret,
            "line_channel_access_token": line.token,
            "line_api_url": line.url,
            "redis_url": redis_url,
            "data_dir": tmp_path / "data",
            **changes,
        }
        env = {env_name: str(settings.get(name, "")) for name, env_name in ENV_NAMES.items()}
        result = CliRunner().invoke(main, arguments, env=env, catch_exceptions=False)
        assert line.secret not in result.output
        assert line.token not in result.output
        return result

    return run
