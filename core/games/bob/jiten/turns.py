"""Drawing a topic, and each way that one ends."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from core.game import Context
from core.japanese.findings import Reason
from core.moves import MINUTE, SECOND, PlayerId, Said
from core.news import Step, refuse
from core.topics.built_in import Topic

from ..deal import TOPICS_PER_CARD, card_front, mark_of, topics_to_explain
from ..state import Clue, Entry
from . import tie_break
from .state import Ending, Foul, Jiten, Refusal, Round, TopicDrawn, TopicEnded

SLIPS_KEPT = 2
SKIPPABLE_AFTER = 3 * MINUTE


class Turn(Struct, frozen=True):
    """A game with a topic in play, and what it takes to go on to the next."""

    game: Jiten
    topics: Sequence[Topic]
    context: Context

    @property
    def round(self) -> Round:
        assert self.game.round
        return self.game.round

    @property
    def guessers(self) -> list[PlayerId]:
        return [player for player in self.context.seats if player != self.round.explainer]

    @property
    def next_seat(self) -> PlayerId:
        seats = self.context.seats
        return seats[(seats.index(self.round.explainer) + 1) % len(seats)]

    @property
    def is_out_of_answers(self) -> bool:
        return all(player in self.round.spent for player in self.guessers)

    def wait_to_skip(self, now: int) -> int:
        return max(self.round.told_at, self.round.latest_clue_at or 0) + SKIPPABLE_AFTER - now

    def having(self, **changes: object) -> "Turn":
        """With these changes to its round."""
        return replace(self, game=replace(self.game, round=replace(self.round, **changes)))


def draw(
    game: Jiten, explainer: PlayerId, topics: Sequence[Topic], context: Context, just_shown: str = ""
) -> Step[Jiten]:
    """The number on the back of the next card picks the topic."""
    card, pile = game.pile[0], game.pile[1:]
    number = pile[0].back if pile else context.rng.randint(1, TOPICS_PER_CARD)
    on_screen = " ".join([just_shown, *context.names.values()])
    house = replace(game.house, children=True) if explainer in context.children else game.house
    topic = card_front(topics_to_explain(topics, house, context), on_screen, context)[number - 1]
    previous = game.round.topic.spellings if game.round else ()
    marks = tuple(each.mark for each in game.round.answers if each.mark) if game.round else ()
    new = tuple(each for each in (explainer, card.guest) if each and each not in game.introduced)
    is_own = topic.spellings in context.notebook.own_topics
    now = context.shown_at
    round_ = Round(explainer, card, number, topic, now, now, previous, marks, introduces=new, is_own=is_own)
    game = replace(game, pile=pile, round=round_, draws=game.draws + 1, introduced=game.introduced + new)
    return Step(game, (TopicDrawn(),))


def guessed(turn: Turn, guesser: PlayerId, misses: int) -> Step[Jiten]:
    """The guesser scores the pile's top card, and the explainer the drawn one."""
    game = turn.game.scored_by(guesser).scored_by(turn.round.explainer)
    game = replace(
        game,
        pile=game.pile[1:],
        points_without_card=0 if game.pile else 1,
        points_lost=game.points_lost + misses,
    )
    return _next(turn, game, replace(ending_of(turn.round, Ending.GUESSED, guesser), misses=misses), guesser)


def fouled(turn: Turn, caller: PlayerId, foul: Foul | None) -> Step[Jiten]:
    """The caller scores the drawn card."""
    return _next(turn, turn.game.scored_by(caller), ending_of(turn.round, Ending.FOUL, caller, foul), caller)


def discard(turn: Turn, ending: Ending, explainer: PlayerId, foul: Foul | None = None) -> Step[Jiten]:
    game = replace(turn.game, discarded=turn.game.discarded + 1)
    return _next(turn, game, ending_of(turn.round, ending, foul=foul), explainer)


def pass_topic(turn: Turn) -> Step[Jiten]:
    if turn.game.passes_running:
        return discard(turn, Ending.PASSED, turn.next_seat)
    step = discard(turn, Ending.PASSED, turn.round.explainer)
    return Step(replace(step.state, passes_running=1), step.news)


def skip(turn: Turn, said: Said, if_too_soon: Refusal) -> Step[Jiten]:
    if (wait := turn.wait_to_skip(turn.context.now)) > 0:
        return refuse(turn.game, if_too_soon, detail=str(ceil(wait / SECOND)))
    if turn.wait_to_skip(said.typed_at) > 0:
        return Step(turn.game)
    return discard(turn, Ending.SKIPPED, turn.next_seat)


def close_if_nobody_can_answer(turn: Turn) -> Step[Jiten]:
    if not turn.is_out_of_answers or any(answer.is_near for answer in turn.round.answers):
        return Step(turn.game)
    return close(turn)


def close(turn: Turn) -> Step[Jiten]:
    step = discard(turn, Ending.NOBODY, turn.round.explainer)
    ended = replace(step.news[0], turn=turn.game.turn)
    return Step(step.state, (ended, *step.news[1:]))


def ending_of(
    round_: Round, ending: Ending, scorer: PlayerId | None = None, foul: Foul | None = None
) -> TopicEnded:
    # An absent explainer's excuse passes for a clue, so there it takes an answer to show that it was played.
    was_left = ending in (Ending.SKIPPED, Ending.ABANDONED) and not round_.spent
    if round_.is_own and scorer is None and (was_left or round_.first_clue_at is None):
        return TopicEnded(ending, "", round_.explainer, unplayed_mark=mark_of(round_.topic.word))
    slips = () if foul or ending is Ending.FOUL else tuple(f.finding.word for f in _uncalled(round_))
    finding = foul.finding if foul else None
    return TopicEnded(ending, round_.topic.word, round_.explainer, scorer, finding, slips)


def _uncalled(round_: Round) -> list[Foul]:
    return [f for f in round_.fouls if f.finding.sure and f.finding.word and not f.in_passing][:SLIPS_KEPT]


def _next(turn: Turn, game: Jiten, ended: TopicEnded, explainer: PlayerId) -> Step[Jiten]:
    round_ = turn.round
    slips = tuple(
        Clue(foul.finding.word, foul.message_id)
        for foul in _uncalled(round_)
        if ended.slips and foul.finding.reason is not Reason.PARTICLE
    )
    clue = round_.latest_clue or next(reversed(round_.clues), None)
    entry = Entry(ended.word, clue if ended.ending is Ending.GUESSED else None, slips)
    game = replace(game, entries=(*game.entries, entry), passes_running=0)
    if turn.game.is_last_topic:
        return tie_break.finish(replace(game, round=None), turn.context).after(ended)
    called = (ended.foul.word, ended.foul.source) if ended.foul else ()
    just_shown = " ".join((round_.topic.word, *called, *ended.slips))
    # An explainer who has left has already been passed over.
    if game.house.rotation and round_.explainer in turn.context.seats:
        explainer = turn.next_seat
    return draw(game, explainer, turn.topics, turn.context, just_shown).after(ended)
