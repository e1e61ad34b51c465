"""One group that plays ライブ: making moves, letting the pages come to rest, and keeping the record."""

import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from tests.slow.faults import phrases
from tests.slow.faults.live.pages import COPIED_LATE, Page
from tests.slow.faults.live.record import TOKEN, Link, LiveRecord, LiveTurn, Move
from tests.slow.faults.live.screens import wrong_screens
from tests.slow.faults.live.stored import stored_table
from tests.slow.faults.table import StuckError, Table

OLD_PAGES_KEPT = 2
# A reply may still be on its way after its webhook's 200, and die with its process.
LINGERS_SECONDS = 5


class LiveTable(Table):
    """It keeps real time, since a page's moves and the robot's go by the server's clock."""

    def __init__(self, network, post, rng, settling_seconds):
        super().__init__(post.line, post, rng)
        self.network, self.deployment, self.settling_seconds = network, network.deployment, settling_seconds
        self.clock = 0
        self.live = LiveRecord(self.chat.id)
        # Each seated player's page, and the pages of seats that have gone.
        self.pages, self.old_pages = {}, []
        self._answers = deque()
        self._sent = deque(maxlen=5)
        # Each message in the group, with when it was sent and its turn.
        self._spoken = []

    @property
    def stored(self):
        return self.live.before(len(self.live.turns))

    def read_stored(self):
        return stored_table(self.deployment, self.chat.id, self.people.values())

    def on_page(self, page, text, card=""):
        self.events += 1
        return Move(f"move-{self.events:06}", page.link.owner, text, card, page.link)

    def in_group(self, name, text):
        return Move("", name, text)

    def turn(self, *moves, privately=()):
        """The moves race. `privately` has what is said in 1:1 chats meanwhile, as (name, text)."""
        self.turns_left -= 1
        if self.turns_left < 0:
            raise StuckError
        self.clock = max(self.clock, self.line.now(), self.stored.clock)
        events = [self._type(move.sender, move.text) for move in moves if not move.link]
        self._spoken += [(event, time.monotonic(), len(self.live.turns)) for event in events]
        events += [self._type(name, text, is_private=True) for name, text in privately]
        pages = {page.link: page for page in (*self.pages.values(), *self.old_pages)}
        sends = [move for move in moves if move.link]
        copies = self._late_copies(pages)
        with ThreadPoolExecutor(len(sends) + 1) as pool:
            sent = [pool.submit(pages[move.link].send, move) for move in (*sends, *copies)]
            delivered = self.post.deliver(self, events, [], may_hold_one=False)
            for each in sent:
                each.result()
        self._sent += sends
        turn = self._come_to_rest(list(moves))
        chats = self.sweep(self._typed.pop(event["webhookEventId"]) for event in delivered)
        turn.typed, turn.seen, turn.ended = chats.typed, [*chats.seen], chats.ended
        turn.answers = [self._answers.popleft() for _ in range(len(self._answers))]
        self._put_pages_away()
        return events

    def ask_for_link(self, name):
        (event,) = self.turn(privately=[(name, phrases.HAND)])
        reply = (seen for seen in self.live.turns[-1].seen if seen.answers == event["webhookEventId"])
        tokens = [token for seen in reply for token in TOKEN.findall(seen.encoded)]
        if tokens and name in self.stored.seats:
            link = Link(name, tokens[-1], len(self.live.turns) - 1)
            self.pages[name] = Page(self.network, self.chat.id, link, self._answers.append)

    def finish(self, spoilt_tokens, downtimes):
        """Adds what has appeared since the last turn, and which replies a fault may have met."""
        turns = self.live.turns
        turns[-1].seen += self.sweep().seen
        for event, sent, at in self._spoken:
            until = turns[min(at, len(turns) - 1)].ended + LINGERS_SECONDS
            was_down = any(down.started <= until and sent <= down.ended for down in downtimes)
            if was_down or event.get("replyToken") in spoilt_tokens:
                self.live.disturbed.add(event["webhookEventId"])

    def close(self):
        for page in (*self.pages.values(), *self.old_pages):
            page.close()

    def _late_copies(self, pages):
        earlier = [move for move in self._sent if move.link in pages]
        if not earlier or self.rng.random() >= self.network.mishaps / 2:
            return []
        self.network.count(COPIED_LATE)
        return [self.rng.choice(earlier)]

    def _come_to_rest(self, moves):
        """Until every page shows the stored table, which the robot may change meanwhile."""
        self.live.turns.append(turn := LiveTurn(moves, self.stored))
        patience = round(self.settling_seconds / 0.05)
        while True:
            turn.stored = self.read_stored()
            turn.screens = {page.link: page.screen for page in (*self.pages.values(), *self.old_pages)}
            if not patience or not wrong_screens(self.live, len(self.live.turns) - 1):
                return turn
            time.sleep(0.05)
            patience -= not self.deployment.down

    def _put_pages_away(self):
        """One that is wrong is closed, so that it is waited for only once."""
        wrong = wrong_screens(self.live, len(self.live.turns) - 1)
        unseated = [page for name, page in self.pages.items() if name not in self.stored.seats]
        old = [page for page in (*self.old_pages, *unseated) if page.link not in wrong]
        were_open = {*self.pages.values(), *self.old_pages}
        self.old_pages = old[-max(OLD_PAGES_KEPT, len(unseated)) :]
        self.pages = {
            name: page for name, page in self.pages.items() if page not in unseated and page.link not in wrong
        }
        for page in were_open - {*self.pages.values(), *self.old_pages}:
            page.close()
