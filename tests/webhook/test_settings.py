import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.server import ROOT
from webhook.settings import ENV_NAMES, Settings, SettingsError, load_settings

CLEAN = (
    "# 設定\nLINE_CHANNEL_SECRET=abc123\nLINE_CHANNEL_ACCESS_TOKEN=a+b/${c}=\nPORT=8080\nPUSH_TOPICS=false\n"
)
EXPECTED = Settings(
    line_channel_secret="abc123", line_channel_access_token="a+b/${c}=", port=8080, push_topics=False
)


@pytest.fixture
def load(tmp_path):
    def load(saved=b"", **environ):
        (tmp_path / ".env").write_bytes(saved)
        return load_settings(environ, tmp_path / ".env")

    return load


def each_line(template):
    return re.sub(r"(?m)^(\w+)=(.*)$", template, CLEAN).encode()


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.removeprefix("# 設定\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp932"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("8080", "８０８０").replace("false", "OFF").encode(),
        each_line(r'\1="\2"'),
        each_line(r"\1='\2'"),
        each_line(r"\1=“\2”"),
        each_line(r'\1=" \2 "'),
        each_line(r"  \1 = \2  "),
        each_line("\\1\u3000＝\u3000\\2\u3000"),
        each_line(r"export \1=\2 # note"),
    ],
)
def test_an_env_file_reads_the_same_however_it_was_saved(load, saved):
    assert load(saved) == EXPECTED


def test_the_environment_wins_even_when_empty(load):
    assert load(CLEAN.encode(), PORT="9", LINE_CHANNEL_SECRET="") == replace(
        EXPECTED, port=9, line_channel_secret=""
    )


def test_a_comment_after_an_empty_value_is_not_the_value(load):
    assert load(b"LINE_CHANNEL_SECRET= # paste it here\nTOPIC_PACKS=  #none\n") == Settings()


def test_herokus_worker_count_is_ignored(load):
    assert load(WEB_CONCURRENCY="4").workers == 1
    assert load(KOTOBAKO_WORKERS="2").workers == 2


def test_packs_are_a_list_of_paths(load):
    packs = load(TOPIC_PACKS="~/お題 1.csv, packs:~家.txt,").topic_packs
    assert packs == (Path.home() / "お題 1.csv", Path("packs"), Path("~家.txt"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "eighty"),
        ("PORT", "70000"),
        ("RACE_WINDOW_MS", "-1"),
        ("KOTOBAKO_WORKERS", "99"),
        ("PUSH_TOPICS", "maybe"),
        ("HOST", "http://localhost"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter/2@localhost"),
        ("LINE_API_URL", "127.0.0.1:9"),
        ("LINE_CHANNEL_SECRET", "ここに貼る"),
        ("LINE_CHANNEL_ACCESS_TOKEN", "split\ntoken"),
    ],
)
def test_a_bad_value_is_named_but_never_quoted(load, name, value):
    with pytest.raises(SettingsError, match=name) as raised:
        load(**{name: value})
    assert value not in str(raised.value)


def test_all_bad_values_are_named_at_once(load):
    with pytest.raises(SettingsError, match=r"(?s)PORT.*PUSH_TOPICS"):
        load(PORT="x", PUSH_TOPICS="x")


@pytest.mark.parametrize("line", ["second-half-of-a-token", 'LINE_CHANNEL_SECRET="unclosed', "PORT: 80"])
def test_an_unreadable_line_is_given_by_number(load, line):
    with pytest.raises(SettingsError, match="3 行目") as raised:
        load(f"PORT=1\n\n{line}\n".encode())
    assert line not in str(raised.value)


def test_only_the_missing_credential_is_named(load):
    with pytest.raises(SettingsError, match=r"^LINE_CHANNEL_ACCESS_TOKEN が"):
        load(LINE_CHANNEL_SECRET="abc", LINE_CHANNEL_ACCESS_TOKEN=" ").require_credentials()


def test_secrets_stay_out_of_the_repr():
    secrets = dict.fromkeys(
        ["line_channel_secret", "line_channel_access_token", "redis_url", "metrics_token"], "hush"
    )
    assert "hush" not in repr(Settings(**secrets))


def test_the_example_lists_every_setting_at_its_default():
    example = ROOT / ".env.example"
    assert sorted(re.findall(r"(?m)^(\w+)=", example.read_text())) == sorted(ENV_NAMES.values())
    assert load_settings({}, example) == Settings()


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs" / "operations.md").read_text()
    assert [name for name in ENV_NAMES.values() if f"| `{name}` |" not in manual] == []


def test_another_programs_value_may_span_lines(load):
    assert load(b'KEY="first\n\\"second\\"\n"\nOTHER=\'a\nb\'\n  # it\'s="fine\nPORT=9\n') == Settings(port=9)
