"""Five topics, and three messages to make Bob say each. He guesses from those messages alone."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from core.bob_jiten.calendar import word_of_day
from core.bob_jiten.clues import findings_in
from core.bob_jiten.commands import PASS
from core.bob_jiten.dealer import chosen_topics
from core.bob_jiten.guesser import best_guesses
from core.bob_jiten.pile import card_front, mark_of
from core.bob_jiten.state import Clue, Entry, Guest
from core.bob_jiten.topics import Topic, built_in_topics
from core.game import Context, Feat, Game, Happening, Rules, Secret, Step, Wait, refuse
from core.japanese.clues.reactions import is_reaction
from core.japanese.findings import Finding
from core.japanese.guesses import mentions_word
from core.moves import Command, PlayerId, Said, day_of
from core.notebook import Notebook

TOPICS = 5
MESSAGES = 3
MAX_CLUE_LENGTH = 120
TONYS_CHANCE = 1 / 5


class Attempt(Struct, frozen=True, omit_defaults=True):
    topic: Topic
    drawn_at: int
    guest: Guest | None = None
    previous_spellings: tuple[str, ...] = ()
    clues: tuple[Clue, ...] = ()
    wrong: tuple[str, ...] = ()

    @property
    def points(self) -> int:
        """For getting it across with the next message."""
        return MESSAGES - len(self.clues)


class Lesson(Game, frozen=True):
    teacher: PlayerId
    attempt: Attempt | None = None
    score: int = 0
    entries: tuple[Entry, ...] = ()
    has_met_tony: bool = False


class TopicGiven(Happening, frozen=True):
    shows_table = True


class BobGuessed(Happening, frozen=True):
    # Empty when he has nothing to go on.
    word: str
    points: int = 0


class Whistled(Happening, frozen=True):
    finding: Finding


class TopicLost(Happening, frozen=True):
    word: str
    was_passed: bool = False


class LessonEnded(Happening, frozen=True):
    shows_table = True


class Refusal(Enum):
    TOO_LONG = auto()


class BobGuesses(Rules[Lesson]):
    key = "bob_guesses"
    names = ("ボブに説明", "ボブにせつめい")
    min_players = max_players = 1
    is_boxed = False
    needs_privacy = True
    wordings = (PASS,)

    def start(self, context: Context) -> Step[Lesson]:
        return _draw(Lesson(context.seats[0]), context)

    def awaits(self, game: Lesson, player: PlayerId, context: Context) -> list[Wait]:
        return [Wait(Command.PASS, game.attempt.drawn_at, bool(game.entries))] if game.attempt else []

    def hear(self, game: Lesson, said: Said, context: Context) -> Step[Lesson]:
        attempt = game.attempt
        if attempt is None or said.typed_at < attempt.drawn_at:
            return Step(game)
        word = attempt.topic.word
        if said.command is Command.PASS:
            return _next(game, Entry(word), context).after(TopicLost(word, was_passed=True))
        if len(said.text) > MAX_CLUE_LENGTH:
            return refuse(game, Refusal.TOO_LONG)
        if not said.text or (
            is_reaction(said.text) and not mentions_word(said.text, attempt.topic.spellings)
        ):
            return Step(game)
        # He has said his wrong guesses himself, so ビールじゃなくて is fair.
        harmless = (*attempt.previous_spellings, *attempt.wrong)
        findings = findings_in(said.text, attempt.topic.spellings, harmless, attempt.guest)
        if foul := next((finding for finding in findings if finding.sure), None):
            return _next(game, Entry(word), context).after(Whistled(foul))
        return _guess(game, attempt, Clue(said.text, said.message_id), context)

    def join(self, game: Lesson, player: PlayerId, context: Context) -> Lesson:
        return game

    def stop(self, game: Lesson) -> Step[Lesson]:
        return Step(replace(game, attempt=None))

    def is_finished(self, game: Lesson) -> bool:
        return len(game.entries) >= TOPICS

    def winners(self, game: Lesson) -> tuple[PlayerId, ...]:
        return (game.teacher,) if self.is_finished(game) and game.score else ()

    def feat(self, game: Lesson, player: PlayerId) -> Feat:
        return Feat(score=game.score)

    def is_whole(self, game: Lesson, seats: tuple[PlayerId, ...]) -> bool:
        return set(seats) <= {game.teacher}

    def unsend(self, game: Lesson, message_id: str) -> Step[Lesson]:
        def kept(clue: Clue) -> Clue:
            return Clue("", message_id) if clue.message_id == message_id else clue

        attempt = game.attempt and replace(game.attempt, clues=tuple(map(kept, game.attempt.clues)))
        entries = tuple(replace(entry, clue=entry.clue and kept(entry.clue)) for entry in game.entries)
        return Step(replace(game, attempt=attempt, entries=entries))

    def remember(self, notebook: Notebook, step: Step[Lesson]) -> Notebook:
        attempt = step.state.attempt
        return notebook.having_seen(mark_of(attempt.topic.word)) if attempt else notebook

    def secret(self, game: Lesson) -> Secret | None:
        if (attempt := game.attempt) is None:
            return None
        return Secret(game.teacher, len(game.entries), attempt.topic.word, attempt.guest or "")


def _guess(game: Lesson, attempt: Attempt, clue: Clue, context: Context) -> Step[Lesson]:
    clues, word = (*attempt.clues, clue), attempt.topic.word
    unsaid = {*attempt.wrong, *_giving_away(word_of_day(day_of(context.shown_at))) - {word}}
    guess = next(iter(best_guesses([each.text for each in clues], unsaid, count=1)), "")
    if guess in attempt.topic.spellings:
        scored = replace(game, score=game.score + attempt.points)
        return _next(scored, Entry(word, clue), context).after(BobGuessed(word, attempt.points))
    if len(clues) == MESSAGES:
        return _next(game, Entry(word), context).after(BobGuessed(guess), TopicLost(word))
    wrong = (*attempt.wrong, guess) if guess else attempt.wrong
    return Step(replace(game, attempt=replace(attempt, clues=clues, wrong=wrong)), (BobGuessed(guess),))


def _giving_away(riddle: str) -> set[str]:
    """He must not solve the day's riddle for whoever pastes its clue."""
    return {topic.word for topic in built_in_topics() if riddle in topic.word or topic.word in riddle}


def _next(game: Lesson, entry: Entry, context: Context) -> Step[Lesson]:
    game = replace(game, entries=(*game.entries, entry))
    return (
        Step(replace(game, attempt=None), (LessonEnded(),))
        if len(game.entries) == TOPICS
        else _draw(game, context)
    )


def _draw(game: Lesson, context: Context) -> Step[Lesson]:
    previous = game.attempt.topic.spellings if game.attempt else ()
    topic = card_front(chosen_topics(built_in_topics(), context.notebook.house, context), "", context)[0]
    # Never first, and once is a visit.
    tony_comes = bool(game.entries) and not game.has_met_tony and context.rng.random() < TONYS_CHANCE
    attempt = Attempt(topic, context.shown_at, Guest.TONY if tony_comes else None, previous)
    return Step(replace(game, attempt=attempt, has_met_tony=game.has_met_tony or tony_comes), (TopicGiven(),))
