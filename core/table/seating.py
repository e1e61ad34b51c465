"""Opening a table, taking seats, and starting."""

from msgspec.structs import replace

from core.capabilities import HasLength, PlaysOnPages
from core.moves import HOUR, PlayerId
from core.news import Notice, Step, inform, refuse
from core.table.news import AgeChosen, Befriended, Joined, Opened, Page, TableNote
from core.table.state import Moment, Table

EVENING_ENDS_AFTER = 6 * HOUR
# The arguments of こどもで参加 and おとなで参加.
CHILD, ADULT = "child", "adult"


def open_table(
    kind: str,
    player: PlayerId,
    earlier: Table | None,
    moment: Moment,
    *,
    same_people: bool = False,
    is_relaxed: bool = False,
) -> Step[Table | None]:
    """A lobby in a group. In a 1:1 chat there is nobody to wait for."""
    rules, now = moment.games[kind], moment.now
    if moment.is_private and rules.min_players > 1:
        return inform(earlier, Page.MENU)
    if isinstance(rules, PlaysOnPages) and not moment.can_serve_pages:
        return inform(earlier, Page.NO_ADDRESS, detail=kind)
    number = next_number(earlier, moment)
    table = Table(
        kind, now, (), {}, now, is_relaxed=is_relaxed, number=number, is_opened_on_a_page=moment.is_on_page
    )
    if earlier:
        table = _carried_over(earlier, table, moment, same_people=same_people)
    others = tuple(who for who in table.seats if who != player)
    if player not in table.seats or len(table.seats) > rules.max_players:
        table = replace(table, seats=(*others[: rules.max_players - 1], player))
    table = table.moved_by(player, moment)
    return start(table, moment) if moment.is_private else Step(table, (Opened(),))


def next_number(earlier: Table | None, moment: Moment) -> int:
    return max(moment.notebook.tables_opened, earlier.number if earlier else 0) + 1


def _carried_over(earlier: Table, table: Table, moment: Moment, *, same_people: bool) -> Table:
    seats = earlier.seats if same_people else ()
    if is_same_evening := moment.now - earlier.moved_at < EVENING_ENDS_AFTER:
        table = replace(table, last_winners=earlier.winners(moment.games) or earlier.last_winners)
    # Namesakes keep their numbers all evening, in whatever order they sit down again.
    named = {*seats, *earlier.passes, *(earlier.untold_winners or ())}
    people = {who: person for who, person in earlier.people.items() if who in named or is_same_evening}
    children = tuple(who for who in earlier.children if who in people)
    is_relaxed = table.is_relaxed or (same_people and earlier.is_relaxed)
    table = replace(table, passes=earlier.passes, untold_winners=earlier.untold_winners or None)
    length = earlier.length if same_people else 0
    return replace(table, seats=seats, people=people, children=children, is_relaxed=is_relaxed, length=length)


def join(table: Table, player: PlayerId, moment: Moment) -> Step[Table]:
    if len(table.seats) >= moment.games[table.kind].max_players:
        return refuse(table, TableNote.FULL)
    seated = replace(table, seats=(*table.seats, player))
    if table.game is not None:
        game = moment.games[table.kind].join(table.game, player, moment.context(seated))
        if isinstance(game, Notice):
            return Step(table, (game,))
        seated = replace(seated, game=game)
    return Step(seated.moved_by(player, moment), (Joined(player),))


def join_as(table: Table, player: PlayerId, moment: Moment, *, is_child: bool) -> Step[Table]:
    """こどもで参加, from someone who may be seated already."""
    children = (*(who for who in table.children if who != player), *([player] if is_child else []))
    step = join(
        replace(table, children=children, seats=tuple(who for who in table.seats if who != player)),
        player,
        moment,
    )
    if player not in step.state.seats:
        return Step(table, step.news)
    if player in table.seats:
        return Step(replace(step.state, seats=table.seats), (AgeChosen(player, is_child),))
    return Step(step.state, (*step.news, AgeChosen(player, is_child)))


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
    table = replace(table, house=table.house_rules(moment.notebook, moment.games))
    step = rules.start(moment.context(table))
    if table.length and isinstance(rules, HasLength):
        step = Step(rules.shortened(step.state, table.length), step.news)
    return moment.take(table, step)
