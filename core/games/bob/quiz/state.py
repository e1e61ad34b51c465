"""A game of ボブの出題, and what can happen in it."""

from core.game import Game
from core.moves import PlayerId
from core.news import Happening, Note
from core.topics.built_in import Topic

from ..ladder import CLUES, Ladder
from ..scores import Scoreboard
from ..state import Entry


class Question(Ladder, frozen=True):
    topic: Topic
    asked_at: int
    previous_spellings: tuple[str, ...] = ()
    # Those who have used their answer to this clue.
    spent: tuple[PlayerId, ...] = ()

    @property
    def points(self) -> int:
        return CLUES + 1 - self.shown


class Quiz(Game, Scoreboard, frozen=True, tag="bob_jiten.Quiz"):
    length: int
    question: Question | None = None
    entries: tuple[Entry, ...] = ()
    # Questions that were put in place of one that was taken back.
    replaced: int = 0

    @property
    def turn(self) -> str:
        number = len(self.entries) + self.replaced + 1
        return f"お題{number}の説明{self.question.shown}" if self.question else ""


class BobAsked(Happening, frozen=True, tag="bob_jiten.BobAsked"):
    shows_table = True
    rings_phones = True


class BobWentOn(Happening, frozen=True, tag="bob_jiten.BobWentOn"):
    shows_table = True


class BobMissed(Happening, frozen=True, tag="bob_jiten.BobMissed"):
    is_objection = True
    player: PlayerId
    # Only in news stored before there was BobPassed.
    gave_up: bool = False


class BobPassed(Happening, frozen=True, tag="bob_jiten.BobPassed"):
    player: PlayerId


class BobRevealed(Happening, frozen=True, tag="bob_jiten.BobRevealed"):
    word: str
    scorer: PlayerId | None = None
    points: int = 0


class QuizWon(Happening, frozen=True, tag="bob_jiten.QuizWon"):
    shows_table = True
    rings_phones = True


class Refusal(Note):
    OTHERS_ARE_THINKING = "まだ考えている人がいるよ。10秒たったら次へ行けるよ"
    ALREADY_TRIED = "{word}はもう出たよ。ほかの答えをどうぞ"
