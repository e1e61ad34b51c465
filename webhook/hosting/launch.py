"""Starting the bot or the playground: the port, then Redis, then the server."""

import errno
import logging
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from wsgiref.types import WSGIApplication

import click

from webhook.hosting import cloudflared
from webhook.hosting.installing import how_to_get_redis
from webhook.hosting.local_redis import LocalRedisError, local_redis
from webhook.hosting.server import Server
from webhook.settings import CREDENTIALS, MEMORY_URL, Settings, SettingsError

LOOPBACK = "127.0.0.1"


def bot_or_playground(settings: Settings) -> None:
    if len(settings.missing_credentials) == len(CREDENTIALS):
        playground(settings)
    else:
        bot(settings, production=False)


def bot(settings: Settings, *, production: bool) -> None:
    settings.require_credentials()
    _require_redis(settings)
    with _listen(settings.host, settings.port) as listener, _redis(settings, settings.data_dir) as settings:

        def load() -> WSGIApplication:
            from webhook.app import create_app

            return create_app(settings)

        greeting = (
            f"ことばこがポート {listener.getsockname()[1]} で動いています。Ctrl-C で止まります。\n"
            "LINE とつながっているかは kotobako doctor で確かめられます。"
        )
        Server(listener, load, workers=settings.workers, greeting=None if production else greeting).run()


def tunnel(settings: Settings) -> None:
    settings.require_credentials()
    _require_redis(settings)
    if not shutil.which(cloudflared.PROGRAM):
        raise click.ClickException(cloudflared.HOW_TO_INSTALL)
    with (
        _listen(LOOPBACK, settings.port) as listener,
        _redis(settings, settings.data_dir) as settings,
        _published(listener.getsockname()[1]),
    ):

        def load() -> WSGIApplication:
            from webhook.app import create_app

            # A line for every move would scroll the link away.
            logging.disable(logging.INFO)
            return create_app(settings)

        greeting = "ことばこを起動しました。遊ぶあいだは、このまま開いておきます。Ctrl-C で止まります。"
        Server(listener, load, workers=settings.workers, greeting=greeting).run()


@contextmanager
def _published(port: int) -> Iterator[None]:
    """Run `tunnel.py` for as long as the server. A thread would not be safe when gunicorn forks."""
    server = os.getpid()
    command = [sys.executable, "-P", "-m", "webhook.hosting.tunnel", str(server), str(port)]
    # Out of reach of Ctrl-C, or it would take that for a broken tunnel.
    publisher = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
    try:
        yield
    finally:
        # A forked worker leaves through here too.
        if os.getpid() == server:
            publisher.communicate()
            if publisher.returncode > 0:
                sys.exit(1)


def playground(settings: Settings) -> None:
    if how_to_get_redis(settings):
        settings = replace(settings, redis_url=MEMORY_URL, redis_cluster=False)
    # The page's chats end with the process, so its games are not kept in the host's data folder.
    with _listen(LOOPBACK, settings.port) as listener, _redis(settings, None) as settings:
        port = listener.getsockname()[1]
        address = f"http://{LOOPBACK}:{port}"

        def load() -> WSGIApplication:
            from webhook.app import create_app
            from webhook.playground import attach
            from webhook.playground.standin import StandIn

            # A line for every move would scroll the address away.
            logging.disable(logging.INFO)
            line = StandIn()
            app = create_app(
                replace(
                    settings,
                    host=LOOPBACK,
                    port=port,
                    line_api_url=line.url,
                    line_channel_secret=line.secret,
                    line_channel_access_token=line.token,
                )
            )
            attach(app, line, f"{address}/callback")
            return app

        greeting = (
            f"Playground: {address}/\n"
            "ブラウザで開くと、LINE のアカウントなしで遊べます。Ctrl-C で止まります。"
        )
        Server(listener, load, workers=1, greeting=greeting).run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SettingsError(
                f"ポート {port} はすでに使われています（port in use）。"
                "使っているプログラムを止めるか、"
                f"PORT={port % 65535 + 1} のように別の番号を指定してください。"
            ) from None
        raise SettingsError(
            f"HOST={host}、PORT={port} では待ち受けできません（{error.strerror}）。"
            "この 2 つの設定を見直してください。"
        ) from None


def _require_redis(settings: Settings) -> None:
    if advice := how_to_get_redis(settings):
        raise SettingsError(f"ゲームと記録を保存する Redis がありません。\n{advice}")


@contextmanager
def _redis(settings: Settings, data_dir: Path | None) -> Iterator[Settings]:
    """Settings that name a Redis: the host's, else one that we start."""
    if settings.redis_url:
        yield settings
    else:
        try:
            with local_redis(data_dir) as url:
                yield replace(settings, redis_url=url, redis_cluster=False)
        except LocalRedisError as error:
            raise click.ClickException(str(error)) from None
