"""The process beside the server in `kotobako tunnel`: it keeps LINE pointed at the tunnel's address.

Its standard input is a pipe from the server, so it stops `cloudflared` however the server ends.
"""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from itertools import chain, repeat
from queue import Empty, SimpleQueue
from urllib.parse import quote

import click

from webhook.hosting import cloudflared, report
from webhook.hosting.channel import check_token, is_switched_on, point_at
from webhook.hosting.checks import check_everything
from webhook.hosting.launch import LOOPBACK
from webhook.hosting.report import Mark, good
from webhook.line.admin import Channel
from webhook.settings import load_settings

# A new address takes a while to become known. LINE allows 60 tests an hour.
FIRST_PAUSES_SECONDS = (1, 2, 4, 8, 15, 30)
LATER_PAUSE_SECONDS = 120
SWITCH_POLL_SECONDS = 3
START_SECONDS = 120


class _Publisher:
    def __init__(self, channel: Channel, basic_id: str) -> None:
        self.addresses: SimpleQueue[str | None] = SimpleQueue()
        """Each tunnel's once it has registered, and None when it ends."""
        self._channel = channel
        self._friend_link = f"https://line.me/R/ti/p/{quote(basic_id, safe='')}"
        self._has_checked = False

    def run(self) -> None:
        address = self.addresses.get()
        while True:
            for pause in self._publish(address) if address else ():
                with suppress(Empty):
                    address = self.addresses.get(timeout=pause)
                    break
            else:
                address = self.addresses.get()

    def _publish(self, address: str) -> Iterator[float]:
        """Yields each pause that it needs, during which news of the tunnel takes over."""
        url = f"{address}/callback"
        click.echo(f"トンネルを開きました：{address}\nLINE に登録しています。1 分ほどかかることがあります。")
        for pause in chain(FIRST_PAUSES_SECONDS, repeat(None)):
            # Earlier quick tunnels are gone, so a LINE that will run no more tests cannot keep us down.
            test, change = point_at(self._channel, url, is_dead=cloudflared.is_quick_tunnel)
            if test.mark is change.mark is Mark.GOOD:
                break
            if pause is None:
                report.show_one(test)
                report.show_one(change)
                click.echo(f"{LATER_PAUSE_SECONDS // 60} 分後に、もう一度試します。")
            yield pause or LATER_PAUSE_SECONDS
        report.show_one(change)
        if not self._has_checked:
            self._has_checked = True
            report.show(check_everything(url))
        if not is_switched_on(self._channel):
            click.echo(
                "\n「Webhookの利用」がオンになるのを待っています。止めずに、LINE の画面でオンにしてください。"
            )
            while not is_switched_on(self._channel):
                yield SWITCH_POLL_SECONDS
            report.show_one(good("Webhookの利用", "オンです"))
        click.echo(f"\n友だち追加：{self._friend_link}\nグループに招待して「ことばこ」と送ると始まります。")


def _wait_for_the_server(port: int) -> None:
    """Its port is open already, and answers once the dictionaries are loaded."""
    with (
        closing(HTTPConnection(LOOPBACK, port, timeout=START_SECONDS)) as server,
        suppress(OSError, HTTPException),
    ):
        server.request("GET", "/healthz")
        server.getresponse()


def _stop_when_the_server_does() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _keep_published(port: int) -> None:
    """Returns only if it cannot begin, having said why."""
    with Channel(load_settings()) as channel:
        token, basic_id = check_token(channel)
        _wait_for_the_server(port)
        if token.mark is Mark.FAILED:
            report.show_one(token)
            return
        publisher = _Publisher(channel, basic_id)
        threading.Thread(target=publisher.run, daemon=True).start()
        cloudflared.keep_open(f"http://{LOOPBACK}:{port}", publisher.addresses.put)


def main(server: int, port: int) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    watcher = threading.Thread(target=_stop_when_the_server_does, daemon=True)
    watcher.start()
    try:
        _keep_published(port)
    except OSError as error:
        click.echo(f"× トンネル：cloudflared を実行できません（{error.strerror}）。入れ直してください。")
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if os.getppid() == server:
        os.kill(server, signal.SIGTERM)
    # Gunicorn discards the exit code of a child that ends before it does.
    watcher.join()
    sys.exit(1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
