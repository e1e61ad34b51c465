"""Configuration, read once: the environment over `.env`."""

import io
import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, get_args
from urllib.parse import urlsplit

import click
import msgspec
from dotenv.parser import parse_stream
from msgspec import Meta

from webhook.decoding import decode

MEMORY_URL = "memory://"
"""As `redis_url`: an imitation of Redis inside the process, for the playground alone."""

CREDENTIALS = ("line_channel_secret", "line_channel_access_token")


class SettingsError(click.ClickException):
    """Tells the host which setting to fix. Never quotes a value, which may be a secret."""


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "kotobako"


# Each description finishes the message about a bad value.
Token = Annotated[str, Meta(pattern=r"^[!-~]+$", description="空白や改行を含まない、半角の英数字と記号")]
Switch = Annotated[bool, Meta(description="true か false")]
Host = Annotated[str, Meta(pattern=r"^([A-Za-z0-9._-]+|[0-9A-Fa-f:]+)$", description="IP アドレスかホスト名")]
WebUrl = Annotated[str, Meta(pattern=r"^https?://[!-~]+$", description="http:// か https:// で始まる URL")]
RedisUrl = Annotated[
    str,
    Meta(
        pattern=r"^(rediss?://\S+|unix://.+|memory://)$",
        description="redis://、rediss://、unix:// のどれかで始まる URL",
    ),
]


def _between(least: int, most: int) -> Meta:
    return Meta(ge=least, le=most, description=f"{least} から {most} までの整数")


@dataclass(frozen=True, kw_only=True)
class Settings:
    line_channel_secret: Token = field(default="", repr=False)
    line_channel_access_token: Token = field(default="", repr=False)
    redis_url: RedisUrl = field(default="", repr=False)
    redis_cluster: Switch = False
    redis_tls_verify: Switch = True
    host: Host = "0.0.0.0"
    port: Annotated[int, _between(0, 65535)] = 8000
    race_window_ms: Annotated[int, _between(0, 1000)] = 150
    line_api_url: WebUrl = "https://api.line.me"
    public_url: WebUrl = ""
    push_topics: Switch = True
    rich_menu: Switch = True
    topic_packs: tuple[Path, ...] = ()
    metrics_token: Token = field(default="", repr=False)
    workers: Annotated[int, _between(1, 64)] = 1
    data_dir: Path = field(default_factory=_default_data_dir)

    @property
    def missing_credentials(self) -> tuple[str, ...]:
        return tuple(ENV_NAMES[name] for name in CREDENTIALS if not getattr(self, name))

    def require_credentials(self) -> None:
        if missing := self.missing_credentials:
            raise SettingsError(
                f"{' と '.join(missing)} が設定されていません。"
                "LINE Developers コンソールの値を、.env か環境変数に書いてください。"
            )


# WORKERS and DATA_DIR alone could be meant for any program on the machine.
ENV_NAMES = {each.name: each.name.upper() for each in fields(Settings)} | {
    "workers": "KOTOBAKO_WORKERS",
    "data_dir": "KOTOBAKO_DATA_DIR",
}

_SWITCH_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_QUOTED = re.compile(r"""["'“”‘’](.*)["'“”‘’]""")


def load_settings(environ: Mapping[str, str] = os.environ, env_file: Path = Path(".env")) -> Settings:
    """An empty value means the default. Credentials may be absent: see `require_credentials`."""
    given = {**_read_env_file(env_file), **environ}
    values: dict[str, Any] = {}
    problems = []
    for setting in fields(Settings):
        env_name = ENV_NAMES[setting.name]
        if text := _unwrap(given.get(env_name, "")):
            try:
                values[setting.name] = _parse(text, setting.type)
            except (msgspec.ValidationError, ValueError):
                _, form = get_args(setting.type)
                problems.append(f"{env_name} の値が正しくありません。{form.description}にしてください。")
    if problems:
        raise SettingsError("\n".join(problems))
    return Settings(**values)


def split_urls(text: str) -> list[str]:
    """REDIS_URL may name several nodes of a cluster, separated by commas."""
    return re.split(",(?=rediss?://)", text)


def _unwrap(text: str) -> str:
    # `docker run --env-file` and hosting dashboards pass quotes and spaces on as typed.
    quoted = _QUOTED.fullmatch(text.strip())
    return (quoted[1] if quoted else text).strip()


def _parse(text: str, kind: object) -> object:
    if kind is Path:
        return _path(text)
    if kind == tuple[Path, ...]:
        return tuple(_path(part.strip()) for part in re.split("[,:]", text) if part.strip())
    text = unicodedata.normalize("NFKC", text)
    if kind is Switch:
        text = _SWITCH_WORDS.get(text.lower(), text)
    if kind in (RedisUrl, WebUrl):
        # Refuses a broken address now; a client's own error could quote the password.
        for url in split_urls(text):
            _ = urlsplit(url).port
    return msgspec.convert(text.rstrip("/") if kind is WebUrl else text, kind, strict=False)


def _path(text: str) -> Path:
    # Path.expanduser raises on a name such as ~お題.csv, taking it for a user.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _read_env_file(path: Path) -> dict[str, str]:
    # A folder named .env is somebody's virtual environment.
    if not path.is_file():
        return {}
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise SettingsError(f"{path} を開けません（{error.strerror}）。") from None
    if text is None:
        raise SettingsError(f"{path} を文字として読めません。UTF-8 で保存し直してください。")
    values = {}
    # `dotenv_values` would pass over an entry that it cannot read.
    for name, value, entry, is_broken in parse_stream(io.StringIO(text.replace("＝", "="), newline=None)):
        if name and value is not None:
            values[name.upper()] = value
        elif name or is_broken:
            # An entry begins with the blank lines above it.
            line = entry.line + entry.string.removesuffix(entry.string.lstrip()).count("\n")
            raise SettingsError(f"{path} の {line} 行目を読めません。「名前=値」を 1 行に書いてください。")
    return values
