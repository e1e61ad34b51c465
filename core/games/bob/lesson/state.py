"""A game of ボブに説明, and what can happen in it."""

from msgspec import Struct

from core.game import Game
from core.japanese.findings import Finding
from core.moves import PlayerId
from core.news import Happening, Note
from core.topics.built_in import Topic

from ..state import Clue, Entry

TOPICS = 5
MESSAGES = 3
MAX_CLUE_LENGTH = 120


class Attempt(Struct, frozen=True, omit_defaults=True):
    topic: Topic
    drawn_at: int
    previous_spellings: tuple[str, ...] = ()
    clues: tuple[Clue, ...] = ()
    wrong: tuple[str, ...] = ()
    # Stored whole, so that what the card showed outlives a change to Bob's knowledge.
    barred: tuple[str, ...] = ()

    @property
    def points(self) -> int:
        """For getting it across with the next message."""
        return MESSAGES - len(self.clues)


class Lesson(Game, frozen=True, tag="bob_guesses.Lesson"):
    teacher: PlayerId
    attempt: Attempt | None = None
    score: int = 0
    entries: tuple[Entry, ...] = ()
    # How often it has gone back to an earlier topic.
    returns: int = 0
    # A fingerprint of the latest clue.
    last_heard: str = ""

    @property
    def turn(self) -> str:
        return f"お題{len(self.entries) + 1}" + (f"・やり直し{self.returns}" if self.returns else "")


class TopicGiven(Happening, frozen=True, tag="bob_guesses.TopicGiven"):
    what = ""
    shows_table = True


class BobGuessed(Happening, frozen=True, tag="bob_guesses.BobGuessed"):
    what = "説明"
    # Empty when he has nothing to go on.
    word: str
    points: int = 0


class Whistled(Happening, frozen=True, tag="bob_guesses.Whistled"):
    what = "反則"
    finding: Finding


class TopicLost(Happening, frozen=True, tag="bob_guesses.TopicLost"):
    what = "パス"
    word: str
    was_passed: bool = False


class LessonEnded(Happening, frozen=True, tag="bob_guesses.LessonEnded"):
    what = ""
    shows_table = True


class Refusal(Note):
    BARRED = "{detail}は禁止だよ。言いかえてみて！回数には数えないね"
    HEARD_ALREADY = "それはさっき聞いたよ。回数には数えないね"
    TOO_LONG = f"長くて覚えきれないよ。{MAX_CLUE_LENGTH}文字までにしてね"
