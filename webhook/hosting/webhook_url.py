"""Pointing the channel at a new address without losing one that works, for `setup` and `tunnel`."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from urllib.parse import urlsplit

from webhook.hosting.channel import SWITCHES, check_delivery, check_switch, check_token, refused
from webhook.hosting.menu_setup import install_menu
from webhook.hosting.report import Mark, Result, caution, failed, good
from webhook.line.admin import TIMED_OUT, Channel, ChannelError
from webhook.links import is_loopback
from webhook.settings import Settings

MAX_URL_LENGTH = 500
_SUBJECT = "Webhook URL"


def set_up(settings: Settings, typed_url: str) -> Iterator[Result]:
    url = _callback_url(typed_url, settings)
    if url is None:
        advice = f"https:// で始まる、{MAX_URL_LENGTH} 文字までの公開された URL を指定してください。"
        yield failed(_SUBJECT, "この URL は使えません", advice)
        return
    with Channel(settings) as channel:
        token, _ = check_token(channel)
        yield token
        if token.mark is Mark.FAILED:
            return
        test, change = point_at(channel, url, is_dead=partial(_is_unreachable, channel))
        yield from (test, change)
        if change.mark is not Mark.GOOD:
            return
        yield check_switch(channel)
        yield install_menu(channel, settings)
    yield from SWITCHES


def point_at(channel: Channel, url: str, *, is_dead: Callable[[str], bool]) -> tuple[Result, Result]:
    """Test `url`, then set it. One that fails the test replaces only a webhook that `is_dead`."""
    test = check_delivery(channel, url)
    try:
        webhook = channel.webhook()
        before = webhook.endpoint if webhook and webhook.endpoint != url else None
        if before and test.mark is Mark.FAILED and not is_dead(before):
            advice = "新しい URL が接続テストを通るまでは、切り替えません。"
            return test, caution(_SUBJECT, f"{before} のままです", advice)
        return test, _set(channel, url, before)
    except ChannelError as error:
        return test, refused(_SUBJECT, error)


def _set(channel: Channel, url: str, before: str | None) -> Result:
    try:
        channel.set_webhook(url)
    except ChannelError as error:
        if error.status != 400:
            raise
        advice = "インターネットから届く https:// の URL を指定してください。"
        return failed(_SUBJECT, f"LINE がこの URL を受け付けません（{error}）", advice)
    replaced = f"（前は {before}）" if before else ""
    return good(_SUBJECT, f"{url} にしました{replaced}。反映まで 1 分ほどかかることがあります")


def _is_unreachable(channel: Channel, url: str) -> bool:
    """Only if LINE has tried. A server that is late may merely have been asleep."""
    try:
        test = channel.test_webhook(url)
    except ChannelError:
        return False
    return not test.success and test.reason != TIMED_OUT


def _callback_url(typed: str, settings: Settings) -> str | None:
    """The address of a server, as people copy it, with /callback added if it names no path."""
    text = unicodedata.normalize("NFKC", typed).strip()
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
    except ValueError:
        return None
    url = parts._replace(path=parts.path.rstrip("/") or "/callback", fragment="").geturl()
    # Only a stand-in for LINE, itself on plain http, can call plain http, and only on this machine.
    local_scheme = urlsplit(settings.line_api_url).scheme if is_loopback(url) else None
    callable_ = parts.hostname and parts.scheme in ("https", local_scheme)
    return url if callable_ and len(url) <= MAX_URL_LENGTH and " " not in url else None
