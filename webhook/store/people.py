"""Which chats a person has sat in lately, and where they last asked to add topics, for their 1:1 chat.

Only hints: each is written before the chat is, and checked against it.
"""

from collections.abc import Iterable
from typing import cast

from core.chat.state import TIME_TO_WRITE_TOPICS, Chat
from core.moves import PlayerId
from webhook.chat import key_of
from webhook.store.connection import Client, Script
from webhook.store.layout import LIST_KEPT, LIST_RENEWED_EVERY, key_for

MAX_CHATS = 20

# Each chat has a numbered key of its own, so that playing in one does not keep another for over a day.
# KEYS: their stem, which up to format 4 was one sorted set of them all.
_SLOTS = f"for slot = 1, {MAX_CHATS} do local key = KEYS[1] .. ':' .. slot"

# ARGV: the chat and its lifetime. It takes its own slot, or else the one that is closest to being free.
_ADD = f"""
local chosen, least
{_SLOTS}
  local left = redis.call('GET', key) == ARGV[1] and -3 or redis.call('PTTL', key)
  if not least or left < least then chosen, least = key, left end
  if left == -3 then break end
end
if least == -3 and redis.call('PTTL', chosen) > tonumber(ARGV[2]) then return end
redis.call('SET', chosen, ARGV[1], 'PX', ARGV[2])
"""

# ARGV: the chat.
_REMOVE = f"""
redis.call('ZREM', KEYS[1], ARGV[1])
{_SLOTS}
  if redis.call('GET', key) == ARGV[1] then redis.call('DEL', key) end
end
"""

# Returns each chat with how long it has left.
_READ = f"""
local chats = {{}}
for rank, chat in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do chats[rank] = {{rank, chat}} end
{_SLOTS}
  local chat = redis.call('GET', key)
  if chat then chats[#chats + 1] = {{redis.call('PTTL', key), chat}} end
end
return chats
"""

# ARGV: the chat, its time and the lifetime. Only the latest is kept, so a topic cannot fall back to another.
_NOTE_WRITING = """
local known = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]) or 0)
if known < tonumber(ARGV[2]) then redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1]) end
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -2)
redis.call('PEXPIRE', KEYS[1], ARGV[3])
"""


class People:
    def __init__(self, client: Client) -> None:
        self._redis = client
        self._add, self._remove, self._read, self._note_writing = (
            Script(client, source) for source in (_ADD, _REMOVE, _READ, _NOTE_WRITING)
        )

    def add(self, person: PlayerId, chat: str, away_for: int) -> None:
        """Someone else's move can seat them, so it lasts from when they were last there themselves."""
        self._add([_key(person, "chats")], [chat, max(LIST_KEPT - max(away_for, 0), 1)])

    def note_arrivals(self, chat: str, before: Chat, after: Chat, now: int) -> None:
        for player, seen_at in arrivals(before, after).items():
            self.add(player, chat, max(now, after.clock) - seen_at)
        for player, asked_at in after.topic_writers.items() - before.topic_writers.items():
            self._note_writing([_key(player, "writing")], [chat, asked_at, TIME_TO_WRITE_TOPICS])

    def note_departures(self, chat: str, before: Chat, after: Chat, others: Iterable[PlayerId] = ()) -> None:
        for person in (*(before.everyone - after.everyone), *others):
            if not after.has(person):
                self.remove(person, chat)

    def remove(self, person: PlayerId, chat: str) -> None:
        self._remove([_key(person, "chats")], [chat])
        self._redis.zrem(_key(person, "writing"), chat)

    def writing_for(self, person: PlayerId) -> str:
        """Empty if no chat."""
        return b"".join(cast(list[bytes], self._redis.zrange(_key(person, "writing"), -1, -1))).decode()

    def chats(self, person: PlayerId) -> list[str]:
        """The latest first."""
        found = sorted(self._read([_key(person, "chats")], []), reverse=True)
        return list(dict.fromkeys(chat.decode() for _, chat in found))


def arrivals(before: Chat, after: Chat) -> dict[PlayerId, int]:
    """Those whose list of chats must now be given this one, and when each was last there."""
    known, sittings = _sittings(before), _sittings(after)
    return {each[0]: sittings[each] for each in sorted(sittings.keys() - known, key=sittings.__getitem__)}


def _sittings(chat: Chat) -> dict[tuple[PlayerId, int, int], int]:
    """A player has a new one when they sit down, and now and then while they play on."""
    seen = [
        *(
            (who, table.opened_at, table.people[who].played_at)
            for table in chat.tables.values()
            for who in table.seats
        ),
        *((who, 0, each.seen_at) for who, each in chat.regulars.items()),
    ]
    return {(who, opened_at, at // LIST_RENEWED_EVERY): at for who, opened_at, at in seen}


def _key(person: PlayerId, part: str) -> str:
    return key_for(key_of(person), part)
