"""The link to a player's page: where pages are, and the token that says whose it is.

The token follows a #, so a browser sends it in no address or referrer, and no proxy logs it.
"""

import base64
import hmac
import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

PAGES_PATH = "/live/"
# When cloudflared fails to get an address, it quotes that of the service which gives them out.
QUICK_TUNNEL = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")

# A chat's key, a seat and a signature: 32, 14 and 14 bytes.
_TOKEN = re.compile(r"[\w-]{80}", re.ASCII)
_KEY_BYTES, _MAC_BYTES = 32, 14


def is_quick_tunnel(url: str) -> bool:
    return QUICK_TUNNEL.match(url) is not None


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def pages_beside(webhook_url: str) -> str:
    """Under the same prefix, and without a password or a query that was meant for LINE alone."""
    url = urlsplit(webhook_url)
    return urljoin(f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path.rstrip('/')}", f".{PAGES_PATH}")


def pages_under(public_url: str) -> str:
    """People also paste the webhook's address, or the pages' own."""
    path = re.sub("/(callback|live)$", "", urlsplit(public_url).path.rstrip("/"))
    return pages_beside(urljoin(public_url, f"{path}/callback"))


class Pass(NamedTuple):
    """A token that this bot signed. Whether its seat still stands is for the table to say."""

    chat: str
    seat: bytes


class Links:
    """Signed with the channel's secret, so Redis holds no link, and a forged one costs no read."""

    def __init__(self, secret: str) -> None:
        self._key = hmac.digest(secret.encode(), b"kotobako pages", "sha256")

    def token(self, chat: str, player: str, number: int) -> str:
        signed = bytes.fromhex(chat) + self._seat(chat, player, number)
        return base64.urlsafe_b64encode(signed + self._mac(signed)).decode()

    def read(self, token: str) -> Pass | None:
        if not _TOKEN.fullmatch(token):
            return None
        raw = base64.urlsafe_b64decode(token)
        signed, signature = raw[:-_MAC_BYTES], raw[-_MAC_BYTES:]
        is_ours = hmac.compare_digest(signature, self._mac(signed))
        return Pass(signed[:_KEY_BYTES].hex(), signed[_KEY_BYTES:]) if is_ours else None

    def holder(self, shown: Pass, passes: Mapping[str, int]) -> str | None:
        return next(
            (who for who, number in passes.items() if self._seat(shown.chat, who, number) == shown.seat), None
        )

    def _seat(self, chat: str, player: str, number: int) -> bytes:
        return self._mac(f"{chat} {player} {number}".encode())

    def _mac(self, message: bytes) -> bytes:
        return hmac.digest(self._key, message, "sha256")[:_MAC_BYTES]
