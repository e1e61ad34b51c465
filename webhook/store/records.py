"""People's own records. Each lies with its person's 1:1 chat, which may be on another shard than a group.

Everyone's latest results are also kept for a day, in the same form: for a record that is asked for later
that day, and the riddle's for the next morning's card.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Literal, cast

import msgspec

from core.moves import HOUR, LATEST_ARRIVAL, LONGEST_KEPT, PlayerId, end_of_day
from core.notebook import fingerprint
from core.record import Feat, Owed, Record
from webhook.chat import key_of
from webhook.store.chats import MAX_ATTEMPTS, BusyError
from webhook.store.codec import CorruptError, NewerFormatError, decode
from webhook.store.connection import Client, Script
from webhook.store.layout import key_for
from webhook.store.marks import EVENTS_KEPT, RECORD_STOPPED

_RECORD, _GAMES = "record", "games"
# For even days and odd, so that today's does not keep yesterday's.
_RIDDLES = ("riddle:0", "riddle:1")
RECORD_KEPT = 365 * 24 * HOUR

# KEYS: the record, and its person's events. ARGV: the value that was read, the new one or nothing, its
# lifetime, the mark of a wish to stop, and the time of a wish or a result that must be later than that.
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

    def __init__(self, client: Client, now: Callable[[], int]) -> None:
        self._redis, self._now = client, now
        self._replace = Script(client, _REPLACE)
        self._mark = Script(client, _MARK)

    def of(self, person: PlayerId) -> Record | None:
        return self._read(person, _RECORD)[1]

    def riddle_on(self, person: PlayerId, day: int) -> Feat | None:
        """Whether or not they keep a record, if they played it within a day."""
        return (self._read(person, _RIDDLES[day % 2])[1] or Record(0)).riddle_on(day)

    def start(self, person: PlayerId, at: int) -> None:
        """`add` writes in the opposite order, so a result that races this is counted by one of them."""
        stopped_at = int(self._redis.zscore(_key(person, "events"), RECORD_STOPPED) or 0)
        self._change(
            person, _RECORD, lambda old: old.asked_for(at) if old else Record.begun(at, stopped_at), at
        )
        latest = (self._read(person, part)[1] for part in (_GAMES, *_RIDDLES))
        results = [result for each in latest if each for result in each.recent]
        self._change(person, _RECORD, lambda record: record and record.having_all(results))

    def stop(self, person: PlayerId, at: int) -> None:
        self._mark([_key(person, "events")], [RECORD_STOPPED, at, EVENTS_KEPT])
        for part in (_GAMES, *_RIDDLES):
            self._change(person, part, lambda latest: latest and latest.keeping(lambda each: each.at > at))
        try:
            self._change(person, _RECORD, lambda record: record and record.stopped(at))
        except NewerFormatError:
            self._redis.delete(_key(person, _RECORD))

    def add(self, owed: Owed) -> None:
        day, oldest = owed.result.feat.day, Record.begun(owed.at, 0).counts_from
        part = _GAMES if day is None else _RIDDLES[day % 2]

        def with_it(latest: Record | None) -> Record:
            return (latest or Record(0)).having(owed.result, owed.at).keeping(lambda each: each.at >= oldest)

        self._change(owed.player, part, with_it, owed.at)
        self._change(owed.player, _RECORD, lambda record: record and record.having(owed.result, owed.at))

    def forget_games(self, person: PlayerId, games: Collection[str]) -> None:
        """Their chat has been erased. A record that was asked for keeps them."""
        self._change(
            person, _GAMES, lambda latest: latest and latest.keeping(lambda each: each.game not in games)
        )

    def unsend(self, person: PlayerId, message_id: str) -> None:
        for part in (_GAMES, _RECORD):
            with suppress(NewerFormatError):
                self._change(
                    person, part, lambda record: record and record.without_word(fingerprint(message_id))
                )

    def _change(
        self, person: PlayerId, part: str, change: Callable[[Record | None], Record | None], at: int = 0
    ) -> None:
        """With a time, nothing is changed if a wish to stop came after that."""
        keys = [_key(person, part), _key(person, "events")]
        for _ in range(MAX_ATTEMPTS):
            raw, record = self._read(person, part)
            new = change(record)
            if new == record and (record or not raw):
                return
            lifetime = self._lifetime(part, new) if new else 0
            value = msgspec.json.encode(_Stored(2, new)) if new and lifetime > 0 else b""
            if self._replace(keys, [raw, value, lifetime, RECORD_STOPPED, at]):
                return
        raise BusyError

    def _lifetime(self, part: str, record: Record) -> int:
        if part == _RECORD:
            return RECORD_KEPT
        if not (latest := max((each.at for each in record.recent), default=0)):
            return 0
        ends_at = latest + LONGEST_KEPT
        ends_at = min(ends_at, end_of_day(latest) + LATEST_ARRIVAL) if part == _GAMES else ends_at
        return ends_at - max(self._now(), latest)

    def _read(self, person: PlayerId, part: str) -> tuple[bytes, Record | None]:
        raw = cast(bytes | None, self._redis.get(_key(person, part))) or b""
        try:
            return raw, decode(_DECODER, raw, newest=2).record if raw else None
        except CorruptError:
            return raw, None


def _key(person: PlayerId, part: str) -> str:
    return key_for(key_of(person), part)
