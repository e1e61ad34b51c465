"""Keeping a Cloudflare quick tunnel open, and reading its address from `cloudflared`'s log."""

import os
import re
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from typing import NoReturn

import click

from webhook.hosting import report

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
# It allows 15 s for getting an address and for each try at connecting, and never stops trying.
REGISTER_SECONDS = 45

_OPTIONS = (
    # The ingress rules of a host's own config.yml would win over --url.
    *("--config", os.devnull),
    # An update would start a new process, which is not ours to stop.
    "--no-autoupdate",
    # Some networks block QUIC's UDP, and "auto" tries it nine times before it falls back.
    *("--protocol", "http2"),
)
# Its settings could name a tunnel or hide the log, and ours are secrets.
_WITHHELD = ("TUNNEL_", "LINE_", "REDIS_", "METRICS_")
# A failure to get an address quotes that of the service which gives them out.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")


class _Trouble(Enum):
    NO_ADDRESS = (
        "開けません",
        "インターネットにつながっているか確かめてください。つながっているなら、少し待ってみてください。",
    )
    RATE_LIMITED = (
        "開いた回数が多すぎて、Cloudflare に断られました（429）",
        "しばらく待つと、また開けるようになります。",
    )
    NOT_REGISTERED = (
        "Cloudflare につながりません",
        "このネットワークが、外への TCP 7844 番ポートを止めているかもしれません。\n"
        "VPN を切るか、スマホのテザリングなど別の回線で試してください。",
    )


@dataclass
class _Run:
    """How far one `cloudflared` got: no trouble means that its tunnel worked."""

    trouble: _Trouble | None = _Trouble.NO_ADDRESS
    last_words: deque[str] = field(default_factory=lambda: deque(maxlen=3))

    def explain(self) -> None:
        if self.trouble:
            report.show_one(report.failed("トンネル", *self.trouble.value))
            click.echo("".join(f"   cloudflared: {line}" for line in self.last_words), nl=False)


def is_quick_tunnel(url: str) -> bool:
    return _ADDRESS.match(url) is not None


def keep_open(origin: str, announce: Callable[[str | None], None]) -> None:
    """Announce each address once it works, and None when it ends. Returns if none did, having said why."""
    click.echo("トンネルを開いています。")
    for attempt in range(1, TRIES_AT_FIRST + 1):
        run = _run(origin, announce)
        if run.trouble is None:
            _keep_reopening(origin, announce, run)
        # A 429 would outlast these tries, and cloudflared has already retried its connection.
        if run.trouble is not _Trouble.NO_ADDRESS or attempt == TRIES_AT_FIRST:
            break
        time.sleep(attempt)
    run.explain()
    click.echo("LINE の Webhook URL は変えていません。")


def _keep_reopening(origin: str, announce: Callable[[str | None], None], run: _Run) -> NoReturn:
    pause, explained = 1, None
    while True:
        if run.trouble is None:
            announce(None)
            click.echo("\nトンネルが切れました。開き直します。")
        elif run.trouble is not explained:
            run.explain()
            click.echo("開けるまで、自動で試し続けます。")
        explained = run.trouble
        time.sleep(LONGEST_PAUSE_SECONDS if run.trouble is _Trouble.RATE_LIMITED else pause)
        started = time.monotonic()
        run = _run(origin, announce)
        has_lasted = time.monotonic() - started > LONGEST_PAUSE_SECONDS
        pause = 1 if has_lasted else min(pause * 2, LONGEST_PAUSE_SECONDS)


def _run(origin: str, announce: Callable[[str], None]) -> _Run:
    run, address = _Run(), None
    with subprocess.Popen(
        [PROGRAM, "tunnel", *_OPTIONS, "--url", origin],
        env={name: value for name, value in os.environ.items() if not name.startswith(_WITHHELD)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        process_group=0,
    ) as process:
        deadline = threading.Timer(REGISTER_SECONDS, _kill, [process])
        try:
            deadline.start()
            for line in process.stdout or ():
                run.last_words.append(line)
                if run.trouble is None:
                    # Cloudflare has forgotten the tunnel, and cloudflared would go on asking for it.
                    if "Unauthorized" in line:
                        break
                elif "429 Too Many Requests" in line:
                    run.trouble = _Trouble.RATE_LIMITED
                elif found := _ADDRESS.search(line):
                    # It is printed before there is a connection, and also where there never will be one.
                    address, run.trouble = found[0], _Trouble.NOT_REGISTERED
                elif address and "Registered tunnel connection" in line:
                    deadline.cancel()
                    run.trouble = None
                    announce(address)
        finally:
            deadline.cancel()
            _kill(process)
            process.wait()
    return run


def _kill(process: subprocess.Popen[str]) -> None:
    """Asked politely it waits 30 s, and a quick tunnel has nothing to save."""
    # The whole group: behind a wrapper script, the real program would keep our pipe open.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
