"""Opening a table, taking and leaving seats, starting and ending."""

from msgspec.structs import replace

from core.game import Notice, Step, refuse
from core.moves import COMPUTER, HOUR, MINUTE, PlayerId
from core.table.state import (
    Befriended,
    Closed,
    EndAsked,
    EndRequest,
    Joined,
    Left,
    Moment,
    Opened,
    Stopped,
    Table,
    TableNote,
)

ENDS_ALONE_AFTER = 2 * MINUTE
END_REQUEST_LAPSES_AFTER = MINUTE
# A table expires with its longest absentee, so a rematch leaves out anyone close to that.
REMATCH_KEEPS = 18 * HOUR
EVENING_ENDS_AFTER = 6 * HOUR


def open_table(
    kind: str, player: PlayerId, earlier: Table | None, moment: Moment, *, same_people: bool = False
) -> Step[Table | None]:
    """A lobby in a group. In a 1:1 chat there is nobody to wait for."""
    rules, now = moment.games[kind], moment.now
    if moment.is_private and rules.min_players > 1:
        return refuse(earlier, TableNote.NEEDS_GROUP)
    table = Table(kind, now, (), {}, now)
    if earlier:
        table = _carried_over(earlier, table, moment, same_people=same_people)
    others = tuple(who for who in table.seats if who != player)
    if player not in table.seats or len(table.seats) > rules.max_players:
        table = replace(table, seats=(*others[: rules.max_players - 1], player))
    table = table.moved_by(player, now)
    return start(table, moment) if moment.is_private else Step(table, (Opened(),))


def _carried_over(earlier: Table, table: Table, moment: Moment, *, same_people: bool) -> Table:
    now = moment.now
    known = {who: person for who, person in earlier.people.items() if now - person.played_at < REMATCH_KEEPS}
    seats = tuple(who for who in earlier.seats if who in known) if same_people else ()
    if now - earlier.quiet_since < EVENING_ENDS_AFTER:
        winners = moment.games[earlier.kind].winners(earlier.game) if earlier.game else ()
        wins = {who: count for who, count in earlier.tally(winners).items() if who in (*known, COMPUTER)}
        last_winners = tuple(who for who in winners or earlier.last_winners if who in wins)
        table = replace(table, wins=wins, last_winners=last_winners)
    people = {who: person for who, person in known.items() if who in seats or who in table.wins}
    return replace(table, seats=seats, people=people)


def join(table: Table, player: PlayerId, moment: Moment) -> Step[Table]:
    if len(table.seats) >= moment.games[table.kind].max_players:
        return refuse(table, TableNote.FULL)
    seated = replace(table, seats=(*table.seats, player))
    if table.game is not None:
        game = moment.games[table.kind].join(table.game, player, moment.context(seated))
        if isinstance(game, Notice):
            return Step(table, (game,))
        seated = replace(seated, game=game)
    return Step(seated.moved_by(player, moment.now), (Joined(player),))


def befriend(table: Table, player: PlayerId, moment: Moment) -> Step[Table]:
    """The first to say 親友 explains first, and takes a seat by saying it."""
    step = Step(table) if player in table.seats else join(table, player, moment)
    if table.best_friend in table.seats or player not in step.state.seats:
        return step
    return Step(replace(step.state, best_friend=player), (*step.news, Befriended(player)))


def start(table: Table, moment: Moment) -> Step[Table]:
    rules = moment.games[table.kind]
    if len(table.seats) < rules.min_players:
        return refuse(table, TableNote.TOO_FEW)
    return moment.take(table, rules.start(moment.context(table)))


def leave(table: Table, player: PlayerId, moment: Moment) -> Step[Table | None]:
    rules = moment.games[table.kind]
    rest = replace(table, seats=tuple(who for who in table.seats if who != player))
    if table.is_over:
        return Step(rest)
    if table.game is None:
        return Step(rest, (Left(player),)) if rest.seats else Step(None, (Closed(),))
    if len(rest.seats) < rules.players_needed(table.game):
        return _stop(rest, moment, too_few=bool(rest.seats)).after(Left(player))
    return moment.take(rest, rules.leave(table.game, player, moment.context(table))).after(Left(player))


def open_end_request(table: Table) -> EndRequest | None:
    """A request to end lapses once the game has carried on regardless."""
    request = table.end_request
    if (
        request
        and request.player in table.seats
        and table.quiet_since - request.at <= END_REQUEST_LAPSES_AFTER
    ):
        return request
    return None


def end(table: Table, player: PlayerId, moment: Moment) -> Step[Table | None]:
    if table.game is None:
        return Step(None, (Closed(),))
    request = open_end_request(table)
    if len(table.seats) > 1:
        if request is None:
            return Step(replace(table, end_request=EndRequest(player, moment.now)), (EndAsked(player),))
        if request.player == player and moment.now - table.quiet_since < ENDS_ALONE_AFTER:
            return refuse(table, TableNote.NEEDS_SECOND)
    return _stop(table, moment, too_few=False)


def _stop(table: Table, moment: Moment, *, too_few: bool) -> Step[Table]:
    step = moment.take(table, moment.games[table.kind].stop(table.game))
    stopped = replace(step.state, is_over=True, quiet_since=moment.now)
    return Step(stopped, (*step.news, Stopped(too_few)))
