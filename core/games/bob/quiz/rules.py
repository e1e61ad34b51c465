"""Ten of Bob's ladders of clues. The sooner one is solved, the more it scores."""

from msgspec.structs import replace

from core.capabilities import ExplainsSilence, HasLength, HidesAnswers, UsesNotebook
from core.game import Context, Rules, Undoing, Wait
from core.house import House
from core.japanese.clues.reactions import is_reaction
from core.japanese.guesses import Guess, Verdict, judge_guess, spelling_key
from core.moves import LONGEST_LONE_WORD, SECOND, TIME_TO_SEE, Command, PlayerId, Said
from core.news import GameNote, Notice, Replaced, Step, refuse
from core.notebook import Notebook
from core.topics.built_in import Topic

from ..commands import QUIZ_WORDINGS, BobCommand, is_answer
from ..deal import mark_of, topic_for_bob
from ..fouls import harmless_words
from ..ladder import LadderNote, bobs_clues
from ..scores import KeepsScore, all_but
from ..state import Clue, Entry
from .cards import QuizView
from .state import BobAsked, BobMissed, BobPassed, BobRevealed, BobWentOn, Question, Quiz, QuizWon, Refusal

QUESTIONS = 10
SHORT_QUESTIONS = 5
# Others may still be thinking. Alone, a ヒント sooner than TIME_TO_READ is a double tap.
NEXT_CLUE_AFTER = 10 * SECOND
TIME_TO_READ = 2 * SECOND


class BobExplains(
    KeepsScore[Quiz],
    Rules[Quiz],
    HidesAnswers[Quiz],
    ExplainsSilence[Quiz],
    HasLength[Quiz],
    UsesNotebook[Quiz],
):
    key = "bob_explains"
    names = ("ボブの出題", "ボブのしゅつだい", "ボブが説明")
    view = QuizView()
    min_players = 1
    leads_menu = False
    wordings = QUIZ_WORDINGS
    seconds_a_question = 50

    def start(self, context: Context) -> Step[Quiz]:
        length = self.full_length(context.notebook.house)
        return _ask(Quiz(length, scores=dict.fromkeys(context.seats, 0)), context)

    def full_length(self, house: House) -> int:
        return SHORT_QUESTIONS if house.short else QUESTIONS

    def questions_left(self, game: Quiz) -> int:
        return game.length - len(game.entries)

    def shortened(self, game: Quiz, left: int) -> Quiz:
        return replace(game, length=len(game.entries) + left) if left < self.questions_left(game) else game

    def awaits(self, game: Quiz, player: PlayerId, context: Context) -> list[Wait]:
        question = game.question
        if question is None or player not in context.seats:
            return []
        is_next = question.shown == 1 and bool(game.entries)
        return [Wait(wording.command, question.clue_at, is_next, is_asked=True) for wording in self.wordings]

    def takes_as_move(self, game: Quiz, said: Said, context: Context) -> bool:
        question = game.question
        if question is None or said.typed_at < question.asked_at or said.player in question.spent:
            return False
        verdict = _guess(question, said, context).verdict
        return is_answer(said, verdict) if said.player in context.seats else verdict is Verdict.CORRECT

    def play(self, game: Quiz, said: Said, context: Context) -> Step[Quiz]:
        question = game.question
        if question is None or said.typed_at < question.asked_at:
            return Step(game)
        if said.player not in context.seats:
            return refuse(game, GameNote.NOT_SEATED) if said.command else Step(game)
        if said.command in (Command.HINT, BobCommand.SKIP):
            return _hurry(game, question, said, context)
        if said.player in question.spent:
            is_a_try = said.command or _any_guess(question, said.text, context).verdict is not Verdict.CHAT
            return refuse(game, Refusal.SPENT) if is_a_try else Step(game)
        if said.command is None:
            return _answer(game, question, said, context)
        if said.typed_at < question.clue_at:
            return Step(game)
        return _spend(game, question, said.player, context).after(BobPassed(said.player))

    def why_not(self, game: Quiz, said: Said, context: Context) -> Notice | None:
        if game.question is None or said.player not in context.seats or len(said.text) > LONGEST_LONE_WORD:
            return None
        guess = _any_guess(game.question, f"答えは{said.text}", context)
        is_word = guess.verdict is not Verdict.CHAT and not is_reaction(said.text)
        return Notice(Refusal.ONLY_TALK, reading=spelling_key(guess.word)) if is_word else None

    def take_back(self, game: Quiz, before: Quiz, undoing: Undoing, context: Context) -> Step[Quiz]:
        """A question of which more has been shown is replaced, at the same clue."""
        if before.question is None or game.turn == before.turn:
            return Step(before)
        replaced = game.replaced + len(game.entries) - len(before.entries) + 1
        step = _ask(replace(before, replaced=replaced), context)
        assert step.state.question
        question = replace(step.state.question, shown=before.question.shown)
        return Step(replace(step.state, question=question), (Replaced(), *step.news))

    def leave(self, game: Quiz, player: PlayerId, context: Context) -> Step[Quiz]:
        return _go_on_if_all_missed(game, context.without(player))

    def stop(self, game: Quiz) -> Step[Quiz]:
        news = (BobRevealed(game.question.topic.word),) if game.question else ()
        return Step(replace(game, question=None), news)

    def forget(self, game: Quiz, player: PlayerId) -> Quiz:
        question = game.question and replace(game.question, spent=all_but(player, game.question.spent))
        return replace(game.without_score_of(player), question=question)

    def is_finished(self, game: Quiz) -> bool:
        return len(game.entries) >= game.length

    def remember(self, notebook: Notebook, step: Step[Quiz]) -> Notebook:
        question = step.state.question
        return notebook.having_seen(mark_of(question.topic.word)) if question else notebook

    def public(self, game: Quiz) -> Quiz:
        question = game.question
        return replace(game, question=question and replace(question.so_far(), topic=Topic("")))


