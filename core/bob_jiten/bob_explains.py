"""Bob explains: three clues, each more telling than the last, for one or more people to race at."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from core.bob_jiten.clues import harmless_words
from core.bob_jiten.commands import FOR_A_GUESSER_OF_BOBS
from core.bob_jiten.dealer import chosen_topics
from core.bob_jiten.pile import card_front, mark_of
from core.bob_jiten.state import Clue, Entry
from core.bob_jiten.topics import Topic, bobs_clues, built_in_topics
from core.game import Context, Feat, Game, GameNote, Happening, Rules, Step, Wait, refuse
from core.japanese.guesses import Guess, Verdict, judge_guess, spelling_key
from core.moves import SECOND, TIME_TO_SEE, Command, PlayerId, Said
from core.notebook import Notebook, fingerprint

QUESTIONS = 10
SHORT_QUESTIONS = 5
CLUES = 3
# Others may still be thinking. Alone, a ヒント sooner than TIME_TO_READ is a double tap.
NEXT_CLUE_AFTER = 10 * SECOND
TIME_TO_READ = 2 * SECOND


class Question(Struct, frozen=True, omit_defaults=True):
    topic: Topic
    # Stored whole, so that a game outlives a change to Bob's list.
    clues: tuple[str, ...]
    asked_at: int
    clue_at: int
    previous_spellings: tuple[str, ...] = ()
    shown: int = 1
    # Those who have used their answer to this clue.
    spent: tuple[PlayerId, ...] = ()
    # Fingerprints of the wrong answers so far.
    tried: tuple[str, ...] = ()

    @property
    def points(self) -> int:
        return CLUES + 1 - self.shown


class Quiz(Game, frozen=True):
    length: int
    scores: dict[PlayerId, int]
    question: Question | None = None
    entries: tuple[Entry, ...] = ()
    winners: tuple[PlayerId, ...] = ()


class BobAsked(Happening, frozen=True):
    shows_table = True
    rings_phones = True


class BobWentOn(Happening, frozen=True):
    shows_table = True


class BobMissed(Happening, frozen=True):
    is_objection = True
    player: PlayerId
    gave_up: bool = False


class BobPassed(Happening, frozen=True):
    player: PlayerId


class BobRevealed(Happening, frozen=True):
    word: str
    scorer: PlayerId | None = None
    points: int = 0


class QuizWon(Happening, frozen=True):
    shows_table = True
    rings_phones = True


class Refusal(Enum):
    OTHERS_ARE_THINKING = auto()
    ALREADY_TRIED = auto()
    NEARLY = auto()


class BobExplains(Rules[Quiz]):
    key = "bob_explains"
    names = ("ボブの出題", "ボブのしゅつだい", "ボブが説明")
    min_players = 1
    is_boxed = False
    wordings = FOR_A_GUESSER_OF_BOBS

    def start(self, context: Context) -> Step[Quiz]:
        length = SHORT_QUESTIONS if context.notebook.house.short else QUESTIONS
        return self._ask(Quiz(length, dict.fromkeys(context.seats, 0)), context)

    def awaits(self, game: Quiz, player: PlayerId, context: Context) -> list[Wait]:
        question = game.question
        if question is None or player not in context.seats:
            return []
        is_next = question.shown == 1 and bool(game.entries)
        return [
            Wait(command, question.clue_at, is_next) for command in (Command.HINT, Command.PASS, Command.SKIP)
        ]

    def takes_as_move(self, game: Quiz, said: Said, context: Context) -> bool:
        question = game.question
        if question is None or said.typed_at < question.asked_at or said.player in question.spent:
            return False
        verdict = _guess(question, said, context).verdict
        is_wrong_answer = verdict is Verdict.WRONG and said.command is None and said.player in context.seats
        return verdict is Verdict.CORRECT or is_wrong_answer

    def hear(self, game: Quiz, said: Said, context: Context) -> Step[Quiz]:
        question = game.question
        if question is None or said.typed_at < question.asked_at:
            return Step(game)
        if said.player not in context.seats:
            return refuse(game, GameNote.NOT_SEATED) if said.command else Step(game)
        if said.command in (Command.HINT, Command.SKIP):
            return self._hurry(game, question, said, context)
        if said.player in question.spent:
            return Step(game)
        if said.command is None:
            return self._answer(game, question, said, context)
        if said.typed_at < question.clue_at:
            return Step(game)
        return self._spend(game, question, said.player, context).after(BobPassed(said.player))

    def join(self, game: Quiz, player: PlayerId, context: Context) -> Quiz:
        return replace(game, scores={player: 0} | game.scores)

    def leave(self, game: Quiz, player: PlayerId, context: Context) -> Step[Quiz]:
        return self._go_on_if_all_missed(game, context.without(player))

    def stop(self, game: Quiz) -> Step[Quiz]:
        news = (BobRevealed(game.question.topic.word),) if game.question else ()
        return Step(replace(game, question=None), news)

    def forget(self, game: Quiz, player: PlayerId) -> Quiz:
        question = game.question
        return replace(
            game,
            scores={who: score for who, score in game.scores.items() if who != player},
            question=question
            and replace(question, spent=tuple(who for who in question.spent if who != player)),
            winners=tuple(who for who in game.winners if who != player),
        )

    def is_finished(self, game: Quiz) -> bool:
        return len(game.entries) >= game.length

    def winners(self, game: Quiz) -> tuple[PlayerId, ...]:
        return game.winners

    def feat(self, game: Quiz, player: PlayerId) -> Feat:
        return Feat(score=game.scores[player])

    def is_whole(self, game: Quiz, seats: tuple[PlayerId, ...]) -> bool:
        return game.scores.keys() >= set(seats)

    def unsend(self, game: Quiz, message_id: str) -> Step[Quiz]:
        """Nobody's text is stored: the clues are Bob's."""
        return Step(game)

    def remember(self, notebook: Notebook, step: Step[Quiz]) -> Notebook:
        question = step.state.question
        return notebook.having_seen(mark_of(question.topic.word)) if question else notebook

    def public(self, game: Quiz) -> Quiz:
        question = game.question
        if question is None:
            return game
        return replace(
            game, question=replace(question, topic=Topic(""), clues=question.clues[: question.shown])
        )

    def _ask(self, game: Quiz, context: Context) -> Step[Quiz]:
        previous = game.question.topic.spellings if game.question else ()
        topics = chosen_topics(built_in_topics(), context.notebook.house, context)
        topic = card_front(topics, " ".join((*previous, *context.names.values())), context)[0]
        question = Question(topic, bobs_clues()[topic.word], context.shown_at, context.shown_at, previous)
        return Step(replace(game, question=question), (BobAsked(),))

    def _answer(self, game: Quiz, question: Question, said: Said, context: Context) -> Step[Quiz]:
        guess = _guess(question, said, context)
        if guess.verdict is Verdict.CORRECT:
            return self._reveal(game, question, said.player, context)
        was_for_the_last = bool(game.entries) and said.typed_at - question.asked_at < TIME_TO_SEE
        if guess.verdict is Verdict.CHAT or said.typed_at < question.clue_at or was_for_the_last:
            return Step(game)
        if guess.near:
            return refuse(game, Refusal.NEARLY)
        if (mark := fingerprint(spelling_key(guess.word), size=3)) in question.tried:
            return refuse(game, Refusal.ALREADY_TRIED, guess.word)
        question = replace(question, tried=(*question.tried, mark))
        return self._spend(game, question, said.player, context).after(BobMissed(said.player))

    def _spend(self, game: Quiz, question: Question, player: PlayerId, context: Context) -> Step[Quiz]:
        question = replace(question, spent=(*question.spent, player))
        return self._go_on_if_all_missed(replace(game, question=question), context)

    def _hurry(self, game: Quiz, question: Question, said: Said, context: Context) -> Step[Quiz]:
        age = said.typed_at - question.clue_at
        if age < TIME_TO_READ:
            return Step(game)
        others_think = any(player not in (said.player, *question.spent) for player in context.seats)
        if others_think and age < NEXT_CLUE_AFTER:
            return refuse(game, Refusal.OTHERS_ARE_THINKING)
        return self._go_on(game, question, context)

    def _go_on_if_all_missed(self, game: Quiz, context: Context) -> Step[Quiz]:
        if game.question and set(context.seats) <= set(game.question.spent):
            return self._go_on(game, game.question, context)
        return Step(game)

    def _go_on(self, game: Quiz, question: Question, context: Context) -> Step[Quiz]:
        if question.shown == CLUES:
            return self._reveal(game, question, None, context)
        question = replace(question, shown=question.shown + 1, spent=(), clue_at=context.shown_at)
        return Step(replace(game, question=question), (BobWentOn(),))

    def _reveal(
        self, game: Quiz, question: Question, scorer: PlayerId | None, context: Context
    ) -> Step[Quiz]:
        word = question.topic.word
        revealed, entry = BobRevealed(word), Entry(word)
        if scorer:
            revealed = BobRevealed(word, scorer, question.points)
            entry = Entry(word, Clue(question.clues[question.shown - 1], ""))
            game = replace(game, scores=game.scores | {scorer: game.scores[scorer] + question.points})
        game = replace(game, entries=(*game.entries, entry))
        if len(game.entries) < game.length:
            return self._ask(game, context).after(revealed)
        best = max(game.scores[player] for player in context.seats)
        winners = tuple(player for player in context.seats if best and game.scores[player] == best)
        return Step(replace(game, question=None, winners=winners), (revealed, QuizWon()))


def _guess(question: Question, said: Said, context: Context) -> Guess:
    return judge_guess(
        said.text, question.topic.spellings, harmless_words(question.previous_spellings, context)
    )
