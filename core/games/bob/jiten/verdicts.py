"""正解 and 認める: who may say them, and whether they mean this topic or the one that has just closed."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.game import Context, Wait
from core.moves import Command, PlayerId, Said
from core.news import Step, refuse
from core.topics.built_in import Topic

from ..commands import BobCommand
from . import answers, calls
from .state import FALSE_CALL, GIVING_UP, WRONG_ANSWER, Answer, Call, Jiten, Refusal
from .turns import Turn


def awaited(game: Jiten, player: PlayerId, topics: Sequence[Topic], context: Context) -> list[Wait]:
    waits = _open_to(Turn(game, topics, context), player) if game.round else []
    if (closed := _just_closed(game, player, topics, context)) is None:
        return waits
    # On being dealt a topic, OK is about that. Only what is said of an answer and nothing else reaches back.
    is_untouched = game.round is None or not game.round.latest_is_unclear
    late = (
        replace(wait, is_asked=wait.is_asked and is_untouched, turn=closed.game.turn)
        for wait in _open_to(closed, player)
    )
    return [*waits, *late]


def give(game: Jiten, said: Said, topics: Sequence[Topic], context: Context) -> Step[Jiten]:
    judge = answers.award if said.command is BobCommand.AWARD else calls.approve
    closed = _just_closed(game, said.player, topics, context)
    if closed and _reaches_back(game, closed, said):
        if said.typed_at < closed.round.drawn_at:
            return Step(game)
        step = judge(closed, said)
        if len(step.state.entries) == len(closed.game.entries):
            return Step(game, step.news)
        # The topic that was drawn meanwhile keeps its number, so that its buttons stay dead.
        return Step(replace(step.state, draws=game.draws + 1), step.news)
    if game.round is None:
        return refuse(game, Refusal.BREAKING_TIE if game.tie else Refusal.NO_SUCH_ANSWER)
    if said.typed_at < game.round.drawn_at:
        return Step(game)
    if said.command is BobCommand.AWARD and said.player != game.round.explainer:
        return refuse(game, Refusal.EXPLAINER_ONLY)
    return judge(Turn(game, topics, context), said)


def _just_closed(game: Jiten, player: PlayerId, topics: Sequence[Topic], context: Context) -> Turn | None:
    """The last miss closes a topic at once, before its explainer can accept a typo or concede.

    A verdict on it takes that change back: this is the table as it was, with the miss but still open.
    """
    change = context.history[-1] if context.history else None
    before = change and change.game
    if not (change and isinstance(before, Jiten) and before.round and before.round.explainer == player):
        return None
    deed, turn = change.deed, Turn(before, topics, context)
    if not deed.moves_on or deed.what not in (WRONG_ANSWER, FALSE_CALL, GIVING_UP):
        return None
    if deed.what == WRONG_ANSWER:
        return answers.offered(turn, Answer(deed.player, change.message_id, change.at, is_offered=True))
    return (
        turn.having(calls=(*before.round.calls, Call(deed.player, change.at)))
        if deed.what == FALSE_CALL
        else turn
    )


def _reaches_back(game: Jiten, closed: Turn, said: Said) -> bool:
    """Its button or its quote says so, or else the new topic has nothing yet that it could be about."""
    if any(answer.message_id == said.quoted_id for answer in closed.round.answers if said.quoted_id):
        return True
    if said.subject:
        return said.subject.endswith(closed.game.turn)
    if not any(wait.command is said.command for wait in _open_to(closed, said.player)):
        return False
    round_ = game.round
    if round_ and said.command is Command.APPROVE:
        return not round_.calls
    return round_ is None or said.player != round_.explainer or round_.first_clue_at is None


def _open_to(turn: Turn, player: PlayerId) -> list[Wait]:
    """A passing OK must not give away a clean clue, so conceding one takes 認める itself."""
    round_ = turn.round
    open_calls = calls.open_to(turn, player, turn.context.now)
    waits = [Wait(Command.APPROVE, call.at if call.foul else None, is_asked=True) for call in open_calls]
    if player == round_.explainer and (round_.answers or round_.first_clue_at is not None):
        asked_at = round_.asked_who_at
        is_put = bool(round_.answers) and round_.answers[-1].is_offered and not round_.latest_is_unclear
        since = round_.answers[-1].at if is_put else asked_at
        waits.append(Wait(BobCommand.AWARD, since, asks_who=asked_at is not None, is_asked=is_put))
    return waits
