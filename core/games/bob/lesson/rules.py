"""Five topics, and three messages to make Bob say each. Every success bars more words from the next topic.

He guesses from those messages alone.
"""

from msgspec.structs import replace

from core.capabilities import DealsSecrets, HasFeats, IsAudited, KeepsText, UsesNotebook
from core.cards.names import quoted
from core.game import Context, Rules, Undoing, Wait
from core.house import House
from core.japanese.clues.reactions import is_reaction
from core.japanese.clues.remarks import is_remark
from core.japanese.guesses import mentions_word
from core.moves import FRESH_FOR, Command, PlayerId, Said, day_of
from core.news import Secret, Step, refuse
from core.notebook import Notebook, fingerprint
from core.phrasing.spelling import is_question, spelt
from core.record import Feat
from core.topics.built_in import built_in_topics

from ..calendar import word_of_day
from ..commands import PASS
from ..deal import mark_of, topic_for_bob
from ..fouls import findings_in
from ..guesser import best_guesses
from ..state import Clue, Entry
from .barring import barred_in
from .cards import LessonView
from .obvious_words import obvious_words
from .state import (
    MAX_CLUE_LENGTH,
    MESSAGES,
    TOPICS,
    Attempt,
    BobGuessed,
    Lesson,
    LessonEnded,
    Refusal,
    TopicGiven,
    TopicLost,
    Whistled,
)

BARRED_PER_SUCCESS = 5
BARRED_PER_EASY_SUCCESS = 2


class BobGuesses(
    Rules[Lesson],
    DealsSecrets[Lesson],
    KeepsText[Lesson],
    UsesNotebook[Lesson],
    HasFeats[Lesson],
    IsAudited[Lesson],
):
    key = "bob_guesses"
    names = ("ボブに説明", "ボブにせつめい", "こんどはボブに説明する")
    view = LessonView()
    min_players = max_players = 1
    leads_menu = False
    needs_privacy = True
    wordings = (PASS,)

    def start(self, context: Context) -> Step[Lesson]:
        return _draw(Lesson(context.seats[0]), context)

    def awaits(self, game: Lesson, player: PlayerId, context: Context) -> list[Wait]:
        return (
            [Wait(Command.PASS, game.attempt.drawn_at, bool(game.entries), is_asked=True)]
            if game.attempt
            else []
        )

    def play(self, game: Lesson, said: Said, context: Context) -> Step[Lesson]:
        attempt = game.attempt
        if attempt is None or said.typed_at < attempt.drawn_at:
            return Step(game)
        word = attempt.topic.word
        if said.command is Command.PASS:
            return _next(game, Entry(word), context).after(TopicLost(word, was_passed=True))
        if len(said.text) > MAX_CLUE_LENGTH:
            return refuse(game, Refusal.TOO_LONG)
        if not said.text or (_is_talk(said.text) and not mentions_word(said.text, attempt.topic.spellings)):
            return Step(game)
        if used := barred_in(said.text, attempt.barred):
            return refuse(game, Refusal.BARRED, detail="".join(map(quoted, used)))
        mark = fingerprint(spelt(said.text), size=3)
        if mark == game.last_heard and (attempt.clues or said.typed_at - attempt.drawn_at <= FRESH_FOR):
            return refuse(game, Refusal.HEARD_ALREADY)
        game = replace(game, last_heard=mark)
        # He has said his wrong guesses himself, so ビールじゃなくて is fair.
        harmless = (*attempt.previous_spellings, *attempt.wrong)
        findings = findings_in(said.text, attempt.topic.spellings, harmless, guest=None)
        if foul := next((finding for finding in findings if finding.sure), None):
            return _next(game, Entry(word), context).after(Whistled(foul))
        return _guess(game, attempt, Clue(said.text, said.message_id), context)

    def take_back(self, game: Lesson, before: Lesson, undoing: Undoing, context: Context) -> Step[Lesson]:
        """Its player knew the topic all along, so that stays."""
        returns = game.returns + (len(game.entries) > len(before.entries))
        return Step(replace(before, returns=returns))

    def stop(self, game: Lesson) -> Step[Lesson]:
        return Step(replace(game, attempt=None))

    def is_finished(self, game: Lesson) -> bool:
        return len(game.entries) >= TOPICS

    def winners(self, game: Lesson) -> tuple[PlayerId, ...]:
        return ()

    def feat(self, game: Lesson, player: PlayerId) -> Feat:
        return Feat(score=game.score)

    def is_whole(self, game: Lesson, seats: tuple[PlayerId, ...]) -> bool:
        return set(seats) <= {game.teacher}

    def unsend(self, game: Lesson, message_id: str) -> Lesson:
        def kept(clue: Clue) -> Clue:
            return Clue("", message_id) if clue.message_id == message_id else clue

        attempt = game.attempt and replace(game.attempt, clues=tuple(map(kept, game.attempt.clues)))
        entries = tuple(replace(entry, clue=entry.clue and kept(entry.clue)) for entry in game.entries)
        return replace(game, attempt=attempt, entries=entries)

    def remember(self, notebook: Notebook, step: Step[Lesson]) -> Notebook:
        attempt = step.state.attempt
        return notebook.having_seen(mark_of(attempt.topic.word)) if attempt else notebook

    def secrets(self, game: Lesson) -> tuple[Secret, ...]:
        if (attempt := game.attempt) is None:
            return ()
        return (Secret(game.teacher, len(game.entries), attempt.topic.word, "、".join(attempt.barred)),)

    def public(self, game: Lesson) -> Lesson:
        """Nobody else sees its chat."""
        return game


def _is_talk(text: str) -> bool:
    """黄色くて長い果物は？ is a clue, but a question that gives Bob nothing to go on is about the game."""
    return is_reaction(text) or is_remark(text) or (is_question(text) and not best_guesses([text], count=1))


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
    if len(game.entries) == TOPICS:
        return Step(replace(game, attempt=None), (LessonEnded(),))
    return _draw(game, context)


def _draw(game: Lesson, context: Context) -> Step[Lesson]:
    previous = game.attempt.topic.spellings if game.attempt else ()
    topic = topic_for_bob("", context)
    barred = obvious_words(topic.word, _how_many_to_bar(game, context.notebook.house))
    attempt = Attempt(topic, context.shown_at, previous, barred=barred)
    return Step(replace(game, attempt=attempt), (TopicGiven(),))


def _how_many_to_bar(game: Lesson, house: House) -> int:
    successes = sum(entry.clue is not None for entry in game.entries)
    is_easy = house.children or house.level == 1
    return successes * (BARRED_PER_EASY_SUCCESS if is_easy else BARRED_PER_SUCCESS)
