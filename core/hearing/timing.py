"""Messages that come too late or too soon to mean what they say."""

from msgspec.structs import replace

from core.game import Games, Wait
from core.hearing.commands import CALLS, CHAT_COMMANDS
from core.hearing.lexicon import Lexicon, lexicon_of
from core.moves import DOUBLE_TAP, FRESH_FOR, TIME_TO_SEE, Command, Said
from core.phrasing.counts import questions_in
from core.table.state import Table, Tap
from core.table.subjects import this_game


def remember_tap(table: Table, said: Said, now: int) -> Table:
    """A command's word that was taken as a move counts, as its second tap must not be the command."""
    return replace(
        table, taps=(*table.taps_at(now), Tap(said.player, str(said.command or said.sounds_like), now))
    )


def is_second_tap(said: Said, table: Table, now: int) -> bool:
    return any((tap.player, tap.command) == (said.player, said.command) for tap in table.taps_at(now))


def is_outdated(said: Said, table: Table, games: Games, *, is_addressed: bool) -> bool:
    """What it was about went while it was on its way. A game judges that for its own field or topic."""
    command, played_on = said.command, has_played_on(said, table)
    # Anything sooner only raced it.
    raced_until = said.typed_at + TIME_TO_SEE
    if said.typed_at < table.opened_at and not (is_addressed or command in CALLS):
        return True
    if command in CHAT_COMMANDS or command is Command.STATUS:
        return False
    match command:
        case Command.OPEN if table.game is None and said.argument == table.kind:
            return played_on
        case Command.OPEN | Command.REMATCH if table.game is not None:
            return table.moved_at > raced_until
        case Command.END | Command.START_OVER | Command.SHORTEN if table.moved_at - said.typed_at > FRESH_FOR:
            return True
        case Command.JOIN if played_on and said.player not in table.seats:
            return True
    wordings = lexicon_of(games, table.kind).wordings(command) if command and played_on else []
    return any(each.is_personal for each in wordings) or table.opened_at > raced_until


def has_played_on(said: Said, table: Table) -> bool:
    """Whoever got no answer has usually said it again, or thought better of it."""
    person = table.people.get(said.player)
    return person is not None and person.played_at > said.typed_at + TIME_TO_SEE


def is_too_soon(said: Said, wait: Wait | None, table: Table, lexicon: Lexicon, now: int) -> bool:
    """Tapped twice, or meant for a board that has just gone."""
    assert said.command
    if said.command in CHAT_COMMANDS or (said.command in (Command.JOIN, Command.START) and said.argument):
        return False
    if said.command is Command.SHORTEN and table.game is None:
        return is_second_tap(said, table, now) and questions_in(said.text) == table.length
    theirs = (tap.at for tap in table.taps if (tap.player, tap.command) == (said.player, said.command))
    tapped_at = max(theirs, default=None)
    is_repeat = tapped_at is not None and now - tapped_at < DOUBLE_TAP
    if wait is None:
        return is_repeat or (table.is_over and now - table.moved_at < DOUBLE_TAP and said.is_explicit)
    if not any(each.is_costly for each in lexicon.wordings(said.command)):
        return False
    if wait.since is None:
        return is_repeat
    # A button of this very turn or question has been seen, however soon it is tapped.
    has_seen_it = said.subject not in ("", this_game(table)) or said.typed_at - wait.since >= TIME_TO_SEE
    if wait.replaces_another and not has_seen_it:
        return True
    return is_repeat and not (has_seen_it and wait.since >= (tapped_at or 0))
