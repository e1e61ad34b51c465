"""The bot's parts, wired together once per process."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from cachetools import LRUCache

from core.bob_jiten import guesser
from core.bob_jiten.topics import Topic
from core.game import Notice
from core.moves import PlayerId
from core.table import hearing
from core.table.state import Chat
from webhook.bot.flood import FloodGate
from webhook.bot.lookups import BotId, Stragglers
from webhook.bot.outbox import Outbox
from webhook.bot.queueing import Queue
from webhook.bot.recording import Recorder
from webhook.chat import Incoming, Line, key_of
from webhook.clock import LineClock
from webhook.settings import Settings
from webhook.store.chats import Chats
from webhook.store.connection import Client
from webhook.store.people import People
from webhook.store.personal import Records
from webhook.store.records import NewerFormatError
from webhook.views.catalog import hosted_games
from webhook.views.render import Screen, render

LIVE_CHATS_TRACKED = 20_000


class Bot:
    def __init__(
        self,
        settings: Settings,
        line: Line,
        clock: LineClock,
        redis: Client,
        own_topics: Sequence[Topic] = (),
    ) -> None:
        self.line = line
        self.clock = clock
        self.hosted = hosted_games(tuple(own_topics))
        self.games = {key: game.rules for key, game in self.hosted.items()}
        self.chats = Chats(redis, self.games, clock.now)
        self.people = People(redis)
        self.recorder = Recorder(self.chats, self.people, Records(redis))
        hearing.warm_up(self.games)
        guesser.warm_up()
        self.queue = Queue(self.chats, settings.race_window_ms)
        self.outbox = Outbox(line, push_topics=settings.push_topics)
        self.bot_id = BotId(line, self.outbox)
        self.stragglers = Stragglers()
        self.flood_gate = FloodGate()
        # Until when each table that this process last saw open is awake. It saves those chats a read,
        # and tells a table that Redis lost from one that never was.
        self._live_until: LRUCache[str, int] = LRUCache(LIVE_CHATS_TRACKED)
        self._lock = threading.Lock()

    def is_live(self, event: Incoming) -> bool:
        with self._lock:
            return event.timestamp < self._live_until.get(event.place.key, 0)

    def saw(self, key: str, chat: Chat) -> None:
        with self._lock:
            if chat.table and not chat.table.is_over:
                self._live_until[key] = chat.table.quiet_from
            else:
                self._live_until.pop(key, None)

    def groups_of(self, person: PlayerId) -> dict[str, Chat]:
        groups = {}
        for key in self.people.chats(person):
            with suppress(NewerFormatError):
                groups[key] = self.chats.peek(key).chat
        return groups

    def own_chat_of(self, person: PlayerId) -> Chat:
        with suppress(NewerFormatError):
            return self.chats.peek(key_of(person)).chat
        return Chat()

    def say(self, event: Incoming, notice: Notice) -> Future[None] | None:
        """A word that depends on no state."""
        if not event.reply_token:
            return None
        reply = render(Chat(), (notice,), Screen(self.hosted, event.place.is_private))
        return self.outbox.reply(event.place.key, event.reply_token, reply, lambda _: None)
