"""What a message means at a table: a table command, something for the game, or nothing."""

from msgspec.structs import replace

from core.game import GameNote, Step, refuse, refuse_if_asked
from core.moves import SECOND, Command, Said
from core.table import seating
from core.table.state import Moment, Recapped, Table, TableNote

# Also how long a button may still be tapped for something that has just happened.
DOUBLE_TAP = 5 * SECOND
_COSTLY = {Command.RESET, Command.PASS, Command.LEAVE, Command.END}
_PLAYERS_ONLY = {Command.START, Command.LEAVE, Command.END}


def hear(table: Table, said: Said, moment: Moment, *, as_move: bool) -> Step[Table | None]:
    """`as_move` says that the command is a legal move too, and so is that move."""
    key = f"{said.player} {said.command}"
    is_costly = said.command in _COSTLY
    is_repeat = key in table.last_commands and moment.now - table.last_commands[key] < DOUBLE_TAP
    if is_costly and (is_repeat or (said.is_question and not as_move)):
        return Step(table)

    if as_move:
        step: Step[Table | None] = _pass_to_game(table, replace(said, command=None), moment)
    else:
        step = _obey(table, said, moment)

    if is_costly and step.state is not None and step.state is not table:
        recent = {other: at for other, at in table.last_commands.items() if moment.now - at < DOUBLE_TAP}
        return Step(replace(step.state, last_commands=recent | {key: moment.now}), step.news)
    return step


def _obey(table: Table, said: Said, moment: Moment) -> Step[Table | None]:
    if said.command is Command.STATUS:
        return Step(table, (Recapped(),))
    if table.is_over:
        return _after_game(table, said, moment)

    player, in_lobby = said.player, table.game is None
    is_seated = player in table.seats
    # Whoever wants the other game must be able to close a lobby that its opener has left.
    closes_lobby = in_lobby and said.command is Command.END and not said.is_alias
    if said.command in _PLAYERS_ONLY and not is_seated and not closes_lobby:
        return refuse_if_asked(table, said, GameNote.NOT_SEATED)
    match said.command:
        case Command.OPEN if moment.is_private:
            return seating.open_table(said.argument, player, table, moment)
        case Command.OPEN:
            return _name_game(table, said, moment)
        case Command.JOIN | Command.REMATCH if not is_seated and (in_lobby or said.command is Command.JOIN):
            return seating.join(table, player, moment)
        case Command.JOIN if said.is_explicit:
            just_joined = moment.now - table.people[player].played_at < DOUBLE_TAP
            return Step(table) if just_joined else refuse(table, TableNote.ALREADY_SEATED)
        case Command.REMATCH if said.is_explicit:
            # In a lobby, this is the second person to tap the button.
            return Step(table) if in_lobby else refuse(table, TableNote.GAME_RUNNING)
        case Command.BEST_FRIEND if in_lobby and moment.games[table.kind].has_best_friend:
            return seating.befriend(table, player, moment)
        case Command.START if in_lobby:
            return _moved(table, seating.start(table, moment), said, moment)
        case Command.START if said.is_explicit:
            return Step(table)
        case Command.LEAVE:
            return seating.leave(table, player, moment)
        case Command.END:
            return seating.end(table, player, moment)
    if in_lobby:
        return refuse_if_asked(table, said, TableNote.NOT_STARTED)

    step = _pass_to_game(table, said, moment)
    request = seating.open_end_request(table)
    agrees = said.command is Command.APPROVE and not said.is_alias and is_seated
    if agrees and step.state is table and request and request.player != player:
        return seating.end(table, player, moment)
    return step


def _name_game(table: Table, said: Said, moment: Moment) -> Step[Table | None]:
    if table.game is not None:
        return refuse(table, TableNote.GAME_RUNNING)
    if said.argument == table.kind:
        if said.player not in table.seats:
            return seating.join(table, said.player, moment)
    elif said.player in table.seats and not moment.games[said.argument].is_boxed:
        # Too few came, so those who did play against the bot.
        return seating.open_table(said.argument, said.player, table, moment, same_people=True)
    return refuse(table, TableNote.LOBBY_OPEN)


def _after_game(table: Table, said: Said, moment: Moment) -> Step[Table | None]:
    rules = moment.games[table.kind]
    match said.command:
        case Command.OPEN:
            return seating.open_table(said.argument, said.player, table, moment)
        case Command.REMATCH:
            return seating.open_table(table.kind, said.player, table, moment, same_people=True)
        case Command.LEAVE if said.player in table.seats:
            return seating.leave(table, said.player, moment)
        case Command.OBJECT if rules.winners(table.game) and len(table.seats) >= rules.min_players:
            return _pass_to_game(table, said, moment)
    # A button tapped as the game ended lost a race, and is told nothing.
    just_ended = moment.now - table.quiet_since < DOUBLE_TAP
    return Step(table) if just_ended else refuse_if_asked(table, said, TableNote.REMATCH_FIRST)


def _pass_to_game(table: Table, said: Said, moment: Moment) -> Step[Table]:
    step = moment.games[table.kind].hear(table.game, said, moment.context(table))
    return _moved(table, moment.take(table, step), said, moment)


def _moved(before: Table, step: Step[Table], said: Said, moment: Moment) -> Step[Table]:
    if step.state is before:
        return step
    return Step(step.state.moved_by(said.player, moment.now), step.news)
