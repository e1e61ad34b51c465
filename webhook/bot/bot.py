"""The bot's parts, wired together once per process."""

import threading
from concurrent.futures import Future
from contextlib import suppress
from copy import copy

from cachetools import LRUCache

from core.cards.messages import Plain, Reply
from core.chat.state import Chat, Groups
from core.game import Games
from core.hearing import hear as hearing
from core.moves import PlayerId
from webhook.bot.flood import FloodGate
from webhook.bot.lookups import BotId, PagesAddress, Stragglers
from webhook.bot.outbox import Outbox
from webhook.bot.queueing import Queue
from webhook.bot.recording import Recorder
from webhook.chat import BotNote, Event, Line
from webhook.clock import LineClock
from webhook.links import Links
from webhook.settings import Settings
from webhook.store.cards_of_the_day import CardsOfTheDay
from webhook.store.chats import Chats
from webhook.store.codec import NewerFormatError
from webhook.store.connection import Client
from webhook.store.people import People
from webhook.store.records import Records

LIVE_CHATS_TRACKED = 20_000


class Bot:
    def __init__(self, settings: Settings, line: Line, clock: LineClock, redis: Client, games: Games) -> None:
        self.line, self.clock, self.games = line, clock, games
        self._window_ms, self._secret = settings.race_window_ms, settings.line_channel_secret
        self._store_in(redis)
        hearing.warm_up(games)
        for family in games.families:
            family.warm_up()
        self.outbox = Outbox(line, push_topics=settings.push_topics)
        self.bot_id = BotId(line, self.outbox)
        self.address = PagesAddress(settings.public_url, line, self.outbox)
        self.links = Links(settings.line_channel_secret)
        self.stragglers = Stragglers()
        self.flood_gate = FloodGate()
        # Until when each table that this process last saw open is awake. It saves those chats a read,
        # and tells a table that Redis lost from one that never was.
        self._live_until: LRUCache[str, int] = LRUCache(LIVE_CHATS_TRACKED)
        self._lock = threading.Lock()

    def through(self, redis: Client) -> "Bot":
        """The same bot, over other connections to the same Redis."""
        other = copy(self)
        other._store_in(redis)
        return other

    def _store_in(self, redis: Client) -> None:
        self.chats = Chats(redis, self.games, self.clock.now)
        self.people = People(redis)
        self.recorder = Recorder(self.chats, self.people, Records(redis, self.clock.now))
        self.cards_of_the_day = CardsOfTheDay(redis, self._secret)
        self.queue = Queue(self.chats, self._window_ms)

    def is_live(self, event: Event) -> bool:
        with self._lock:
            return event.timestamp < self._live_until.get(event.place.key, 0)

    def saw(self, key: str, chat: Chat) -> None:
        with self._lock:
            if chat.table and not chat.table.is_over:
                self._live_until[key] = chat.table.quiet_from
            else:
                self._live_until.pop(key, None)

    def groups_of(self, person: PlayerId) -> Groups:
        return {key: self.chat_at(key) for key in self.people.chats(person)}

    def chat_at(self, key: str) -> Chat:
        """Another than the event's, so one that this release cannot read counts as empty."""
        with suppress(NewerFormatError):
            return self.chats.peek(key).chat
        return Chat()

    def say(self, event: Event, note: BotNote) -> Future[None] | None:
        """A word that depends on no state."""
        if not event.reply_token:
            return None
        reply = Reply([Plain([note.value])])
        return self.outbox.reply(event.place.key, event.reply_token, reply, lambda *_: None)
