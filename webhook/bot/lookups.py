"""What the bot must ask LINE before it can answer: players' names, and its own ID and address for links."""

import math
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache
from msgspec.structs import replace

from core.cards.names import NO_TITLE, is_nameless, one_line, shown_name
from core.chat.state import Chat
from core.moves import PlayerId
from core.news import MAIN
from core.table.state import Table
from webhook.bot.outbox import Outbox, wait_for
from webhook.chat import Line, Place
from webhook.links import pages_beside, pages_under

# A move in a race waits for this one. An answer that misses it is used at the next.
RETRY_SECONDS = 0.15
# Replies wait for it, so it must not be asked for at each.
ASK_AGAIN_SECONDS = 30
STRAGGLERS_KEPT = 1000
STRAGGLERS_KEPT_SECONDS = 30 * 60


def _result(future: Future[str] | None, deadline: float) -> str:
    return future.result() if future and wait_for(future, deadline - time.monotonic()) else ""


class LookUp(NamedTuple):
    name: Future[str] | None
    wait_until: float


class Stragglers:
    """The look-ups of those who go by 名無し, so that an answer that came late is not lost."""

    def __init__(self) -> None:
        self._kept: TTLCache[tuple[str, str], LookUp] = TTLCache(STRAGGLERS_KEPT, STRAGGLERS_KEPT_SECONDS)
        self._lock = threading.Lock()

    def keep(self, who: tuple[str, str], look_up: LookUp) -> None:
        with self._lock:
            self._kept[who] = look_up

    def unless_failed(self, who: tuple[str, str]) -> LookUp | None:
        with self._lock:
            kept = self._kept.get(who)
        return kept if kept and kept.name and (not kept.name.done() or kept.name.result()) else None


class Names:
    """One request's look-ups."""

    def __init__(self, line: Line, outbox: Outbox, stragglers: Stragglers, deadline: float) -> None:
        self._line, self._outbox, self._stragglers, self.deadline = line, outbox, stragglers, deadline
        self._asked: dict[tuple[str, str], LookUp] = {}

    def ask(self, table: Table | None, place: Place) -> dict[PlayerId, LookUp]:
        """Start on everyone at this table whose name is not known, without waiting."""
        return {
            player: self._look_up(place, player, is_retry=bool(name))
            for player, name in (table.names.items() if table else ())
            if not name or (table and is_nameless(name) and player in table.seats)
        }

    def completed(self, names: Mapping[PlayerId, str], place: Place) -> dict[PlayerId, str]:
        """Those that are empty are looked up, for one reply alone."""
        asked = {who: self._look_up(place, who, is_retry=False) for who, name in names.items() if not name}
        return {who: name or shown_name(_result(*asked[who]), ()) for who, name in names.items()}

    def fill_in(self, chat: Chat, before: Chat, place: Place) -> Chat:
        """A side table needs names only in a group, and only when someone has come to it."""
        asked = [
            (slot, table, self.ask(table, place))
            for slot, table in chat.tables.items()
            if slot == MAIN or not (place.is_private or table is before.tables.get(slot))
        ]
        if chat.topic_writers and not chat.title:
            title = _result(self._outbox.submit(partial(self._line.group_name, place)), self.deadline)
            chat = replace(chat, title=one_line(title) or NO_TITLE)
        for slot, table, look_ups in asked:
            for player, look_up in look_ups.items():
                others = (name for who, name in table.names.items() if who != player)
                name = shown_name(_result(*look_up), others)
                if is_nameless(name):
                    self._stragglers.keep((place.key, player), look_up)
                    name = table.people[player].name or name
                chat = chat.named(player, name, slot)
                table = chat.tables[slot]
        return chat

    def _look_up(self, place: Place, player: PlayerId, *, is_retry: bool) -> LookUp:
        who = (place.key, player)
        look_up = self._asked.get(who) or (self._stragglers.unless_failed(who) if is_retry else None)
        if look_up is None:
            name = self._outbox.submit(partial(self._line.display_name, place, player))
            patience = time.monotonic() + RETRY_SECONDS if is_retry else self.deadline
            look_up = LookUp(name, min(patience, self.deadline))
        self._asked[who] = look_up
        return look_up


class BotId:
    """Asked for until LINE has told it. Without it, messages go out without their links."""

    def __init__(self, line: Line, outbox: Outbox) -> None:
        self._line, self._outbox = line, outbox
        self._id = ""
        self._asking, self._asked_at = outbox.submit(line.bot_id), -math.inf

    def get(self, deadline: float) -> str:
        if not self._id:
            has_failed = self._asking is None or (self._asking.done() and not self._asking.result())
            if has_failed and time.monotonic() - self._asked_at >= ASK_AGAIN_SECONDS:
                self._asking, self._asked_at = self._outbox.submit(self._line.bot_id), time.monotonic()
            self._id = _result(self._asking, deadline)
        return self._id


class PagesAddress:
    """PUBLIC_URL, or else where the webhook points. That is asked for each link, since a tunnel's changes."""

    def __init__(self, public_url: str, line: Line, outbox: Outbox) -> None:
        self._line, self._outbox, self._is_fixed = line, outbox, bool(public_url)
        # Empty if there is none, and None until LINE has said.
        self.last_known = pages_under(public_url) if public_url else None
        self._asked_at = -math.inf

    def get(self, deadline: float) -> str | None:
        if not self._is_fixed:
            self._asked_at = time.monotonic()
            wait_for(self._outbox.submit(self._ask), deadline - time.monotonic())
        return self.last_known

    def without_waiting(self) -> str | None:
        if self.last_known is None and time.monotonic() - self._asked_at >= ASK_AGAIN_SECONDS:
            return self.get(deadline=0)
        return self.last_known

    def _ask(self) -> None:
        if (webhook_url := self._line.webhook_url()) is not None:
            self.last_known = webhook_url and pages_beside(webhook_url)
