"""The process beside the server in `kotobako tunnel`: it keeps LINE pointed at the tunnel's address.

Its standard input is a pipe from the server, so it stops `cloudflared` however the server ends.
"""

import os
import signal
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import quote

import click

from webhook.hosting import cloudflared, report
from webhook.hosting.channel import check_switch, check_token
from webhook.hosting.checks import check_everything
from webhook.hosting.menu_setup import install_menu
from webhook.hosting.report import Mark
from webhook.hosting.webhook_url import point_at
from webhook.line.admin import Channel
from webhook.links import is_quick_tunnel
from webhook.settings import Settings, load_settings

# A new address takes a while to become known. LINE allows 60 tests an hour.
FIRST_PAUSES_SECONDS = (1, 2, 4, 8, 15, 30)
LATER_PAUSE_SECONDS = 120
SWITCH_POLL_SECONDS = 3
START_SECONDS = 120


class _Publisher:
    def __init__(self, channel: Channel, settings: Settings, basic_id: str) -> None:
        self._channel = channel
        self._settings = settings
        self._friend_link = f"https://line.me/R/ti/p/{quote(basic_id, safe='')}"
        self._has_checked = False
        # Or a slow call about an ended tunnel could land after one about the next.
        self._one_at_a_time = threading.Lock()

    def publish(self, address: str, ended: threading.Event) -> None:
        url = f"{address}/callback"
        with self._one_at_a_time:
            click.echo(
                f"トンネルを開きました：{address}\nLINE に登録しています。1 分ほどかかることがあります。"
            )
            if not self._point_at(url, ended):
                return
            if not self._has_checked:
                self._has_checked = True
                report.show_one(install_menu(self._channel, self._settings))
                report.show(check_everything(url))
            if self._wait_for_the_switch(ended):
                click.echo(
                    f"\n友だち追加：{self._friend_link}\nグループに招待して「ことばこ」と送ると始まります。"
                )

    def _point_at(self, url: str, ended: threading.Event) -> bool:
        pauses = iter(FIRST_PAUSES_SECONDS)
        while not ended.is_set():
            # Earlier quick tunnels are gone, so a LINE that will run no more tests cannot keep us down.
            test, change = point_at(self._channel, url, is_dead=is_quick_tunnel)
            if test.mark is change.mark is Mark.GOOD:
                report.show_one(change)
                return True
            pause = next(pauses, LATER_PAUSE_SECONDS)
            if pause == LATER_PAUSE_SECONDS:
                report.show_one(test)
                report.show_one(change)
                click.echo(f"{pause // 60} 分後に、もう一度試します。")
            ended.wait(pause)
        return False

    def _wait_for_the_switch(self, ended: threading.Event) -> bool:
        if check_switch(self._channel).mark is Mark.GOOD:
            return True
        click.echo(
            "\n「Webhookの利用」がオンになるのを待っています。止めずに、LINE の画面でオンにしてください。"
        )
        while not ended.wait(SWITCH_POLL_SECONDS):
            if (switch := check_switch(self._channel)).mark is Mark.GOOD:
                report.show_one(switch)
                return True
        return False


def _wait_for_the_server(origin: str) -> None:
    """Its port is open already, and answers once the dictionaries are loaded."""
    with (
        closing(HTTPConnection(origin, timeout=START_SECONDS)) as server,
        suppress(OSError, HTTPException),
    ):
        server.request("GET", "/healthz")
        server.getresponse()


def _stop_when_the_server_does() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _keep_published(origin: str) -> None:
    """Returns only if it cannot begin, having said why."""
    settings = load_settings()
    with Channel(settings) as channel:
        token, basic_id = check_token(channel)
        _wait_for_the_server(origin)
        if token.mark is Mark.FAILED:
            report.show_one(token)
            return
        cloudflared.keep_open(f"http://{origin}", _Publisher(channel, settings, basic_id).publish)


def main(server: int, origin: str) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    watcher = threading.Thread(target=_stop_when_the_server_does, daemon=True)
    watcher.start()
    try:
        _keep_published(origin)
    except OSError as error:
        click.echo(f"× トンネル：cloudflared を実行できません（{error.strerror}）。入れ直してください。")
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if os.getppid() == server:
        os.kill(server, signal.SIGTERM)
    # Gunicorn discards the exit code of a child that ends before it does.
    watcher.join()
    sys.exit(1)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
