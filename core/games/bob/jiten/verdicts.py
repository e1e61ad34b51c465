"""正解 and 認める: who may say them, and whether they mean this topic or the one that has just closed."""

from msgspec.structs import replace

from core.game import Wait
from core.moves import MINUTE, Command, PlayerId, Said
from core.news import Step, refuse

from ..commands import BobCommand
from . import answers, calls
from .state import Jiten, Refusal, Round
from .turns import Turn

TIME_TO_OVERRULE = MINUTE


def awaited(turn: Turn, player: PlayerId) -> list[Wait]:
    return [wait for judged in _under_review(turn, player) for wait in _open_to(judged, player)]


def give(turn: Turn, said: Said) -> Step[Jiten]:
    """For the topic that has just closed if it is open to that, or else for this one."""
    for judged in _under_review(turn, said.player):
        if said.typed_at < judged.round.drawn_at:
            return Step(turn.game)
        if any(wait.command is said.command for wait in _open_to(judged, said.player)):
            step = (answers.award if said.command is BobCommand.AWARD else calls.approve)(judged, said)
            if judged is turn or step.state.draws > turn.game.draws or step.state.round is None:
                return step
            # The closed topic stays closed, though it may now be asking whose answer was meant.
            return Step(replace(turn.game, appealable=step.state.round), step.news)
    if said.command is Command.APPROVE:
        return refuse(turn.game, Refusal.NO_CALL_TO_APPROVE)
    is_explainer = said.player == turn.round.explainer
    return refuse(turn.game, Refusal.NO_SUCH_ANSWER if is_explainer else Refusal.EXPLAINER_ONLY)


def _under_review(turn: Turn, player: PlayerId) -> list[Turn]:
    """The last wrong answer closes a topic at once, before its explainer can accept a typo or concede."""
    closed = turn.game.appealable
    is_recent = turn.context.now - turn.round.drawn_at <= TIME_TO_OVERRULE
    if closed and is_recent and player == closed.explainer:
        return [_reopened(turn, closed), turn]
    return [turn]


def _reopened(turn: Turn, closed: Round) -> Turn:
    """Put the new card back, and take the closed one from the discards."""
    game = turn.game
    game = replace(
        game,
        pile=(turn.round.card, *game.pile),
        round=closed,
        discarded=game.discarded - 1,
        entries=game.entries[:-1],
        introduced=tuple(each for each in game.introduced if each not in turn.round.introduces),
    )
    return replace(turn, game=game)


def _open_to(turn: Turn, player: PlayerId) -> list[Wait]:
    """A passing OK must not give away a clean clue, so conceding one takes 認める itself."""
    round_, now = turn.round, turn.context.now
    open_calls = calls.open_to(turn, player, now)
    waits = [Wait(Command.APPROVE, call.at, is_strict=call.foul is None) for call in open_calls]
    # A quiet table stores no clue or answer, so an old topic may have had both.
    has_begun = round_.answers or round_.first_clue_at is not None or turn.wait_to_skip(now) <= 0
    if player == round_.explainer and has_begun:
        asked_at = round_.asked_who_at
        is_plain = round_.answers and not round_.latest_is_unclear
        since = round_.answers[-1].at if is_plain else asked_at
        waits.append(Wait(BobCommand.AWARD, since, asks_who=asked_at is not None))
    return waits
