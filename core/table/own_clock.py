"""A game that moves by itself. There is no scheduler: an open page comes back when the time is due."""

from msgspec.structs import replace

from core.capabilities import HasOwnClock
from core.game import Games
from core.moves import ROBOT, TIME_TO_SEE, TIME_TO_VOTE, Said
from core.news import Step
from core.table import taking_back
from core.table.state import Moment, Table


def due_at(table: Table, games: Games) -> int | None:
    """A move would void the table's request, so people are first given time to answer that."""
    rules = games[table.kind]
    if not (table.is_running and isinstance(rules, HasOwnClock)):
        return None
    return max(rules.due_at(table.game), table.request.at + TIME_TO_VOTE if table.request else 0)


def run(table: Table, moment: Moment) -> Step[Table]:
    rules, due = moment.games[table.kind], due_at(table, moment.games)
    if due is None or moment.typed_at < due or not isinstance(rules, HasOwnClock):
        return Step(table)
    was_watched = moment.typed_at - due < TIME_TO_SEE
    step = moment.take(table, rules.act(table.game, moment.context(table), was_watched=was_watched))
    if not step.news:
        return step
    moved = Step(replace(step.state, moved_at=moment.now, delay=0), step.news)
    return taking_back.kept(table, moved, Said(player=ROBOT, typed_at=moment.now), moment.now)
