"""Keeping a Cloudflare quick tunnel open, and reading its address from `cloudflared`'s log."""

import os
import re
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

import click

PROGRAM = "cloudflared"
HOW_TO_INSTALL = (
    "cloudflared が見つかりません。入れてから、もう一度実行してください。アカウントは要りません。\n"
    "Mac：brew install cloudflared\n"
    "Ubuntu・Debian・WSL：\n"
    "  curl -fLo /tmp/cloudflared.deb https://github.com/cloudflare/cloudflared/releases/latest/download/"
    "cloudflared-linux-$(dpkg --print-architecture).deb\n"
    "  sudo dpkg -i /tmp/cloudflared.deb"
)
TRIES_AT_FIRST = 3
LONGEST_PAUSE_SECONDS = 60

_OPTIONS = (
    # The ingress rules of a host's own config.yml would win over --url.
    *("--config", os.devnull),
    # An update would start a new process, which is not ours to stop.
    "--no-autoupdate",
    # Left unsaid, a quick tunnel uses QUIC alone, and some networks block UDP.
    *("--protocol", "auto"),
)
# Its settings could name a tunnel or hide the log, and ours are secrets.
_WITHHELD = ("TUNNEL_", "LINE_", "REDIS_", "METRICS_")
# A failure to get an address quotes that of the service which gives them out.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")


@dataclass(frozen=True)
class Address:
    url: str
    is_connected: threading.Event = field(default_factory=threading.Event)


def keep_open(origin: str, announce: Callable[[Address], None]) -> None:
    """Announce each new address. Returns only if there never was one, having said why."""
    failures, has_opened = 0, False
    while True:
        started = time.monotonic()
        address, last_words = _run(origin, announce)
        has_opened |= address is not None
        failures = 1 if time.monotonic() - started > LONGEST_PAUSE_SECONDS else failures + 1
        if not has_opened and failures == TRIES_AT_FIRST:
            click.echo("× トンネル：開けません。インターネットにつながっているか確かめてください。")
            click.echo("".join(f"   cloudflared: {line}" for line in last_words))
            return
        if address:
            click.echo("\nトンネルが切れました。開き直します。")
        time.sleep(min(2 ** (failures - 1), LONGEST_PAUSE_SECONDS))


def _run(origin: str, announce: Callable[[Address], None]) -> tuple[Address | None, deque[str]]:
    address, last_words = None, deque[str](maxlen=3)
    with subprocess.Popen(
        [PROGRAM, "tunnel", *_OPTIONS, "--url", origin],
        env={name: value for name, value in os.environ.items() if not name.startswith(_WITHHELD)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or ():
                last_words.append(line)
                if (found := _ADDRESS.search(line)) and not (address and address.url == found[0]):
                    announce(address := Address(found[0]))
                elif address and "Registered tunnel connection" in line:
                    address.is_connected.set()
                elif address and address.is_connected.is_set() and "Unauthorized" in line:
                    # Cloudflare has forgotten the tunnel, and cloudflared would go on asking for it.
                    break
        finally:
            # Asked politely it waits 30 s, and a quick tunnel has nothing to save.
            process.kill()
            process.wait()
    return address, last_words
