"""What a table is waiting for from one person, beside what its game is."""

from core.capabilities import HasLength
from core.game import Wait
from core.moves import Command, PlayerId
from core.table import requests
from core.table.leaving import may_end
from core.table.state import Moment, Phase, Table

_AT_ANY_TABLE = [
    Wait(Command.MENU, is_strict=True),
    Wait(Command.HELP, is_strict=True),
    *map(Wait, (Command.TODAY, Command.RECORD, Command.WINS, Command.MORNINGS)),
    *map(Wait, (Command.STATUS, Command.RULES, Command.SETTINGS, Command.LIST_WORDS, Command.ADD_TOPICS)),
]


def awaited(table: Table | None, player: PlayerId, moment: Moment) -> list[Wait]:
    """Likeliest first."""
    erasure = [Wait(Command.ERASE)] if moment.asks_to_erase else []
    if table is None:
        return [*erasure, *_with_no_table(moment)]
    if table.game is None:
        waits = _in_a_lobby(table, player, moment)
    else:
        waits = (_after_a_game if table.is_over else _in_a_game)(table, player, moment)
    is_deserted = table.phase(moment.now) is Phase.DESERTED
    if player in requests.voters(table):
        waits.append(Wait(Command.TAKE_BACK))
    if table.has_pages(moment.games) and not is_deserted:
        waits.append(Wait(Command.HAND))
    waits += _with_no_table(moment) if is_deserted else _AT_ANY_TABLE
    return [*erasure, *_with_its_request(table, player, waits, moment)]


def _with_its_request(table: Table, player: PlayerId, waits: list[Wait], moment: Moment) -> list[Wait]:
    request = table.request
    if request is None or not requests.may_answer(table, player):
        return waits
    since = request.at if request.is_latest and not moment.is_behind(table) else None
    # Its own command again, in any words, is a yes.
    again = [
        Wait(
            each.command,
            since if each.command is Command.OBJECT else request.at,
            subject=each.subject,
            is_asked=True,
        )
        for each in waits
        if each.command == request.wish != Command.OPEN
    ]
    no = Wait(Command.DECLINE, since, is_asked=True)
    if not requests.can_be_declined(table):
        return [*again, *waits]
    if not requests.may_agree(table, player, moment):
        return [*again, no, *waits]
    others = (each for each in waits if each.command is not Command.APPROVE)
    return [*again, Wait(Command.AGREE, since, is_asked=True), no, *others]


def _with_no_table(moment: Moment) -> list[Wait]:
    """Only a game's own name, unless the menu has just asked which."""
    is_strict = not moment.follows_the_menu
    games = (
        Wait(each, None if is_strict else moment.now, is_strict=is_strict)
        for each in (Command.OPEN, Command.TODAY)
    )
    follow_ups = () if is_strict else map(Wait, (Command.RULES, Command.HELP, Command.WINS))
    lapsed = [Wait(Command.STATUS)] if moment.notebook.unfinished else []
    # Its label can be typed, once a card has offered it.
    mornings = [Wait(Command.MORNINGS)] if moment.notebook.habit.is_known else []
    return [Wait(Command.MENU, is_strict=True), *games, *follow_ups, *lapsed, *mornings]


def _in_a_lobby(table: Table, player: PlayerId, moment: Moment) -> list[Wait]:
    rules, since = moment.games[table.kind], max(table.shown_at, table.woken_at)
    if player in table.seats:
        can_start = len(table.seats) >= rules.min_players
        start = Wait(Command.START, since if can_start else None, is_asked=True)
        waits = [start, Wait(Command.LEAVE, since, is_asked=True), Wait(Command.END)]
    else:
        waits = [
            Wait(Command.JOIN, since, is_asked=True),
            Wait(Command.REMATCH),
            Wait(Command.END, is_strict=True),
        ]
    return [
        *waits,
        # のんびり is a setting here, and in a game only a word.
        Wait(Command.SETTINGS, moment.now),
        *([Wait(Command.SHORTEN, moment.now, is_asked=True)] if isinstance(rules, HasLength) else []),
        Wait(Command.OPEN, since),
        Wait(Command.WINS, since),
        *([Wait(Command.BEST_FRIEND, since, is_asked=True)] if rules.has_best_friend else []),
    ]


def _in_a_game(table: Table, player: PlayerId, moment: Moment) -> list[Wait]:
    waits = list(moment.games[table.kind].awaits(table.game, player, moment.context(table)))
    waits += [Wait(Command.LEAVE if player in table.seats else Command.JOIN), Wait(Command.OPEN)]
    if may_end(table, player, moment.now):
        waits.append(Wait(Command.END, is_strict=player not in table.seats))
        if (request := table.request) and request.wish in (Command.OPEN, Command.START_OVER):
            waits.append(Wait(Command.START_OVER, request.at, is_asked=True))
    if player in table.seats and isinstance(moment.games[table.kind], HasLength):
        waits.append(Wait(Command.SHORTEN, moment.now))
    if table.secrets(moment.games):
        waits.append(Wait(Command.TOPIC))
    return waits


def _after_a_game(table: Table, player: PlayerId, moment: Moment) -> list[Wait]:
    """Its last move is still open to an objection, or to its explainer's second thoughts."""
    rules, since = moment.games[table.kind], table.shown_at
    may_go_on = table.history and rules.is_finished(table.game)
    waits = list(rules.awaits(table.game, player, moment.context(table))) if may_go_on else []
    if table.phase(moment.now) is Phase.DESERTED:
        return [*waits, Wait(Command.REMATCH, since)] if player in table.seats else []
    leave = [Wait(Command.LEAVE)] if player in table.seats else []
    return [
        *waits,
        Wait(Command.REMATCH, since),
        Wait(Command.OPEN, since),
        Wait(Command.MENU, since),
        Wait(Command.WINS, moment.now),
        *leave,
    ]
