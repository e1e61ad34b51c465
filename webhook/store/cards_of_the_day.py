"""Which group a card of the day's riddle was shown in, for an answer that its link brings to a 1:1 chat."""

import base64
import hmac
from typing import cast

from core.moves import LATEST_ARRIVAL, day_of, end_of_day
from webhook.store.connection import Client
from webhook.store.layout import key_for


class CardsOfTheDay:
    """A code is made with the channel's secret, so only those who can see the card have it."""

    def __init__(self, client: Client, secret: str) -> None:
        self._redis, self._secret = client, secret.encode()

    def issue(self, chat: str, now: int) -> str:
        code = self._code(chat, now)
        self._redis.set(key_for(code, "card"), chat, px=end_of_day(now) + LATEST_ARRIVAL - now)
        return code

    def group_of(self, code: str) -> str:
        """Empty if none."""
        return (cast(bytes | None, self._redis.get(key_for(code, "card"))) or b"").decode()

    def withdraw(self, chat: str, now: int) -> None:
        self._redis.delete(key_for(self._code(chat, now), "card"))

    def _code(self, chat: str, now: int) -> str:
        digest = hmac.digest(self._secret, f"kotobako card {chat} {day_of(now)}".encode(), "sha256")
        return base64.b32encode(digest[:5]).decode().lower()
