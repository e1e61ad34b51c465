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
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from webhook.hosting import cloudflared
from webhook.hosting.finding_redis import how_to_get_redis, with_redis
from webhook.hosting.server import Server
from webhook.settings import CREDENTIALS, MEMORY_URL, Settings, SettingsError

if TYPE_CHECKING:
    from flask import Flask

LOOPBACK = "127.0.0.1"


def bot_or_playground(settings: Settings) -> None:
    if len(settings.missing_credentials) == len(CREDENTIALS):
        playground(settings)
    else:
        bot(settings, production=False)


def bot(settings: Settings, *, production: bool) -> None:
    _require_credentials_and_redis(settings)
    with _listening(settings, settings.host, settings.data_dir) as (listener, settings):
        greeting = (
            f"ことばこがポート {settings.port} で動いています。Ctrl-C で止まります。\n"
            "LINE とつながっているかは kotobako doctor で確かめられます。"
        )
        load = partial(_load_bot, settings)
        Server(listener, load, workers=settings.workers, greeting=None if production else greeting).run()


def tunnel(settings: Settings) -> None:
    _require_credentials_and_redis(settings)
    if not shutil.which(cloudflared.PROGRAM):
        raise click.ClickException(cloudflared.HOW_TO_INSTALL)
    with _listening(settings, LOOPBACK, settings.data_dir) as (listener, settings), _published(settings.port):
        # A line for every move would scroll the link away.
        logging.disable(logging.INFO)
        greeting = "ことばこを起動しました。遊ぶあいだは、このまま開いておきます。Ctrl-C で止まります。"
        Server(listener, partial(_load_bot, settings), workers=settings.workers, greeting=greeting).run()


def playground(settings: Settings) -> None:
    if how_to_get_redis(settings):
        settings = replace(settings, redis_url=MEMORY_URL, redis_cluster=False)
    # The page's chats end with the process, so its games are not kept in the host's data folder.
    with _listening(settings, LOOPBACK, data_dir=None) as (listener, settings):
        # A line for every move would scroll the address away.
        logging.disable(logging.INFO)
        greeting = (
            f"Playground: http://{LOOPBACK}:{settings.port}/\n"
            "ブラウザで開くと、LINE のアカウントなしで遊べます。Ctrl-C で止まります。"
        )
        Server(listener, partial(_load_playground, settings), workers=1, greeting=greeting).run()


def _load_bot(settings: Settings) -> "Flask":
    from webhook.app import create_app

    return create_app(settings)


def _load_playground(settings: Settings) -> "Flask":
    from webhook.app import create_app
    from webhook.hosting import menu_setup, report
    from webhook.line.admin import Channel
    from webhook.playground import attach
    from webhook.playground.standin import StandIn

    line = StandIn()
    settings = replace(
        settings,
        line_api_url=line.url,
        line_channel_secret=line.secret,
        line_channel_access_token=line.token,
        public_url=f"http://{LOOPBACK}:{settings.port}",
    )
    with Channel(settings) as channel:
        if (menu := menu_setup.install_menu(channel, settings)).mark is not report.Mark.GOOD:
            report.show_one(menu)
    app = create_app(settings)
    attach(app, line, f"{settings.public_url}/callback")
    return app


def _require_credentials_and_redis(settings: Settings) -> None:
    settings.require_credentials()
    if advice := how_to_get_redis(settings):
        raise SettingsError(f"ゲームと記録を保存する Redis がありません。\n{advice}")


@contextmanager
def _published(port: int) -> Iterator[None]:
    """Run `tunnel.py` for as long as the server. A thread would not be safe when gunicorn forks."""
    server = os.getpid()
    command = [sys.executable, "-P", "-m", "webhook.hosting.tunnel", str(server), f"{LOOPBACK}:{port}"]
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


@contextmanager
def _listening(
    settings: Settings, host: str, data_dir: Path | None
) -> Iterator[tuple[socket.socket, Settings]]:
    """The socket, and settings that name the address and the Redis really in use."""
    with _listen(host, settings.port) as listener, with_redis(settings, data_dir) as settings:
        yield listener, replace(settings, host=host, port=listener.getsockname()[1])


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
