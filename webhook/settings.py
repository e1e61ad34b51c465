"""Configuration, read once: the environment over `.env`."""

import io
import logging
import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

import msgspec
from dotenv import dotenv_values
from msgspec import Meta

from webhook.decoding import decode

MEMORY_URL = "memory://"
"""As `redis_url`: an imitation of Redis inside the process, for the playground alone."""

CREDENTIALS = ("line_channel_secret", "line_channel_access_token")


class SettingsError(Exception):
    """Tells the host which setting to fix. Never quotes a value, which may be a secret."""


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "kotobako"


@dataclass(frozen=True, kw_only=True)
class Settings:
    line_channel_secret: str = field(default="", repr=False)
    line_channel_access_token: str = field(default="", repr=False)
    redis_url: str = field(default="", repr=False)
    redis_cluster: bool = False
    redis_tls_verify: bool = True
    host: str = "0.0.0.0"
    port: int = 8000
    race_window_ms: int = 150
    line_api_url: str = "https://api.line.me"
    push_topics: bool = True
    topic_packs: tuple[Path, ...] = ()
    metrics_token: str = field(default="", repr=False)
    workers: int = 1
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

_TOKEN = Annotated[str, Meta(pattern=r"^[!-~]+$")], "空白や改行を含まない、半角の英数字と記号"
_SWITCH = bool, "true か false"
_FORMS: dict[str, tuple[Any, str]] = {
    "line_channel_secret": _TOKEN,
    "line_channel_access_token": _TOKEN,
    "redis_url": (
        Annotated[str, Meta(pattern=r"^(rediss?://\S+|unix://.+|memory://)$")],
        "redis://、rediss://、unix:// のどれかで始まる URL",
    ),
    "redis_cluster": _SWITCH,
    "redis_tls_verify": _SWITCH,
    "host": (Annotated[str, Meta(pattern=r"^([A-Za-z0-9._-]+|[0-9A-Fa-f:]+)$")], "IP アドレスかホスト名"),
    "port": (Annotated[int, Meta(ge=0, le=65535)], "0 から 65535 までの整数"),
    "race_window_ms": (Annotated[int, Meta(ge=0, le=1000)], "0 から 1000 までの整数"),
    "line_api_url": (Annotated[str, Meta(pattern=r"^https?://[!-~]+$")], "http:// か https:// で始まる URL"),
    "push_topics": _SWITCH,
    "metrics_token": _TOKEN,
    "workers": (Annotated[int, Meta(ge=1, le=64)], "1 から 64 までの整数"),
}
_SWITCH_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_QUOTED = re.compile(r"""["'“”‘’](.*)["'“”‘’]""")
# A line that is neither blank nor a comment, with any further lines that its quotes enclose.
_ENTRY = re.compile(r"""(?m)^(?=.*\S)(?![^\S\n]*#)(?:[^=\n]*= *(["'])(?:\\.|(?!\1)[^\\])*\1)?.*""")
# Its warning would call every entry line 1.
logging.getLogger("dotenv").setLevel(logging.ERROR)


def load_settings(environ: Mapping[str, str] = os.environ, env_file: Path = Path(".env")) -> Settings:
    """An empty value means the default. Credentials may be absent: see `require_credentials`."""
    given = {**_read_env_file(env_file), **environ}
    values: dict[str, Any] = {}
    problems = []
    for name, env_name in ENV_NAMES.items():
        if text := _unwrap(given.get(env_name, "")):
            try:
                values[name] = _parse(name, text)
            except (msgspec.ValidationError, ValueError):
                problems.append(f"{env_name} の値が正しくありません。{_FORMS[name][1]}にしてください。")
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


def _parse(name: str, text: str) -> object:
    if name == "data_dir":
        return _path(text)
    if name == "topic_packs":
        return tuple(_path(part.strip()) for part in re.split("[,:]", text) if part.strip())
    text = unicodedata.normalize("NFKC", text)
    form, _ = _FORMS[name]
    if form is bool:
        text = _SWITCH_WORDS.get(text.lower(), text)
    if name.endswith("_url"):
        # Refuses a broken address now; a client's own error could quote the password.
        for url in split_urls(text):
            _ = urlsplit(url).port
        text = text.rstrip("/") if name == "line_api_url" else text
    return msgspec.convert(text, form, strict=False)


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
    values: dict[str, str] = {}
    text = re.sub("\r\n?", "\n", text).replace("＝", "=")
    # One at a time, since dotenv passes over an entry that it cannot read.
    for entry in _ENTRY.finditer(text):
        read = dotenv_values(stream=io.StringIO(entry[0]), interpolate=False)
        if not read or None in read.values():
            line = text.count("\n", 0, entry.start()) + 1
            raise SettingsError(f"{path} の {line} 行目を読めません。「名前=値」を 1 行に書いてください。")
        values |= {name.upper(): value or "" for name, value in read.items()}
    return values
