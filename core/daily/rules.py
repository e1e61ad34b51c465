"""One person's go at the day's riddle: one guess for each of Bob's three clues."""

from enum import Enum, auto

from msgspec.structs import replace

from core.bob_jiten.calendar import word_of_day
from core.bob_jiten.commands import GIVE_UP_A_RIDDLE, NEXT_CLUE_OF_A_RIDDLE
from core.bob_jiten.topics import bobs_clues, spellings_of
from core.game import Context, Feat, Game, Rules, Step, Wait, refuse
from core.japanese.guesses import Guess, Verdict, judge_guess, spelling_key
from core.moves import TIME_TO_SEE, Command, PlayerId, Said, day_of
from core.notebook import fingerprint

CLUES = 3


class Riddle(Game, frozen=True):
    day: int
    word: str
    clues: tuple[str, ...]
    clue_at: int
    shown: int = 1
    # Fingerprints of the wrong answers.
    tried: tuple[str, ...] = ()
    was_missed: bool = False
    is_over: bool = False
    is_solved: bool = False


class Refusal(Enum):
    ALREADY_TRIED = auto()
    NEARLY = auto()


class DailyRiddle(Rules[Riddle]):
    key = "daily"
    names = ("今日のボブ", "本日のボブ")
    min_players = 1
    runs_beside = True
    wordings = (NEXT_CLUE_OF_A_RIDDLE, GIVE_UP_A_RIDDLE)

    def start(self, context: Context) -> Step[Riddle]:
        day = day_of(context.shown_at)
        return Step(Riddle(day, word_of_day(day), bobs_clues()[word_of_day(day)], context.shown_at))

    def awaits(self, game: Riddle, player: PlayerId, context: Context) -> list[Wait]:
        return [Wait(wording.command, game.clue_at) for wording in self.wordings]

    def takes_as_move(self, game: Riddle, said: Said, context: Context) -> bool:
        verdict = _guess(game, said).verdict
        return verdict is Verdict.CORRECT or (verdict is Verdict.WRONG and said.command is None)

    def hear(self, game: Riddle, said: Said, context: Context) -> Step[Riddle]:
        if said.command is Command.PASS:
            return Step(replace(game, is_over=True, was_missed=False))
        if said.command is Command.HINT and said.typed_at < game.clue_at:
            return Step(game)
        if said.command is Command.HINT:
            # Straight after a hint it is a second tap, and the last clue is left only by giving up.
            is_second_tap = (
                game.shown > 1 and not game.was_missed and said.typed_at - game.clue_at < TIME_TO_SEE
            )
            return Step(
                game if is_second_tap or game.shown == CLUES else _next_clue(game, context, was_missed=False)
            )
        guess = _guess(game, said)
        if guess.verdict is Verdict.CORRECT:
            return Step(replace(game, is_over=True, is_solved=True))
        if guess.verdict is Verdict.CHAT or said.typed_at < game.clue_at:
            return Step(game)
        if (mark := fingerprint(spelling_key(guess.word), size=3)) in game.tried:
            return refuse(game, Refusal.ALREADY_TRIED, guess.word)
        game = replace(game, tried=(*game.tried, mark))
        return (
            refuse(game, Refusal.NEARLY) if guess.near else Step(_next_clue(game, context, was_missed=True))
        )

    def join(self, game: Riddle, player: PlayerId, context: Context) -> Riddle:
        return game

    def is_finished(self, game: Riddle) -> bool:
        return game.is_over

    def winners(self, game: Riddle) -> tuple[PlayerId, ...]:
        return ()

    def feat(self, game: Riddle, player: PlayerId) -> Feat:
        return Feat(day=game.day, is_solved=game.is_solved)

    def is_whole(self, game: Riddle, seats: tuple[PlayerId, ...]) -> bool:
        return len(game.clues) == CLUES

    def unsend(self, game: Riddle, message_id: str) -> Step[Riddle]:
        return Step(game)

    def public(self, game: Riddle) -> Riddle:
        return game if game.is_over else replace(game, word="", clues=game.clues[: game.shown])


def _guess(game: Riddle, said: Said) -> Guess:
    return judge_guess(said.text, spellings_of(game.word))


def _next_clue(game: Riddle, context: Context, *, was_missed: bool) -> Riddle:
    if game.shown == CLUES:
        return replace(game, is_over=True, was_missed=was_missed)
    return replace(game, shown=game.shown + 1, clue_at=context.shown_at, was_missed=was_missed)
