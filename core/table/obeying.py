"""What a command or a move does at a table."""

from msgspec.structs import replace

from core.moves import Command, Said
from core.news import GameNote, Step, inform, refuse
from core.table import leaving, seating
from core.table.news import Page, Recapped, TableNote
from core.table.state import Moment, Table


def obey(table: Table | None, said: Said, moment: Moment) -> Step[Table | None]:
    if said.command is Command.OPEN:
        return _name_game(table, said, moment)
    if table is None:
        return refuse(None, TableNote.NO_GAME) if said.command else Step(None)
    if said.command is Command.STATUS:
        return Step(table, (Recapped(),))
    if table.is_over:
        return _after_game(table, said, moment)

    player, in_lobby = said.player, table.game is None
    is_seated = player in table.seats
    match said.command:
        case Command.END | Command.START_OVER if leaving.may_end(table, player, moment.now):
            starts_over = said.command is Command.START_OVER
            return (
                Step(table)
                if starts_over and in_lobby
                else leaving.end(table, player, moment, starts_over=starts_over)
            )
        case Command.START | Command.LEAVE | Command.END | Command.START_OVER if not is_seated:
            return refuse(table, GameNote.NOT_SEATED)
        case Command.JOIN if said.argument:
            return seating.join_as(table, player, moment, is_child=said.argument == seating.CHILD)
        case Command.START if in_lobby and said.argument not in ("", table.kind):
            # The one tap on a game that fits a lobby which is too small for its own.
            named = _name_game(table, said, moment)
            lobby = named.state
            return obey(lobby, said, moment) if lobby and lobby.kind == said.argument else named
        case Command.JOIN if is_seated:
            return refuse(table, TableNote.ALREADY_SEATED)
        case Command.JOIN | Command.REMATCH if not is_seated and (in_lobby or said.command is Command.JOIN):
            return seating.join(table, player, moment)
        case Command.REMATCH:
            # In a lobby, this is the second person to tap the button.
            return Step(table) if in_lobby else refuse(table, TableNote.GAME_RUNNING)
        case Command.BEST_FRIEND if in_lobby and moment.games[table.kind].has_best_friend:
            return seating.befriend(table, player, moment)
        case Command.START:
            return _moved(table, seating.start(table, moment), said, moment) if in_lobby else Step(table)
        case Command.LEAVE:
            return leaving.leave(table, player, moment)
    if in_lobby:
        return refuse(table, TableNote.NOT_STARTED) if said.command else Step(table)

    step = _play(table, said, moment)
    is_spare_approval = said.command is Command.APPROVE and is_seated and step.state is table
    agrees = is_spare_approval and leaving.may_agree_to_end(table, player, said.typed_at)
    return leaving.end(table, player, moment) if agrees else step


def _name_game(table: Table | None, said: Said, moment: Moment) -> Step[Table | None]:
    kind, player = said.argument, said.player
    if (moment.games[kind].needs_privacy and not moment.is_private) or moment.games[kind].is_daily:
        return inform(table, Page.NEEDS_PRIVACY, detail=kind)
    if table is None or table.is_over:
        return seating.open_table(kind, player, table, moment)
    if table.game is not None:
        if moment.is_private and moment.games[kind].min_players > 1:
            return inform(table, Page.MENU)
        return inform(replace(table, next_kind=kind), TableNote.RESUME_OR_START_OVER, detail=kind)
    if kind != table.kind:
        return seating.open_table(kind, player, table, moment, same_people=True)
    return Step(table, (Recapped(),)) if player in table.seats else seating.join(table, player, moment)


def _after_game(table: Table, said: Said, moment: Moment) -> Step[Table | None]:
    rules = moment.games[table.kind]
    match said.command:
        case None:
            return Step(table)
        case Command.REMATCH | Command.START_OVER:
            return seating.open_table(table.kind, said.player, table, moment, same_people=True)
        case Command.LEAVE if said.player in table.seats:
            return leaving.leave(table, said.player, moment)
    if rules.winners(table.game) and len(table.seats) >= rules.min_players:
        waits = rules.awaits(table.game, said.player, moment.context(table))
        if any(wait.command is said.command for wait in waits):
            return _play(table, said, moment)
    return refuse(table, TableNote.REMATCH_FIRST)


def _play(table: Table, said: Said, moment: Moment) -> Step[Table]:
    rules = moment.games[table.kind]
    if said.command and not moment.is_command_at(table, said.command):
        return refuse(table, GameNote.OTHER_GAME)
    seated = Step(table)
    is_onlookers_move = said.command is None and said.player not in table.seats
    if is_onlookers_move and rules.takes_as_move(table.game, said, moment.context(table)):
        seated = seating.join(table, said.player, moment)
        if said.player not in seated.state.seats:
            return Step(table)
    step = rules.play(seated.state.game, said, moment.context(seated.state))
    return _moved(table, moment.take(seated.state, step), said, moment).after(*seated.news)


def _moved(before: Table, step: Step[Table], said: Said, moment: Moment) -> Step[Table]:
    # A refused attempt is playing on too, or the 認める meant for it would agree to end the game.
    ignores_the_request = step.news and said.command is None and before.end_request
    if step.state is before and not ignores_the_request:
        return step
    return Step(replace(step.state.moved_by(said.player, moment), next_kind=""), step.news)
