"""One person's go at the day's riddle."""

from core.game import Game
from core.news import Note

from ..ladder import Ladder

# What its buttons send. A game in the same chat has its own /ヒント and /パス on the screen.
NEXT_CLUE, GIVE_UP = "次の説明", "あきらめる"


class Riddle(Game, Ladder, frozen=True, tag="daily.Riddle"):
    day: int
    word: str
    was_missed: bool = False
    is_over: bool = False
    is_solved: bool = False

    @property
    def turn(self) -> str:
        return f"説明{self.shown}"


class Refusal(Note):
    ALREADY_TRIED = "{word}はもう聞いたよ。ほかの答えをどうぞ"
    GIVE_UP_FOR_SURE = f"答えを見るなら「{GIVE_UP}」と送ってね。きょうはそこでおしまいになるよ"
