"""Which chats a person has sat in lately, and where they last asked to add topics, for their 1:1 chat.

Only hints: each is written before the chat is, and checked against it.
"""

import time
from collections.abc import Iterable
from typing import cast

from core.chat.state import TIME_TO_WRITE_TOPICS, Chat
from core.moves import PlayerId
from webhook.chat import key_of
from webhook.store.connection import Client, Script
from webhook.store.layout import LIST_KEPT, LIST_RENEWED_EVERY, key_for

MAX_CHATS = 20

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

    def add(self, person: PlayerId, chat: str) -> None:
        now = time.time_ns() // 1_000_000
        self._add([_key(person, "chats")], [chat, now, now - LIST_KEPT, LIST_KEPT, -MAX_CHATS - 1])

    def note_arrivals(self, chat: str, before: Chat, after: Chat) -> None:
        for player in arrivals(before, after):
            self.add(player, chat)
        for player, asked_at in after.topic_writers.items() - before.topic_writers.items():
            # Only the latest is kept, so a topic cannot fall back to an earlier group.
            self._add([_key(player, "writing")], [chat, asked_at, 0, TIME_TO_WRITE_TOPICS, -2])

    def note_departures(self, chat: str, before: Chat, after: Chat, others: Iterable[PlayerId] = ()) -> None:
        for person in (*(before.everyone - after.everyone), *others):
            if not after.has(person):
                self.remove(person, chat)

    def remove(self, person: PlayerId, chat: str) -> None:
        for part in ("chats", "writing"):
            self._redis.zrem(_key(person, part), chat)

    def writing_for(self, person: PlayerId) -> str:
        """Empty if no chat."""
        return b"".join(cast(list[bytes], self._redis.zrange(_key(person, "writing"), -1, -1))).decode()

    def chats(self, person: PlayerId) -> list[str]:
        """The latest first."""
        return [
            chat.decode() for chat in cast(list[bytes], self._redis.zrange(_key(person, "chats"), 0, -1))
        ][::-1]


def arrivals(before: Chat, after: Chat) -> set[PlayerId]:
    """Those whose list of chats must now be given this one."""
    return {player for player, *_ in _sittings(after) - _sittings(before)}


def _sittings(chat: Chat) -> set[tuple[PlayerId, int, int]]:
    """Changes for a player when they sit down, and now and then while they play on."""
    return {
        (player, table.opened_at, table.people[player].played_at // LIST_RENEWED_EVERY)
        for table in chat.tables.values()
        for player in table.seats
    }


def _key(person: PlayerId, part: str) -> str:
    return key_for(key_of(person), part)
