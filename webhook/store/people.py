"""Which chats a person has sat in lately, so that their 1:1 chat can find them.

Only a hint: it is written before they are seated, and checked against each table.
"""

import time
from typing import cast

from core.moves import MINUTE
from core.table.state import KEPT_FOR
from webhook.chat import key_of
from webhook.store.connection import Client, Script

MAX_CHATS = 20
RENEWED_EVERY = 30 * MINUTE
# Outlasts the table, and is still under a day.
_LIFETIME = KEPT_FOR + RENEWED_EVERY

# ARGV: the chat, now, the oldest time to keep, the lifetime, and the highest rank to trim.
_ADD = """
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[3])
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, ARGV[5])
redis.call('PEXPIRE', KEYS[1], ARGV[4])
"""


class People:
    def __init__(self, client: Client) -> None:
        self._redis = client
        self._add = Script(client, _ADD)

    def add(self, person: str, chat: str) -> None:
        now = time.time_ns() // 1_000_000
        self._add([_key(person)], [chat, now, now - _LIFETIME, _LIFETIME, -MAX_CHATS - 1])

    def remove(self, person: str, chat: str) -> None:
        self._redis.zrem(_key(person), chat)

    def chats(self, person: str) -> list[str]:
        """The latest first."""
        return [chat.decode() for chat in cast(list[bytes], self._redis.zrange(_key(person), 0, -1))][::-1]


def _key(person: str) -> str:
    return f"kotobako:{{{key_of(person)}}}:chats"
