"""What a host who has no Redis is told to run."""

import platform

import pytest

from webhook.hosting.finding_redis import how_to_get_redis
from webhook.settings import Settings

SYSTEMS = [
    ("Darwin", None, "brew install valkey"),
    ("Linux", {"ID": "debian"}, "sudo apt install redis-server"),
    ("Linux", {"ID": "linuxmint", "ID_LIKE": "ubuntu"}, "sudo apt install redis-server"),
    ("Linux", {"ID": "fedora"}, "sudo dnf install valkey"),
    ("Linux", {"ID": "rocky", "ID_LIKE": "rhel centos fedora"}, "sudo dnf install redis"),
    ("Linux", {"ID": "manjaro", "ID_LIKE": "arch"}, "sudo pacman -S valkey"),
    ("Linux", {"ID": "alpine"}, "apk add redis"),
    ("Linux", {"ID": "opensuse-leap", "ID_LIKE": "suse opensuse"}, "sudo zypper install redis"),
    ("Linux", {"ID": "nixos"}, "Redis か Valkey を入れてください。"),
    ("Linux", None, "Redis か Valkey を入れてください。"),
]


@pytest.mark.parametrize(("system", "release", "expected"), SYSTEMS)
def test_the_command_is_this_systems_alone(monkeypatch, tmp_path, system, release, expected):
    def os_release():
        if release is None:
            raise FileNotFoundError
        return release

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "freedesktop_os_release", os_release)
    advice = how_to_get_redis(Settings())
    assert {command for *_, command in SYSTEMS if command in advice} == {expected}
