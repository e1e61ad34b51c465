"""One person's go at the day's riddle: one guess for each of Bob's three clues."""

from msgspec.structs import replace

from core.capabilities import HasFeats, HidesAnswers
from core.game import Context, Rules, Wait
from core.japanese.guesses import Guess, Verdict, judge_guess
from core.moves import TIME_TO_SEE, Command, PlayerId, Said, day_of
from core.news import Step, refuse
from core.record import Feat
from core.topics.built_in import spellings_of

from ..calendar import word_of_day
from ..commands import RIDDLE_WORDINGS, is_answer
from ..ladder import LadderNote, bobs_clues
from .cards import RiddleView
from .state import GIVE_UP, NEXT_CLUE, Refusal, Riddle


class DailyRiddle(Rules[Riddle], HidesAnswers[Riddle], HasFeats[Riddle]):
    key = "daily"
    names = ("今日のボブ", "本日のボブ")
    nicknames = ("なぞなぞ", "今日のなぞなぞ", "今日の問題", "みんなの結果")
    view = RiddleView()
    min_players = 1
    is_daily = True
    own_buttons = (NEXT_CLUE, GIVE_UP)
    wordings = RIDDLE_WORDINGS

    def start(self, context: Context) -> Step[Riddle]:
        day = day_of(context.shown_at)
        word = word_of_day(day)
        return Step(Riddle(day, word, clues=bobs_clues()[word], clue_at=context.shown_at))

    def awaits(self, game: Riddle, player: PlayerId, context: Context) -> list[Wait]:
        return [Wait(wording.command, game.clue_at) for wording in self.wordings]

    def takes_as_move(self, game: Riddle, said: Said, context: Context) -> bool:
        return is_answer(said, _guess(game, said).verdict)

    def play(self, game: Riddle, said: Said, context: Context) -> Step[Riddle]:
        if said.command is Command.PASS and not said.is_certain:
            return refuse(game, Refusal.GIVE_UP_FOR_SURE)
        if said.command is Command.PASS:
            return Step(replace(game, is_over=True, was_missed=False))
        if said.command is Command.HINT:
            return Step(_hint(game, said, context))
        return _answer(game, said, context)

    def is_finished(self, game: Riddle) -> bool:
        return game.is_over

    def winners(self, game: Riddle) -> tuple[PlayerId, ...]:
        return ()

    def feat(self, game: Riddle, player: PlayerId) -> Feat:
        return Feat(day=game.day, is_solved=game.is_solved, clues_heard=game.shown)

    def public(self, game: Riddle) -> Riddle:
        return game if game.is_over else replace(game.so_far(), word="")


def _hint(game: Riddle, said: Said, context: Context) -> Riddle:
    """Straight after a hint it is a second tap, and the last clue is left only by giving up."""
    age = said.typed_at - game.clue_at
    is_second_tap = game.shown > 1 and not game.was_missed and age < TIME_TO_SEE
    if age < 0 or is_second_tap or game.is_at_last_clue:
        return game
    return _next_clue(game, context, was_missed=False)


def _answer(game: Riddle, said: Said, context: Context) -> Step[Riddle]:
    guess = _guess(game, said)
    if guess.verdict is Verdict.CORRECT:
        return Step(replace(game, is_over=True, is_solved=True))
    if game.ignores(guess, said):
        return Step(game)
    if (tried := game.having_tried(guess)) is None:
        return refuse(game, Refusal.ALREADY_TRIED, guess.word)
    if guess.near:
        return refuse(tried, LadderNote.NEARLY)
    return Step(_next_clue(tried, context, was_missed=True))


def _guess(game: Riddle, said: Said) -> Guess:
    return judge_guess(said.text, spellings_of(game.word))


def _next_clue(game: Riddle, context: Context, *, was_missed: bool) -> Riddle:
    if game.is_at_last_clue:
        return replace(game, is_over=True, was_missed=was_missed)
    return replace(game.climbed(context.shown_at), was_missed=was_missed)
