"""`kotobako doctor`: whether players' pages can be reached at the address that their links would have."""

from urllib.parse import urlsplit

import urllib3

from webhook.hosting.report import Result, caution, failed, good
from webhook.line.sdk import tls_context
from webhook.links import Links, is_loopback, pages_beside, pages_under
from webhook.settings import Settings

TIMEOUT_SECONDS = 10
_SUBJECT = "手札のページ"
_NOBODYS_CHAT = "0" * 64


def check_pages(settings: Settings, webhook_url: str = "") -> Result:
    """`webhook_url` has passed LINE's test, unless PUBLIC_URL takes its place."""
    address = pages_under(settings.public_url) if settings.public_url else pages_beside(webhook_url)
    if is_loopback(settings.line_api_url) and not (settings.public_url or is_loopback(address)):
        return good(_SUBJECT, f"{address}（LINE の代役が返したアドレスなので、開いてはいません）")
    try:
        page, seat = _statuses(address, settings)
    except urllib3.exceptions.HTTPError as error:
        finding = f"{address} につながりません（{type(error).__name__}）"
        if settings.public_url:
            return failed(
                _SUBJECT, finding, "PUBLIC_URL を直すか、空にして Webhook と同じ場所を使ってください。"
            )
        # A new tunnel's name may be known to LINE before it is known here.
        return caution(
            _SUBJECT, finding, "LINE からは届いています。スマホでこのアドレスが開けば、問題ありません。"
        )
    if (page, seat) == (200, 401):
        advice = (
            "手前のプロキシが Authorization ヘッダーを通すか、"
            "そのサーバーの LINE_CHANNEL_SECRET がこのチャネルのものか確かめてください。"
        )
        return failed(_SUBJECT, f"{address} が、リンクを受け付けません", advice)
    if (page, seat) != (200, 410):
        advice = (
            "PUBLIC_URL が正しいか、手前のプロキシが /live/ を通すか、サーバーが最新版か確かめてください。"
        )
        return failed(_SUBJECT, f"{address} が開けません（{seat if page == 200 else page}）", advice)
    if urlsplit(address).scheme == "http" and not is_loopback(settings.line_api_url):
        advice = "PUBLIC_URL を、スマホから届く https:// のアドレスにしてください。"
        return caution(_SUBJECT, f"{address} は開けますが、手札もリンクも暗号化されません", advice)
    return good(_SUBJECT, f"{address} で開けます")


def _statuses(address: str, settings: Settings) -> tuple[int, int]:
    """Only this bot says that a link which we have signed, to no table, has expired."""
    token = Links(settings.line_channel_secret).token(_NOBODYS_CHAT, "", 0)
    with urllib3.PoolManager(retries=False, timeout=TIMEOUT_SECONDS, ssl_context=tls_context()) as http:
        page = http.request("GET", address)
        seat = http.request("GET", f"{address}state", headers={"Authorization": f"Bearer {token}"})
    return page.status, seat.status
