"""How a chat lies in Redis: its keys, the fields of its table's hash, and how long each is kept."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.chat.state import Chat
from core.moves import FOLLOW_UPS_FOR, FRESH_FOR, HOUR, LATEST_ARRIVAL, MINUTE, QUIET_AFTER
from core.news import Happening
from core.notebook import Notebook
from core.record import Owed
from core.table.state import KEPT_FOR
from webhook.chat import Json
from webhook.store import absentees
from webhook.store import today as today_part
from webhook.store.absentees import Absentee
from webhook.store.codec import UNSHOWN_KEPT, Codec, CorruptError, Unshown, decode, encode, encode_notebook

NOTEBOOK_KEPT = 365 * 24 * HOUR
# The least that a write lives. An empty record says that the table was closed, not lost, for as long as a
# process may think it live, and no invitation or question ends with a table that happens to expire.
WRITE_KEPT = QUIET_AFTER + 5 * MINUTE
# A person's list of chats outlasts their seat, and is still kept under a day.
LIST_RENEWED_EVERY = 30 * MINUTE
LIST_KEPT = KEPT_FOR + LIST_RENEWED_EVERY

# In the order of the scripts' KEYS, which count from 1.
PARTS = ("table", "notebook", "events", "tickets", "set-aside", "today", "morning")
TABLE, NOTEBOOK, SET_ASIDE, TODAY, MORNING = 1, 2, 5, 6, 7
SENDING, FAILED, _OWED = "sending:", "failed:", "owed:"
_PASSING = "passing"
_ABSENTEE, _RESULT = msgspec.json.Decoder(Absentee), msgspec.json.Decoder(Owed)


class Snapshot(Struct, frozen=True):
    chat: Chat
    # Empty if nothing is stored.
    revision: str = ""
    unshown: tuple[Unshown, ...] = ()
    owed: tuple[Owed, ...] = ()
    # What its `today` key holds.
    today: Chat | None = None
    # As sent_cards.py reads them.
    cards: bytes = b""
    # What last happened, at a table with pages.
    latest: tuple[Happening, ...] = ()
    # How far the chat's clock was ahead of ours when it was written.
    lead: int = 0
    is_applied: bool = False
    # Read as the event took its ticket. A write on it succeeds only if that ticket is first by then.
    is_ahead_of_turn: bool = False
    was_corrupt: bool = False
    # The time of each mark that was asked for, and always of the chat's erasure. 0 if it has none.
    marks: Mapping[str, int] = {}


class Change(Struct, frozen=True):
    chat: Chat
    unshown: tuple[Unshown, ...] = ()
    # The event IDs of the unshown news that this replaces.
    superseded: Sequence[str] = ()
    erases: bool = False
    owed: tuple[Owed, ...] = ()
    # The event's time, where the chat's clock does not follow it.
    at: int = 0
    latest: tuple[Happening, ...] = ()


def key_for(owner: str, part: str) -> str:
    # The braces put all of a chat's keys, or a person's, on one node of a cluster.
    return f"kotobako:{{{owner}}}:{part}"


def field_of(owed: Owed) -> str:
    return f"{_OWED}{owed.result.id}:{owed.result.revision}"


def unpack(
    codec: Codec, fields: dict[bytes, bytes], apart: list[bytes], today: list[bytes], notebook: Notebook
) -> Snapshot:
    """From the table's hash and its absentees' keys, and today's key followed by its own."""
    absent = [decode(_ABSENTEE, each) for each in apart if each]
    players = {each.alias: each.player for each in absent}
    chat = replace(
        _with_absentees(codec, fields.get(b"state", b""), absent) if fields else Chat(), notebook=notebook
    )
    daily = None
    if today:
        with suppress(CorruptError):
            stored = _with_absentees(codec, today[0], [decode(_ABSENTEE, each) for each in today[1:]])
            chat, daily = today_part.with_it(chat, stored), today_part.part_of(stored)
    unshown, owed = [], []
    for name, value in fields.items():
        stage, colon, event_id = name.decode(errors="replace").partition(":")
        if stage + colon in (SENDING, FAILED):
            unshown.append(codec.decode_unshown(value, event_id, stage + colon == FAILED, players))
        elif stage + colon == _OWED:
            owed.append(decode(_RESULT, value, players))
    revision = fields.get(b"revision", b"")
    if fields and not revision.isalnum():
        raise CorruptError
    return Snapshot(
        chat,
        revision.decode(),
        tuple(sorted(unshown, key=lambda each: (each.at, each.event_id))),
        tuple(owed),
        daily,
        fields.get(b"cards", b""),
        codec.decode_unshown(latest, "", False, players).news if (latest := fields.get(b"latest")) else (),
        int(lead) if (lead := fields.get(b"lead", b"")).isdigit() else 0,
    )


