"""Each chat's state in Redis: read, queue for a turn, and write with one compare-and-set."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, cast

import msgspec
from msgspec.structs import replace
from redis.exceptions import ResponseError

from core.moves import FRESH_FOR, HOUR, LATEST_ARRIVAL, MINUTE, QUIET_AFTER, SECOND, end_of_day
from core.notebook import Notebook
from core.records.record import Owed
from core.table.entry import is_whole
from core.table.state import KEPT_FOR, Chat, Games
from webhook import logs, metrics
from webhook.store import absentees, marks, scripts
from webhook.store.absentees import Absentee
from webhook.store.connection import Client, Script
from webhook.store.marks import EVENTS_KEPT
from webhook.store.people import RENEWED_EVERY
from webhook.store.records import Codec, CorruptError, NewerFormatError, Outcome

TICKETS_KEPT = 10 * SECOND
NOTEBOOK_KEPT = 365 * 24 * HOUR
SET_ASIDE_KEPT = 23 * HOUR
# The least that a write lives. An empty record says that the table was closed, not lost, for as long as a
# process may think it live, and no invitation or question ends with a table that happens to expire.
WRITE_KEPT = QUIET_AFTER + 5 * MINUTE
OUTCOME_KEPT = 30 * MINUTE
MAX_ATTEMPTS = 50

_PARTS = ("table", "notebook", "events", "tickets", "set-aside", "today")
_TABLE, _NOTEBOOK, _SET_ASIDE, _TODAY = 1, 2, 5, 6
_SENDING, _FAILED, _OWED = "sending:", "failed:", "owed:"
_PASSING = "passing"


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
    # The time of each mark that was asked for, and always of the chat's erasure. 0 if it has none.
    marks: Mapping[str, int] = field(default_factory=dict)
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
    unshown: tuple[Unshown, ...] = ()
    # Event IDs of the outcomes that this one replaces.
    superseded: Iterable[str] = ()
    erases: bool = False
    owed: tuple[Owed, ...] = ()
    # The event's time, where the chat's clock does not follow it.
    at: int = 0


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
            fields = self._redis.hmget(_key(chat, "table"), ["revision", "hears_until", "unshown_until"])
            revision, until, unshown_until = cast(list[bytes | None], fields)
            # Format 1 has no such field.
            return revision is not None and (until is None or now < max(int(until), int(unshown_until or 0)))
        except (ResponseError, ValueError):
            return True

    def enter(
        self, chat: str, event_id: str, sender: str, timestamp: int, watched: Sequence[str] = ()
    ) -> Snapshot | Behind | Queued:
        """Give a player in a running game a ticket; read the chat for anyone else."""
        return self._load(chat, (event_id, sender, timestamp, TICKETS_KEPT), watched)

    def read(self, chat: str, event_id: str = "", watched: Sequence[str] = ()) -> Snapshot | Behind:
        """Raises NewerFormatError. Corrupt state is set aside, and the chat reads as without it."""
        return cast(Snapshot | Behind, self._load(chat, (event_id, "", 0, 0), watched))

    def peek(self, chat: str) -> Snapshot:
        return cast(Snapshot, self.read(chat))

    def drop_ticket(self, chat: str, event_id: str) -> None:
        self._redis.zrem(_key(chat, "tickets"), event_id)

    def write(
        self,
        chat: str,
        event_id: str,
        before: Snapshot,
        change: Change | None,
        new_marks: Mapping[str, int] | None = None,
    ) -> int | None:
        """Record the event and any change. Returns how many tickets still wait; None if it lost a race."""
        now = self._now()
        header: dict[str, Any] = {
            "event": event_id,
            "now": str(now),
            "forget_before": str(now - EVENTS_KEPT),
            "events_ttl": str(EVENTS_KEPT),
            "marks": {mark: str(at) for mark, at in (new_marks or {}).items()},
        }
        values: list[bytes | str | int] = []
        if change or new_marks:
            # A message and the event that takes it away each fail if the other was written meanwhile.
            header["expected"] = before.revision
            header["marks_read"] = {mark: str(at) for mark, at in before.marks.items()}
        if change:
            # Lifetimes count from the present, which a late event's own time is not.
            typed_at = max(change.chat.clock, change.at)
            more, values = self._changes(before, change, min(max(now, typed_at), typed_at + LATEST_ARRIVAL))
            header |= more
        written: int = self._write(_keys(chat), [msgspec.json.encode(header), *values])
        return written - 1 if written else None

    def mark_shown(self, chat: str, event_id: str) -> None:
        self._mark_shown([_key(chat, "table")], [_SENDING + event_id, _FAILED + event_id])

    def cross_off(self, chat: str, owed: Owed) -> None:
        self._redis.hdel(_key(chat, "table"), _field_of(owed))

    def mark_failed(self, chat: str, event_id: str) -> None:
        self._mark_failed([_key(chat, "table")], [_SENDING + event_id, _FAILED + event_id])

    def _changes(
        self, before: Snapshot, change: Change, now: int
    ) -> tuple[dict[str, Any], list[bytes | str | int]]:
        """The rest of the write's header, and its values."""
        chat, today, notebook = change.chat, change.chat.today, change.chat.notebook
        owed = (*before.owed, *change.owed)
        expires_at = _expiry(chat, now, owes=bool(owed))
        present, absent = absentees.set_apart(replace(chat, today=None), owed, expires_at)
        is_wiped = change.erases and not (chat.table or today or chat.topic_writers)
        deleted = {_NOTEBOOK, _SET_ASIDE} if change.erases else set()
        deleted |= {_TABLE} if is_wiped else set()
        deleted |= {_TODAY} if today is not before.chat.today or is_wiped else set()
        header: dict[str, Any] = {
            "revision": (_PASSING if is_wiped or _only_answers(before, chat) else "") + secrets.token_hex(8),
            "delete": sorted(deleted),
            "drop": [stage + event for event in change.superseded for stage in (_SENDING, _FAILED)],
            "table_ttl": str(expires_at - now),
            "notebook_ttl": str(NOTEBOOK_KEPT),
            "absentees": [
                (msgspec.json.encode(each).decode(), str(max(each.kept_until - now, 1))) for each in absent
            ],
        }
        if today and _TODAY in deleted:
            header["today"] = self._codec.encode_today(today).decode()
            # An answer typed before midnight may arrive after it. A group's holds no game, and may not wait.
            until = end_of_day(today.opened_at) + (LATEST_ARRIVAL if today.game else 0)
            header["today_ttl"] = str(max(until - now, 1))
        is_new_notebook = notebook != Notebook() if change.erases else notebook is not before.chat.notebook
        values: list[bytes | str | int] = [self._codec.encode_notebook(notebook) if is_new_notebook else b""]
        if is_wiped and not change.unshown:
            return header, values

        # Aliases are drawn afresh at each write, so what waits beside the table is written again with them.
        hidden = [*absent, *absentees.forgotten(before.chat, chat)]
        waiting = [each for each in before.unshown if each.event_id not in change.superseded]
        header["rewrite"] = {_field_of(each): _encode_owed(each, absent).decode() for each in before.owed} | {
            stage + each.event_id: self._encode_outcome(each.outcome, hidden).decode()
            for each in waiting
            for stage in (_SENDING, _FAILED)
        }
        for each in change.unshown:
            stage = _FAILED if each.has_failed else _SENDING
            values += [stage + each.event_id, self._encode_outcome(each.outcome, hidden)]
        for result in change.owed:
            values += [_field_of(result), _encode_owed(result, absent)]
        table = present.table
        hears_until = 0 if table is None else table.quiet_from if table.is_over else table.expires_at
        if chat.menu_shown_at:
            hears_until = max(hears_until, chat.menu_shown_at + FRESH_FOR + 1)
        racers = "" if not (table and table.is_running) else "*" if absent else f" {' '.join(table.seats)} "
        return header, [
            *values,
            *("state", absentees.aliased(self._codec.encode_chat(present), absent)),
            *("racers", racers, "absentees", len(absent), "hears_until", hears_until),
            *("unshown_until", now + OUTCOME_KEPT if waiting or change.unshown else 0),
        ]

    def _encode_outcome(self, outcome: Outcome, hidden: list[Absentee]) -> bytes:
        # Whoever asked a question was here just now, however long ago they played.
        return absentees.aliased(self._codec.encode_outcome(outcome), [] if outcome.asked else hidden)

    def _load(
        self, chat: str, arguments: tuple[str | int, ...], watched: Sequence[str]
    ) -> Snapshot | Behind | Queued:
        was_corrupt, names = False, (marks.ERASED, *watched)
        # Each pass can set one part aside.
        for _ in _PARTS:
            status, *found = self._read(_keys(chat), (*arguments, *names))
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
                    state, unshown, owed = self._decode(fields, notebook, found[4])
                    with suppress(CorruptError):
                        state = (
                            replace(state, today=self._codec.decode_today(found[5])) if found[5] else state
                        )
                    times = dict(zip(names, map(int, found[3]), strict=True))
                    return Snapshot(state, revision, unshown, bool(found[2]), was_corrupt, times, owed)
                except CorruptError:
                    revision = revision if revision.isalnum() else "*"
            was_corrupt |= part == _TABLE
            if self._set_aside(_keys(chat), [part, revision, SET_ASIDE_KEPT]):
                metrics.UNREADABLE_STATE.labels("corrupt").inc()
                logs.error("corrupt_state_set_aside", part=_PARTS[part - 1], key=_key(chat, "set-aside"))
        raise CorruptError

    def _decode(
        self, fields: dict[bytes, bytes], notebook: Notebook, apart: list[bytes]
    ) -> tuple[Chat, tuple[Unshown, ...], tuple[Owed, ...]]:
        if not fields:
            return Chat(notebook=notebook), (), ()
        try:
            absent = [msgspec.json.decode(each, type=Absentee) for each in apart if each]
        except ValueError:
            raise CorruptError from None
        fields = {name: absentees.unaliased(value, absent) for name, value in fields.items()}
        chat = self._codec.decode_chat(fields.get(b"state", b""), notebook)
        chat = absentees.brought_back(chat, absent)
        if chat.table and chat.table.kind not in self._games:
            raise NewerFormatError
        if not is_whole(chat, self._games) or not fields.get(b"revision", b"").isalnum():
            raise CorruptError
        unshown = []
        for name, value in fields.items():
            stage, _, event_id = name.decode(errors="replace").partition(":")
            if f"{stage}:" in (_SENDING, _FAILED):
                unshown.append(Unshown(event_id, self._codec.decode_outcome(value), f"{stage}:" == _FAILED))
        return chat, tuple(sorted(unshown, key=lambda each: each.outcome.at)), _owed_in(fields)