def _ask(game: Quiz, context: Context) -> Step[Quiz]:
    previous = game.question.topic.spellings if game.question else ()
    topic = topic_for_bob(" ".join((*previous, *context.names.values())), context)
    now = context.shown_at
    question = Question(topic, now, previous, clues=bobs_clues()[topic.word], clue_at=now)
    return Step(replace(game, question=question), (BobAsked(),))


def _answer(game: Quiz, question: Question, said: Said, context: Context) -> Step[Quiz]:
    guess = _guess(question, said, context)
    if guess.verdict is Verdict.CORRECT:
        return _reveal(game, question, said.player, context)
    was_for_the_last = bool(game.entries) and said.typed_at - question.asked_at < TIME_TO_SEE
    if question.ignores(guess, said) or was_for_the_last:
        return Step(game)
    if guess.near:
        return refuse(game, LadderNote.NEARLY)
    if not said.is_certain or context.notebook.house.relaxed:
        return refuse(game, Refusal.MISSED, guess.word)
    if (tried := question.having_tried(guess)) is None:
        return refuse(game, Refusal.ALREADY_TRIED, guess.word)
    return _spend(game, tried, said.player, context).after(BobMissed(said.player))


def _spend(game: Quiz, question: Question, player: PlayerId, context: Context) -> Step[Quiz]:
    question = replace(question, spent=(*question.spent, player))
    return _go_on_if_all_missed(replace(game, question=question), context)


def _hurry(game: Quiz, question: Question, said: Said, context: Context) -> Step[Quiz]:
    age = said.typed_at - question.clue_at
    if age < TIME_TO_READ:
        return Step(game)
    others_think = any(player not in (said.player, *question.spent) for player in context.seats)
    if others_think and age < NEXT_CLUE_AFTER:
        return refuse(game, Refusal.OTHERS_ARE_THINKING)
    return _go_on(game, question, context)


def _go_on_if_all_missed(game: Quiz, context: Context) -> Step[Quiz]:
    if game.question and set(context.seats) <= set(game.question.spent):
        return _go_on(game, game.question, context)
    return Step(game)


def _go_on(game: Quiz, question: Question, context: Context) -> Step[Quiz]:
    if question.is_at_last_clue:
        return _reveal(game, question, None, context)
    question = replace(question.climbed(context.shown_at), spent=())
    return Step(replace(game, question=question), (BobWentOn(),))


def _reveal(game: Quiz, question: Question, scorer: PlayerId | None, context: Context) -> Step[Quiz]:
    word = question.topic.word
    revealed, entry = BobRevealed(word), Entry(word)
    if scorer:
        revealed = BobRevealed(word, scorer, question.points)
        entry = Entry(word, Clue(question.clues[question.shown - 1], ""))
        game = game.scored_by(scorer, question.points)
    game = replace(game, entries=(*game.entries, entry))
    if len(game.entries) < game.length:
        return _ask(game, context).after(revealed)
    return Step(replace(game, question=None).won_by_leaders(context.seats), (revealed, QuizWon()))


def _any_guess(question: Question, text: str, context: Context) -> Guess:
    """Judged without the topic, so that nothing tells whether it was right."""
    return judge_guess(text, (), harmless_words(question.previous_spellings, context))


def _guess(question: Question, said: Said, context: Context) -> Guess:
    harmless = harmless_words(question.previous_spellings, context)
    return judge_guess(said.text, question.topic.spellings, harmless)