def pack(codec: Codec, before: Snapshot, change: Change, ours: int) -> tuple[Json, list[bytes | str | int]]:
    """A change as the WRITE script takes it: for its header, and its values. `ours` is the bot's time."""
    # Lifetimes count from the present, which a late event's own time is not.
    typed_at = max(change.chat.clock, change.at)
    now = min(max(ours, typed_at), typed_at + LATEST_ARRIVAL)
    chat, notebook, today = change.chat, change.chat.notebook, today_part.part_of(change.chat)
    owed = (*before.owed, *change.owed)
    expires_at = _expiry(chat, now, is_listed=bool(today or owed))
    absent = absentees.absent_from(chat, owed, expires_at)
    is_wiped = change.erases and not (chat.table or today or chat.topic_writers)
    deleted = {NOTEBOOK, SET_ASIDE} if change.erases else set()
    deleted |= {TABLE} if is_wiped else set()
    deleted |= {TODAY} if is_wiped or today != before.today else set()
    deleted |= {MORNING} if change.erases or notebook.habit != before.chat.notebook.habit else set()
    header: Json = {
        "revision": (_PASSING if is_wiped or _only_answers(before, chat) else "") + secrets.token_hex(8),
        "delete": sorted(deleted),
        "drop": [stage + event for event in change.superseded for stage in (SENDING, FAILED)]
        + (["latest"] if before.latest else []),
        "table_ttl": str(expires_at - now),
        "notebook_ttl": str(NOTEBOOK_KEPT),
        "absentees": _kept_apart(absent, now),
    }
    if today and TODAY in deleted:
        ends_at, gone_sooner = today_part.lifetimes(today)
        value = _without_absentees(codec, today, gone_sooner).decode()
        header["today"] = (value, str(max(ends_at - now, 1)), _kept_apart(gone_sooner, now))
    if notebook.habit.is_on(now) and MORNING in deleted:
        header["morning"] = (str(notebook.habit.due_at), str(notebook.habit.ends_at - now))
    is_new_notebook = notebook != Notebook() if change.erases else notebook is not before.chat.notebook
    values: list[bytes | str | int] = [encode_notebook(notebook) if is_new_notebook else b""]
    if is_wiped and not change.unshown:
        return header, values

    aliases = {each.player: each.alias for each in absent}
    hidden = absentees.forgotten(before.chat, chat) | aliases

    def encoded(unshown: Unshown) -> bytes:
        # Whoever asked a question was here just now, however long ago they played.
        return codec.encode_unshown(unshown, None if unshown.asked else hidden)

    # Aliases are drawn afresh at each write, so what waits beside the table is written again with them.
    waiting = [each for each in before.unshown if each.event_id not in change.superseded]
    header["rewrite"] = {field_of(each): encode(each, aliases).decode() for each in before.owed} | {
        stage + each.event_id: encoded(each).decode() for each in waiting for stage in (SENDING, FAILED)
    }
    for each in change.unshown:
        values += [(FAILED if each.has_failed else SENDING) + each.event_id, encoded(each)]
    for result in change.owed:
        values += [field_of(result), encode(result, aliases)]
    table = chat.table
    if table and table.passes:
        values += ["lead", max(typed_at - ours, 0)]
    if change.latest:
        values += ["latest", encoded(Unshown("", 0, change.latest))]
    racers = "" if not (table and table.is_running) else "*" if absent else f" {' '.join(table.seats)} "
    return header, [
        *values,
        *("state", _without_absentees(codec, today_part.without_it(chat), absent)),
        *("racers", racers, "absentees", len(absent), "hears_until", _hears_until(chat)),
        *("unshown_until", now + UNSHOWN_KEPT if waiting or change.unshown else 0),
    ]


def _without_absentees(codec: Codec, chat: Chat, absent: Sequence[Absentee]) -> bytes:
    aliases = {each.player: each.alias for each in absent}
    return codec.encode_chat(absentees.with_names(chat, dict.fromkeys(aliases, "")), aliases)


def _with_absentees(codec: Codec, raw: bytes, absent: Sequence[Absentee]) -> Chat:
    chat = codec.decode_chat(raw, {each.alias: each.player for each in absent})
    return absentees.with_names(chat, {each.player: each.name for each in absent})


def _kept_apart(absent: Sequence[Absentee], now: int) -> list[tuple[str, str]]:
    return [(encode(each).decode(), str(max(each.kept_until - now, 1))) for each in absent]


def _hears_until(chat: Chat) -> int:
    table = chat.table
    is_done = table is not None and table.is_over and table.untold_winners is None
    at_the_table = 0 if table is None else table.quiet_from if is_done else table.expires_at
    after_the_menu = chat.menu_shown_at + FOLLOW_UPS_FOR + 1 if chat.menu_shown_at else 0
    return max(at_the_table, after_the_menu, chat.erasure_asked_at + FRESH_FOR + 1 if chat.eraser else 0)


def _only_answers(before: Snapshot, chat: Chat) -> bool:
    """Whether the chat has nothing stored but its notebook, and still has not."""
    had_nothing = not before.revision or before.revision.startswith(_PASSING)
    return had_nothing and chat == before.chat.at(chat.clock)


def _expiry(chat: Chat, now: int, *, is_listed: bool) -> int:
    if chat.table:
        return max(chat.table.expires_at, now + WRITE_KEPT)
    # An erasure must be able to find whoever has this chat on their list, for as long as they have.
    return now + (LIST_KEPT if is_listed else WRITE_KEPT)
