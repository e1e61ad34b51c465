"""Each chat's state in Redis: read, queue for a turn, and write with one compare-and-set."""

import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, cast

import msgspec
from msgspec.structs import replace
from redis.exceptions import ResponseError

from core.moves import FRESH_FOR, HOUR, MINUTE, QUIET_AFTER, SECOND, end_of_day
from core.notebook import Notebook
from core.records.record import Owed
from core.table.entry import is_whole
from core.table.state import KEPT_FOR, Chat, Games
from webhook import logs, metrics
from webhook.store import absentees, scripts
from webhook.store.absentees import Absentee
from webhook.store.connection import Client, Script
from webhook.store.records import Codec, CorruptError, NewerFormatError, Outcome

EVENTS_KEPT = 2 * MINUTE
TICKETS_KEPT = 10 * SECOND
NOTEBOOK_KEPT = 365 * 24 * HOUR
SET_ASIDE_KEPT = 23 * HOUR
# An empty record says that the table was closed, not lost, for as long as a process may think it live.
CLOSED_TABLE_KEPT = QUIET_AFTER + 5 * MINUTE
OUTCOME_KEPT = 30 * MINUTE
MAX_ATTEMPTS = 50

_PARTS = ("table", "notebook", "events", "tickets", "set-aside", "today", "record")
_TABLE, _NOTEBOOK = 1, 2
_SENDING, _FAILED, _OWED = "sending:", "failed:", "owed:"


class BusyError(Exception):
    """A write lost its race MAX_ATTEMPTS times. LINE should deliver the event again."""


@dataclass(frozen=True, slots=True)
class Unshown:
    event_id: str
    outcome: Outcome
    has_failed: bool


@dataclass(frozen=True, slots=True)
class Snapshot:
    chat: Chat
    # Empty if nothing is stored.
    revision: str
    unshown: tuple[Unshown, ...]
    is_applied: bool
    was_corrupt: bool
    # Known for as long as event IDs are.
    erased_at: int = 0
    owed: tuple[Owed, ...] = ()


@dataclass(frozen=True, slots=True)
class Behind:
    """An earlier message has yet to be handled."""

    event_id: str


class Queued(Enum):
    QUEUED = auto()


@dataclass(frozen=True, slots=True)
class Change:
    chat: Chat
    unshown: Unshown | None = None
    # Event IDs of the outcomes that this one replaces.
    superseded: Iterable[str] = ()
    erases: bool = False
    owed: tuple[Owed, ...] = ()


