"""Groups that play from the boards they are sent, and check that each move did what it should."""

import random
import re
import secrets
import time

from core.games.word_basket.deck import kana_of
from core.japanese.kana import last_kana
from core.japanese.vocabulary import EverydayWord
from core.moves import DOUBLE_TAP, SECOND
from tools.benchmarks.server import speech
from tools.benchmarks.server.line import NAMES, Heard, MockLine, Typed, WrongAnswerError, new_person

# A fast typist's pace. A group's clock skips ahead in place of the wait, so no flood limit is met.
TYPING_TIME = 2 * SECOND


class Group:
    def __init__(self, line: MockLine, port: int, size: int = 4) -> None:
        self.line, self.port = line, port
        self.id = f"C{secrets.token_hex(16)}"
        self.people = [new_person(seat) for seat in range(size)]
        self.board = ""
        self._ahead = self._moved_at = 0

    async def ask(self, seat: int, text: str, after: int = TYPING_TIME) -> Heard:
        self._skip_ahead(after)
        return await self.line.ask(self.port, self._typed(seat, text))

    async def tell(self, seat: int, text: str) -> None:
        self._skip_ahead(TYPING_TIME)
        await self.line.tell(self.port, self._typed(seat, text))

    async def move(self, seat: int, text: str, after: int = TYPING_TIME) -> Heard:
        heard = await self.ask(seat, text, after)
        if not heard.board:
            raise WrongAnswerError(f"No board for {text}, but {heard}")
        self.board = heard.board
        return heard

    async def start(self, game: str) -> None:
        await self.move(0, game)
        for seat in range(1, len(self.people)):
            await self.ask(seat, "参加")
        await self.move(0, "開始")

    async def chat(self) -> None:
        """Skips no time: a board may be on its way, and would look overdue."""
        seat = random.randrange(len(self.people))
        await self.line.tell(self.port, self._typed(seat, random.choice(speech.chatter())))

    async def be_echoed(self) -> None:
        text = random.choice(speech.chatter())
        heard = await self.ask(0, text)
        if heard.messages[0].text != text:
            raise WrongAnswerError(f"{text} was echoed as {heard}")

    def shown(self, label: str) -> str:
        found = re.search(f"^{label}：(.*)$", self.board, re.MULTILINE)
        return found[1] if found else ""

    def _skip_ahead(self, after: int) -> None:
        self._ahead += max(self._moved_at + after - self._now(), 0)
        self._moved_at = self._now()

    def _now(self) -> int:
        return time.time_ns() // 1_000_000 + self._ahead

    def _typed(self, seat: int, text: str) -> Typed:
        return Typed(self.id, self.people[seat], text, self._now())


class BasketGroup(Group):
    def __init__(self, line: MockLine, port: int, size: int = 4) -> None:
        super().__init__(line, port, size)
        self._last_readings = [""] * size
        self._next: tuple[int, EverydayWord] | None = None

    async def get_ready(self, *, may_win: bool = True) -> None:
        """Start, rematch or reset, until somebody has a word to play."""
        if not self.board:
            await self.start("ワーバス")
        while not self._next:
            if self.shown("優勝"):
                await self.move(0, "/もう一回")
                await self.move(0, "/開始")
            self._next = self._find_play(may_win)
            if not self._next:
                await self.move(min(self._seats(), key=lambda s: len(self._hand(s))), "/リセット", DOUBLE_TAP)

    async def play(self) -> Heard:
        """One legal word, which must come back as a board with its field and without its card."""
        assert self._next, "get_ready comes first"
        (seat, word), self._next = self._next, None
        cards_left = len(self._hand(seat)) - 1
        self._last_readings[seat] = word.reading
        heard = await self.move(seat, word.text)
        has_moved = self.shown("場") == last_kana(word.reading) and len(self._hand(seat)) == cards_left
        if not (has_moved if cards_left else self.shown("優勝")):
            raise WrongAnswerError(f"{word.text} by {NAMES[seat]} gave:\n{self.board}")
        return heard

    async def play_on(self) -> Heard:
        """A play, and the resets or the rematch that come before the next."""
        heard = await self.play()
        await self.get_ready()
        return heard

    def _find_play(self, may_win: bool) -> tuple[int, EverydayWord] | None:
        for seat in random.sample(self._seats(), len(self.people)):
            hand = self._hand(seat)
            pairs = [(first, card) for first in kana_of(self.shown("場")) for card in hand]
            words = [word for pair in pairs for word in speech.plays().get(pair, ())]
            if words and (may_win or len(hand) > 1):
                word = random.choice(words)
                if word.reading != self._last_readings[seat] and (len(hand) > 1 or len(word.reading) > 3):
                    return seat, word
        return None

    def _seats(self) -> range:
        return range(len(self.people))

    def _hand(self, seat: int) -> list[str]:
        """The board ends with the hands. By place, since a slow look-up leaves a stand-in name."""
        return self.board.splitlines()[seat - len(self.people)].partition("：")[2].split()


class JitenGroup(Group):
    @property
    def cards_left(self) -> int:
        return int(self.shown("残り").removesuffix("枚"))

    async def play_topic(self) -> None:
        """A clue, then the right answer from the next seat."""
        explainer, cards_left = NAMES.index(self.shown("出題")), self.cards_left
        whisper = self.line.pushes.pop(self.people[explainer])
        [topic] = re.findall("^お題：(.+)$", whisper.text or whisper.alt_text, re.MULTILINE)
        await self.tell(explainer, random.choice([clue for clue in speech.CLUES if topic not in clue]))
        await self.move((explainer + 1) % len(self.people), topic)
        if self.cards_left >= cards_left:
            raise WrongAnswerError(f"{topic} took no card:\n{self.board}")
