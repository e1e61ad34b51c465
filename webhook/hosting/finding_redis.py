"""Which Redis a command uses, and how a host who has none gets one on this system."""

import platform
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from webhook.hosting.local_redis import find_server, local_redis
from webhook.settings import MEMORY_URL, Settings

# By the names in os-release, where a derived system also lists those that it is like.
_COMMANDS = {
    "Darwin": "brew install valkey",
    "debian": "sudo apt install redis-server",
    "ubuntu": "sudo apt install redis-server",
    "fedora": "sudo dnf install valkey",
    "rhel": "sudo dnf install redis",
    "arch": "sudo pacman -S valkey",
    "alpine": "apk add redis",
    "suse": "sudo zypper install redis",
}


@contextmanager
def with_redis(settings: Settings, data_dir: Path | None) -> Iterator[Settings]:
    """Settings that name a Redis: the host's, else one that we start."""
    if settings.redis_url:
        yield settings
    else:
        with local_redis(data_dir) as url:
            yield replace(settings, redis_url=url, redis_cluster=False)


def how_to_get_redis(settings: Settings) -> str | None:
    """None if there is one to use."""
    steps = []
    if settings.redis_url == MEMORY_URL:
        steps.append(f"REDIS_URL={MEMORY_URL} はプレイグラウンド専用です。この設定を消してください。")
    if settings.redis_url in ("", MEMORY_URL) and not find_server():
        command = next((_COMMANDS[name] for name in _system_names() if name in _COMMANDS), None)
        steps.append(
            f"次のコマンドで入ります：{command}" if command else "Redis か Valkey を入れてください。"
        )
        steps.append("ほかの場所にある Redis を使うなら、REDIS_URL を設定します。")
    return "\n".join(steps) or None


def _system_names() -> list[str]:
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        return [release["ID"], *release.get("ID_LIKE", "").split()]
    return [platform.system()]
