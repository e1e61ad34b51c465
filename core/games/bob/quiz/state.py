"""A game of ボブの出題, and what can happen in it."""

from core.game import Game
from core.moves import PlayerId
from core.news import Deed, Happening, Note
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
    what = ""
    shows_table = True
    rings_phones = True


class BobWentOn(Happening, frozen=True, tag="bob_jiten.BobWentOn"):
    what = "ヒント"
    shows_table = True


class BobMissed(Happening, frozen=True, tag="bob_jiten.BobMissed"):
    what = "はずれ"
    is_setback = True
    player: PlayerId
    # Only in news stored before there was BobPassed.
    gave_up: bool = False


class BobPassed(Happening, frozen=True, tag="bob_jiten.BobPassed"):
    what = "パス"
    player: PlayerId


class BobRevealed(Happening, frozen=True, tag="bob_jiten.BobRevealed"):
    word: str
    scorer: PlayerId | None = None
    points: int = 0

    def deed(self) -> Deed:
        return Deed("正解" if self.scorer else "答えを見る", moves_on=True)


class QuizWon(Happening, frozen=True, tag="bob_jiten.QuizWon"):
    what = ""
    shows_table = True
    rings_phones = True


class Refusal(Note):
    OTHERS_ARE_THINKING = "まだ考えている人がいるよ。10秒たったら次へ行けるよ"
    SPENT = "この説明にはもう答えたよ。次の説明を待ってね"
    MISSED = "{word}じゃないよ"
    ONLY_TALK = "答えはカタカナ語だよ"
    ALREADY_TRIED = "{word}はもう出たよ。ほかの答えをどうぞ"