class Chats:
    def __init__(
        self, client: Client, games: Games, now: Callable[[], int] = lambda: time.time_ns() // 1_000_000
    ) -> None:
        self._now = now
        self._redis = client
        self._games = games
        self._codec = Codec()
        self._read = Script(client, scripts.READ)
        self._write = Script(client, scripts.WRITE)
        self._mark_shown = Script(client, scripts.MARK_SHOWN)
        self._mark_failed = Script(client, scripts.MARK_FAILED)
        self._set_aside = Script(client, scripts.SET_ASIDE)

    def is_listening(self, chat: str, now: int) -> bool:
        """Whether plain talk can matter here. All that chatter with no game costs."""
        try:
            fields = self._redis.hmget(_key(chat, "table"), ["revision", "hears_until"])
            revision, until = cast(list[bytes | None], fields)
            # Format 1 has no such field.
            return revision is not None and (until is None or now < int(until))
        except (ResponseError, ValueError):
            return True

    def enter(self, chat: str, event_id: str, sender: str, timestamp: int) -> Snapshot | Behind | Queued:
        """Give a player in a running game a ticket; read the chat for anyone else."""
        return self._load(chat, (event_id, sender, timestamp, TICKETS_KEPT))

    def read(self, chat: str, event_id: str = "") -> Snapshot | Behind:
        """Raises NewerFormatError. Corrupt state is set aside, and the chat reads as without it."""
        return cast(Snapshot | Behind, self._load(chat, (event_id,)))

    def peek(self, chat: str) -> Snapshot:
        return cast(Snapshot, self.read(chat))

    def drop_ticket(self, chat: str, event_id: str) -> None:
        self._redis.zrem(_key(chat, "tickets"), event_id)

    def write(self, chat: str, event_id: str, before: Snapshot, change: Change | None) -> int | None:
        """Record the event and any change. Returns how many tickets still wait; None if it lost a race."""
        now = self._now()
        header: dict[str, Any] = {
            "event": event_id,
            "now": str(now),
            "forget_before": str(now - EVENTS_KEPT),
            "events_ttl": str(EVENTS_KEPT),
        }
        values: list[bytes | str | int] = []
        if change:
            present, absent = absentees.set_apart(replace(change.chat, today=None))
            header |= {
                "expected": before.revision,
                "erased_at": str(before.erased_at),
                "revision": ("erased" if change.erases else "") + secrets.token_hex(8),
                "erase": change.erases and str(change.chat.clock),
                "drop": [stage + event for event in change.superseded for stage in (_SENDING, _FAILED)],
                "table_ttl": str(_time_to_live(change.chat, owes=bool(change.owed or before.owed))),
                "notebook_ttl": str(NOTEBOOK_KEPT),
                "absentees": [
                    (msgspec.json.encode(each).decode(), str(max(each.kept_until - present.clock, 1)))
                    for each in absent
                ],
            }
            if (today := change.chat.today) is not before.chat.today:
                header["today"] = self._codec.encode_today(today).decode() if today else ""
                header["today_ttl"] = str(max(end_of_day(today.opened_at) - present.clock, 1) if today else 0)
            if change.unshown or not change.erases:
                values = self._values(before, change, present, absent)
        written: int = self._write(_keys(chat), [msgspec.json.encode(header), *values])
        return written - 1 if written else None

    def mark_shown(self, chat: str, event_id: str) -> None:
        self._mark_shown([_key(chat, "table")], [_SENDING + event_id, _FAILED + event_id])

    def cross_off(self, chat: str, owed: Owed) -> None:
        self._redis.hdel(_key(chat, "table"), _field_of(owed))

    def mark_failed(self, chat: str, event_id: str) -> None:
        self._mark_failed([_key(chat, "table")], [_SENDING + event_id, _FAILED + event_id])

    def _values(
        self, before: Snapshot, change: Change, chat: Chat, absent: list[Absentee]
    ) -> list[bytes | str | int]:
        table, unshown = chat.table, change.unshown
        is_same_notebook = chat.notebook is before.chat.notebook or change.erases
        values: list[bytes | str | int] = [
            b"" if is_same_notebook else self._codec.encode_notebook(chat.notebook)
        ]
        hears_until = 0 if table is None else table.quiet_from if table.is_over else table.expires_at
        if chat.menu_shown_at:
            hears_until = max(hears_until, chat.menu_shown_at + FRESH_FOR + 1)
        racers = "" if not (table and table.is_running) else "*" if absent else f" {' '.join(table.seats)} "
        if unshown:
            stage = _FAILED if unshown.has_failed else _SENDING
            values += [stage + unshown.event_id, self._codec.encode_outcome(unshown.outcome)]
        for owed in change.owed:
            values += [_field_of(owed), msgspec.json.encode(owed)]
        if unshown or before.unshown:
            hears_until = max(hears_until, chat.clock + OUTCOME_KEPT)
        return [
            *values,
            "state",
            absentees.aliased(self._codec.encode_chat(chat), absent),
            *("racers", racers, "hears_until", hears_until, "absentees", len(absent)),
        ]

    def _load(self, chat: str, arguments: tuple[str | int, ...]) -> Snapshot | Behind | Queued:
        was_corrupt = False
        # Each pass can set one part aside.
        for _ in _PARTS:
            status, *found = self._read(_keys(chat), arguments)
            if status == b"queued":
                return Queued.QUEUED
            if status == b"behind":
                return Behind(found[0].decode())
            if status == b"corrupt":
                part, revision = found[0], "*"
            else:
                fields = dict(zip(found[0][::2], found[0][1::2], strict=True))
                revision = fields.get(b"revision", b"").decode(errors="replace")
                part = _NOTEBOOK
                try:
                    notebook = self._codec.decode_notebook(found[1]) if found[1] else Notebook()
                    part = _TABLE
                    state, unshown = self._decode(fields, notebook, found[4])
                    with suppress(CorruptError):
                        state = (
                            replace(state, today=self._codec.decode_today(found[5])) if found[5] else state
                        )
                    return Snapshot(
                        state, revision, unshown, bool(found[2]), was_corrupt, int(found[3]), _owed_in(fields)
                    )
                except CorruptError:
                    revision = revision if revision.isalnum() else "*"
            was_corrupt |= part == _TABLE
            if self._set_aside(_keys(chat), [part, revision, SET_ASIDE_KEPT]):
                metrics.UNREADABLE_STATE.labels("corrupt").inc()
                logs.error("corrupt_state_set_aside", part=_PARTS[part - 1], key=_key(chat, "set-aside"))
        raise CorruptError

    def _decode(
        self, fields: dict[bytes, bytes], notebook: Notebook, apart: list[bytes]
    ) -> tuple[Chat, tuple[Unshown, ...]]:
        if not fields:
            return Chat(notebook=notebook), ()
        try:
            absent = [msgspec.json.decode(each, type=Absentee) for each in apart if each]
        except ValueError:
            raise CorruptError from None
        chat = self._codec.decode_chat(absentees.unaliased(fields.get(b"state", b""), absent), notebook)
        chat = absentees.brought_back(chat, absent)
        if chat.table and chat.table.kind not in self._games:
            raise NewerFormatError
        if not is_whole(chat, self._games) or not fields.get(b"revision", b"").isalnum():
            raise CorruptError
        unshown = []
        for field, value in fields.items():
            stage, _, event_id = field.decode(errors="replace").partition(":")
            if f"{stage}:" in (_SENDING, _FAILED):
                unshown.append(Unshown(event_id, self._codec.decode_outcome(value), f"{stage}:" == _FAILED))
        return chat, tuple(sorted(unshown, key=lambda each: each.outcome.at))


def _owed_in(fields: dict[bytes, bytes]) -> tuple[Owed, ...]:
    try:
        return tuple(
            msgspec.json.decode(fields[name], type=Owed) for name in fields if name.startswith(_OWED.encode())
        )
    except ValueError:
        raise CorruptError from None


def _field_of(owed: Owed) -> str:
    return f"{_OWED}{owed.result.id}:{owed.result.revision}"


def _time_to_live(chat: Chat, *, owes: bool) -> int:
    if chat.table:
        return max(chat.table.expires_at - chat.clock, SECOND)
    # An erasure must be able to find whoever has this chat on their list, for as long as they have.
    return KEPT_FOR + CLOSED_TABLE_KEPT if chat.topic_writers or chat.today or owes else CLOSED_TABLE_KEPT


def _key(chat: str, part: str) -> str:
    # The braces put all of a chat's keys on one node of a cluster.
    return f"kotobako:{{{chat}}}:{part}"


def _keys(chat: str) -> list[str]:
    return [_key(chat, part) for part in _PARTS]
