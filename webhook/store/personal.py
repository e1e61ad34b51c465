"""People's own records. Each lies with its person's 1:1 chat, which may be on another shard than a group."""

from typing import Literal, cast

import msgspec

from core.moves import HOUR, PlayerId
from core.records.record import Owed, Record
from webhook.chat import key_of
from webhook.store.chats import MAX_ATTEMPTS, BusyError
from webhook.store.connection import Client, Script
from webhook.store.records import CorruptError, decode

RECORD_KEPT = 365 * 24 * HOUR

# ARGV: the value that was read, the new one, and its lifetime. A record deleted since stays deleted.
_REPLACE = """
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3])
return 1
"""


class _Stored(msgspec.Struct):
    version: Literal[2]
    record: Record


_DECODER = msgspec.json.Decoder(_Stored)


class Records:
    def __init__(self, client: Client) -> None:
        self._redis = client
        self._replace = Script(client, _REPLACE)

    def of(self, person: PlayerId) -> Record | None:
        return self._read(person)[1]

    def start(self, person: PlayerId, now: int) -> None:
        raw, record = self._read(person)
        if record is None:
            self._write(person, raw, Record(now))

    def stop(self, person: PlayerId) -> None:
        self._redis.delete(_key(person))

    def add(self, owed: Owed) -> None:
        """Safe to repeat, and nothing for someone who keeps no record."""
        for _ in range(MAX_ATTEMPTS):
            raw, record = self._read(owed.player)
            if record is None or self._write(owed.player, raw, record.having(owed)):
                return
        raise BusyError

    def _read(self, person: PlayerId) -> tuple[bytes, Record | None]:
        raw = cast(bytes | None, self._redis.get(_key(person))) or b""
        try:
            return raw, decode(_DECODER, raw).record if raw else None
        except CorruptError:
            return raw, None

    def _write(self, person: PlayerId, old: bytes, record: Record) -> bool:
        return bool(
            self._replace([_key(person)], [old, msgspec.json.encode(_Stored(2, record)), RECORD_KEPT])
        )


def _key(person: PlayerId) -> str:
    return f"kotobako:{{{key_of(person)}}}:record"
