"""Telling a host who has no Redis how to get one on this system."""

import platform
from contextlib import suppress

from webhook.hosting.local_redis import find_server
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
