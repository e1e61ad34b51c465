"""Going back to an earlier game of Bob Jiten."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.game import Context, Undoing
from core.news import Replaced, Step
from core.topics.built_in import Topic

from . import turns
from .state import Jiten, Tied


def take_back(
    game: Jiten, before: Jiten, undoing: Undoing, topics: Sequence[Topic], context: Context
) -> Step[Jiten]:
    was, now = before.round, game.round
    if was is None:
        tie = before.tie and replace(before.tie, told_at=context.shown_at)
        return Step(replace(before, tie=tie, draws=game.draws), (Tied(),) if tie else ())
    if now and game.draws == before.draws:
        # The clues given since stand.
        answers = tuple(each for each in now.answers if each.message_id != undoing.change.message_id)
        round_ = replace(
            now,
            answers=answers,
            spent=was.spent,
            misses=was.misses,
            silenced=was.silenced,
            calls=was.calls,
            latest_is_unclear=True,
        )
        return Step(replace(before, round=round_))
    # The topic has been revealed, so its card gives another. The next card has been seen, and is shuffled in.
    pile = (was.card, *context.rng.sample(before.pile, len(before.pile)))
    on_screen = " ".join(entry.word for entry in game.entries[-1:])
    return turns.draw(
        replace(before, pile=pile, draws=game.draws), was.explainer, topics, context, on_screen
    ).after(Replaced())
