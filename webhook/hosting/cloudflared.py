"""Keeping a Cloudflare quick tunnel open, and reading its address from `cloudflared`'s log."""

import os
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import click

from webhook.hosting.report import Result, failed, show_one
from webhook.links import QUICK_TUNNEL

PROGRAM = "cloudflared"
HOW_TO_INSTALL = (
    "cloudflared が見つかりません。入れてから、もう一度実行してください。アカウントは要りません。\n"
    "Mac：brew install cloudflared\n"
    "Ubuntu・Debian・WSL：\n"
    "  curl -fLo /tmp/cloudflared.deb https://github.com/cloudflare/cloudflared/releases/latest/download/"
    "cloudflared-linux-$(dpkg --print-architecture).deb\n"
    "  sudo dpkg -i /tmp/cloudflared.deb"
)
FIRST_PAUSES_SECONDS = (1, 2)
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

_NO_ADDRESS = failed(
    "トンネル",
    "開けません",
    "インターネットにつながっているか確かめてください。つながっているなら、少し待ってみてください。",
)
_RATE_LIMITED = failed(
    "トンネル",
    "開いた回数が多すぎて、Cloudflare に断られました（429）",
    "しばらく待つと、また開けるようになります。",
)
_NOT_REGISTERED = failed(
    "トンネル",
    "Cloudflare につながりません",
    "このネットワークが、外への TCP 7844 番ポートを止めているかもしれません。\n"
    "VPN を切るか、スマホのテザリングなど別の回線で試してください。",
)

Publish = Callable[[str, threading.Event], None]
"""Runs in a thread of its own, with an address that works and an event that is set when it no longer does."""


@dataclass
class _Run:
    """How far one `cloudflared` got: no trouble means that its tunnel worked."""

    trouble: Result | None = _NO_ADDRESS
    last_words: deque[str] = field(default_factory=lambda: deque(maxlen=3))

    def explain(self, and_now: str) -> None:
        if self.trouble:
            show_one(self.trouble)
        click.echo("".join(f"   cloudflared: {line}" for line in self.last_words) + and_now)


def keep_open(origin: str, publish: Publish) -> None:
    """Returns only if no tunnel ever worked, having said why."""
    click.echo("トンネルを開いています。")
    run = _run(origin, publish)
    for pause in FIRST_PAUSES_SECONDS:
        # A 429 would outlast these tries, and cloudflared has already retried its connection.
        if run.trouble is _NO_ADDRESS:
            time.sleep(pause)
            run = _run(origin, publish)
    if run.trouble:
        run.explain("LINE の Webhook URL は変えていません。")
        return

    pause, explained = 1, None
    while True:
        if run.trouble is None:
            click.echo("\nトンネルが切れました。開き直します。")
        elif run.trouble is not explained:
            run.explain("開けるまで、自動で試し続けます。")
        explained = run.trouble
        time.sleep(LONGEST_PAUSE_SECONDS if run.trouble is _RATE_LIMITED else pause)
        started = time.monotonic()
        run = _run(origin, publish)
        has_lasted = time.monotonic() - started > LONGEST_PAUSE_SECONDS
        pause = 1 if has_lasted else min(pause * 2, LONGEST_PAUSE_SECONDS)


def _run(origin: str, publish: Publish) -> _Run:
    run, address, ended = _Run(), None, threading.Event()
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
                    run.trouble = _RATE_LIMITED
                elif found := QUICK_TUNNEL.search(line):
                    # It is printed before there is a connection, and also where there never will be one.
                    address, run.trouble = found[0], _NOT_REGISTERED
                elif address and "Registered tunnel connection" in line:
                    deadline.cancel()
                    run.trouble = None
                    threading.Thread(target=publish, args=(address, ended), daemon=True).start()
        finally:
            ended.set()
            deadline.cancel()
            _kill(process)
            process.wait()
    return run


def _kill(process: subprocess.Popen[str]) -> None:
    """Asked politely it waits 30 s, and a quick tunnel has nothing to save."""
    # The whole group: behind a wrapper script, the real program would keep our pipe open.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
