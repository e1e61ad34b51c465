"""What a command or a move does at a table."""

from msgspec.structs import replace

from core.house import RELAXED
from core.japanese.kana import fold
from core.moves import Command, Said
from core.news import GameNote, Objection, Step, inform, refuse
from core.phrasing.spelling import is_question
from core.table import leaving, length, requests, seating, taking_back
from core.table.news import Page, Recapped, TableNote, TookBack
from core.table.state import Moment, Table

# What 続き and 再開 are said with. Unlike a bare 状況, they say no to whatever is being asked.
RESUME = "resume"


def obey(table: Table | None, said: Said, moment: Moment) -> Step[Table | None]:
    """What changes the game is kept so that it can be taken back, and happens only if it was surely meant."""
    if table is None:
        return _with_no_table(said, moment)
    said = requests.as_meant(table, said, moment)
    step = _obey(table, said, moment)
    if said.command and not said.is_certain and _costs(table, step):
        return requests.doubt(table, said, moment)
    if step.state is None:
        return step
    after = taking_back.kept(table, Step(step.state, step.news), said, moment.now).state
    if after.request and after.request is table.request and _changes_the_subject(after, said, step, moment):
        after = replace(after, request=replace(after.request, is_latest=False))
    # On a page, a word that lost its race is told so instead.
    may_ask = not (requests.is_pending(after, moment.now) or (said.is_on_page and not step.news))
    if said.sounds_like in (Command.LEAVE, Command.END) and after.is_running and said.is_certain and may_ask:
        other_reading = replace(said, command=said.sounds_like)
        return requests.put(after, other_reading, moment, is_doubted=True).after(*step.news)
    return Step(after, step.news)


def _changes_the_subject(table: Table, said: Said, step: Step[Table | None], moment: Moment) -> bool:
    """Whether a bare yes or no could now be about this message. People do argue before a taking back."""
    request = table.request
    is_for_the_game = said.command is None or moment.is_command_at(table, said.command)
    if request is None or not request.is_latest or not is_for_the_game:
        return False
    is_grave = request.is_doubted or request.cuts_game_short
    is_anothers_talk = bool(said.text) and said.player != request.player
    return bool(step.news) or is_question(said.text) or (is_grave and is_anothers_talk)


def _costs(table: Table, step: Step[Table | None]) -> bool:
    is_replaced = step.state is None or (table.is_running and step.state.number != table.number)
    is_taken_back = any(isinstance(each, TookBack) for each in step.news)
    return is_replaced or is_taken_back or taking_back.deed_in(table, step) is not None


def _with_no_table(said: Said, moment: Moment) -> Step[Table | None]:
    if said.command in (Command.OPEN, Command.REMATCH) and said.argument:
        return _name_game(None, said, moment)
    return refuse(None, TableNote.NO_GAME) if said.command else Step(None)


def _obey(table: Table, said: Said, moment: Moment) -> Step[Table | None]:
    may_answer = requests.may_answer(table, said.player)
    match said.command:
        case Command.OPEN:
            return _name_game(table, said, moment)
        case Command.STATUS:
            says_no = may_answer and said.argument == RESUME and requests.can_be_declined(table)
            return Step(replace(table, request=None) if says_no else table, (Recapped(),))
        case Command.DECLINE if may_answer:
            return requests.decline(table)
        case Command.AGREE | Command.DECLINE:
            return refuse(table, TableNote.NOTHING_ASKED)
        case Command.TAKE_BACK if said.player in requests.voters(table):
            return taking_back.ask(table, said, moment)
        case Command.TAKE_BACK:
            return refuse(table, GameNote.NOT_SEATED)
        case Command.REMATCH if said.argument not in ("", table.kind):
            # The button of an earlier game, of another kind.
            return _name_game(table, said, moment) if table.is_over else refuse(table, TableNote.STALE)
    return _after_game(table, said, moment) if table.is_over else _at_open_table(table, said, moment)


def _at_open_table(table: Table, said: Said, moment: Moment) -> Step[Table | None]:
    player, in_lobby = said.player, table.game is None
    is_seated = player in table.seats
    match said.command:
        case Command.END | Command.START_OVER if leaving.may_end(table, player, moment.now):
            is_idle = in_lobby and said.command is Command.START_OVER
            return Step(table) if is_idle else leaving.end(table, said, moment)
        case Command.START | Command.LEAVE | Command.END | Command.START_OVER if not is_seated:
            return refuse(table, GameNote.NOT_SEATED)
        case Command.JOIN if said.argument:
            return seating.join_as(table, player, moment, is_child=said.argument == seating.CHILD)
        case Command.START if in_lobby and said.argument not in ("", table.kind):
            # The one tap on a game that fits a lobby which is too small for its own.
            named = _name_game(table, said, moment)
            lobby = named.state
            return _obey(lobby, said, moment) if lobby and lobby.kind == said.argument else named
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
        case Command.SHORTEN:
            return length.shorten(table, said, moment)
    if in_lobby:
        return refuse(table, TableNote.NOT_STARTED) if said.command else Step(table)
    return _play(table, said, moment)


def _name_game(table: Table | None, said: Said, moment: Moment) -> Step[Table | None]:
    player, is_relaxed = said.player, RELAXED in fold(said.text)
    lobby = moment.games[table.kind] if table and table.game is None else None
    kind = moment.games[said.argument].meant(said.text, lobby, is_private=moment.is_private)
    if (moment.games[kind].needs_privacy and not moment.is_private) or moment.games[kind].is_daily:
        return inform(table, Page.NEEDS_PRIVACY, detail=kind)
    if table is None or table.is_over:
        return seating.open_table(kind, player, table, moment, is_relaxed=is_relaxed)
    if table.game is not None:
        if moment.is_private and moment.games[kind].min_players > 1:
            return inform(table, Page.MENU)
        if requests.is_pending(table, moment.now):
            return refuse(table, TableNote.GAME_RUNNING)
        return requests.put(table, said, moment, kind=kind, is_relaxed=is_relaxed)
    if kind != table.kind:
        return seating.open_table(kind, player, table, moment, same_people=True, is_relaxed=is_relaxed)
    if is_relaxed and player in table.seats:
        table = replace(table, is_relaxed=True)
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
    if table.history and rules.is_finished(table.game):
        waits = rules.awaits(table.game, said.player, moment.context(table))
        if any(wait.command is said.command for wait in waits):
            return _play(table, said, moment)
    return refuse(table, TableNote.REMATCH_FIRST)


def _play(table: Table, said: Said, moment: Moment) -> Step[Table | None]:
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
    if Objection() in step.news:
        return taking_back.ask(table, said, moment)
    return _moved(table, moment.take(seated.state, step), said, moment).after(*seated.news)


def _moved(before: Table, step: Step[Table], said: Said, moment: Moment) -> Step[Table]:
    return step if step.state is before else Step(step.state.moved_by(said.player, moment), step.news)
