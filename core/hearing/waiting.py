"""What a table is waiting for from one person, beside what its game is."""

from core.game import Wait
from core.moves import FRESH_FOR, Command, PlayerId
from core.table.leaving import may_agree_to_end, may_end
from core.table.state import Moment, Table

_AT_ANY_TABLE = [
    Wait(Command.MENU, is_strict=True),
    Wait(Command.HELP, is_strict=True),
    *map(Wait, (Command.TODAY, Command.RECORD)),
    *map(Wait, (Command.STATUS, Command.RULES, Command.SETTINGS, Command.LIST_WORDS, Command.ADD_TOPICS)),
]


def awaited(table: Table | None, player: PlayerId, moment: Moment) -> list[Wait]:
    """Likeliest first."""
    if table is None:
        return _with_no_table(moment)
    if table.game is None:
        return [*_in_a_lobby(table, player, moment), *_AT_ANY_TABLE]
    rules = moment.games[table.kind]
    if not table.is_over:
        by_the_game = rules.awaits(table.game, player, moment.context(table))
        return [*by_the_game, *_in_a_game(table, player, moment), *_AT_ANY_TABLE]
    again = Wait(Command.REMATCH, table.shown_at)
    if moment.now >= table.quiet_from:
        return [*([again] if player in table.seats else []), *_with_no_table(moment)]
    # A game that was played to its end may still take an objection to the winning move.
    may_go_on = rules.winners(table.game) and len(table.seats) >= rules.min_players
    last_words = rules.awaits(table.game, player, moment.context(table)) if may_go_on else []
    leave = [Wait(Command.LEAVE)] if player in table.seats else []
    return [*last_words, again, Wait(Command.OPEN, table.shown_at), *leave, *_AT_ANY_TABLE]


def _with_no_table(moment: Moment) -> list[Wait]:
    return [
        Wait(Command.MENU, is_strict=True),
        *(_naming(each, moment) for each in (Command.OPEN, Command.TODAY)),
    ]


def _naming(command: Command, moment: Moment) -> Wait:
    """Only a leading game's own name, unless the menu has just asked."""
    since = moment.menu_shown_at
    return Wait(command, since, is_strict=since is None or moment.now - since > FRESH_FOR)


def _in_a_lobby(table: Table, player: PlayerId, moment: Moment) -> list[Wait]:
    rules, since = moment.games[table.kind], max(table.shown_at, table.woken_at)
    if player in table.seats:
        can_start = len(table.seats) >= rules.min_players
        start = Wait(Command.START, since if can_start else None)
        waits = [start, Wait(Command.LEAVE, since), Wait(Command.END)]
    else:
        waits = [Wait(Command.JOIN, since), Wait(Command.REMATCH), Wait(Command.END, is_strict=True)]
    return [
        *waits,
        # のんびり is a setting here, and in a game only a word.
        Wait(Command.SETTINGS, moment.now),
        Wait(Command.OPEN, since),
        *([Wait(Command.BEST_FRIEND)] if rules.has_best_friend else []),
    ]


def _in_a_game(table: Table, player: PlayerId, moment: Moment) -> list[Wait]:
    waits = [Wait(Command.LEAVE if player in table.seats else Command.JOIN), Wait(Command.OPEN)]
    if may_end(table, player, moment.now):
        waits.append(Wait(Command.END, is_strict=player not in table.seats))
        request = table.end_request
        if table.next_kind or (request and request.starts_over):
            waits.append(Wait(Command.START_OVER))
        if may_agree_to_end(table, player, moment.now):
            waits.append(Wait(Command.APPROVE, is_strict=True))
    if table.secrets(moment.games):
        waits.append(Wait(Command.TOPIC))
    return waits
