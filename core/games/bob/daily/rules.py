"""One person's go at the day's riddle: one guess for each of Bob's three clues."""

from msgspec.structs import replace

from core.capabilities import HasFeats, HidesAnswers, IsAudited
from core.game import Context, Rules, Wait
from core.games.bob.calendar import word_of_day
from core.games.bob.commands import GIVE_UP_A_RIDDLE, NEXT_CLUE_OF_A_RIDDLE
from core.games.bob.daily.cards import RiddleView
from core.games.bob.daily.state import GIVE_UP, NEXT_CLUE, Refusal, Riddle
from core.games.bob.ladder import CLUES, LadderNote, bobs_clues
from core.japanese.guesses import Guess, Verdict, judge_guess
from core.moves import TIME_TO_SEE, Command, PlayerId, Said, day_of
from core.news import Step, refuse
from core.record import Feat
from core.topics.built_in import spellings_of


class DailyRiddle(Rules[Riddle], HidesAnswers[Riddle], HasFeats[Riddle], IsAudited[Riddle]):
    key = "daily"
    names = ("今日のボブ", "本日のボブ")
    view = RiddleView()
    min_players = 1
    is_daily = True
    own_buttons = (NEXT_CLUE, GIVE_UP)
    wordings = (NEXT_CLUE_OF_A_RIDDLE, GIVE_UP_A_RIDDLE)

    def start(self, context: Context) -> Step[Riddle]:
        day = day_of(context.shown_at)
        word = word_of_day(day)
        return Step(Riddle(day, word, clues=bobs_clues()[word], clue_at=context.shown_at))

    def awaits(self, game: Riddle, player: PlayerId, context: Context) -> list[Wait]:
        return [Wait(wording.command, game.clue_at) for wording in self.wordings]

    def takes_as_move(self, game: Riddle, said: Said, context: Context) -> bool:
        verdict = _guess(game, said).verdict
        return verdict is Verdict.CORRECT or (verdict is Verdict.WRONG and said.command is None)

    def play(self, game: Riddle, said: Said, context: Context) -> Step[Riddle]:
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
                game if is_second_tap or game.is_at_last_clue else _next_clue(game, context, was_missed=False)
            )
        guess = _guess(game, said)
        if guess.verdict is Verdict.CORRECT:
            return Step(replace(game, is_over=True, is_solved=True))
        if guess.verdict is Verdict.CHAT or said.typed_at < game.clue_at:
            return Step(game)
        if (tried := game.having_tried(guess)) is None:
            return refuse(game, Refusal.ALREADY_TRIED, guess.word)
        return (
            refuse(tried, LadderNote.NEARLY)
            if guess.near
            else Step(_next_clue(tried, context, was_missed=True))
        )

    def is_finished(self, game: Riddle) -> bool:
        return game.is_over

    def winners(self, game: Riddle) -> tuple[PlayerId, ...]:
        return ()

    def feat(self, game: Riddle, player: PlayerId) -> Feat:
        return Feat(day=game.day, is_solved=game.is_solved)

    def is_whole(self, game: Riddle, seats: tuple[PlayerId, ...]) -> bool:
        return len(game.clues) == CLUES

    def public(self, game: Riddle) -> Riddle:
        return game if game.is_over else replace(game.so_far(), word="")


def _guess(game: Riddle, said: Said) -> Guess:
    return judge_guess(said.text, spellings_of(game.word))


def _next_clue(game: Riddle, context: Context, *, was_missed: bool) -> Riddle:
    if game.is_at_last_clue:
        return replace(game, is_over=True, was_missed=was_missed)
    return replace(game.climbed(context.shown_at), was_missed=was_missed)
