"""People's own records. Each lies with its person's 1:1 chat, which may be on another shard than a group."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, cast

import msgspec

from core.moves import HOUR, PlayerId
from core.notebook import fingerprint
from core.record import Owed, Record
from webhook.chat import key_of
from webhook.store.chats import MAX_ATTEMPTS, BusyError
from webhook.store.codec import CorruptError, NewerFormatError, decode
from webhook.store.connection import Client, Script
from webhook.store.layout import key_for
from webhook.store.marks import EVENTS_KEPT, RECORD_STOPPED

RECORD_KEPT = 365 * 24 * HOUR

# KEYS: the record, and its person's events. ARGV: the value that was read, the new one or nothing, its
# lifetime, the mark of a wish to stop, and the time of a wish to start that must be later than that.
_REPLACE = """
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
local stopped_at = tonumber(redis.call('ZSCORE', KEYS[2], ARGV[4]) or 0)
if ARGV[5] ~= '0' and stopped_at >= tonumber(ARGV[5]) then return 1 end
if ARGV[2] == '' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3]) end
return 1
"""

# KEYS: a person's events. ARGV: a mark, its time, and its lifetime.
_MARK = """
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]) or 0) < tonumber(ARGV[2]) then
  redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
end
redis.call('PEXPIRE', KEYS[1], ARGV[3])
"""


class _Stored(msgspec.Struct):
    version: Literal[2]
    record: Record


_DECODER = msgspec.json.Decoder(_Stored)


class Records:
    """Every change is safe to repeat, and goes by its event's time whatever the order of arrival."""

    def __init__(self, client: Client) -> None:
        self._redis = client
        self._replace = Script(client, _REPLACE)
        self._mark = Script(client, _MARK)

    def of(self, person: PlayerId) -> Record | None:
        return self._read(person)[1]

    def start(self, person: PlayerId, at: int) -> None:
        self._change(person, lambda record: record.asked_for(at) if record else Record(at), started_at=at)

    def stop(self, person: PlayerId, at: int) -> None:
        self._mark([_key(person, "events")], [RECORD_STOPPED, at, EVENTS_KEPT])
        try:
            self._change(person, lambda record: record and record.stopped(at))
        except NewerFormatError:
            self._redis.delete(_key(person))

    def add(self, owed: Owed) -> None:
        """Nothing for someone who keeps no record."""
        self._change(owed.player, lambda record: record and record.having(owed.result, owed.at))

    def unsend(self, person: PlayerId, message_id: str) -> None:
        with suppress(NewerFormatError):
            self._change(person, lambda record: record and record.without_word(fingerprint(message_id)))

    def _change(
        self, person: PlayerId, change: Callable[[Record | None], Record | None], started_at: int = 0
    ) -> None:
        keys = [_key(person), _key(person, "events")]
        for _ in range(MAX_ATTEMPTS):
            raw, record = self._read(person)
            new = change(record)
            if new == record and (record or not raw):
                return
            value = msgspec.json.encode(_Stored(2, new)) if new else b""
            if self._replace(keys, [raw, value, RECORD_KEPT, RECORD_STOPPED, started_at]):
                return
        raise BusyError

    def _read(self, person: PlayerId) -> tuple[bytes, Record | None]:
        raw = cast(bytes | None, self._redis.get(_key(person))) or b""
        try:
            return raw, decode(_DECODER, raw, newest=2).record if raw else None
        except CorruptError:
            return raw, None


def _key(person: PlayerId, part: str = "record") -> str:
    return key_for(key_of(person), part)
