"""Which chats a person has sat in lately, and where they last asked to add topics, for their 1:1 chat.

Only hints: each is written before the chat is, and checked against it.
"""

import time
from typing import cast

from core.moves import MINUTE
from core.table.state import KEPT_FOR, TIME_TO_WRITE_TOPICS
from webhook.chat import key_of
from webhook.store.connection import Client, Script

MAX_CHATS = 20
RENEWED_EVERY = 30 * MINUTE
# Outlasts the table, and is still under a day.
_LIFETIME = KEPT_FOR + RENEWED_EVERY

# ARGV: the chat, its time, the oldest time to keep, the lifetime, and the highest rank to trim.
_ADD = """
local known = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]) or 0)
if known < tonumber(ARGV[2]) then redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1]) end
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

    def invite(self, person: str, chat: str, asked_at: int) -> None:
        """Only the latest is kept, so a topic cannot fall back to an earlier group."""
        self._add([_key(person, "writing")], [chat, asked_at, 0, TIME_TO_WRITE_TOPICS, -2])

    def writing_for(self, person: str) -> str:
        """Empty if no chat."""
        return b"".join(cast(list[bytes], self._redis.zrange(_key(person, "writing"), -1, -1))).decode()

    def remove(self, person: str, chat: str) -> None:
        for part in ("chats", "writing"):
            self._redis.zrem(_key(person, part), chat)

    def chats(self, person: str) -> list[str]:
        """The latest first."""
        return [chat.decode() for chat in cast(list[bytes], self._redis.zrange(_key(person), 0, -1))][::-1]


def _key(person: str, part: str = "chats") -> str:
    return f"kotobako:{{{key_of(person)}}}:{part}"