def _owed_in(fields: dict[bytes, bytes]) -> tuple[Owed, ...]:
    try:
        return tuple(
            msgspec.json.decode(fields[name], type=Owed) for name in fields if name.startswith(_OWED.encode())
        )
    except ValueError:
        raise CorruptError from None


def _encode_owed(owed: Owed, absent: list[Absentee]) -> bytes:
    return absentees.aliased(msgspec.json.encode(owed), absent)


def _field_of(owed: Owed) -> str:
    return f"{_OWED}{owed.result.id}:{owed.result.revision}"


def _only_answers(before: Snapshot, chat: Chat) -> bool:
    """Whether the chat has nothing stored but its notebook, and still has not."""
    had_nothing = not before.revision or before.revision.startswith(_PASSING)
    return had_nothing and chat == before.chat.at(chat.clock)


def _expiry(chat: Chat, now: int, *, owes: bool) -> int:
    if chat.table:
        return max(chat.table.expires_at, now + WRITE_KEPT)
    # An erasure must be able to find whoever has this chat on their list, for as long as they have.
    return now + (KEPT_FOR + RENEWED_EVERY if chat.today or owes else WRITE_KEPT)


def _key(chat: str, part: str) -> str:
    # The braces put all of a chat's keys on one node of a cluster.
    return f"kotobako:{{{chat}}}:{part}"


def _keys(chat: str) -> list[str]:
    return [_key(chat, part) for part in _PARTS]
