"""What a link's holder may see and do. A move takes the same path as a message, but for LINE."""

import hashlib
import time
from functools import cached_property
from typing import NamedTuple

import msgspec

from core.cards.view import Screen
from core.moves import PlayerId, Said, Watched
from core.replies.page import page_of, ruling
from core.table.own_clock import due_at
from webhook.bot.batch import ANSWER_WITHIN_SECONDS
from webhook.bot.bot import Bot
from webhook.bot.deciding import Decision
from webhook.bot.handling import Handling
from webhook.bot.lookups import Names
from webhook.chat import Event, Place, key_of
from webhook.links import Pass
from webhook.store.layout import Snapshot

ALREADY_SENT = "それはもう届いていたよ。いまの場を見てね"


class SeatGoneError(Exception):
    """The link was good once."""


class View(NamedTuple):
    json: bytes
    # Equal for equal views, on any process.
    version: str


class Seat:
    """A link's holder, at their chat as it was last read."""

    def __init__(self, bot: Bot, shown: Pass, snapshot: Snapshot) -> None:
        self._bot, self._chat, self.snapshot = bot, shown.chat, snapshot
        table = snapshot.chat.table
        player = table and bot.links.holder(shown, table.pass_holders(self.now()))
        if not (table and player):
            raise SeatGoneError
        self.player: PlayerId = player
        self._table, self._due_at = table, due_at(table, bot.games)
        self._screen = Screen(is_private=key_of(player) == shown.chat, sender=player, is_page=True)

    def is_held(self) -> bool:
        """Time alone can end it."""
        return self._table.is_seated(self.player, self.now())

    def now(self) -> int:
        """By the chat's clock, which LINE's timestamps set, and which ours may be behind."""
        return max(self._bot.clock.now() + self.snapshot.lead, self.snapshot.chat.clock)

    def seconds_until_due(self) -> float:
        """Until the game moves by itself."""
        return float("inf") if self._due_at is None else (self._due_at - self.now()) / 1000

    @cached_property
    def view(self) -> View:
        page = page_of(self.snapshot.chat, self.snapshot.latest, self._bot.games, self._screen)
        encoded = msgspec.json.encode(page)
        return View(encoded, _digest(encoded))

    def move(self, move_id: str, text: str, card: str) -> str:
        """Its ruling. The page chooses `move_id`, and sends it again with each retry."""
        name = f"p{_digest(f'{self.player} {move_id}'.encode())}"
        said = Said(
            player=self.player,
            typed_at=self.now(),
            text=text,
            message_id=name,
            is_on_page=True,
            chosen_card=card,
        )
        outcome = self._handle(self._event(name, said))
        if outcome is None:
            return ALREADY_SENT
        return ruling(outcome.chat, outcome.news, self._bot.games, self._screen, is_tap=text.startswith("/"))

    def run_clock(self) -> None:
        """Every open page comes to this at once, and with one name they make one event."""
        self._handle(self._event(f"w{self.snapshot.revision}", Watched(self.now())))

    def _event(self, name: str, move: Said | Watched) -> Event:
        return Event(
            name, Place("user" if self._screen.is_private else "group", "", self._chat), move, self.player
        )

    def _handle(self, event: Event) -> Decision | None:
        bot, deadline = self._bot, time.monotonic() + ANSWER_WITHIN_SECONDS
        handling = Handling(bot, event, Names(bot.line, bot.outbox, bot.stragglers, deadline))
        read = handling.enter() if bot.queue.is_on else None
        try:
            if handling.has_ticket:
                bot.queue.wait_out_window()
            handling.run(read, deadline)
        finally:
            if handling.has_ticket and not handling.outcome:
                bot.chats.drop_ticket(self._chat, event.id)
        return handling.outcome


def _digest(value: bytes) -> str:
    return hashlib.blake2b(value, digest_size=8).hexdigest()
