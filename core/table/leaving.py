"""Leaving a table, being forgotten by it, and ending its game."""

from msgspec.structs import replace

from core.moves import FRESH_FOR, QUIET_AFTER, Command, PlayerId, Said
from core.news import Step, refuse
from core.table import requests, seating
from core.table.news import Closed, Forgot, Left, Stopped, TableNote
from core.table.state import KEPT_FOR, Moment, Table


def leave(table: Table, player: PlayerId, moment: Moment) -> Step[Table | None]:
    rules = moment.games[table.kind]
    rest = replace(table, seats=tuple(who for who in table.seats if who != player))
    if table.is_over:
        return Step(for_good(rest, player))
    if table.game is None:
        return Step(rest, (Left(player),)) if rest.seats else Step(None, (Closed(),))
    if len(rest.seats) < (rules.min_players if table.game.needs_full_table else 1):
        return _stop(rest, moment, too_few=bool(rest.seats)).after(Left(player))
    return moment.take(rest, rules.leave(table.game, player, moment.context(table))).after(Left(player))


def for_good(table: Table, player: PlayerId) -> Table:
    """No taking back may seat them again, and what they had asked for is void."""
    history = tuple(replace(each, gone=(*each.gone, player)) for each in table.history)
    return replace(
        table,
        history=history,
        request=None if table.request and table.request.player == player else table.request,
    )


def forget_absentees(table: Table, moment: Moment) -> Step[Table | None]:
    """Whoever has not played for a day leaves, and nothing of them is kept."""
    absent = [who for who, person in table.people.items() if moment.now - person.played_at >= KEPT_FOR]
    step: Step[Table | None] = Step(table)
    for player in absent:
        if step.state and player in step.state.seats:
            step = leave(step.state, player, moment).after(*step.news)
    if not absent or step.state is None:
        return step
    table = step.state
    for player in absent:
        table = _without(table, player, moment)
    news = tuple(each for each in step.news if not isinstance(each, Left))
    return Step(table, (Forgot(), *news) if len(news) < len(step.news) else news)


def may_end(table: Table, player: PlayerId, now: int) -> bool:
    """Whoever wants another game must be able to clear a table that its players have walked away from."""
    return player in table.seats or table.game is None or now - table.moved_at >= QUIET_AFTER


def may_end_alone(table: Table, now: int) -> bool:
    """Nobody else is moving, so a second 終了 from the same player will do."""
    return now - table.moved_at >= FRESH_FOR


def unless_agreed(
    table: Table, said: Said, moment: Moment, *, kind: str = "", is_relaxed: bool = False
) -> Step[Table] | None:
    """The question or the refusal, until a second player has said the same. Alone, nobody is asked."""
    if table.seats == (said.player,):
        return None
    if not requests.is_open(table, said):
        return requests.put(table, said, moment, kind=kind, is_relaxed=is_relaxed)
    if table.request and table.request.player == said.player and not may_end_alone(table, moment.now):
        is_ending = said.command is Command.END
        return refuse(table, TableNote.NEEDS_SECOND_TO_END if is_ending else TableNote.NEEDS_SECOND)
    return None


def end(table: Table, said: Said, moment: Moment) -> Step[Table | None]:
    """終了 or 最初から. Each needs a second of its own kind."""
    if table.game is None:
        return Step(None, (Closed(),))
    request = table.request
    starts_over = said.command is Command.START_OVER
    kind, is_relaxed = (request.kind, request.is_relaxed) if request and starts_over else ("", False)
    if waiting := unless_agreed(table, said, moment, kind=kind, is_relaxed=is_relaxed):
        return waiting
    if starts_over:
        return seating.open_table(
            kind or table.kind, said.player, table, moment, same_people=True, is_relaxed=is_relaxed
        )
    return _stop(table, moment, too_few=False)


def _stop(table: Table, moment: Moment, *, too_few: bool) -> Step[Table]:
    step = moment.take(table, moment.games[table.kind].stop(table.game))
    stopped = replace(step.state, is_over=True, request=None, moved_at=moment.now, delay=moment.delay)
    return Step(stopped, (*step.news, Stopped(too_few)))


def _without(table: Table, player: PlayerId, moment: Moment) -> Table:
    return replace(
        table,
        game=table.game and moment.games[table.kind].forget(table.game, player),
        people={who: person for who, person in table.people.items() if who != player},
        last_winners=tuple(who for who in table.last_winners if who != player),
        best_friend=None if table.best_friend == player else table.best_friend,
        request=None,
        history=(),
        children=tuple(who for who in table.children if who != player),
        passes={who: number for who, number in table.passes.items() if who != player},
        untold_winners=table.untold_winners and tuple(who for who in table.untold_winners if who != player),
        taps=(),
        ignored={},
    )
