"""Tables of ライブ whose players go by their own pages, and time each word on its way to the others."""

import asyncio
import math
import random
import re
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from core.games.word_basket.deck import kana_of
from core.japanese.vocabulary import EverydayWord
from tools.benchmarks.server import speech
from tools.benchmarks.server.groups import Group
from tools.benchmarks.server.line import TIMEOUT_SECONDS, MockLine, Typed, WrongAnswerError
from tools.benchmarks.server.page_client import PageClient, Route
from webhook.pages.seats import ALREADY_SENT

RACED_SHARE = 0.2
# On both sides of the race window.
RIVAL_WITHIN_SECONDS = 0.3
# Between a reset, a rematch or a start and whatever follows it.
GLANCE_SECONDS = 0.25
# About as many as a game has.
MOST_WORDS_AHEAD = 12

_TOKEN = re.compile(rb"/live/[^\"#]*#([\w-]+)")
_BEATEN = re.compile("が先！|が先に上がった")


@dataclass
class Score:
    # For each play, until the last of the other pages had it. Infinite if one never did.
    latencies: list[float] = field(default_factory=list)
    lost_races: int = 0
    commands: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)


class _Play:
    """A word that has been sent, and the pages that have yet to show it, its sender's among them."""

    def __init__(self, sender: PageClient, text: str, pages: set[PageClient]) -> None:
        view = sender.view
        self.sender, self.missing_from, self._text, self._game = sender, pages, text, view.game
        self._by = next(seat.name for seat in view.seats if seat.is_mine)
        self._after = view.words[-1].number if view.words else 0
        self.is_everywhere = asyncio.Event()
        self.seconds, self._sent_at = math.inf, time.monotonic()

    def look_on(self, page: PageClient) -> None:
        newer = (word for word in page.view.words if word.number > self._after and word.by == self._by)
        is_shown = page.view.game == self._game and any(
            word.text.partition("（")[0] == self._text for word in newer
        )
        if is_shown:
            self.missing_from.discard(page)
            if self.missing_from <= {self.sender}:
                self.seconds = min(self.seconds, time.monotonic() - self._sent_at)
            if not self.missing_from:
                self.is_everywhere.set()


class LiveTable:
    def __init__(self, line: MockLine, route: Route) -> None:
        self._line, self._route = line, route
        self._pages: list[PageClient] = []
        self._last_readings: dict[PageClient, str] = {}
        self._typing: set[PageClient] = set()
        # Each has tapped a button, and its page has not changed since.
        self._waiting: set[PageClient] = set()
        self._on_their_way: set[_Play] = set()

    async def sit_down(self) -> None:
        """No time is skipped, as the pages' moves go by the server's own clock."""
        group = Group(self._line, self._route.port)
        for seat in range(len(group.people)):
            await group.ask(seat, "参加" if seat else "/ライブ", after=0)
        for person in group.people:
            asking = Typed(person, person, "手札", time.time_ns() // 1_000_000)
            heard = await self._line.ask(self._route.port, asking)
            if not (link := _TOKEN.search(b"".join(message.contents for message in heard.messages))):
                raise WrongAnswerError(f"No link, but {heard.board or heard}")
            self._pages.append(PageClient(self._route, link[1].decode(), self._on_view))

    async def get_ahead(self) -> None:
        """So that tables are at every stage of a game, and some end in the shortest run."""
        for _ in range(random.randint(1, MOST_WORDS_AHEAD)):
            async with asyncio.TaskGroup() as moves:
                await self._take_turn(moves, Score())

    async def play(self, score: Score, seconds: float, every: float) -> None:
        """On a timetable, whether or not the last word has arrived."""
        due, end = time.monotonic() + random.uniform(0, every), time.monotonic() + seconds
        async with asyncio.TaskGroup() as moves:
            while due < end and time.monotonic() < end:
                await asyncio.sleep(due - time.monotonic())
                await self._take_turn(moves, score)
                due += every * random.uniform(0.25, 1.75)

    async def leave(self) -> None:
        for page in self._pages:
            await page.close()

    async def _take_turn(self, moves: asyncio.TaskGroup, score: Score) -> None:
        give_up_at = time.monotonic() + 2 * TIMEOUT_SECONDS
        while not (found := self._find_words()):
            if time.monotonic() > give_up_at:
                score.errors["a table was stuck"] += 1
                return
            # Or a rematch could clear the winning word away before a slow page had shown it.
            if not (self._on_their_way or self._typing):
                await self._move_on(score)
            await asyncio.sleep(GLANCE_SECONDS)
        delays = [0, random.uniform(0, RIVAL_WITHIN_SECONDS)] if random.random() < RACED_SHARE else [0]
        for (page, word), delay in zip(found, delays, strict=False):
            self._typing.add(page)
            moves.create_task(self._send_word(page, word, delay, score))

    async def _send_word(self, page: PageClient, word: EverydayWord, delay: float, score: Score) -> None:
        await asyncio.sleep(delay)
        play, cards = _Play(page, word.text, set(self._pages)), len(page.view.hand)
        self._on_their_way.add(play)
        self._typing.remove(page)
        ruling = await page.send(word.text)
        # A word whose ruling was lost on the way counts as a play, and fails if it never shows.
        if ruling and ruling != ALREADY_SENT:
            if _BEATEN.search(ruling):
                score.lost_races += 1
            else:
                score.errors[f"refused: {ruling.splitlines()[0]} ({word.text})"] += 1
        else:
            self._last_readings[page] = word.reading
            with suppress(TimeoutError):
                await asyncio.wait_for(play.is_everywhere.wait(), TIMEOUT_SECONDS)
            score.latencies.append(play.seconds)
        self._on_their_way.remove(play)
        if ruling == "" and cards == 2:
            await self._tap(page, "リーチ", score)

    async def _move_on(self, score: Score) -> None:
        """When nobody has a word."""
        page = min(self._pages, key=lambda page: len(page.view.hand))
        command = {"lobby": "開始", "playing": "リセット", "over": "もう一回"}.get(page.view.phase)
        if command and page not in self._waiting:
            self._waiting.add(page)
            if await self._tap(page, command, score) != "":
                self._waiting.discard(page)

    async def _tap(self, page: PageClient, command: str, score: Score) -> str | None:
        score.commands[command] += 1
        return await page.send(f"/{command}")

    def _find_words(self) -> list[tuple[PageClient, EverydayWord]]:
        """Players do not know their hand until their own page shows their last move."""
        unsure = {play.sender for play in self._on_their_way if play.sender in play.missing_from}
        busy = unsure | self._typing | self._waiting
        free = [page for page in self._pages if page.view.phase == "playing" and page not in busy]
        random.shuffle(free)
        return [(page, word) for page in free if (word := self._word_for(page))]

    def _word_for(self, page: PageClient) -> EverydayWord | None:
        view, last = page.view, self._last_readings.get(page)
        pairs = [(first, card) for first in kana_of(view.field) for card in view.hand]
        words = [word for pair in pairs for word in speech.plays().get(pair, ())]
        legal = [
            word for word in words if word.reading != last and (len(view.hand) > 1 or len(word.reading) > 3)
        ]
        return random.choice(legal) if legal else None

    def _on_view(self, page: PageClient) -> None:
        self._waiting.discard(page)
        for play in self._on_their_way:
            play.look_on(page)
