"""Each chat's state in Redis: read, queue for a turn, and write with one compare-and-set."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, cast

import msgspec
from msgspec.structs import replace
from redis.exceptions import ResponseError

from core.chat.state import Chat
from core.game import Games
from core.moves import HOUR, SECOND
from core.record import Owed
from webhook import logs, metrics
from webhook.store import marks, scripts, sent_cards
from webhook.store.changes import CHANNEL
from webhook.store.codec import Codec, CorruptError, NewerFormatError, decode_notebook
from webhook.store.connection import Client, Script
from webhook.store.layout import (
    FAILED,
    NOTEBOOK,
    PARTS,
    SENDING,
    TABLE,
    Change,
    Snapshot,
    field_of,
    key_for,
    pack,
    unpack,
)
from webhook.store.marks import EVENTS_KEPT

TICKETS_KEPT = 10 * SECOND
SET_ASIDE_KEPT = 23 * HOUR
MAX_ATTEMPTS = 50


class BusyError(Exception):
    """A write lost its race MAX_ATTEMPTS times. LINE should deliver the event again."""


class Behind(NamedTuple):
    """An earlier message has yet to be handled."""

    event_id: str


class Chats:
    def __init__(
        self, client: Client, games: Games, now: Callable[[], int] = lambda: time.time_ns() // 1_000_000
    ) -> None:
        self._now = now
        self._redis = client
        self._games = games
        self._codec = Codec()
        self._listening = Script(client, scripts.LISTENING)
        self._read = Script(client, scripts.READ)
        self._write = Script(client, scripts.WRITE)
        self._mark_shown = Script(client, scripts.MARK_SHOWN)
        self._mark_failed = Script(client, scripts.MARK_FAILED)
        self._note_cards = Script(client, scripts.NOTE_CARDS)
        self._set_aside = Script(client, scripts.SET_ASIDE)

    def is_listening(self, chat: str, now: int) -> bool:
        """Whether plain talk can matter here. All that chatter with no game costs."""
        try:
            revision, until, unshown_until, due_at = self._listening(
                [key_for(chat, "table"), key_for(chat, "morning")], []
            )
            if due_at is not None and now >= int(due_at):
                return True
            # Format 1 has no such field.
            return revision is not None and (until is None or now < max(int(until), int(unshown_until or 0)))
        except (ResponseError, ValueError):
            return True

    def enter(
        self, chat: str, event_id: str, sender: str, timestamp: int, watched: Sequence[str] = ()
    ) -> Snapshot | Behind:
        """As `read`, but a player in a running game is also given a ticket."""
        return self._load(chat, (event_id, sender, timestamp, TICKETS_KEPT), watched)

    def read(self, chat: str, event_id: str = "", watched: Sequence[str] = ()) -> Snapshot | Behind:
        """Raises NewerFormatError. Corrupt state is set aside, and the chat reads as without it."""
        return self._load(chat, (event_id, "", 0, 0), watched)

    def peek(self, chat: str) -> Snapshot:
        return cast(Snapshot, self.read(chat))

    def drop_ticket(self, chat: str, event_id: str) -> None:
        self._redis.zrem(key_for(chat, "tickets"), event_id)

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
        if before.is_ahead_of_turn:
            header["must_be_first"] = True
        if change or new_marks or before.is_ahead_of_turn:
            # A message and the event that takes it away each fail if the other was written meanwhile.
            header["expected"] = before.revision
            header["marks_read"] = {mark: str(at) for mark, at in before.marks.items()}
        if change:
            more, values = pack(self._codec, before, change, now)
            header |= more
            if before.chat.table and before.chat.table.passes:
                header["announce"] = (CHANNEL, chat)
        written: int = self._write(_keys(chat), [msgspec.json.encode(header), *values])
        return written - 1 if written else None

    def mark_shown(self, chat: str, event_id: str) -> None:
        self._mark_shown([key_for(chat, "table")], [SENDING + event_id, FAILED + event_id])

    def note_cards(self, chat: str, message_ids: Sequence[str], card: sent_cards.SentCard) -> None:
        self._note_cards(
            [key_for(chat, "table")], [sent_cards.as_line(message_ids, card), sent_cards.BYTES_KEPT]
        )

    def cross_off(self, chat: str, results: Iterable[Owed]) -> None:
        self._redis.hdel(key_for(chat, "table"), *map(field_of, results))

    def mark_failed(self, chat: str, event_id: str) -> None:
        self._mark_failed([key_for(chat, "table")], [SENDING + event_id, FAILED + event_id])

    def _load(self, chat: str, arguments: tuple[str | int, ...], watched: Sequence[str]) -> Snapshot | Behind:
        was_corrupt, names = False, (marks.ERASED, *watched)
        # Each pass can set one part aside.
        for _ in PARTS:
            status, *found = self._read(_keys(chat), (*arguments, *names))
            if status == b"behind":
                return Behind(found[0].decode())
            if status == b"corrupt":
                part, revision = found[0], "*"
            else:
                fields = dict(zip(found[0][::2], found[0][1::2], strict=True))
                revision = fields.get(b"revision", b"").decode(errors="replace")
                part = NOTEBOOK
                try:
                    notebook = decode_notebook(found[1])
                    part = TABLE
                    stored = unpack(self._codec, fields, found[4], found[5], notebook)
                    self._audit(stored.chat)
                    times = dict(zip(names, map(int, found[3]), strict=True))
                    stored = replace(stored, is_applied=bool(found[2]), is_ahead_of_turn=status == b"queued")
                    return replace(stored, was_corrupt=was_corrupt, marks=times)
                except CorruptError:
                    revision = revision if revision.isalnum() else "*"
            was_corrupt |= part == TABLE
            if self._set_aside(_keys(chat), [part, revision, SET_ASIDE_KEPT]):
                metrics.UNREADABLE_STATE.labels("corrupt").inc()
                logs.error("corrupt_state_set_aside", part=PARTS[part - 1], key=key_for(chat, "set-aside"))
        raise CorruptError

    def _audit(self, chat: Chat) -> None:
        if any(table.kind not in self._games for table in chat.tables.values()):
            raise NewerFormatError
        if chat.table and not chat.table.is_whole(self._games):
            raise CorruptError


def _keys(chat: str) -> list[str]:
    return [key_for(chat, part) for part in PARTS]
