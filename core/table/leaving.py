"""Leaving a table, being forgotten by it, and ending its game."""

from msgspec.structs import replace

from core.moves import MINUTE, QUIET_AFTER, PlayerId
from core.news import Step, refuse
from core.table import seating
from core.table.news import Closed, EndAsked, Forgot, Left, Stopped, TableNote
from core.table.state import KEPT_FOR, EndRequest, Moment, Table

ENDS_ALONE_AFTER = 2 * MINUTE


def leave(table: Table, player: PlayerId, moment: Moment) -> Step[Table | None]:
    rules = moment.games[table.kind]
    rest = replace(table, seats=tuple(who for who in table.seats if who != player))
    if table.is_over:
        return Step(rest)
    if table.game is None:
        return Step(rest, (Left(player),)) if rest.seats else Step(None, (Closed(),))
    if len(rest.seats) < (rules.min_players if table.game.needs_full_table else 1):
        return _stop(rest, moment, too_few=bool(rest.seats)).after(Left(player))
    return moment.take(rest, rules.leave(table.game, player, moment.context(table))).after(Left(player))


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


def may_agree_to_end(table: Table, player: PlayerId, typed_at: int) -> bool:
    """認める answers a request to end only until someone plays on: after that it is meant for a vote."""
    request = table.end_request
    return request is not None and request.player != player and table.moved_at <= request.at <= typed_at


def may_end_alone(table: Table) -> bool:
    """Whether the game was quiet enough, when it was asked to end, for the asker to say so again."""
    return table.end_request is not None and table.end_request.at - table.moved_at >= ENDS_ALONE_AFTER


def end(table: Table, player: PlayerId, moment: Moment, *, starts_over: bool = False) -> Step[Table | None]:
    if table.game is None:
        return Step(None, (Closed(),))
    request = table.end_request
    if table.seats != (player,):
        if request is None:
            asked = replace(table, end_request=EndRequest(player, moment.now, starts_over))
            return Step(asked, (EndAsked(player, starts_over),))
        if request.player == player and moment.now - table.moved_at < ENDS_ALONE_AFTER:
            return refuse(table, TableNote.NEEDS_SECOND)
    if starts_over or (request and request.starts_over and request.player != player):
        return seating.open_table(table.next_kind or table.kind, player, table, moment, same_people=True)
    return _stop(table, moment, too_few=False)


def _stop(table: Table, moment: Moment, *, too_few: bool) -> Step[Table]:
    step = moment.take(table, moment.games[table.kind].stop(table.game))
    stopped = replace(step.state, is_over=True, moved_at=moment.now, delay=moment.delay)
    return Step(stopped, (*step.news, Stopped(too_few)))


def _without(table: Table, player: PlayerId, moment: Moment) -> Table:
    request = table.end_request
    return replace(
        table,
        game=table.game and moment.games[table.kind].forget(table.game, player),
        people={who: person for who, person in table.people.items() if who != player},
        wins={who: count for who, count in table.wins.items() if who != player},
        last_winners=tuple(who for who in table.last_winners if who != player),
        best_friend=None if table.best_friend == player else table.best_friend,
        end_request=None if request and request.player == player else request,
        children=tuple(who for who in table.children if who != player),
        taps=(),
        unanswered={},
    )
